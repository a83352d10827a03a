//! Who answers a lead. A change holds the submission, so of any number who take it together, one finds it free.

use std::collections::HashMap;

use uuid::Uuid;

use super::hand_overs::HandOvers;
use super::press::{Held, Holding};
use super::{Effect, Press};
use crate::store::connection::{Access, IdList};
use crate::store::{Result, Store};

/// Gives held submissions to `$owner`, or with `None` to nobody, in the transaction of `$db`.
macro_rules! set_owner {
    ($store:expr, $db:expr, $ids:expr, $owner:expr, $press:expr) => {{
        let (ids, owner): (&[Uuid], Option<&str>) = ($ids, $owner);
        let mut query = sqlx::QueryBuilder::new("DELETE FROM onceform_owners WHERE receipt_id IN");
        push_list!(query, ids);
        query.build().persistent(false).execute(&mut *$db).await?;
        if let Some(owner) = owner {
            let mut query = sqlx::QueryBuilder::new("INSERT INTO onceform_owners (receipt_id, owner) ");
            query.push_values(ids, |mut row, id| {
                row.push_bind(id).push_bind(owner);
            });
            query.build().persistent(false).execute(&mut *$db).await?;
        }
        let subjects = ids.iter().map(|id| (id, owner.unwrap_or_default()));
        let kind = $crate::store::inbox::EventKind::Assigned;
        $crate::store::inbox::events::record_events!($store, $db, kind, &$press.actor.name, subjects, $press.id)?;
        sqlx::query($crate::store::format::NEEDS_FORMAT_4).execute(&mut *$db).await?;
    }};
}
pub(super) use set_owner;

impl Store {
    /// Gives the owner, who is the actor unless somebody else was quicker, or `None` if the submission is erased.
    pub async fn take(&self, receipt_id: Uuid, press: &Press) -> Result<Option<String>> {
        in_transaction!(self.backend, |db| {
            let Some(held) = db.hold(&[receipt_id], None).await?.pop() else { return Ok(None) };
            if held.owner.is_none() {
                set_owner!(self, db, &[receipt_id], Some(&press.actor.name), press);
            }
            Ok(Some(held.owner.unwrap_or_else(|| press.actor.name.clone())))
        })
    }

    /// Hands them over, whoever has them, or with `None` gives them back. `may_tell` says that mail is set up.
    pub async fn assign(
        &self,
        ids: &[Uuid],
        owner: Option<&str>,
        may_tell: bool,
        press: &Press,
    ) -> Result<Vec<Effect>> {
        let differs = |held: &Held| held.owner.as_deref() != owner;
        in_transaction!(self.backend, |db| {
            let held = db.hold(ids, Some(press)).await?;
            let moving: Vec<_> = held.iter().filter(|held| differs(held) && !held.is_stale).collect();
            let ids: Vec<_> = moving.iter().map(|held| held.id).collect();
            if !ids.is_empty() {
                set_owner!(self, db, &ids, owner, press);
            }
            if let Some(owner) = owner.filter(|_| may_tell) {
                db.tell_owner(&moving, owner, press).await?;
            }
            Ok(held
                .iter()
                .map(|held| if differs(held) && held.is_stale { Effect::Stale } else { Effect::Made })
                .collect())
        })
    }

    pub(super) async fn owners_of(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, String>> {
        let rows: Vec<(Uuid, String)> = with_connection!(self.backend, Access::Read, |db| {
            let listed = self.backend.dialect().listed;
            let query = sqlx::query_as(sql!("SELECT receipt_id, owner FROM onceform_owners WHERE {listed}"));
            query.bind(db.id_list(ids)).fetch_all(db).await
        })?;
        Ok(rows.into_iter().collect())
    }
}

/// Gives back the open leads of a login or a token that is being removed, in the transaction of `$db`.
macro_rules! give_back_open_leads {
    ($store:expr, $db:expr, $owner:expr, $actor:expr) => {{
        let open = "FROM onceform_owners WHERE owner = $1 AND NOT EXISTS (
            SELECT 1 FROM onceform_statuses AS its WHERE its.receipt_id = onceform_owners.receipt_id AND status = 'done'
        )";
        let query = sqlx::query(sql!(
            "INSERT INTO onceform_events (receipt_id, id, subject, kind, actor, made_at, note)
             SELECT receipt_id, $2, '', 'assigned', $3, {}, '' {open}",
            $store.backend.dialect().now
        ));
        query.bind($owner).bind(uuid::Uuid::now_v7()).bind($actor).execute(&mut *$db).await?;
        sqlx::query(sql!("DELETE {open}")).bind($owner).execute(&mut *$db).await?;
    }};
}
pub(in crate::store) use give_back_open_leads;
