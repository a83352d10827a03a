//! Keeps the index up in the background. No answer depends on how far it is, so it gives way to intake.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::tokens::{self, TOKENIZER};
use crate::catalog::LiveCatalog;
use crate::inbox::SCAN;
use crate::store::search::Backlog;
use crate::store::{Result, Store};

const LOOK_EVERY: Duration = Duration::from_secs(1);

/// A spike that does not end still lets the index take a step now and then.
const REST_IN_SPIKE: Duration = Duration::from_secs(10);

/// A backlog that takes so many steps is tidied up after.
const LONG_BACKLOG: usize = 5;

pub async fn run(catalog: &LiveCatalog, store: &Store) {
    let (mut last_free, mut is_failing) = (Instant::now(), false);
    // The steps for which there have been arrivals, and rows without tokens.
    let mut steps = [0; 2];
    loop {
        let started = Instant::now();
        let round = async {
            let backlog = store.backlog(TOKENIZER).await?;
            if backlog.has_erased {
                store.flush_erased().await;
            }
            let is_in_spike = (backlog.has_arrivals || backlog.has_unindexed) && store.is_in_spike().await?;
            if is_in_spike && last_free.elapsed() < REST_IN_SPIKE {
                return Ok(false);
            }
            last_free = Instant::now();
            for (steps, goes_on) in steps.iter_mut().zip([backlog.has_arrivals, backlog.has_unindexed]) {
                if goes_on {
                    *steps += 1;
                } else if std::mem::take(steps) >= LONG_BACKLOG {
                    store.tidy_index().await?;
                }
            }
            step(catalog, store, &backlog, is_in_spike).await
        };
        let outcome = round.await;
        if let Some(error) = outcome.as_ref().err().filter(|_| !is_failing) {
            tracing::warn!(%error, "the search index waits for the database");
        }
        is_failing = outcome.is_err();
        // Even with a backlog, the database is left to others for half of the time.
        tokio::time::sleep(if matches!(outcome, Ok(true)) { started.elapsed() } else { LOOK_EVERY }).await;
    }
}

/// Tells whether it got anything done. Of two nodes that take the same submissions, the slower one does not.
async fn step(catalog: &LiveCatalog, store: &Store, backlog: &Backlog, is_in_spike: bool) -> Result<bool> {
    // Rows come first: they are quick to make, and the overview and the tabs rest on them.
    let has_listed = backlog.has_arrivals && store.list_arrivals().await?;
    if !backlog.has_unindexed || has_listed && !is_in_spike {
        return Ok(has_listed);
    }
    let (ids, forms) = (store.unindexed().await?, catalog.now());
    let mut tokens: BTreeMap<_, _> = ids.iter().map(|id| (*id, Vec::new())).collect();
    for ids in ids.chunks(SCAN) {
        let mut labelled = Vec::new();
        for submission in store.readable_submissions(ids).await? {
            labelled.push((catalog.versions.labels(&forms, &submission).await?, submission));
        }
        let tokenizing = tokio::task::spawn_blocking(move || {
            Vec::from_iter(labelled.iter().map(|(labels, it)| (it.receipt.id, tokens::of_submission(it, labels))))
        });
        let Ok(more) = tokenizing.await else { return Ok(false) };
        tokens.extend(more);
    }
    store.add_to_index(TOKENIZER, &tokens).await
}
