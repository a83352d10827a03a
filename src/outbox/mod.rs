//! Carries out deliveries. Each follow-up has a worker of its own, so that a slow one delays no other.

mod alerts;
mod attempt;
mod schedule;
mod throttle;
mod worker;

use std::sync::Arc;

use futures_util::future::join_all;
use tokio_util::sync::CancellationToken;

pub use self::schedule::DEFAULT_PAUSES;
use self::worker::Worker;
use crate::config::Config;
use crate::store::Store;

#[derive(Clone)]
pub struct Outbox {
    config: Arc<Config>,
    store: Store,
    http: reqwest::Client,
}

impl Outbox {
    pub fn new(config: Arc<Config>, store: Store, http: reqwest::Client) -> Self {
        Self { config, store, http }
    }

    /// Works until `stop`, then finishes and records the attempts that are under way.
    pub async fn run(&self, stop: &CancellationToken) {
        let workers = self.config.follow_ups.all.iter().map(|follow_up| Worker::new(self.clone(), follow_up.clone()));
        let working = join_all(workers.map(|worker| worker.run(stop)));
        let helping = stop.run_until_cancelled(async {
            tokio::join!(self.store.relay_wakeups(), self.report_orphans(), self.raise_alerts())
        });
        tokio::join!(working, helping);
    }

    async fn report_orphans(&self) {
        let backlogs = self.store.backlogs().await.unwrap_or_default();
        for backlog in
            backlogs.iter().filter(|backlog| self.config.follow_ups.find(&backlog.form, &backlog.follow_up).is_none())
        {
            tracing::warn!(
                form = backlog.form,
                follow_up = backlog.follow_up,
                deliveries = backlog.deliveries,
                "deliveries are waiting for a follow-up that is not in the config; they go out if it comes back"
            );
        }
    }
}
