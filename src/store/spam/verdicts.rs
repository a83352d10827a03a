//! What the rules and the learner have found.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::QueryBuilder;
use uuid::Uuid;

use crate::form::spam::Reason;
use crate::store::accounts::Account;
use crate::store::connection::{Access, IdList};
use crate::store::format::NEEDS_FORMAT_4;
use crate::store::inbox::{Holding, Press, Statusing};
use crate::store::submissions::{json, word};
use crate::store::{Result, Status, Store};

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "SpamVerdict")]
pub struct Verdict {
    pub state: VerdictState,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "SpamState")]
pub enum VerdictState {
    /// It is only marked, and its follow-ups run.
    Likely,
    Held,
    /// Staff have marked it as spam too.
    Confirmed,
}

impl Store {
    /// Takes the `judged` off the queue, and those that were `found` get their verdicts in the same commit. Of two nodes
    /// that judge one submission, the one that takes it off counts. Staff outrank both.
    pub async fn give_verdicts(&self, judged: &[Uuid], found: &HashMap<Uuid, Verdict>) -> Result<()> {
        let press = Press::by(&Account::outsider("onceform (spam)"));
        let suspects: Vec<Uuid> = found.keys().copied().collect();
        in_transaction!(self.backend, |db| {
            let held = if suspects.is_empty() { Vec::new() } else { db.hold(&suspects, None).await? };
            let mut query = QueryBuilder::new("DELETE FROM onceform_spam_queue WHERE receipt_id IN (");
            push_list!(query.push("SELECT receipt_id FROM onceform_spam_queue WHERE receipt_id IN"), judged);
            query.push(format_args!(" ORDER BY receipt_id {})", self.backend.dialect().for_update));
            let query = query.push(" RETURNING receipt_id").build_query_scalar().persistent(false);
            let ours: Vec<Uuid> = query.fetch_all(&mut *db).await?;
            let suspects: Vec<_> = held.iter().filter(|held| ours.contains(&held.id)).collect();
            if suspects.is_empty() {
                return Ok(());
            }
            // Somebody is already working on one that is not new.
            let holds = |id, status| found[id].state == VerdictState::Held && status == Status::New;
            let mut query = QueryBuilder::new("INSERT INTO onceform_spam_verdicts (receipt_id, form, state, reasons) ");
            query.push_values(&suspects, |mut row, held| {
                let state = if holds(&held.id, held.status) { "held" } else { "likely" };
                let reasons = serde_json::json!(found[&held.id].reasons).to_string();
                row.push_bind(held.id).push_bind(&held.form).push_bind(state).push_bind(reasons);
            });
            query.build().persistent(false).execute(&mut *db).await?;
            let spam: Vec<_> =
                suspects.iter().filter(|held| holds(&held.id, held.status)).map(|held| held.id).collect();
            db.put_status(&spam, Status::Spam, &press).await?;
            sqlx::query(NEEDS_FORMAT_4).execute(&mut *db).await.map(drop)
        })
    }

    pub(in crate::store) async fn verdicts_of(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, Verdict>> {
        let rows: Vec<(Uuid, String, String)> = with_connection!(self.backend, Access::Read, |db| {
            let listed = self.backend.dialect().listed;
            let query =
                sqlx::query_as(sql!("SELECT receipt_id, state, reasons FROM onceform_spam_verdicts WHERE {listed}"));
            query.bind(db.id_list(ids)).fetch_all(db).await
        })?;
        let read = |(id, state, reasons): (_, String, String)| {
            Ok((id, Verdict { state: word(&state)?, reasons: json(&reasons)? }))
        };
        rows.into_iter().map(read).collect()
    }
}
