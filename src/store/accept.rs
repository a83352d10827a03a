//! Writes new submissions. The unique constraint on scope and key decides which of them are new.

use std::borrow::Cow;
use std::sync::Arc;

use bytes::Bytes;

use super::connection::{Access, Backend, bounded};
use super::inbox::record_import;
use super::places::{Freed, Places};
use super::queue::Queue;
use super::spam::Screening;
use super::wakeups::Wakeups;
use super::{Result, SpentChallenge, Status, Store, StoreError, postgres, sqlite};
use crate::delivery::State;
use crate::form::{Digest, Form, Key, Pool, Receipt, Scope, Version};
use crate::language::Language;

pub(super) const SUBMISSION_COLUMNS: &str =
    "receipt_id, received_at, key, form, user_id, key_field, digest, fields, attachments, context, language, version";
pub(super) const DELIVERY_COLUMNS: &str = "receipt_id, follow_up, form, state, waiting_since, due_at";

/// Everything that commits together when a submission is accepted.
#[derive(Clone)]
pub struct NewSubmission {
    pub receipt: Receipt,
    pub scope: Scope,
    pub version: Version,
    pub key: Option<Key>,
    pub digest: Digest,
    /// These three are JSON already, which keeps that work off the one writer.
    pub fields: String,
    pub attachments: String,
    pub context: String,
    pub language: Language,
    pub files: Vec<Bytes>,
    pub follow_ups: Vec<String>,
    pub status: Status,
    /// The honeypot that marks it as spam, which holds its deliveries.
    pub honeypot: Option<String>,
    /// `None` if it is not to be judged.
    pub screening: Option<Screening>,
    pub challenge: Option<SpentChallenge>,
    /// What it needs a place in, and the form that says how many there are.
    pub places: Option<(Vec<Pool>, Arc<Form>)>,
}

pub enum Insertion {
    /// It is durably committed.
    Inserted,
    KeyUsed,
    ChallengeUsed,
    NoPlace(Pool),
}

impl Store {
    pub async fn insert(&self, new: NewSubmission) -> Result<Insertion> {
        let bytes = new.fields.len() + new.context.len() + new.files.iter().map(Bytes::len).sum::<usize>();
        let queue = if new.places.is_some() { &self.limited_insertions } else { &self.insertions };
        queue.ask(new, bytes).await
    }

    /// Commits submissions with old times together. Only here does a receipt id land behind those already stored.
    /// They must need no places: [`Self::count_earlier`] gives them theirs.
    pub async fn insert_imported(&self, batch: &[NewSubmission]) -> Result<Vec<Insertion>> {
        write(&self.backend, batch).await
    }
}

pub(super) fn start(backend: Backend, wakeups: Wakeups) -> Queue<NewSubmission, Insertion> {
    Queue::start(move |batch: Vec<NewSubmission>| {
        let (backend, wakeups) = (backend.clone(), wakeups.clone());
        async move {
            let answers = write_apart_if_needed(&backend, &batch).await;
            let queued = batch
                .iter()
                .zip(&answers)
                .filter(|(new, answer)| matches!(answer, Ok(Insertion::Inserted)) && !new.follow_ups.is_empty());
            let mut forms: Vec<_> = queued.map(|(new, _)| new.scope.form.as_str()).collect();
            forms.sort_unstable();
            forms.dedup();
            forms.into_iter().for_each(|form| wakeups.wake(form));
            answers
        }
    })
}

/// One entry that the database rejects must not fail its neighbours, and nor must one that finds no place.
async fn write_apart_if_needed(backend: &Backend, batch: &[NewSubmission]) -> Vec<Result<Insertion>> {
    if batch.iter().all(|new| new.places.is_none()) {
        let together = write(backend, batch).await;
        if batch.len() == 1 || !together.as_ref().is_err_and(is_about_the_data) {
            return answer_each(batch, together);
        }
    }
    let mut answers = Vec::new();
    for (done, alone) in batch.chunks(1).enumerate() {
        match write(backend, alone).await {
            // In an outage, each of the rest would wait as long again.
            Err(error) if !is_about_the_data(&error) => {
                answers.extend(answer_each(&batch[done..], Err(error)));
                break;
            }
            written => answers.extend(answer_each(alone, written)),
        }
    }
    answers
}

fn answer_each(batch: &[NewSubmission], written: Result<Vec<Insertion>>) -> Vec<Result<Insertion>> {
    match written {
        Ok(insertions) => insertions.into_iter().map(Ok).collect(),
        Err(error) => {
            tracing::error!(%error, submissions = batch.len(), "could not store");
            batch.iter().map(|_| Err(error.clone())).collect()
        }
    }
}

