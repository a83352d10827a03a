//! The one path that decides every submission: accepted, replayed or refused.

mod availability;
mod captcha;
mod rate_limit;
mod recent_keys;
mod refusal;
mod repeats;
mod signed;
mod turnstile;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

pub use self::availability::{check_open, count_earlier, full_pools, occupancy};
use self::captcha::{Captchas, Verdict};
use self::rate_limit::RateLimiter;
pub use self::rate_limit::network_of;
use self::recent_keys::RecentKeys;
pub use self::refusal::{Reason, Refusal};
use self::repeats::Repeats;
pub use self::signed::OPENED;
use crate::form::spam::Learn;
use crate::form::{Content, Form, Key, Posted, Receipt, Scope};
use crate::language::{Language, Message};
use crate::outbound::Outbound;
use crate::store::spam::Screening;
use crate::store::{Earlier, Insertion, NewSubmission, Status, Store, StoreError};

/// Long enough for a racing copy, which has spent the captcha token, to commit.
const WAIT_FOR_RACING_COPY: Duration = Duration::from_secs(1);

/// What became of one send.
#[derive(Debug)]
pub enum Outcome {
    /// It is new, and durably stored together with its deliveries.
    Accepted(Receipt),
    /// Its key had already brought the same content. This is the first receipt; nothing was written.
    Replayed(Receipt),
    /// There is no receipt. Only after [`Reason::Unavailable`] may it have been stored all the same.
    Refused(Refusal),
}

/// One send of a form, from somebody who is allowed to ask.
pub struct SubmissionRequest<'a> {
    pub form: &'a Arc<Form>,
    pub sender: &'a Sender,
    /// Without one, the submission is not protected from repeats.
    pub key: Option<Key>,
    pub posted: &'a Posted,
    pub language: Language,
    /// Where our own pages are, on which a captcha may have been passed.
    pub own_host: Option<String>,
}

pub struct Sender {
    pub user: Option<String>,
    pub address: Option<IpAddr>,
    /// The operator's own code, to which neither rate limit nor captcha applies.
    pub is_trusted: bool,
}

pub struct Intake {
    store: Store,
    rate_limiter: RateLimiter,
    recent_keys: RecentKeys,
    pub captchas: Captchas,
    pub repeats: Repeats,
}

impl Intake {
    pub fn new(store: Store, outbound: Outbound) -> Self {
        let (captchas, repeats) = (Captchas::new(store.clone(), outbound), Repeats::new(store.clone()));
        Self { captchas, repeats, rate_limiter: RateLimiter::default(), recent_keys: RecentKeys::default(), store }
    }

    /// A new submission costs one trip to the database, the insert, and a recent key one too, its lookup. Whatever
    /// stands in the insert's way, the key is looked up, because an accepted submission outranks every gate.
    pub async fn decide(&self, request: SubmissionRequest<'_>) -> Outcome {
        let scope = request.form.scope(request.sender.user.as_deref());
        let content = request.form.content(request.posted);
        let obstacle = match self.accept(&request, &scope, &content).await {
            Ok(receipt) => return Outcome::Accepted(receipt),
            Err(obstacle) => obstacle,
        };
        let mut earlier = match &obstacle {
            Obstacle::Overloaded => Ok(None),
            Obstacle::KeyUsed(Some(earlier)) => self.compare(earlier, &request, &content).await,
            _ => self.compare_with_earlier(&request, &scope, &content).await,
        };
        if matches!((&obstacle, &earlier), (Obstacle::TokenSpent, Ok(None))) {
            tokio::time::sleep(WAIT_FOR_RACING_COPY).await;
            earlier = self.compare_with_earlier(&request, &scope, &content).await;
        }
        // A resend that a gate stopped would not have been a lead even without its key.
        if matches!((&obstacle, &earlier), (Obstacle::KeyUsed(_), Ok(Some(Outcome::Replayed(_))))) {
            self.repeats.count(request.form, request.posted);
        }
        match (earlier, obstacle) {
            (Ok(Some(outcome)), _) => outcome,
            (Ok(None), Obstacle::Gate(refusal)) => Outcome::Refused(refusal),
            (Ok(None), Obstacle::TokenSpent) => Outcome::Refused(Reason::ChallengeFailed.into()),
            // Not even a gate may refuse now: for all we know, the key has a receipt.
            _ => Outcome::Refused(Reason::Unavailable.into()),
        }
    }

