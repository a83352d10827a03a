//! Only one thread ever waits for standard error. Lines that don't fit into its queue are dropped and counted.

use std::io::{self, Write, stderr};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

const MAX_WAITING_BYTES: usize = 1024 * 1024;
/// Waking the thread for each line would cost more than the line.
const GATHER: Duration = Duration::from_millis(2);
const WAIT_AT_EXIT: Duration = Duration::from_secs(2);

// A process has one standard error.
static WAITING_BYTES: AtomicUsize = AtomicUsize::new(0);
static DROPPED_LINES: AtomicU64 = AtomicU64::new(0);

/// Takes each write as one line.
pub struct Queue(mpsc::Sender<Vec<u8>>);

/// Gives the last lines a moment to leave when it is dropped.
#[must_use]
pub struct Flush;

pub fn start() -> (Arc<Queue>, Flush) {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || write_out(lines));
    (Arc::new(Queue(sender)), Flush)
}

pub fn dropped_lines() -> u64 {
    DROPPED_LINES.load(Relaxed)
}

fn write_out(lines: mpsc::Receiver<Vec<u8>>) {
    let mut reported = 0;
    for first in &lines {
        let gathered = Vec::from_iter([first].into_iter().chain(lines.try_iter()));
        let text = gathered.concat();
        let written = stderr().write_all(&text);
        let still_waiting = WAITING_BYTES.fetch_sub(text.len(), Relaxed) - text.len();
        let dropped = dropped_lines();
        if written.is_err() {
            DROPPED_LINES.fetch_add(gathered.len() as u64, Relaxed);
        } else if dropped > reported && still_waiting < MAX_WAITING_BYTES / 2 {
            tracing::warn!(lines = dropped - reported, "dropped log lines that standard error did not take");
            reported = dropped;
        }
        std::thread::sleep(GATHER);
    }
}

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let fits = WAITING_BYTES.fetch_add(line.len(), Relaxed) + line.len() <= MAX_WAITING_BYTES;
        if !fits || self.0.send(line.to_vec()).is_err() {
            WAITING_BYTES.fetch_sub(line.len(), Relaxed);
            DROPPED_LINES.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Flush {
    fn drop(&mut self) {
        let started = Instant::now();
        while WAITING_BYTES.load(Relaxed) > 0 && started.elapsed() < WAIT_AT_EXIT {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
