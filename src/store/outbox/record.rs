//! Records how attempts ended, and what becomes of their deliveries.

use std::time::Duration;

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::{Claim, State, Tally};
use crate::store::{Result, Store};

pub struct Settlement {
    pub claim: Claim,
    pub outcome: &'static str,
    pub answer: String,
    pub outside_id: Option<String>,
    pub state: State,
    pub tally: Tally,
    /// Until the next attempt, if the delivery is still pending.
    pub pause: Duration,
}

impl Store {
    /// Skips any attempt that is no longer open: someone else recorded it, or its submission was erased.
    pub async fn record_attempts(&self, follow_up: &str, settlements: &[Settlement]) -> Result<()> {
        let now = self.backend.dialect().now;
        in_transaction!(self.backend, |db| {
            let mut query =
                QueryBuilder::new("WITH ended (id, attempt, new_state, new_failures, new_unknowns, pause, made) AS (");
            query.push_values(settlements, |mut row, settlement| {
                row.push_bind(settlement.claim.receipt_id)
                    .push_bind(settlement.claim.attempt)
                    .push_bind(settlement.state.as_str())
                    .push_bind(settlement.tally.failures)
                    .push_bind(settlement.tally.unknowns)
                    .push_bind(settlement.pause.as_millis() as i64)
                    .push_bind(&settlement.outside_id);
            });
            // Only a pending delivery has a lease. Saying so here would let PostgreSQL, whose statistics lag behind
            // a burst, scan the index of all pending deliveries for each batch.
            query.push(format_args!(
                ") UPDATE onceform_deliveries
                 SET state = new_state, failures = new_failures, unknowns = new_unknowns, due_at = {now} + pause,
                     leases = 0, outside_id = coalesce(made, outside_id)
                 FROM ended
                 WHERE receipt_id = id AND attempts = attempt AND leases > 0 AND follow_up = "
            ));
            query.push_bind(follow_up).push(" RETURNING receipt_id");
            let open: Vec<Uuid> = query.build_query_scalar().fetch_all(&mut *db).await?;
            if open.is_empty() {
                return Ok(());
            }

            let mut query = QueryBuilder::new(
                "INSERT INTO onceform_attempts (receipt_id, follow_up, number, ended_at, outcome, answer) ",
            );
            let recorded = settlements.iter().filter(|settlement| open.contains(&settlement.claim.receipt_id));
            query.push_values(recorded, |mut row, settlement| {
                row.push_bind(settlement.claim.receipt_id)
                    .push_bind(follow_up)
                    .push_bind(settlement.claim.attempt)
                    .push(now)
                    .push_bind(settlement.outcome)
                    // PostgreSQL cannot store a NUL, and a receiver may answer anything.
                    .push_bind(settlement.answer.replace('\0', "\u{FFFD}"));
            });
            query.push(" ON CONFLICT DO NOTHING").build().execute(&mut *db).await.map(drop)
        })
    }
}
