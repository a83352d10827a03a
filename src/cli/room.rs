//! The room for connections. When it runs out, and only then, the one that has been idle longest makes way.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::poll_fn;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

/// Further clients wait in the kernel's backlog, where they cost us no memory.
const MAX_CONNECTIONS: usize = 10_000;

/// A connection's buffers and its request take some 30 KB. With more than these, each is closed after its answer.
const CROWD: usize = 3000;
/// So many connections are on their way to a first answer. The others' requests wait in the kernel.
const TURNS: usize = 1024;
/// A slower one goes on without its turn, so that it keeps nobody waiting.
const LONGEST_TURN: Duration = Duration::from_millis(500);

/// A connection that has been quiet for less than this may well have a request on its way.
const SHORTEST_IDLE: Duration = Duration::from_secs(1);
const LOOK_AGAIN: Duration = Duration::from_millis(50);

pub struct Room {
    free: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    /// By their address in memory.
    taken: Mutex<HashMap<usize, Arc<Activity>>>,
}

/// One connection's share of the room.
pub struct Place {
    pub activity: Arc<Activity>,
    room: Arc<Room>,
    _permit: OwnedSemaphorePermit,
}

pub struct Activity {
    state: Mutex<State>,
    asked_to_leave: Notify,
}

struct State {
    requests: usize,
    request_began: Instant,
    last_stirred: Instant,
    turn: Option<OwnedSemaphorePermit>,
}

/// Its connection is not idle while this exists.
pub struct UnderWay(Arc<Activity>);

impl Room {
    /// Raises the process's limit on descriptors, and leaves a quarter of them to files and outgoing calls.
    pub fn within_descriptor_limit() -> Arc<Self> {
        let descriptors = raise_descriptor_limit();
        let connections = (descriptors - descriptors / 4).min(MAX_CONNECTIONS);
        if connections < MAX_CONNECTIONS {
            tracing::info!(descriptors, connections, "the limit on open files leaves room for fewer connections");
        }
        let [free, turns] = [connections, TURNS].map(|permits| Arc::new(Semaphore::new(permits)));
        Arc::new(Self { free, turns, taken: Mutex::default() })
    }

    pub async fn enter(self: &Arc<Self>) -> Place {
        let _permit = loop {
            if self.free.available_permits() == 0 {
                self.close_longest_idle();
            }
            if let Ok(Ok(permit)) = timeout(LOOK_AGAIN, self.free.clone().acquire_owned()).await {
                break permit;
            }
        };
        let state =
            Mutex::new(State { requests: 0, request_began: Instant::now(), last_stirred: Instant::now(), turn: None });
        let activity = Arc::new(Activity { state, asked_to_leave: Notify::new() });
        self.taken.lock().insert(Arc::as_ptr(&activity).addr(), activity.clone());
        Place { activity, room: self.clone(), _permit }
    }

    pub fn is_crowded(&self) -> bool {
        self.taken.lock().len() > CROWD
    }

    pub async fn until_no_request_is_older_than(&self, age: Duration) {
        let is_older = |state: &State| state.requests > 0 && state.request_began.elapsed() >= age;
        while self.taken.lock().values().any(|activity| is_older(&activity.state.lock())) {
            sleep(LOOK_AGAIN).await;
        }
    }

    pub fn close_longest_idle(&self) {
        let (taken, now) = (self.taken.lock(), Instant::now());
        let idle = taken.values().filter_map(|activity| Some((activity.idle_time(now)?, activity)));
        if let Some((_, activity)) = idle.max_by_key(|(time, _)| *time) {
            activity.asked_to_leave.notify_one();
        }
    }
}

impl Place {
    /// Starts the connection in its turn, once its client has spoken, and runs it until it ends or has to make way.
    pub async fn hold<F: Future>(self, stream: TcpStream, silence: Duration, start: impl FnOnce(TcpStream) -> F) {
        let mut connection = pin!(async {
            let Ok(Ok(())) = timeout(silence, stream.readable()).await else { return };
            self.take_turn().await;
            // Boxed, so that it takes no memory before.
            Box::pin(start(stream)).await;
        });
        // Being polled means that bytes have come or gone.
        let mut running = poll_fn(|context| {
            self.activity.state.lock().last_stirred = Instant::now();
            connection.as_mut().poll(context)
        });
        loop {
            tokio::select! {
                biased;
                _ = &mut running => return,
                // A request may have begun since it was chosen.
                () = self.activity.asked_to_leave.notified() => if self.activity.state.lock().requests == 0 { return },
            }
        }
    }

    async fn take_turn(&self) {
        // With its request waiting, it is not idle.
        let waiting = self.activity.begin_request();
        let turn = self.room.turns.clone().acquire_owned().await.ok();
        drop(waiting);
        self.activity.state.lock().turn = turn;
        // In the connection's own task, this timer would pass for a sign of life.
        let activity = Arc::downgrade(&self.activity);
        tokio::spawn(async move {
            sleep(LONGEST_TURN).await;
            activity.upgrade().and_then(|activity| activity.state.lock().turn.take());
        });
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.room.taken.lock().remove(&Arc::as_ptr(&self.activity).addr());
    }
}

impl Activity {
    pub fn begin_request(self: &Arc<Self>) -> UnderWay {
        let mut state = self.state.lock();
        (state.requests, state.request_began) = (state.requests + 1, state.last_stirred);
        UnderWay(self.clone())
    }

    fn idle_time(&self, now: Instant) -> Option<Duration> {
        let state = self.state.lock();
        Some(now - state.last_stirred).filter(|time| state.requests == 0 && *time >= SHORTEST_IDLE)
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        (state.requests, state.turn) = (state.requests - 1, None);
    }
}

/// Gives the limit that then holds.
#[cfg(unix)]
fn raise_descriptor_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    // Each connection may also need a spool file and an outgoing call. `None` is no limit.
    const WANTED: u64 = 4 * MAX_CONNECTIONS as u64;

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let (current, allowed) = (current.unwrap_or(WANTED).min(WANTED), maximum.unwrap_or(WANTED).min(WANTED));
    let is_raised =
        current < allowed && setrlimit(Resource::Nofile, Rlimit { current: Some(allowed), maximum }).is_ok();
    (if is_raised { allowed } else { current }) as usize
}

#[cfg(not(unix))]
fn raise_descriptor_limit() -> usize {
    usize::MAX
}
