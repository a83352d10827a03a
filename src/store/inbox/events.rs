//! Who did what to a submission.

use std::collections::HashMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::store::connection::{Access, IdList};
use crate::store::submissions::{time, word};
use crate::store::{Result, Store};

pub struct Event {
    pub kind: EventKind,
    /// The new status or owner, the tag, or the delivery's name.
    pub subject: String,
    pub actor: String,
    pub made_at: Timestamp,
    pub note: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Status,
    Note,
    Resent,
    Confirmed,
    Dismissed,
    Erased,
    /// It was taken or handed over. Without a subject, it was given back.
    Assigned,
    Replied,
    Tagged,
    Untagged,
    Imported,
    /// It was marked as likely spam, and is none.
    Vouched,
    /// Its sender was blocked.
    Blocked,
    Unblocked,
}

impl EventKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Status => "status",
            Self::Note => "note",
            Self::Resent => "resent",
            Self::Confirmed => "confirmed",
            Self::Dismissed => "dismissed",
            Self::Erased => "erased",
            Self::Assigned => "assigned",
            Self::Replied => "replied",
            Self::Tagged => "tagged",
            Self::Untagged => "untagged",
            Self::Imported => "imported",
            Self::Vouched => "vouched",
            Self::Blocked => "blocked",
            Self::Unblocked => "unblocked",
        }
    }
}

/// Records one event for each `(receipt_id, subject)`, in the transaction of `$db`.
macro_rules! record_events {
    (at $now:expr, $db:expr, $kind:expr, $actor:expr, $subjects:expr, $id:expr) => {{
        let mut query = sqlx::QueryBuilder::new(
            "INSERT INTO onceform_events (receipt_id, id, subject, kind, actor, made_at, note) ",
        );
        query.push_values($subjects, |mut row, (receipt_id, subject)| {
            row.push_bind(receipt_id).push_bind($id).push_bind(subject);
            row.push_bind($kind.as_str()).push_bind($actor).push($now).push("''");
        });
        query.build().persistent(false).execute(&mut *$db).await
    }};
    ($store:expr, $db:expr, $kind:expr, $actor:expr, $subjects:expr) => {
        record_events!($store, $db, $kind, $actor, $subjects, uuid::Uuid::now_v7())
    };
    ($store:expr, $db:expr, $kind:expr, $actor:expr, $subjects:expr, $id:expr) => {
        $crate::store::inbox::record_events!(at $store.backend.dialect().now, $db, $kind, $actor, $subjects, $id)
    };
}
pub(in crate::store) use record_events;

/// An imported submission's id has its old time, so only this tells when it came.
macro_rules! record_import {
    ($db:expr, $dialect:expr, $receipt_ids:expr) => {{
        let mut query = sqlx::QueryBuilder::new(
            "INSERT INTO onceform_events (receipt_id, id, subject, kind, actor, made_at, note)
             SELECT receipt_id, receipt_id, '', 'imported', ",
        );
        query.push_bind($crate::store::accounts::Account::operator().name);
        query.push(format_args!(", {}, '' FROM onceform_submissions WHERE receipt_id IN", $dialect.now));
        push_list!(query, $receipt_ids);
        query.build().persistent(false).execute(&mut *$db).await?;
        sqlx::query($crate::store::format::NEEDS_FORMAT_4).execute(&mut *$db).await?;
    }};
}
pub(in crate::store) use record_import;

impl Store {
    pub(super) async fn events_of(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, Vec<Event>>> {
        let rows: Vec<(Uuid, String, String, String, i64, String)> =
            with_connection!(self.backend, Access::Read, |db| {
                let listed = self.backend.dialect().listed;
                let query = sqlx::query_as(sql!(
                    "SELECT receipt_id, kind, subject, actor, made_at, note FROM onceform_events
                     WHERE {listed} ORDER BY made_at, id"
                ));
                query.bind(db.id_list(ids)).fetch_all(db).await
            })?;
        let mut events: HashMap<_, Vec<_>> = HashMap::new();
        for (id, kind, subject, actor, made_at, note) in rows {
            events.entry(id).or_default().push(Event {
                kind: word(&kind)?,
                made_at: time(made_at)?,
                subject,
                actor,
                note,
            });
        }
        Ok(events)
    }
}
