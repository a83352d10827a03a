//! Hands due deliveries to one worker at a time, under a lease.

use std::time::Duration;

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::duration;
use crate::store::connection::Access;
use crate::store::{Result, Store};

/// A delivery whose worker died is taken up this long after its last renewal.
pub const LEASE: Duration = Duration::from_secs(20);

/// The right to make and record one attempt.
#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Claim {
    pub receipt_id: Uuid,
    /// The attempt's number, from 1. It is already counted.
    pub attempt: i64,
    /// Another worker began this attempt and never recorded it. It must be recorded, not made again.
    pub is_abandoned: bool,
    #[sqlx(flatten)]
    pub tally: Tally,
}

/// How a delivery's earlier attempts went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Tally {
    /// How far along the retry schedule it is.
    pub failures: i64,
    /// Attempts that may have arrived.
    pub unknowns: i64,
}

impl Store {
    /// How long until a follow-up's next delivery is due, if it has any.
    pub async fn next_due(&self, form: &str, follow_up: &str) -> Result<Option<Duration>> {
        let now = self.backend.dialect().now;
        let wait_ms = with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_scalar(sql!(
                "SELECT due_at - {now} FROM onceform_deliveries
                 WHERE state = 'pending' AND form = $1 AND follow_up = $2 ORDER BY due_at LIMIT 1"
            ));
            query.bind(form).bind(follow_up).fetch_optional(db).await
        })?;
        Ok(wait_ms.map(duration))
    }

    /// Commits the attempts before they are made, so that a crash cannot hide one.
    pub async fn claim_due(&self, form: &str, follow_up: &str, limit: usize) -> Result<Vec<Claim>> {
        let dialect = self.backend.dialect();
        let (now, skip_locked, lease_ms) = (dialect.now, dialect.skip_locked, LEASE.as_millis());
        in_transaction!(self.backend, |db| {
            let query = sqlx::query_as(sql!(
                "WITH due AS MATERIALIZED (
                     SELECT receipt_id FROM onceform_deliveries
                     WHERE state = 'pending' AND form = $1 AND follow_up = $2 AND due_at <= {now}
                     ORDER BY due_at LIMIT $3 {skip_locked}
                 )
                 UPDATE onceform_deliveries
                 SET due_at = {now} + {lease_ms},
                     attempts = attempts + CASE leases WHEN 0 THEN 1 ELSE 0 END,
                     leases = leases + 1
                 WHERE receipt_id IN (SELECT receipt_id FROM due) AND follow_up = $2
                 RETURNING receipt_id, attempts AS attempt, leases > 1 AS is_abandoned, failures, unknowns"
            ));
            query.bind(form).bind(follow_up).bind(limit as i64).fetch_all(&mut *db).await
        })
    }

    pub async fn renew_leases(&self, follow_up: &str, claims: &[Claim]) -> Result<()> {
        let (now, lease_ms) = (self.backend.dialect().now, LEASE.as_millis());
        in_transaction!(self.backend, |db| {
            let mut query = QueryBuilder::new("WITH held (id, attempt) AS (");
            query.push_values(claims, |mut row, claim| {
                row.push_bind(claim.receipt_id).push_bind(claim.attempt);
            });
            query.push(format_args!(
                ") UPDATE onceform_deliveries SET due_at = {now} + {lease_ms} FROM held
                 WHERE receipt_id = id AND attempts = attempt AND leases > 0 AND follow_up = "
            ));
            query.push_bind(follow_up).build().persistent(false).execute(&mut *db).await.map(drop)
        })
    }
}
