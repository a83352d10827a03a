//! Gathers concurrent requests into batches, on a task that no disconnect can cancel.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::{Result, StoreError};

/// How long a request waits for its batch. The batch itself goes on.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(4);
const MAX_BATCH: usize = 256;

/// One budget bounds both the number of waiting jobs and their bytes: each takes at least a slot.
const SLOTS: usize = 1024;
const SLOT_BYTES: usize = 32 * 1024;

/// Refusing at once would let clients that retry at once take the whole processor, and starve the batches.
const WAIT_FOR_SLOT: Duration = Duration::from_secs(2);
/// Of all jobs that wait for a slot.
const MAX_WAITING_BYTES: usize = 16 * 1024 * 1024;

pub struct Queue<Job, Answer> {
    sender: mpsc::UnboundedSender<(Job, Waiter<Answer>)>,
    slots: Arc<Semaphore>,
    waiting_bytes: Arc<Semaphore>,
}

struct Waiter<Answer> {
    reply: oneshot::Sender<Result<Answer>>,
    _slots: OwnedSemaphorePermit,
}

impl<Job, Answer> Clone for Queue<Job, Answer> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), slots: self.slots.clone(), waiting_bytes: self.waiting_bytes.clone() }
    }
}

impl<Job: Send + 'static, Answer: Send + 'static> Queue<Job, Answer> {
    /// `run` answers each job of a batch, in order. A batch is whatever arrived during the last one:
    /// there is no timer, so a lone request waits for nothing.
    pub fn start<Run>(mut run: impl FnMut(Vec<Job>) -> Run + Send + 'static) -> Self
    where
        Run: Future<Output = Vec<Result<Answer>>> + Send,
    {
        let (sender, mut receiver) = mpsc::unbounded_channel::<(Job, Waiter<Answer>)>();
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while receiver.recv_many(&mut waiting, MAX_BATCH).await > 0 {
                let (jobs, waiters): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                // A panic costs one batch its answers. Its connection is closed, which rolls it back.
                let (run, started) = (&mut run, Instant::now());
                let answers = AssertUnwindSafe(async move { run(jobs).await }).catch_unwind().await.unwrap_or_default();
                if started.elapsed() > ANSWER_TIMEOUT {
                    tracing::warn!(took = ?started.elapsed(), "the database was too slow, so requests got 503");
                }
                for (waiter, answer) in waiters.into_iter().zip(answers) {
                    // A client that hung up learns the outcome by sending again.
                    let _ = waiter.reply.send(answer);
                }
            }
        });
        Self {
            sender,
            slots: Arc::new(Semaphore::new(SLOTS)),
            waiting_bytes: Arc::new(Semaphore::new(MAX_WAITING_BYTES)),
        }
    }

    /// Its task has ended with the runtime that started it.
    pub fn has_stopped(&self) -> bool {
        self.sender.is_closed()
    }

    pub async fn ask(&self, job: Job, bytes: usize) -> Result<Answer> {
        let _slots = self.take_slots(bytes).await.ok_or(StoreError::Overloaded)?;
        let (reply, answer) = oneshot::channel();
        self.sender.send((job, Waiter { reply, _slots })).map_err(|_| StoreError::Stalled)?;
        match tokio::time::timeout(ANSWER_TIMEOUT, answer).await {
            Ok(Ok(answer)) => answer,
            _ => Err(StoreError::Stalled),
        }
    }

    async fn take_slots(&self, bytes: usize) -> Option<OwnedSemaphorePermit> {
        let slots = bytes.div_ceil(SLOT_BYTES).clamp(1, SLOTS / 2) as u32;
        if let Ok(taken) = self.slots.clone().try_acquire_many_owned(slots) {
            return Some(taken);
        }
        let _place = self.waiting_bytes.try_acquire_many(bytes.try_into().ok()?).ok()?;
        tokio::time::timeout(WAIT_FOR_SLOT, self.slots.clone().acquire_many_owned(slots)).await.ok()?.ok()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_burst_larger_than_the_queue_waits_its_turn_as_far_as_its_bytes_are_allowed() {
        let queue = Queue::start(async |jobs: Vec<usize>| jobs.into_iter().map(Ok).collect());
        let burst = |jobs, bytes| join_all((0..jobs).map(|job| queue.ask(job, bytes)).collect::<Vec<_>>());
        assert!(burst(2 * SLOTS, 300).await.iter().all(Result::is_ok));

        // Two of these fill the queue, and one more may wait.
        let answers = burst(4, MAX_WAITING_BYTES).await;
        assert!(matches!(answers[..], [Ok(0), Ok(1), Ok(2), Err(StoreError::Overloaded)]));
    }
}
