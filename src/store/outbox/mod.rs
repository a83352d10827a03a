//! What workers ask of the database: what is due, claims and leases, and the records of attempts.

mod alerts;
mod claim;
mod delays;
mod lanes;
mod mail_slots;
mod record;

use std::time::Duration;

pub use self::claim::Claim;
pub use self::delays::Marking;
pub use self::record::Ended;
use super::connection::Access;
use super::{Result, Store};

/// The pending deliveries of one follow-up.
pub struct Backlog {
    pub form: String,
    pub follow_up: String,
    pub deliveries: i64,
    pub longest_wait: Duration,
}

impl Store {
    pub async fn backlogs(&self) -> Result<Vec<Backlog>> {
        let now = self.backend.dialect().now;
        let rows: Vec<(String, String, i64, i64)> = with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_as(sql!(
                "SELECT form, follow_up, count(*), {now} - min(waiting_since)
                 FROM onceform_deliveries WHERE state = 'pending' GROUP BY form, follow_up"
            ));
            query.fetch_all(db).await
        })?;
        let backlogs = rows.into_iter().map(|(form, follow_up, deliveries, wait_ms)| Backlog {
            form,
            follow_up,
            deliveries,
            longest_wait: duration(wait_ms),
        });
        Ok(backlogs.collect())
    }
}

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.max(0).unsigned_abs())
}
