//! What each step of the checklist sends, and which answers it must get.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use futures_util::future::join_all;
use tokio::time::sleep;

use super::{
    KeyPlace,
    answer::Answer,
    checklist::Checklist,
    endpoint::Request,
    finding::{Flaw, Outcome, Stop},
};

pub const HANG_UPS: usize = 3;
const CLICKS: u32 = 5;
const CLICK_GAP: Duration = Duration::from_millis(30);
const MOST_CHANGES_TRIED: usize = 5;

/// The normal send, with which the other steps compare.
pub struct First {
    request: Request,
    pub answer: Answer,
    took: Duration,
}

impl Checklist {
    pub async fn normal_send(&mut self) -> Result<First, Stop> {
        let request = self.endpoint.request_with_new_key(&self.content)?;
        let started = Instant::now();
        let mut answer = self.endpoint.send(&request).await?;
        // A pause for `Retry-After` says nothing about how long the work takes.
        let took = started.elapsed().min(Duration::from_secs(2));
        if let KeyPlace::Header(name) = &self.endpoint.conventions.key_place
            && answer.status == 400
        {
            self.endpoint.conventions.key_place = KeyPlace::QuotedHeader(name.clone());
            let quoted = self.endpoint.send(&request).await?;
            if quoted.is_accepted() {
                answer = quoted;
            }
        }
        if !answer.is_accepted() {
            let advice = match answer.status.as_u16() {
                300..=399 | 404 | 405 => "Give the URL that takes the POST",
                401 | 403 => "Add what it needs with --header",
                415 => "Choose another --body",
                400..=499 => "Give valid content with --data, and the key's place with --key-header or --key-field",
                _ => "See the endpoint's log",
            };
            return Err(anyhow!("got {answer}. {advice}").into());
        }
        if answer.id.is_none() && self.counter.is_none() {
            let advice = "Say where it is with --id, or count records with --count-command or --count-url";
            return Err(anyhow!("found no id in {answer}. {advice}").into());
        }
        Ok(First { request, answer, took })
    }

    pub async fn rapid_repeats(&self, first: &First) -> Outcome {
        let request = self.endpoint.request_with_new_key(&self.content)?;
        let clicks = (0..CLICKS).map(async |click| {
            sleep(CLICK_GAP * click).await;
            self.endpoint.repeat(&request, &first.answer).await
        });
        self.one_id(join_all(clicks).await, &request, first).await?;
        Ok(format!("{CLICKS} sends {} ms apart got one answer", CLICK_GAP.as_millis()))
    }

    pub async fn direct_replay(&self, first: &First) -> Outcome {
        let replay = self.endpoint.repeat(&first.request, &first.answer).await?;
        same_id(&first.answer, &replay, first, Flaw::KeyIgnored)?;
        Ok("the same bytes got the first answer".into())
    }

    /// Hangs up before, during and after the endpoint's work, as far as timing can tell.
    pub async fn lost_response(&self, first: &First) -> Outcome {
        let late = first.took * 2 + Duration::from_millis(200);
        let moments: [_; HANG_UPS] = [Duration::ZERO, first.took / 2, late];
        let mut mark = None;
        for after in moments {
            let request = self.endpoint.request_with_new_key(&self.content)?;
            self.endpoint.hang_up(&request, after).await?;
            let resend = self.endpoint.repeat(&request, &first.answer).await?;
            same_id(&resend, &resend, first, Flaw::KeyIgnored)?;
            let again = self.endpoint.repeat(&request, &first.answer).await?;
            same_id(&resend, &again, first, Flaw::KeyIgnored)?;
            mark = resend.replay_mark.or(mark);
        }
        let hung_up = format!("hung up {HANG_UPS} times and each resend was answered");
        Ok(match mark {
            Some(mark) => format!("{hung_up}; {mark} marks a repeat"),
            None => format!("{hung_up}; nothing marked it as a repeat"),
        })
    }

    pub async fn races(&self, first: &First) -> Outcome {
        for _ in 0..self.rounds {
            let request = self.endpoint.request_with_new_key(&self.content)?;
            let replies = self.endpoint.race(&request, self.copies, &first.answer).await;
            self.one_id(replies, &request, first).await?;
        }
        Ok(format!("{} rounds of {} copies got one answer each", self.rounds, self.copies))
    }

