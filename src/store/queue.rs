//! Gathers concurrent requests into batches, on a task that no disconnect can cancel.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::{Result, StoreError};

/// How long a request waits for its batch. The batch itself goes on.
const PATIENCE: Duration = Duration::from_secs(4);
const MAX_BATCH: usize = 256;

/// One budget bounds both the number of waiting jobs and their bytes: each takes at least a slot.
const SLOTS: usize = 1024;
const SLOT_BYTES: usize = 32 * 1024;

pub struct Queue<Job, Answer> {
    sender: mpsc::UnboundedSender<(Job, Waiter<Answer>)>,
    slots: Arc<Semaphore>,
}

struct Waiter<Answer> {
    reply: oneshot::Sender<Result<Answer>>,
    _slots: OwnedSemaphorePermit,
}

impl<Job, Answer> Clone for Queue<Job, Answer> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), slots: self.slots.clone() }
    }
}

impl<Job: Send + 'static, Answer: Send + 'static> Queue<Job, Answer> {
    /// `run` answers each job of a batch, in order. A batch is whatever arrived during the last one:
    /// there is no timer, so a lone request waits for nothing.
    pub fn start<Run>(run: impl Fn(Vec<Job>) -> Run + Send + 'static) -> Self
    where
        Run: Future<Output = Vec<Result<Answer>>> + Send,
    {
        let (sender, mut receiver) = mpsc::unbounded_channel::<(Job, Waiter<Answer>)>();
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while receiver.recv_many(&mut waiting, MAX_BATCH).await > 0 {
                let (jobs, waiters): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                for (waiter, answer) in waiters.into_iter().zip(run(jobs).await) {
                    // A client that hung up learns the outcome by sending again.
                    let _ = waiter.reply.send(answer);
                }
            }
        });
        Self { sender, slots: Arc::new(Semaphore::new(SLOTS)) }
    }

    pub async fn ask(&self, job: Job, bytes: usize) -> Result<Answer> {
        let slots = bytes.div_ceil(SLOT_BYTES).clamp(1, SLOTS / 2) as u32;
        let _slots = self.slots.clone().try_acquire_many_owned(slots).map_err(|_| StoreError::Overloaded)?;
        let (reply, answer) = oneshot::channel();
        self.sender.send((job, Waiter { reply, _slots })).map_err(|_| StoreError::Stalled)?;
        match tokio::time::timeout(PATIENCE, answer).await {
            Ok(Ok(answer)) => answer,
            _ => Err(StoreError::Stalled),
        }
    }
}
