//! Works through one lane: it claims, sends outside any transaction, and records.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, OptionFuture};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::accounts::Place;
use super::flight::{Flight, log_end};
use super::throttle::Throttle;
use super::{HANGING, Outbox, POLL};
use crate::delivery::{AttemptOutcome, LEASE, Lane};
use crate::follow_up::FollowUp;
use crate::store;
use crate::store::inbox::Order;
use crate::store::outbox::Marking;

/// When what is due is being claimed by another node just now.
const BRIEFLY: Duration = Duration::from_millis(20);

pub struct Worker {
    pub lane: Lane,
    outbox: Outbox,
    bell: mpsc::Receiver<()>,
    throttle: Throttle,
    flight: Flight,
    work: Work,
    mark_at: Instant,
    marking: Marking,
    is_reported_missing: bool,
}

/// How far the worker is with the deliveries that it has not claimed yet.
enum Work {
    /// None is due before the scheduler's next poll.
    None,
    LookAt(Instant),
    /// Some are due, and wait for the throttle.
    Due,
    /// It keeps its place in the account's queue while it sees to other things.
    Queuing(BoxFuture<'static, Place>),
    Placed(Place),
}

impl Worker {
    pub fn new(outbox: Outbox, lane: Lane, bell: mpsc::Receiver<()>) -> Self {
        Self {
            flight: Flight::new(outbox.store.clone(), lane.clone()),
            throttle: Throttle::new(),
            work: Work::None,
            mark_at: Instant::now(),
            marking: Marking::default(),
            is_reported_missing: false,
            lane,
            outbox,
            bell,
        }
    }

    pub fn is_called(&self) -> bool {
        !self.bell.is_empty()
    }

    /// Works until nothing is due or under way.
    pub async fn run(mut self, stop: CancellationToken) -> Self {
        let _ = self.bell.try_recv();
        self.work = Work::LookAt(Instant::now());
        let mut give_up_at = None;
        loop {
            if let Err(error) = self.step(&stop).await {
                let Lane { form, follow_up } = &self.lane;
                tracing::error!(form, follow_up, %error, "deliveries wait for the database");
                // By then their leases have lapsed, and the next start settles them as after a crash.
                if stop.is_cancelled() && *give_up_at.get_or_insert(Instant::now() + LEASE) <= Instant::now() {
                    return self;
                }
                self.work = Work::LookAt(Instant::now());
                sleep(POLL).await;
            } else if matches!(self.work, Work::None) && self.flight.is_empty() {
                return self;
            } else {
                self.wait(&stop).await;
            }
        }
    }

    async fn step(&mut self, stop: &CancellationToken) -> store::Result<()> {
        // This comes first, so that after an outage we don't find our own attempts lapsed.
        if self.flight.keep_books(&mut self.throttle).await? {
            self.look_again();
        }
        if stop.is_cancelled() {
            self.work = Work::None;
            return Ok(());
        }
        let Some(follow_up) = &self.follow_up().await? else { return self.report_missing().await };
        if matches!(self.work, Work::LookAt(time) if time <= Instant::now()) {
            self.work = match self.outbox.store.next_due(&self.lane).await? {
                Some(Duration::ZERO) => Work::Due,
                Some(wait) if wait <= POLL => Work::LookAt(Instant::now() + wait),
                _ => Work::None,
            };
        }
        let account = self.outbox.accounts.of(follow_up);
        let may_start = self.room() > 0 && self.throttle.resume_at <= Instant::now();
        self.work = match std::mem::replace(&mut self.work, Work::None) {
            Work::Due if may_start => {
                let mut queuing = account.clone().wait_for_place().boxed();
                match (&mut queuing).now_or_never() {
                    Some(place) => self.start_due(follow_up, place).await?,
                    None => Work::Queuing(queuing),
                }
            }
            Work::Placed(place) if may_start => self.start_due(follow_up, place).await?,
            Work::Placed(_) => Work::Due,
            work => work,
        };
        if matches!(self.work, Work::Due | Work::Queuing(_)) && (self.throttle.is_failing() || account.is_in_trouble())
        {
            self.mark_delayed(POLL).await?;
        }
        Ok(())
    }

