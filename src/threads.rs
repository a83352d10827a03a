//! Blocking work that visitors can cause. The shared runtime would start hundreds of threads for it.

use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinError;
use tokio_util::task::AbortOnDropHandle;

/// A pool for one kind of work, which so delays no other kind. Its threads end when they are idle.
pub struct Threads(Runtime);

impl Threads {
    pub fn at_most(count: usize) -> Self {
        Self(Builder::new_current_thread().max_blocking_threads(count).build().expect("it has no driver to fail"))
    }

    /// Work that still waits for its turn is dropped when its request hangs up.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, JoinError> {
        AbortOnDropHandle::new(self.0.spawn_blocking(work)).await
    }
}
