//! Staff's own words for a submission. They may name a person, so erasure removes them.

use std::collections::HashMap;

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::events::record_events;
use super::press::{Held, Holding};
use super::{Effect, EventKind, Press};
use crate::store::connection::{Access, IdList};
use crate::store::format::NEEDS_FORMAT_4;
use crate::store::{Result, Store};

pub const MOST_TAGS: usize = 20;

/// Tags are offered from so many of the newest uses.
const RECENT_USES: usize = 2000;

macro_rules! tags_of {
    ($store:expr, $db:expr, $ids:expr) => {{
        let listed = $store.backend.dialect().listed;
        let query = sqlx::query_as(sql!("SELECT receipt_id, tag FROM onceform_tags WHERE {listed}"));
        let rows: Vec<(Uuid, String)> = query.bind($db.id_list($ids)).fetch_all(&mut *$db).await?;
        let mut tags: HashMap<_, Vec<_>> = HashMap::new();
        rows.into_iter().for_each(|(id, tag)| tags.entry(id).or_default().push(tag));
        tags.values_mut().for_each(|tags| tags.sort());
        tags
    }};
}

impl Store {
    /// Puts the tag on, or takes it off.
    pub async fn set_tag(&self, ids: &[Uuid], tag: &str, is_on: bool, press: &Press) -> Result<Vec<Effect>> {
        in_transaction!(self.backend, |db| {
            let (held, tags) = (db.hold(ids, Some(press)).await?, tags_of!(self, db, ids));
            let own = |held: &Held| tags.get(&held.id).map_or(&[][..], Vec::as_slice);
            let differs = |held: &Held| own(held).iter().any(|its| its == tag) != is_on;
            let effect = |held: &Held| match differs(held) {
                true if held.is_stale => Effect::Stale,
                true if is_on && own(held).len() >= MOST_TAGS => Effect::TooManyTags,
                _ => Effect::Made,
            };
            let changing: Vec<_> = held.iter().filter(|held| differs(held) && effect(held) == Effect::Made).collect();
            if !changing.is_empty() {
                let mut query = QueryBuilder::new("");
                if is_on {
                    query.push("INSERT INTO onceform_tags (receipt_id, tag, form) ");
                    query.push_values(&changing, |mut row, held| {
                        row.push_bind(held.id).push_bind(tag).push_bind(&held.form);
                    });
                } else {
                    query.push("DELETE FROM onceform_tags WHERE tag = ").push_bind(tag);
                    push_list!(query.push(" AND receipt_id IN"), changing.iter().map(|held| held.id));
                }
                query.build().persistent(false).execute(&mut *db).await?;
                let kind = if is_on { EventKind::Tagged } else { EventKind::Untagged };
                record_events!(
                    self,
                    db,
                    kind,
                    &press.actor.name,
                    changing.iter().map(|held| (held.id, tag)),
                    press.id
                )?;
                sqlx::query(NEEDS_FORMAT_4).execute(&mut *db).await?;
            }
            Ok(held.iter().map(effect).collect())
        })
    }

    pub(super) async fn tags_of(&self, ids: &[Uuid]) -> Result<HashMap<Uuid, Vec<String>>> {
        with_connection!(self.backend, Access::Read, |db| Ok(tags_of!(self, db, ids)))
    }

    pub async fn recent_tags(&self, forms: Option<&[String]>) -> Result<Vec<String>> {
        let mut tags: Vec<String> = with_connection!(self.backend, Access::Read, |db| {
            let mut query = QueryBuilder::new("SELECT DISTINCT tag FROM (SELECT tag FROM onceform_tags");
            if let Some(forms) = forms {
                // No form has the empty id, and a list cannot be empty.
                push_list!(query.push(" WHERE form IN"), forms.iter().map(String::as_str).chain([""]));
            }
            query.push(format_args!(" ORDER BY receipt_id DESC LIMIT {RECENT_USES}) AS recent"));
            query.build_query_scalar().fetch_all(db).await
        })?;
        tags.sort();
        Ok(tags)
    }
}
