//! When the write-ahead log is copied into the database. No receipt leaves meanwhile.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A checkpoint writes each page once however often it changed, so rarer ones write less. They also set the slowest
/// answers, which keeps this from being larger.
pub const EVERY_PAGES: &str = "4000";

/// While submissions come one by one there is time for more checkpoints, which are then shorter.
const EVERY_LONE_COMMITS: usize = 25;

/// How many commits in a row have had one submission.
#[derive(Clone, Default)]
pub struct LoneCommits(Arc<AtomicUsize>);

impl LoneCommits {
    pub fn call_for_checkpoint(&self, submissions: usize) -> bool {
        let in_a_row = if submissions == 1 { self.0.load(Relaxed) + 1 } else { 0 };
        self.0.store(in_a_row % EVERY_LONE_COMMITS, Relaxed);
        in_a_row == EVERY_LONE_COMMITS
    }
}
