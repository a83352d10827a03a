//! Erases what is older than its form's `retain`, and clears away expired rows.

use std::time::Duration;

use jiff::Timestamp;

use crate::config::Config;
use crate::form::Receipt;
use crate::store::inbox::{Order, Selection};
use crate::store::{self, Store};

/// Few enough that intake never waits long for the database.
const AT_ONCE: usize = 50;

const SHORTEST_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_mins(5);

pub async fn enforce(config: &Config, store: &Store) {
    let shortest = config.forms.values().filter_map(|form| form.retain).min();
    let rest = shortest.unwrap_or(LONGEST_REST).clamp(SHORTEST_REST, LONGEST_REST);
    loop {
        if let Err(error) = erase_old(config, store).await {
            tracing::error!(%error, "erasing by `retain` waits for the database");
        }
        tokio::time::sleep(rest).await;
        if let Err(error) = store.delete_expired().await {
            tracing::error!(%error, "expired sessions wait for the database");
        }
    }
}

async fn erase_old(config: &Config, store: &Store) -> store::Result<()> {
    for form in config.forms.values() {
        let Some(oldest_kept) = form.retain.and_then(|retain| Timestamp::now().checked_sub(retain).ok()) else {
            continue;
        };
        let mut old = Selection {
            forms: Some(vec![form.id.clone()]),
            before: Receipt::boundary(oldest_kept),
            ..Selection::EVERYTHING
        };
        let mut erased = 0;
        while let page @ [_, ..] = &store.next_page(&mut old, Order::OldestFirst, AT_ONCE).await?[..] {
            let ids: Vec<_> = page.iter().map(|(submission, _)| submission.receipt.id).collect();
            store.erase(&ids, "onceform (retain)").await?;
            erased += ids.len();
        }
        if erased > 0 {
            store.flush_erased().await?;
            tracing::info!(form = form.id, erased, "erased what was older than `retain`");
        }
    }
    Ok(())
}
