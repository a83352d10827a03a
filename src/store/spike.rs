//! Tells background work when to give way to intake.

use jiff::{SignedDuration, Timestamp};

use super::connection::Access;
use super::{Result, Store};
use crate::form::Receipt;

/// So many receipts in a second, on all nodes together, are a spike.
const SPIKE: usize = 100;

impl Store {
    pub async fn is_in_spike(&self) -> Result<bool> {
        let [lately, soon] = [-1, 1].map(|it| Receipt::boundary(Timestamp::now() + SignedDuration::from_secs(it)));
        with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_scalar(sql!(
                "SELECT (SELECT 1 FROM onceform_submissions WHERE receipt_id > $1 AND receipt_id < $2
                         ORDER BY receipt_id LIMIT 1 OFFSET {SPIKE} - 1) IS NOT NULL"
            ));
            query.bind(lately).bind(soon).fetch_one(db).await
        })
    }
}