    pub async fn changed_data(&self, first: &First) -> Outcome {
        let mut obstacle = "no field could be changed".to_owned();
        for change in self.changes.iter().take(MOST_CHANGES_TRIED) {
            let (content, field) = (self.content.with(change), change.names().join("\", \""));
            let request = self.endpoint.request(&first.request.key, &content)?;
            if request.body == first.request.body {
                continue;
            }
            let answer = self.endpoint.send(&request).await?;
            let evidence = format!("a changed \"{field}\" got {answer}");
            if answer.is_accepted() {
                let is_new = answer.id.is_some() && answer.id != first.answer.id;
                let flaw = if is_new { Flaw::KeyIgnored } else { Flaw::ChangeSwallowed };
                return Err(flaw.shown_by(format!("{evidence}; the original got {}", first.answer)));
            } else if !answer.status.is_client_error() {
                return Err(Flaw::ChangeSwallowed.shown_by(evidence));
            }
            // A refusal only shows a conflict if the changed content is valid in itself.
            let alone = self.endpoint.send(&self.endpoint.request_with_new_key(&content)?).await?;
            if !alone.is_accepted() {
                obstacle = format!("a changed \"{field}\" is refused under a new key too: {alone}");
                continue;
            }
            let original = self.endpoint.send(&first.request).await?;
            if !original.is_accepted() || original.id != first.answer.id {
                let evidence = format!("{evidence}, and then the original got {original}");
                return Err(Flaw::KeyOverwritten.shown_by(evidence));
            }
            let status = answer.status.as_u16();
            let remark = if matches!(status, 409 | 422) { "" } else { " (409 or 422 is usual)" };
            return Ok(format!("a changed \"{field}\" was refused with {status}{remark}"));
        }
        Err(anyhow!("{obstacle}. Give a valid change with --changed-data").into())
    }

    pub async fn new_key(&self, first: &First) -> Outcome {
        let answer = self.endpoint.send(&self.endpoint.request_with_new_key(&self.content)?).await?;
        if answer.is_accepted()
            && answer.id.is_some() == first.answer.id.is_some()
            && (answer.id.is_none() || answer.id != first.answer.id)
        {
            return Ok(answer.to_string());
        }
        let evidence = format!("the first key got {}; a new key got {answer}", first.answer);
        Err(Flaw::ContentAsKey.shown_by(evidence))
    }

    pub async fn reordered(&self, first: &First) -> Outcome {
        let request = self.endpoint.request(&first.request.key, &self.content.reversed())?;
        if request.body == first.request.body {
            return Err(Stop::Skipped("needs content with two fields or more"));
        }
        let answer = self.endpoint.send(&request).await?;
        if answer.status.is_client_error() {
            let evidence = format!("the same fields in reverse order got {answer}");
            return Err(Flaw::BytesCompared.shown_by(evidence));
        }
        same_id(&first.answer, &answer, first, Flaw::KeyIgnored)?;
        Ok("the fields in reverse order got the first answer".into())
    }

    /// Overlapping copies of one request must all have got the same id.
    async fn one_id(&self, replies: Vec<Result<Answer, Stop>>, request: &Request, first: &First) -> Result<(), Stop> {
        let answers = replies.into_iter().collect::<Result<Vec<_>, _>>()?;
        let winner = answers.iter().find(|answer| answer.is_accepted());
        let winner = winner.unwrap_or(&answers[0]);
        let mut flaw = Flaw::Race;
        if answers.iter().any(|answer| answer.is_accepted() && answer.id != winner.id) {
            // If even a lone repeat gets an id of its own, timing is not the cause.
            let lone = self.endpoint.repeat(request, &first.answer).await?;
            if answers.iter().all(|answer| answer.id != lone.id) {
                flaw = Flaw::KeyIgnored;
            }
        }
        answers.iter().try_for_each(|answer| same_id(winner, answer, first, flaw))
    }
}

/// A copy of an accepted request must be accepted too, and under the same id.
fn same_id(original: &Answer, copy: &Answer, first: &First, if_other: Flaw) -> Result<(), Stop> {
    if copy.status.is_server_error() {
        Err(Flaw::Crashed.shown_by(format!("a copy of a request got {copy}")))
    } else if !copy.is_accepted() || (copy.id.is_none() && first.answer.id.is_some()) {
        Err(Flaw::RepeatRefused.shown_by(format!("an unchanged repeat got {copy}")))
    } else if copy.id != original.id {
        Err(if_other.shown_by(format!("one key got {original}, and also {copy}")))
    } else {
        Ok(())
    }
}
