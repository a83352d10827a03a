//! Marks the deliveries that wait behind a failing service, so that every node counts them as trouble.

use uuid::Uuid;

use crate::delivery::{Event, Lane, Time};
use crate::store::connection::{Access, OPERATION_TIMEOUT};
use crate::store::deliveries::{Deliveries, LIVE, Which};
use crate::store::{Result, Store};

/// Few enough that intake never waits long for the database.
const AT_ONCE: usize = 256;

/// How far a pass through a lane's due deliveries is, so that a long backlog is read once.
#[derive(Default)]
pub struct Marking {
    reached: Time,
    pass_began_at: Option<Time>,
}

impl Store {
    /// Marks some that are due, and says whether there are more.
    pub async fn mark_delayed(&self, lane: &Lane, marking: &mut Marking) -> Result<bool> {
        let (now, since) = (self.backend.dialect().now, marking.reached);
        let (looked_at, found): (Time, Vec<(Uuid, Time)>) = with_connection!(self.backend, Access::Read, |db| {
            let looked_at = sqlx::query_scalar(sql!("SELECT {now}")).fetch_one(&mut *db).await?;
            let query = sqlx::query_as(sql!(
                "SELECT receipt_id, due_at FROM onceform_deliveries
                 WHERE {LIVE} AND form = $1 AND follow_up = $2 AND due_at BETWEEN $3 AND $4
                   AND state = 'pending' AND is_delayed = 0 AND is_erased = 0
                 ORDER BY due_at LIMIT {AT_ONCE}"
            ));
            let found = query.bind(&lane.form).bind(&lane.follow_up).bind(since).bind(looked_at).fetch_all(db).await?;
            Ok((looked_at, found))
        })?;
        let ids: Vec<_> = found.iter().map(|(id, _)| *id).collect();
        if !ids.is_empty() {
            in_transaction!(self.backend, |db| {
                let waiting = db.lock_deliveries(Which::Named(&lane.follow_up, &ids)).await?;
                let steps = waiting.advance(|_| Some(Event::Delay));
                db.save_deliveries(&steps).await
            })?;
        }
        let pass_began_at = marking.pass_began_at.unwrap_or(looked_at);
        *marking = match found.get(AT_ONCE - 1) {
            Some(&(_, reached)) => Marking { reached, pass_began_at: Some(pass_began_at) },
            // A delivery is due from before its commit, which can take this long to show.
            None => Marking { reached: pass_began_at - OPERATION_TIMEOUT.as_millis() as Time, pass_began_at: None },
        };
        Ok(marking.pass_began_at.is_some())
    }
}
