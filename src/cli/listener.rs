//! Accepts connections: a bounded number, each with a bounded time to send its headers.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::ConnectInfo;
use futures_util::future::Either;
use futures_util::{FutureExt, StreamExt, TryFutureExt};
use http::header::{CONNECTION, HeaderValue};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tower_service::Service;

use super::room::{Room, UnderWay};

/// Bounds a request's headers, and what one upload holds in memory on its way to the spool.
const READ_BUFFER_BYTES: usize = 64 * 1024;

/// A connection that was accepted last has its request on the way.
const LAST_WORDS: Duration = Duration::from_millis(100);

pub struct Listening<'a> {
    pub room: &'a Arc<Room>,
    pub silence: Duration,
    pub stop: &'a CancellationToken,
}

impl Listening<'_> {
    /// Serves until `stop`, then answers the requests that are under way.
    pub async fn serve(&self, listener: TcpListener, router: Router, tls: Option<TlsAcceptor>) {
        let (&Self { room, silence, stop }, connections) = (self, GracefulShutdown::new());
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(silence).max_buf_size(READ_BUFFER_BYTES);
        // Watching for a hang-up while a request is decided would take a second read buffer.
        http.half_close(true);

        while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::error!(%error, "could not accept a connection");
                    // Files and outgoing calls may have taken more than their share of the descriptors.
                    if error.kind() != ErrorKind::ConnectionAborted {
                        room.close_longest_idle();
                    }
                    sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            let Some(place) = stop.run_until_cancelled(room.enter()).await else { break };
            let _ = stream.set_nodelay(true);
            let (router, room, activity) = (router.clone(), room.clone(), place.activity.clone());
            let service = service_fn(move |mut request: http::Request<Incoming>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                let (under_way, is_crowded) = (activity.begin_request(), room.is_crowded());
                router.clone().call(request).map_ok(move |mut response| {
                    if is_crowded {
                        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
                    }
                    response.map(|body| until_made(body, under_way))
                })
            });
            // A connection's error is its client's: a hang-up, or something that is not HTTP or TLS.
            let (http, tls, watcher) = (http.clone(), tls.clone(), connections.watcher());
            tokio::spawn(place.hold(stream, silence, move |stream| match tls {
                None => {
                    Either::Left(watcher.watch(http.serve_connection(TokioIo::new(stream), service)).map(Result::ok))
                }
                // Boxed, or plain connections would be as large.
                Some(tls) => Either::Right(Box::pin(async move {
                    let stream = timeout(silence, tls.accept(stream)).await.ok()?.ok()?;
                    watcher.watch(http.serve_connection(TokioIo::new(stream), service)).await.ok()
                })),
            }));
        }
        drop(listener);
        sleep(LAST_WORDS).await;
        // A client that has sent half of its headers, or of a handshake, must not keep the next process waiting.
        let all_answered = async {
            sleep(LAST_WORDS).await;
            room.until_no_request_is_older_than(Duration::ZERO).await;
            sleep(LAST_WORDS).await;
        };
        tokio::select! {
            () = connections.shutdown() => {}
            () = all_answered => {}
        }
    }
}

/// A body that is still being made, such as an export, keeps its request under way.
fn until_made(body: Body, under_way: UnderWay) -> Body {
    if HttpBody::size_hint(&body).exact().is_some() {
        return body;
    }
    Body::from_stream(body.into_data_stream().inspect(move |_| {
        let _held = &under_way;
    }))
}