/// Commits a batch. One that needs places must be alone in it.
async fn write(backend: &Backend, batch: &[NewSubmission]) -> Result<Vec<Insertion>> {
    let mut full = None;
    macro_rules! transaction {
        ($pools:expr, $dialect:ident) => {
            with_pools!($pools, Access::Write, |db| {
                sqlx::query($dialect::DIALECT.begin).execute(&mut *db).await?;
                let admitted = admitted(batch, spend_challenges!(db, batch));
                let inserted = $dialect::insert(db, &admitted).await?;
                for new in admitted.iter().filter(|new| new.has_more_rows()) {
                    if !inserted.contains(&new.receipt.id) {
                        // It has bought nothing, so it stays unspent.
                        if let Some(challenge) = &new.challenge {
                            let query = sqlx::query("DELETE FROM onceform_spent_challenges WHERE nonce = $1");
                            query.bind(&challenge.nonce).execute(&mut *db).await?;
                        }
                        continue;
                    }
                    // The key has come first, so a resend never gets here.
                    if let Some((pools, form)) = &new.places {
                        let id = new.receipt.id;
                        db.note_places(&form.id, &Vec::from_iter(pools.iter().map(|pool| (id, pool.clone())))).await?;
                        full = db.hold_places(&[id], Some(form)).await?;
                        if new.honeypot.is_some() {
                            db.free_places(&[id], Freed::All).await?;
                        }
                    }
                    for (position, bytes) in (0_i64..).zip(&new.files) {
                        let query = sqlx::query("INSERT INTO onceform_attachments VALUES ($1, $2, $3)");
                        query.bind(new.receipt.id).bind(position).bind(&bytes[..]).execute(&mut *db).await?;
                    }
                    if new.status != Status::New {
                        let query = sqlx::query(
                            "INSERT INTO onceform_statuses (receipt_id, status, honeypot) VALUES ($1, $2, $3)",
                        );
                        let query = query.bind(new.receipt.id).bind(new.status.as_str()).bind(&new.honeypot);
                        query.execute(&mut *db).await?;
                    }
                }
                if !inserted.is_empty() && batch.iter().any(|new| new.scope.is_of_imports()) {
                    record_import!(db, $dialect::DIALECT, &inserted);
                }
                // A batch of resends has nothing to sync.
                sqlx::query(if inserted.is_empty() || full.is_some() { "ROLLBACK" } else { "COMMIT" })
                    .execute(db)
                    .await?;
                Ok((admitted, inserted))
            })
        };
    }
    // The usual batch takes one round trip. On PostgreSQL, one statement is a transaction of its own.
    let (admitted, inserted) = match (backend, batch.iter().any(NewSubmission::has_more_rows)) {
        (Backend::Sqlite(pools), true) => transaction!(pools, sqlite)?,
        (Backend::Postgres(pools), true) => transaction!(pools, postgres)?,
        (Backend::Sqlite(pools), false) => (batch.into(), bounded(sqlite::commit(pools, batch)).await?),
        (Backend::Postgres(pools), false) => {
            (batch.into(), with_pools!(pools, Access::Write, |db| postgres::insert(db, batch).await)?)
        }
    };
    let insertion = |new: &NewSubmission| match new.receipt.id {
        _ if let Some(pool) = &full => Insertion::NoPlace(pool.clone()),
        id if inserted.contains(&id) => Insertion::Inserted,
        id if admitted.iter().any(|other| other.receipt.id == id) => Insertion::KeyUsed,
        _ => Insertion::ChallengeUsed,
    };
    Ok(batch.iter().map(insertion).collect())
}

/// The entries that need no challenge, and the first to bring each of the `nonces` that this batch has spent.
fn admitted(batch: &[NewSubmission], mut nonces: Vec<String>) -> Cow<'_, [NewSubmission]> {
    if nonces.len() == batch.iter().filter(|new| new.challenge.is_some()).count() {
        return batch.into();
    }
    let mut take = |challenge: &SpentChallenge| {
        nonces.iter().position(|nonce| *nonce == challenge.nonce).map(|place| nonces.swap_remove(place)).is_some()
    };
    batch.iter().filter(|new| new.challenge.as_ref().is_none_or(&mut take)).cloned().collect()
}

/// Whether the database rejected what it was given, rather than being busy, full or gone.
fn is_about_the_data(error: &StoreError) -> bool {
    let StoreError::Failed(error) = error else { return false };
    let Some(code) = error.as_database_error().and_then(|error| error.code()) else { return false };
    const SQLSTATE_CLASSES: [&str; 5] = ["22", "23", "40", "54", "P0"];
    const SQLITE_TOOBIG_AND_CONSTRAINT: [u32; 2] = [18, 19];
    match code.len() {
        5 => SQLSTATE_CLASSES.iter().any(|class| code.starts_with(class)),
        _ => code.parse::<u32>().is_ok_and(|code| SQLITE_TOOBIG_AND_CONSTRAINT.contains(&(code & 0xFF))),
    }
}

impl NewSubmission {
    pub(super) fn key_text(&self) -> Option<&str> {
        self.key.as_ref().map(Key::as_str)
    }

    pub(super) fn delivery_state(&self) -> &'static str {
        if self.honeypot.is_some() { State::Held } else { State::Pending }.as_str()
    }

    fn has_more_rows(&self) -> bool {
        self.scope.is_of_imports()
            || !self.files.is_empty()
            || self.status != Status::New
            || self.challenge.is_some()
            || self.places.is_some()
    }
}