    async fn accept(
        &self,
        request: &SubmissionRequest<'_>,
        scope: &Scope,
        content: &Content,
    ) -> Result<Receipt, Obstacle> {
        let SubmissionRequest { form, sender, key, posted, language, .. } = request;
        check_open(form, *language)?;
        if key.as_ref().is_some_and(|key| !key.has_format(form.key_format)) {
            return Err(Refusal::because(Reason::KeyInvalid, Message::new("cause-key-not-uuid")).into());
        }
        let errors = form.errors(content, *language);
        if !errors.is_empty() {
            return Err(Refusal::invalid_fields(errors).into());
        }
        let version = self.seen_version(form, posted).ok_or(Obstacle::NotInserted)?;
        count_earlier(&self.store, form).await.map_err(|_| Obstacle::NotInserted)?;
        let mut charge = self.rate_limiter.charge(request, scope).map_err(Refusal::rate_limited)?;
        // The captcha comes last, so that a typing error doesn't spend its token.
        let challenge = match &form.captcha {
            Some(captcha) if !sender.is_trusted => match self.captchas.verify(captcha, request, scope).await {
                Verdict::Passed(challenge) => challenge,
                Verdict::Failed => return Err(Refusal::from(Reason::ChallengeFailed).into()),
                Verdict::TokenSpent => return Err(Obstacle::TokenSpent),
                Verdict::Unavailable => return Err(Refusal::from(Reason::Unavailable).into()),
            },
            _ => None,
        };

        if let Some(key) = key.as_ref().filter(|key| self.recent_keys.may_have(scope, key))
            && let Some(earlier) = self.store.find(scope.clone(), key.clone()).await?
        {
            return Err(Obstacle::KeyUsed(Some(earlier)));
        }

        let (receipt, honeypot) = (Receipt::issue(), form.filled_honeypot(posted));
        let new = NewSubmission {
            receipt,
            scope: scope.clone(),
            version,
            key: key.clone(),
            digest: posted.digest(),
            fields: json(&content.fields),
            attachments: json(&content.attachments),
            context: json(&form.context(posted)),
            language: *language,
            files: form.uploads(posted, &content.fields).map(|upload| upload.bytes.clone()).collect(),
            follow_ups: form.follow_ups_for(&content.fields),
            status: if honeypot.is_some() { Status::Spam } else { Status::New },
            honeypot: honeypot.map(str::to_owned),
            screening: honeypot.is_none().then(|| Screening {
                is_asked: form.spam.has_any() || form.spam.learn == Learn::Hold,
                may_hold: form.may_hold_spam(),
                filled_in: self.filled_in(form, posted),
            }),
            challenge,
            places: (!form.places.rules.is_empty())
                .then(|| (self.store.pools(form, &content.fields), Arc::clone(form))),
        };
        // A client that hangs up from here on is still stored, so it must still pay.
        charge.is_owed = true;
        let insertion = self.store.insert(new).await;
        charge.is_owed = matches!(insertion, Ok(Insertion::Inserted));
        if let (Some(key), Ok(Insertion::Inserted | Insertion::KeyUsed)) = (key, &insertion) {
            self.recent_keys.note(scope, key);
        }
        match insertion? {
            Insertion::Inserted => Ok(receipt),
            Insertion::KeyUsed => Err(Obstacle::KeyUsed(None)),
            Insertion::ChallengeUsed => Err(Refusal::from(Reason::ChallengeFailed).into()),
            Insertion::NoPlace(pool) => Err(availability::no_place(form, &pool, *language).into()),
        }
    }

    /// The answer that an earlier submission under this key dictates, if there is one.
    async fn compare_with_earlier(
        &self,
        request: &SubmissionRequest<'_>,
        scope: &Scope,
        content: &Content,
    ) -> Result<Option<Outcome>, StoreError> {
        let Some(key) = &request.key else { return Ok(None) };
        let Some(earlier) = self.store.find(scope.clone(), key.clone()).await? else { return Ok(None) };
        self.compare(&earlier, request, content).await
    }

    async fn compare(
        &self,
        earlier: &Earlier,
        request: &SubmissionRequest<'_>,
        content: &Content,
    ) -> Result<Option<Outcome>, StoreError> {
        if !earlier.is_erased && earlier.digest == request.posted.digest() {
            return Ok(Some(Outcome::Replayed(earlier.receipt)));
        }
        // It may still differ only in what the form ignores or folds.
        let stored = self.store.submission(earlier.receipt.id).await?;
        Ok(stored.map(|stored| match stored.erased_at {
            Some(_) => Outcome::Refused(Reason::SubmissionErased.into()),
            None if request.form.is_same_content(&stored.content, content) => Outcome::Replayed(stored.receipt),
            None => Outcome::Refused(Reason::KeyReused.into()),
        }))
    }
}

/// Why a request was not accepted as new.
enum Obstacle {
    Gate(Refusal),
    TokenSpent,
    /// With its submission, if that has been looked up already.
    KeyUsed(Option<Earlier>),
    /// The database failed.
    NotInserted,
    /// Asking the database anything more would only add to its load.
    Overloaded,
}

impl From<Refusal> for Obstacle {
    fn from(refusal: Refusal) -> Self {
        Self::Gate(refusal)
    }
}

impl From<StoreError> for Obstacle {
    fn from(error: StoreError) -> Self {
        if matches!(error, StoreError::Overloaded) { Self::Overloaded } else { Self::NotInserted }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("texts, lists and maps with text keys always serialise")
}
