//! A request that is sent but for its last byte, so that the checker chooses when it arrives.
//!
//! Connecting takes far longer than most race windows stay open. Copies that are held and then
//! released together reach the endpoint within microseconds of each other.

use std::{
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use hyper::body::{Frame, SizeHint};
use reqwest::{RequestBuilder, Response};
use tokio::{sync::mpsc, task::JoinHandle};

pub struct Held {
    parts: mpsc::Sender<Bytes>,
    last_byte: Bytes,
    response: JoinHandle<reqwest::Result<Response>>,
}

impl Held {
    pub fn start(request: RequestBuilder, mut body: Bytes) -> Self {
        let (parts, receiver) = mpsc::channel(1);
        let request = request.body(reqwest::Body::wrap(Parts { receiver, length: body.len() as u64 }));
        let last_byte = body.split_off(body.len().saturating_sub(1));
        parts.try_send(body).expect("a new channel has room");
        Self { parts, last_byte, response: tokio::spawn(request.send()) }
    }

    /// Waits until the connection has taken all that it was given, or has failed.
    pub async fn written(&self) {
        let _ = self.parts.reserve().await;
    }

    pub async fn finish(self) -> reqwest::Result<Response> {
        self.release().await;
        self.response.await.expect("sending does not panic")
    }

    async fn release(&self) {
        // If the connection has failed, the response says why.
        let _ = self.parts.send(self.last_byte.clone()).await;
    }
}

/// Sends a whole request, waits, and closes the connection without reading from it.
pub async fn hang_up(request: RequestBuilder, body: Bytes, after: Duration) -> anyhow::Result<()> {
    // The connection lives on a runtime of its own. Once that stands still nothing reads the
    // socket, and dropping it closes the socket. This works under TLS too.
    let send = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _unread = runtime.block_on(async {
            let held = Held::start(request, body);
            held.release().await;
            held.written().await;
            held
        });
        std::thread::sleep(after);
        drop(runtime);
        Ok(())
    };
    tokio::task::spawn_blocking(send).await?
}

struct Parts {
    receiver: mpsc::Receiver<Bytes>,
    length: u64,
}

impl hyper::body::Body for Parts {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let part = self.receiver.poll_recv(context);
        part.map(|part| part.map(|bytes| Ok(Frame::data(bytes))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.length)
    }
}
