//! What staff change. Each change names the state that it starts from, so that pressing twice does it once.

use serde::Deserialize;
use sqlx::QueryBuilder;
use uuid::Uuid;

use super::events::record_events;
use super::{EventKind, IN_TROUBLE, push_list};
use crate::form::Submission;
use crate::store::{Result, Status, Store};

/// What a person decides about a delivery.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Resend,
    /// It did arrive.
    Confirm,
    /// It is no longer needed.
    Dismiss,
}

/// Keeps an erasure from slipping in before the transaction ends, or gives `Ok(false)` if there was one.
macro_rules! hold_unless_erased {
    ($store:expr, $db:expr, $receipt_id:expr) => {
        let for_update = $store.backend.dialect().for_update;
        let query = sqlx::query(sql!(
            "SELECT 1 FROM onceform_submissions WHERE receipt_id = $1 AND erased_at IS NULL {for_update}"
        ));
        if query.bind($receipt_id).fetch_optional(&mut *$db).await?.is_none() {
            return Ok(false);
        }
    };
}

impl Store {
    /// The attempts and unknowns stay counted, so that a CRM is searched first and a repeat is labelled.
    fn start_afresh(&self) -> String {
        let now = self.backend.dialect().now;
        format!("state = 'pending', failures = 0, due_at = {now}, waiting_since = {now}")
    }

    /// Spam holds its deliveries back, and any other status releases them. Gives `false` if it is erased.
    pub async fn set_status(&self, submission: &Submission, status: Status, actor: &str) -> Result<bool> {
        let id = submission.receipt.id;
        let change = match status {
            Status::Spam => "state = 'held' WHERE state IN ('pending', 'failed') AND leases = 0".to_owned(),
            _ => format!("{} WHERE state = 'held'", self.start_afresh()),
        };
        let exists = in_transaction!(self.backend, |db| {
            hold_unless_erased!(self, db, id);
            let query = sqlx::query_scalar("SELECT status FROM onceform_statuses WHERE receipt_id = $1");
            let before: Option<String> = query.bind(id).fetch_optional(&mut *db).await?;
            if before.as_deref().unwrap_or("new") != status.as_str() {
                let query = sqlx::query(
                    "INSERT INTO onceform_statuses (receipt_id, status) VALUES ($1, $2)
                     ON CONFLICT (receipt_id) DO UPDATE SET status = excluded.status, honeypot = NULL",
                );
                query.bind(id).bind(status.as_str()).execute(&mut *db).await?;
                let query = sqlx::query(sql!("UPDATE onceform_deliveries SET {change} AND receipt_id = $1"));
                query.bind(id).execute(&mut *db).await?;
                record_events!(self, db, EventKind::Status, actor, [(id, status.as_str())])?;
            }
            Ok(true)
        })?;
        self.wake_workers(&submission.form);
        Ok(exists)
    }

    /// The same `note_id` again adds nothing. Gives `false` if the submission is erased.
    pub async fn add_note(&self, receipt_id: Uuid, note_id: Uuid, note: &str, actor: &str) -> Result<bool> {
        let now = self.backend.dialect().now;
        in_transaction!(self.backend, |db| {
            hold_unless_erased!(self, db, receipt_id);
            let query = sqlx::query(sql!(
                "INSERT INTO onceform_events VALUES ($1, $2, '', 'note', $3, {now}, $4) ON CONFLICT DO NOTHING"
            ));
            query.bind(receipt_id).bind(note_id).bind(actor).bind(note).execute(&mut *db).await?;
            Ok(true)
        })
    }

    /// Gives `false` if the delivery is in no state for that.
    pub async fn decide(
        &self,
        submission: &Submission,
        follow_up: &str,
        decision: Decision,
        actor: &str,
    ) -> Result<bool> {
        let id = submission.receipt.id;
        let (kind, change) = match decision {
            Decision::Resend => {
                (EventKind::Resent, format!("{} WHERE ({IN_TROUBLE} OR state = 'cancelled')", self.start_afresh()))
            }
            Decision::Confirm => (EventKind::Confirmed, "state = 'delivered' WHERE state = 'unsure'".to_owned()),
            Decision::Dismiss => (EventKind::Dismissed, format!("state = 'cancelled' WHERE {IN_TROUBLE}")),
        };
        let is_changed = in_transaction!(self.backend, |db| {
            hold_unless_erased!(self, db, id);
            let query = sqlx::query(sql!(
                "UPDATE onceform_deliveries SET {change} AND leases = 0 AND receipt_id = $1 AND follow_up = $2"
            ));
            let is_changed = query.bind(id).bind(follow_up).execute(&mut *db).await?.rows_affected() > 0;
            if is_changed {
                record_events!(self, db, kind, actor, [(id, follow_up)])?;
            }
            Ok(is_changed)
        })?;
        self.wake_workers(&submission.form);
        Ok(is_changed)
    }

    /// Resends what failed or waits for a retry, and counts it. What may have arrived is left to a person.
    pub async fn resend_failed(&self, receipt_ids: &[Uuid], actor: &str) -> Result<usize> {
        let resent: Vec<(Uuid, String, String)> = in_transaction!(self.backend, |db| {
            let mut query = QueryBuilder::new(format!(
                "UPDATE onceform_deliveries SET {} WHERE {IN_TROUBLE} AND state <> 'unsure' AND leases = 0 AND receipt_id IN",
                self.start_afresh()
            ));
            push_list!(query, receipt_ids);
            let query = query.push(" RETURNING receipt_id, follow_up, form").build_query_as().persistent(false);
            let resent: Vec<(Uuid, String, String)> = query.fetch_all(&mut *db).await?;
            if !resent.is_empty() {
                record_events!(
                    self,
                    db,
                    EventKind::Resent,
                    actor,
                    resent.iter().map(|(id, follow_up, _)| (id, follow_up))
                )?;
            }
            Ok(resent)
        })?;
        let forms: std::collections::HashSet<_> = resent.iter().map(|(_, _, form)| form).collect();
        forms.into_iter().for_each(|form| self.wake_workers(form));
        Ok(resent.len())
    }
}
