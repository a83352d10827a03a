//! The rows of deliveries. After its insert, a row changes only here, and only as [`Delivery::next`] says.

use std::collections::HashMap;

use sqlx::{PgConnection, QueryBuilder, SqliteConnection};
use uuid::Uuid;

use super::connection::{Access, Dialect, IdList};
use super::inbox::Order;
use super::spam::HAS_ITS_VERDICT;
use super::submissions::word;
use super::{Result, Store, postgres, sqlite};
use crate::delivery::{Delivery, Event, Lane, Time};

// Each of these is spelled as in its index, or SQLite would not use that.
/// The deliveries that a worker must come back to.
pub(super) const LIVE: &str = "(state = 'pending' OR leases > 0)";
/// [`Delivery::is_in_trouble`].
pub(super) const IN_TROUBLE: &str =
    "is_erased = 0 AND (state IN ('failed', 'unsure') OR state = 'pending' AND (failures > 0 OR is_delayed = 1))";

const COLUMNS: &str = "
    receipt_id, form, follow_up, state, leases, is_delayed, is_erased, waiting_since, due_at, not_before,
    key_until, attempts, failures, unknowns, outside_id, warning,
    CASE WHEN unknowns > 0 THEN (
        SELECT max(ended_at) FROM onceform_attempts AS attempt
        WHERE attempt.receipt_id = delivery.receipt_id AND attempt.follow_up = delivery.follow_up AND outcome = 'unknown'
    ) END AS unknown_at";
const ROWS_PER_STATEMENT: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Which<'a> {
    /// Every delivery of these submissions.
    Of(&'a [Uuid]),
    /// One follow-up's deliveries of these submissions.
    Named(&'a str, &'a [Uuid]),
    /// At most so many that are due, wait for no verdict, and that nobody else is changing.
    Due(&'a Lane, usize, Order),
}

/// Deliveries that nobody else can change until the transaction ends.
pub(super) struct Locked {
    deliveries: Vec<Delivery>,
    now: Time,
}

/// A change that the state machine has made. Nothing else can be saved.
pub(super) struct Step {
    before: Delivery,
    after: Delivery,
    now: Time,
}

impl Locked {
    /// Leaves out those for which there is no event, or to which theirs does not apply.
    pub fn advance<'a>(self, event_for: impl Fn(&Delivery) -> Option<Event<'a>>) -> Vec<Step> {
        let now = self.now;
        let step = |before: Delivery| Some(Step { after: before.next(event_for(&before)?, now)?, before, now });
        self.deliveries.into_iter().filter_map(step).collect()
    }
}

impl Step {
    pub fn delivery(&self) -> &Delivery {
        &self.after
    }

    pub fn starts_attempt(&self) -> bool {
        self.after.attempts > self.before.attempts
    }

    /// When it ends an attempt, if it does.
    pub fn ends_attempt_at(&self) -> Option<Time> {
        (self.before.is_under_way && !self.after.is_under_way).then_some(self.now)
    }
}

