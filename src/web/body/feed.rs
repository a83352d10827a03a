//! Hands a spooled body to multer one chunk at a time, and only when it cannot go on without one.
//!
//! Given a plain stream, multer buffers all that is ready and searches an unfinished header from its
//! start after each chunk. It also calls a whole body incomplete if a file's first and last reads
//! happen to end between two of its polls.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use bytes::Bytes;
use futures_util::FutureExt;
use futures_util::stream::{self, BoxStream, StreamExt};
use parking_lot::Mutex;

use super::spool::{Spool, unavailable};
use super::{MULTIPART_FRAMING_BYTES, invalid};
use crate::intake::Refusal;

pub struct Feed {
    chunks: BoxStream<'static, io::Result<Bytes>>,
    /// What multer's stream gives when it is next polled.
    next: Arc<Mutex<Poll<Option<Bytes>>>>,
}

impl Feed {
    pub fn new(spool: Spool, boundary: &str) -> (Self, multer::Multipart<'static>) {
        let feed = Self { chunks: spool.into_stream().fuse().boxed(), next: Arc::new(Mutex::new(Poll::Pending)) };
        let next = feed.next.clone();
        let fed = stream::poll_fn(move |_| std::mem::replace(&mut *next.lock(), Poll::Pending));
        (feed, multer::Multipart::new(fed.map(Ok::<_, Infallible>), boundary))
    }

    /// Runs one of multer's steps. Only a preamble or a part's header takes more than a chunk or two.
    pub async fn run<T>(&mut self, step: impl Future<Output = multer::Result<T>>) -> Result<T, Refusal> {
        let (mut step, mut fed_bytes, mut has_ended) = (pin!(step), 0, false);
        loop {
            match step.as_mut().now_or_never() {
                Some(Ok(result)) => return Ok(result),
                None if fed_bytes <= MULTIPART_FRAMING_BYTES && !has_ended => {}
                _ => return Err(invalid("cause-multipart")),
            }
            let chunk = self.chunks.next().await.transpose().map_err(unavailable)?;
            fed_bytes += chunk.as_ref().map_or(0, Bytes::len);
            has_ended = chunk.is_none();
            *self.next.lock() = Poll::Ready(chunk);
        }
    }
}