    /// One that seems to be missing may have been made on another node a moment ago.
    async fn follow_up(&mut self) -> store::Result<Option<Arc<FollowUp>>> {
        let (Lane { form, follow_up }, catalog) = (&self.lane, &self.outbox.catalog);
        if catalog.now().follow_up(form, follow_up).is_none() {
            catalog.refresh().await?;
        }
        Ok(catalog.now().follow_up(form, follow_up))
    }

    async fn start_due(&mut self, follow_up: &Arc<FollowUp>, place: Place) -> store::Result<Work> {
        let places = place.with_free_ones(self.room());
        // The oldest may all be ones that the service dislikes, and would use up every try.
        let order = if self.throttle.is_down() { Order::NewestFirst } else { Order::OldestFirst };
        let (claims, lapsed) = self.outbox.store.claim_due(&self.lane, &follow_up.policy, places.len(), order).await?;
        lapsed.iter().for_each(|delivery| log_end(delivery, delivery.attempts, AttemptOutcome::Unknown));
        let pause = if claims.is_empty() && lapsed.is_empty() { BRIEFLY } else { Duration::ZERO };
        self.flight.at_once = follow_up.allowance().at_once;
        for (claim, mut place) in claims.into_iter().zip(places) {
            place.start();
            let attempt = (claim.delivery.receipt_id, claim.delivery.attempts);
            self.flight.launch(attempt, self.outbox.clone().attempt(follow_up.clone(), claim, place));
        }
        Ok(Work::LookAt(Instant::now() + pause))
    }

    async fn report_missing(&mut self) -> store::Result<()> {
        if !std::mem::replace(&mut self.is_reported_missing, true) {
            tracing::warn!(
                form = self.lane.form,
                follow_up = self.lane.follow_up,
                "deliveries are waiting for a follow-up that their form does not have, or this node cannot use"
            );
        }
        self.work = Work::None;
        self.mark_delayed(HANGING).await
    }

    /// A long backlog is marked over several calls, so that leases are renewed between them. Marking a delivery costs
    /// as much as accepting it did, so in a spike each call takes one step.
    async fn mark_delayed(&mut self, every: Duration) -> store::Result<()> {
        let (started, store) = (Instant::now(), &self.outbox.store);
        if self.mark_at <= started {
            while store.mark_delayed(&self.lane, &mut self.marking).await? {
                if started.elapsed() >= POLL || store.is_in_spike().await? {
                    break;
                }
            }
            self.mark_at = started + every;
        }
        Ok(())
    }

    /// Until there may be something to do. While deliveries are due, the scheduler rings at every poll.
    async fn wait(&mut self, stop: &CancellationToken) {
        let work_at = match self.work {
            Work::LookAt(time) => Some(time),
            Work::Due if self.room() > 0 => Some(self.throttle.resume_at),
            _ => None,
        };
        let wake_at = work_at.into_iter().chain(self.flight.renew_at()).min();
        if wake_at.is_some_and(|time| time <= Instant::now()) {
            return;
        }
        let has_work = !matches!(self.work, Work::None);
        let queuing = if let Work::Queuing(queuing) = &mut self.work { Some(queuing) } else { None };
        tokio::select! {
            Some(place) = OptionFuture::from(queuing) => self.work = Work::Placed(place),
            Some(()) = OptionFuture::from(wake_at.map(sleep_until)) => {}
            () = self.flight.one_ends() => {}
            Some(()) = self.bell.recv() => self.look_again(),
            () = stop.cancelled(), if has_work => {}
        }
    }

    fn look_again(&mut self) {
        if matches!(self.work, Work::None | Work::LookAt(_)) {
            self.work = Work::LookAt(Instant::now());
        }
    }

    fn room(&self) -> usize {
        self.throttle.window().saturating_sub(self.flight.len())
    }
}