/// For a connection that is in a transaction.
pub(super) trait Deliveries {
    /// For one that is made after the receipt. It is due at once.
    async fn add_delivery(&mut self, receipt_id: Uuid, form: &str, name: &str) -> sqlx::Result<()>;
    async fn lock_deliveries(&mut self, which: Which<'_>) -> sqlx::Result<Locked>;
    async fn save_deliveries(&mut self, steps: &[Step]) -> sqlx::Result<()>;
}

macro_rules! implement_deliveries {
    ($connection:ty, $dialect:expr) => {
        impl Deliveries for $connection {
            async fn add_delivery(&mut self, receipt_id: Uuid, form: &str, name: &str) -> sqlx::Result<()> {
                let now = $dialect.now;
                let query = sqlx::query(sql!(
                    "INSERT INTO onceform_deliveries (receipt_id, follow_up, form, state, waiting_since, due_at)
                     VALUES ($1, $2, $3, 'pending', {now}, {now})"
                ));
                query.bind(receipt_id).bind(name).bind(form).execute(self).await.map(drop)
            }

            async fn lock_deliveries(&mut self, which: Which<'_>) -> sqlx::Result<Locked> {
                let (now, for_update, skip_locked) = ($dialect.now, $dialect.for_update, $dialect.skip_locked);
                let mut query = QueryBuilder::new(select(now));
                // One order for all, so that no two transactions wait for each other.
                let in_order = format!(" ORDER BY receipt_id, follow_up {for_update}");
                match which {
                    Which::Of(ids) => {
                        push_list!(query.push("receipt_id IN"), ids);
                        query.push(in_order);
                    }
                    Which::Named(follow_up, ids) => {
                        push_list!(query.push("follow_up = ").push_bind(follow_up).push(" AND receipt_id IN"), ids);
                        query.push(in_order);
                    }
                    Which::Due(lane, most, order) => {
                        query.push("form = ").push_bind(&lane.form).push(" AND follow_up = ").push_bind(&lane.follow_up);
                        query.push(format_args!(" AND {LIVE} AND due_at <= {now} AND {HAS_ITS_VERDICT}"));
                        query.push(format_args!(" ORDER BY due_at {} LIMIT ", order.sql()));
                        query.push_bind(most as i64).push(" ").push(skip_locked);
                    }
                }
                let rows: Vec<Row> = query.build_query_as().fetch_all(self).await?;
                let now = rows.first().map_or(0, |row| row.now);
                Ok(Locked { deliveries: rows.into_iter().map(Row::read).collect::<sqlx::Result<_>>()?, now })
            }

            async fn save_deliveries(&mut self, steps: &[Step]) -> sqlx::Result<()> {
                for steps in steps.chunks(ROWS_PER_STATEMENT) {
                    let mut query = QueryBuilder::new(
                        "WITH step (id, name, old_state, old_attempts, state, leases, is_delayed, is_erased, waiting_since,
                                    due_at, not_before, attempts, failures, unknowns, outside_id, warning, key_until) AS (",
                    );
                    query.push_values(steps, |mut row, Step { before, after, .. }| {
                        row.push_bind(before.receipt_id).push_bind(&before.follow_up);
                        row.push_bind(before.state.as_str()).push_bind(before.attempts).push_bind(after.state.as_str());
                        for flag in [after.is_under_way, after.is_delayed, after.is_erased] {
                            row.push_bind(i64::from(flag));
                        }
                        row.push_bind(after.waiting_since).push_bind(after.due_at).push_bind(after.not_before);
                        row.push_bind(after.attempts).push_bind(after.failures).push_bind(after.unknowns);
                        row.push_bind(&after.outside_id).push_bind(&after.warning).push_bind(after.key_until.unwrap_or(0));
                    });
                    query.push(
                        ") UPDATE onceform_deliveries AS delivery
                         SET state = step.state, leases = step.leases, is_delayed = step.is_delayed,
                             is_erased = step.is_erased, waiting_since = step.waiting_since, due_at = step.due_at,
                             not_before = step.not_before, attempts = step.attempts, failures = step.failures,
                             unknowns = step.unknowns, outside_id = step.outside_id, warning = step.warning,
                             key_until = step.key_until
                         FROM step
                         WHERE receipt_id = id AND follow_up = name
                           AND delivery.state = old_state AND delivery.attempts = old_attempts",
                    );
                    // Without this, a plan that PostgreSQL made while the table was small reads all of it.
                    push_list!(query.push(" AND receipt_id IN"), steps.iter().map(|step| step.before.receipt_id));
                    if query.build().execute(&mut *self).await?.rows_affected() != steps.len() as u64 {
                        return Err(sqlx::Error::RowNotFound);
                    }
                }
                Ok(())
            }
        }
    };
}
implement_deliveries!(SqliteConnection, sqlite::DIALECT);
implement_deliveries!(PgConnection, postgres::DIALECT);

impl Store {
    pub(super) async fn deliveries_of(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, Vec<Delivery>>> {
        let rows: Vec<Row> = with_connection!(self.backend, Access::Read, |db| {
            let Dialect { now, listed, .. } = self.backend.dialect();
            let query = sqlx::query_as(sql!("{} {listed} ORDER BY receipt_id, follow_up", select(now)));
            query.bind(db.id_list(ids)).fetch_all(db).await
        })?;
        let mut deliveries: HashMap<_, Vec<_>> = HashMap::new();
        for row in rows {
            deliveries.entry(row.receipt_id).or_default().push(row.read()?);
        }
        Ok(deliveries)
    }
}

fn select(now: &str) -> String {
    format!("SELECT {COLUMNS}, {now} AS now FROM onceform_deliveries AS delivery WHERE ")
}

#[derive(sqlx::FromRow)]
struct Row {
    receipt_id: Uuid,
    form: String,
    follow_up: String,
    state: String,
    leases: i64,
    is_delayed: i64,
    is_erased: i64,
    waiting_since: Time,
    due_at: Time,
    not_before: Time,
    key_until: Time,
    attempts: i64,
    failures: i64,
    unknowns: i64,
    unknown_at: Option<Time>,
    outside_id: Option<String>,
    warning: Option<String>,
    now: Time,
}

impl Row {
    fn read(self) -> sqlx::Result<Delivery> {
        Ok(Delivery {
            receipt_id: self.receipt_id,
            form: self.form,
            follow_up: self.follow_up,
            state: word(&self.state).map_err(|error| sqlx::Error::Decode(error.into()))?,
            is_under_way: self.leases > 0,
            is_delayed: self.is_delayed > 0,
            is_erased: self.is_erased > 0,
            waiting_since: self.waiting_since,
            due_at: self.due_at,
            not_before: self.not_before,
            key_until: Some(self.key_until).filter(|time| *time > 0),
            attempts: self.attempts,
            failures: self.failures,
            unknowns: self.unknowns,
            unknown_at: self.unknown_at,
            outside_id: self.outside_id,
            warning: self.warning,
        })
    }
}
