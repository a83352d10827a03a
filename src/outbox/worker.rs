//! One follow-up's worker: it claims, sends outside any transaction, and records.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::{self, JoinError, JoinSet};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::throttle::Throttle;
use super::{Outbox, schedule};
use crate::follow_up::{FollowUp, Outcome, Report};
use crate::form::Submission;
use crate::store::outbox::{Claim, LEASE, Settlement, State};
use crate::store::{self, StoreError};

const POLL: Duration = Duration::from_secs(1);
const RENEWAL: Duration = LEASE.checked_div(4).unwrap();

/// When what is due is being claimed by another node just now.
const BRIEFLY: Duration = Duration::from_millis(20);

pub struct Worker {
    outbox: Outbox,
    follow_up: Arc<FollowUp>,
    throttle: Throttle,
    attempts: JoinSet<Report>,
    under_way: HashMap<task::Id, Claim>,
    unrecorded: Vec<Settlement>,
    look_at: Instant,
    renew_at: Instant,
}

impl Worker {
    pub fn new(outbox: Outbox, follow_up: Arc<FollowUp>) -> Self {
        Self {
            throttle: Throttle::new(follow_up.service.most_at_once()),
            attempts: JoinSet::new(),
            under_way: HashMap::new(),
            unrecorded: Vec::new(),
            look_at: Instant::now(),
            renew_at: Instant::now(),
            outbox,
            follow_up,
        }
    }

    pub async fn run(mut self, stop: &CancellationToken) {
        // Subscribing before the first look leaves no gap in which new work goes unnoticed.
        let mut wakeup = self.outbox.store.subscribe(&self.follow_up.form);
        loop {
            let is_stopping = stop.is_cancelled();
            let stepped = self.step(is_stopping).await;
            if is_stopping && self.under_way.is_empty() {
                return;
            }
            if let Err(error) = stepped {
                let FollowUp { form, name, .. } = &*self.follow_up;
                tracing::error!(form, follow_up = name, %error, "deliveries wait for the database");
                tokio::time::sleep(POLL).await;
                continue;
            }
            let may_claim = !is_stopping && self.room() > 0;
            if may_claim && self.claim_at() <= Instant::now() {
                continue;
            }
            tokio::select! {
                Some(ended) = self.attempts.join_next_with_id() => self.note_end(ended),
                () = sleep_until(self.look_at.max(self.throttle.resume_at)), if may_claim => {}
                () = wakeup.next(), if self.look_at > self.throttle.resume_at => self.look_at = Instant::now(),
                () = sleep_until(self.renew_at), if !self.under_way.is_empty() => {}
                () = stop.cancelled(), if !is_stopping => {}
            }
        }
    }

    /// Recording and renewing come first, so that after an outage we don't claim our own attempts as abandoned.
    async fn step(&mut self, is_stopping: bool) -> store::Result<()> {
        while let Some(ended) = self.attempts.try_join_next_with_id() {
            self.note_end(ended);
        }
        let (store, name) = (&self.outbox.store, &self.follow_up.name);
        if !self.unrecorded.is_empty() {
            store.record_attempts(name, &self.unrecorded).await?;
            self.unrecorded.clear();
            self.look_at = Instant::now();
        }
        if self.under_way.is_empty() {
            self.renew_at = Instant::now() + RENEWAL;
        } else if self.renew_at <= Instant::now() {
            store.renew_leases(name, &self.under_way.values().copied().collect::<Vec<_>>()).await?;
            self.renew_at = Instant::now() + RENEWAL;
        }
        if !is_stopping && self.room() > 0 && self.claim_at() <= Instant::now() {
            self.look_at = Instant::now() + self.start_due().await?;
        }
        Ok(())
    }

    /// Starts what is due, and says how long to wait before looking again.
    async fn start_due(&mut self) -> Result<Duration, StoreError> {
        let (store, follow_up) = (self.outbox.store.clone(), self.follow_up.clone());
        let wait = store.next_due(&follow_up.form, &follow_up.name).await?.unwrap_or(POLL);
        if !wait.is_zero() {
            return Ok(wait.min(POLL));
        }
        // Before the claim, so that a crash while waiting leaves no attempt in doubt. Nothing is under way meanwhile.
        if let Some(pace) = &follow_up.pace {
            pace.wait_for_turn().await;
        }
        let claims = store.claim_due(&follow_up.form, &follow_up.name, self.room()).await?;
        let ids: Vec<_> = claims.iter().map(|claim| claim.receipt_id).collect();
        let submissions = store.submissions(&ids).await.unwrap_or_default();
        let mut submissions: HashMap<_, _> = submissions.into_iter().map(|found| (found.receipt.id, found)).collect();
        for claim in &claims {
            match submissions.remove(&claim.receipt_id).filter(|submission| submission.erased_at.is_none()) {
                _ if claim.is_abandoned => {
                    self.settle(*claim, Report::new(Outcome::Unknown, "the server stopped during this attempt"))
                }
                Some(submission) => self.start(*claim, submission),
                None => self.settle(*claim, Report::new(Outcome::NotSent, "the submission could not be read")),
            }
        }
        Ok(if claims.is_empty() { BRIEFLY } else { Duration::ZERO })
    }

    fn start(&mut self, claim: Claim, submission: Submission) {
        let (outbox, follow_up) = (self.outbox.clone(), self.follow_up.clone());
        let task = self.attempts.spawn(async move { outbox.attempt(&follow_up, claim, &submission).await });
        self.under_way.insert(task.id(), claim);
    }

    fn note_end(&mut self, ended: Result<(task::Id, Report), JoinError>) {
        let (id, report) = ended
            .unwrap_or_else(|panic| (panic.id(), Report::new(Outcome::Unknown, "the attempt hit a bug in onceform")));
        if let Some(claim) = self.under_way.remove(&id) {
            self.throttle.learn(claim.receipt_id, report.outcome);
            self.settle(claim, report);
        }
    }

    fn settle(&mut self, claim: Claim, report: Report) {
        let settlement = schedule::settle(&self.follow_up, claim, report);
        // The receiver's answer may echo the submission, so it goes to the database and not to the log.
        let (form, follow_up, receipt_id) = (&self.follow_up.form, &self.follow_up.name, claim.receipt_id);
        let (attempt, outcome, state) = (claim.attempt, settlement.outcome, settlement.state.as_str());
        match settlement.state {
            State::Delivered => tracing::info!(form, follow_up, %receipt_id, attempt, "delivered"),
            _ => tracing::warn!(form, follow_up, %receipt_id, attempt, outcome, state, "not delivered"),
        }
        self.unrecorded.push(settlement);
    }

    fn room(&self) -> usize {
        self.throttle.window().saturating_sub(self.under_way.len())
    }

    fn claim_at(&self) -> Instant {
        self.look_at.max(self.throttle.resume_at)
    }
}
