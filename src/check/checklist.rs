//! Runs the steps in a telling order, and holds each to the records that it should make.

use std::time::Duration;

use tokio::time::sleep;

use super::{
    Content, Counter,
    endpoint::Endpoint,
    finding::{Finding, Flaw, Outcome, Step, Stop, Verdict},
    steps::{First, HANG_UPS},
};

pub struct Checklist {
    pub endpoint: Endpoint,
    pub content: Content,
    /// Edits of the content, of which the first valid one is used.
    pub changes: Vec<Content>,
    pub counter: Option<Counter>,
    pub rounds: u16,
    pub copies: u16,
}

/// How many submissions a run makes at a sound endpoint.
pub fn submissions(rounds: u16) -> i64 {
    // The normal send, the new key, the rapid repeats and the changed data make one each.
    4 + HANG_UPS as i64 + i64::from(rounds)
}

impl Checklist {
    pub async fn run(mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let start = async {
            let before = self.count().await?;
            Ok((self.normal_send().await?, before))
        };
        let rest = match start.await {
            Ok((first, before)) => {
                let outcome = self.expect_records(before, 1).await;
                findings.push(Finding::new(Step::NormalSend, outcome.map(|()| first.answer.to_string())));
                self.compare_with(&first, before, &mut findings).await;
                "a new key must make a new record before this can be judged"
            }
            Err(stop) => {
                // An endpoint that takes nothing at all has shown no flaw with duplicates.
                let stop = match stop {
                    Stop::Failed(_, reason) => Stop::Untested(reason),
                    other => other,
                };
                findings.push(Finding::new(Step::NormalSend, Err(stop)));
                "needs a normal send"
            }
        };
        for step in Step::ALL {
            if findings.iter().all(|finding| finding.step != step) {
                findings.push(Finding::new(step, Err(Stop::Skipped(rest))));
            }
        }
        findings.sort_by_key(|finding| finding.step);
        findings
    }

    async fn compare_with(&self, first: &First, before: Option<i64>, findings: &mut Vec<Finding>) {
        let new_key = self.counted(Step::NewKey, 1, self.new_key(first)).await;
        let keys_make_records = new_key.result == Verdict::Passed;
        findings.push(new_key);
        if keys_make_records {
            findings.extend([
                self.counted(Step::RapidRepeats, 1, self.rapid_repeats(first)).await,
                self.counted(Step::LostResponse, HANG_UPS as i64, self.lost_response(first)).await,
                self.counted(Step::SimultaneousCopies, self.rounds.into(), self.races(first)).await,
            ]);
        }
        // Changed data goes last, since a flawed endpoint may let it spoil the first key.
        findings.extend([
            self.counted(Step::DirectReplay, 0, self.direct_replay(first)).await,
            self.counted(Step::ReorderedContent, 0, self.reordered(first)).await,
            self.counted(Step::ChangedData, 1, self.changed_data(first)).await,
        ]);
        let outcome = self.total(before, submissions(self.rounds), findings).await;
        findings.push(Finding::new(Step::RecordCount, outcome));
    }

    /// A last look after a pause, for duplicates that are written late.
    async fn total(&self, before: Option<i64>, expected: i64, findings: &[Finding]) -> Outcome {
        if self.counter.is_none() {
            return Err(Stop::Skipped(
                "only answers were seen, not the records, mail or other side effects behind \
                 them; give --count-command or --count-url",
            ));
        }
        if findings.iter().any(|finding| matches!(finding.result, Verdict::Failed | Verdict::Untested)) {
            return Err(Stop::Skipped("the total means nothing until the other steps pass"));
        }
        sleep(Duration::from_secs(1)).await;
        self.expect_records(before, expected).await?;
        Ok(format!("{expected} keys made {expected} records"))
    }

    /// Runs a step which, besides getting the right answers, must add `records` records.
    async fn counted(&self, step: Step, records: i64, run: impl Future<Output = Outcome>) -> Finding {
        let outcome = async {
            let before = self.count().await?;
            let evidence = run.await?;
            self.expect_records(before, records).await?;
            Ok(evidence)
        };
        Finding::new(step, outcome.await)
    }

    async fn count(&self) -> anyhow::Result<Option<i64>> {
        match &self.counter {
            Some(counter) => counter.read(&self.endpoint).await.map(Some),
            None => Ok(None),
        }
    }

    async fn expect_records(&self, before: Option<i64>, expected: i64) -> Result<(), Stop> {
        let (Some(counter), Some(before)) = (&self.counter, before) else {
            return Ok(());
        };
        let after = counter.wait_for(before + expected, &self.endpoint).await?;
        if after == before + expected {
            return Ok(());
        }
        let flaw = if after > before + expected { Flaw::ExtraRecords } else { Flaw::MissingRecords };
        Err(flaw.shown_by(format!(
            "the answers looked right, but the count went from {before} to {after}, not to {}",
            before + expected
        )))
    }
}
