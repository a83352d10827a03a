//! An HTTP server that records its calls and answers as a test tells it to.

use std::sync::Arc;

use axum::Router;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::request::Parts;
use http::{HeaderMap, StatusCode};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::net::TcpListener;

use super::eventually;

pub const WEBHOOK_SECRET: &str = "whsec_b25jZWZvcm0ncyB0ZXN0cyBzaWduIHdpdGggdGhpcyE=";

type Script = Box<dyn FnMut(&Call) -> BoxFuture<'static, Response> + Send>;

#[derive(Clone, Debug)]
pub struct Call {
    pub method: String,
    /// With its query.
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
}

pub struct Receiver {
    pub url: String,
    state: Arc<Mutex<(Vec<Call>, Script)>>,
}

impl Receiver {
    /// It answers 204 until told otherwise.
    pub async fn start() -> Self {
        let script: Script = Box::new(|_| async { StatusCode::NO_CONTENT.into_response() }.boxed());
        let state = Arc::new(Mutex::new((Vec::new(), script)));
        let shared = state.clone();
        let record = move |request: Parts, body: String| {
            let call = Call {
                method: request.method.to_string(),
                path: request.uri.to_string(),
                headers: request.headers,
                body,
            };
            let (calls, script) = &mut *shared.lock();
            calls.push(call.clone());
            script(&call)
        };
        Self { url: serve(Router::new().fallback(record)).await, state }
    }

    pub fn answer<F>(&self, mut script: impl FnMut(&Call) -> F + Send + 'static)
    where
        F: Future<Output: IntoResponse> + Send + 'static,
    {
        self.state.lock().1 = Box::new(move |call| script(call).map(IntoResponse::into_response).boxed());
    }

    /// The config of a webhook to this receiver. Further settings of that table can follow it.
    pub fn webhook(&self, form: &str, name: &str) -> String {
        format!(
            "\n[forms.{form}.follow_ups.{name}]\ntype = 'webhook'\nurl = '{}/{name}'\nsecret = '{WEBHOOK_SECRET}'\n",
            self.url
        )
    }

    pub fn calls(&self) -> Vec<Call> {
        self.state.lock().0.clone()
    }

    pub async fn wait_for(&self, calls: usize) -> Vec<Call> {
        eventually(&format!("{calls} calls have come"), async || {
            Some(self.calls()).filter(|so_far| so_far.len() >= calls)
        })
        .await
    }
}

impl Call {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

/// As a receiver's answer, this closes the connection without one.
pub async fn hang_up() -> Response {
    std::panic::resume_unwind(Box::new(()))
}

/// Serves `router` on a free loopback port until the test ends, and gives its URL.
pub async fn serve(router: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, router.into_make_service_with_connect_info::<std::net::SocketAddr>()).into_future(),
    );
    url
}
