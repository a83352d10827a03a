//! `/healthz` and `/readyz`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::RETRY_AFTER;
use tokio::sync::Mutex;

use super::App;
use super::api::NO_STORE;
use super::openapi::{Operation, Routes};
use crate::store::StoreError;

const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

/// The route is public and each probe is a commit, so an answer is reused for this long.
const ANSWER_LIFETIME: Duration = Duration::from_millis(100);

/// When the last probe ended, and whether it worked.
#[derive(Default)]
pub struct Readiness(Mutex<Option<(Instant, bool)>>);

pub fn routes() -> Routes {
    let is_alive = Operation::new("GET /healthz", "alive", "Whether the process runs");
    let is_ready = Operation::new("GET /readyz", "ready", "Whether the database takes commits");
    Routes::default()
        .add(alive, is_alive.answers("200", "It does."))
        .add(ready, is_ready.answers("200", "It does.").answers("503", "It doesn't."))
}

async fn alive() -> &'static str {
    "alive\n"
}

async fn ready(State(app): State<Arc<App>>) -> Response {
    // On a task of its own: a client that hangs up would otherwise cost the writer its connection.
    let probing = tokio::spawn(async move {
        let mut last = app.readiness.0.lock().await;
        if last.is_none_or(|(ended_at, _)| ended_at.elapsed() > ANSWER_LIFETIME) {
            let probed = tokio::time::timeout(PROBE_TIMEOUT, app.store.probe()).await;
            let probed = probed.unwrap_or(Err(StoreError::Stalled));
            match (last.is_none_or(|(_, was_ready)| was_ready), &probed) {
                (true, Err(error)) => tracing::warn!(%error, "no longer ready"),
                (false, Ok(())) => tracing::info!("ready again"),
                _ => {}
            }
            *last = Some((Instant::now(), probed.is_ok()));
        }
        last.is_some_and(|(_, is_ready)| is_ready)
    });
    match probing.await {
        Ok(true) => ([NO_STORE], "ready\n").into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "2")], "the database takes no commits\n").into_response(),
    }
}
