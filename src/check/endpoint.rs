//! The endpoint under test: writes requests by its conventions, and follows up "try later".

use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use bytes::Bytes;
use futures_util::future::join_all;
use reqwest::{
    Client, RequestBuilder, Response, Url,
    header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderName},
};
use tokio::time::{sleep, timeout};

use super::{
    Content, Encoding, IdPlace,
    answer::{self, Answer},
    finding::{Flaw, Stop},
    held::{self, Held},
};

/// The most that one request waits on `Retry-After`: a limit by the minute, twice over.
const LONGEST_PAUSE: Duration = Duration::from_secs(125);

/// How the endpoint wants to be spoken to.
pub struct Conventions {
    pub url: Url,
    pub encoding: Encoding,
    pub key_place: KeyPlace,
    pub headers: HeaderMap,
    /// The first of these that an answer fills holds its id.
    pub id_places: Vec<IdPlace>,
    /// How long an answer, or the end of "in progress", may take.
    pub timeout: Duration,
}

pub enum KeyPlace {
    Header(HeaderName),
    /// In double quotes, as the IETF draft has it.
    QuotedHeader(HeaderName),
    Field(String),
}

pub struct Endpoint {
    pub conventions: Conventions,
    client: Client,
}

/// One key with one spelling of some content. Sending it again sends the same bytes.
pub struct Request {
    pub key: String,
    pub body: Bytes,
}

impl Endpoint {
    pub fn new(conventions: Conventions) -> anyhow::Result<Self> {
        // A proxy, a shared connection or a hidden retry would blur hang-ups and races.
        let client = Client::builder()
            .no_proxy()
            .pool_max_idle_per_host(0)
            .retry(reqwest::retry::never())
            .redirect(reqwest::redirect::Policy::none())
            .timeout(conventions.timeout)
            .user_agent(concat!("onceform-check/", env!("CARGO_PKG_VERSION")))
            .build()?;
        Ok(Self { conventions, client })
    }

    pub fn request(&self, key: &str, content: &Content) -> anyhow::Result<Request> {
        let content = match &self.conventions.key_place {
            KeyPlace::Field(name) => &content.with(&Content::from_fields([(&**name, key.into())])),
            _ => content,
        };
        let body = content.encode(self.conventions.encoding)?.into();
        Ok(Request { key: key.into(), body })
    }

    pub fn request_with_new_key(&self, content: &Content) -> anyhow::Result<Request> {
        self.request(&uuid::Uuid::new_v4().to_string(), content)
    }

    /// Sends a request for which a 409 is a final answer.
    pub async fn send(&self, request: &Request) -> Result<Answer, Stop> {
        self.follow_up(request, self.once(request).await, |_| false).await
    }

    /// Sends an unchanged copy of a request, again and again while it is "in progress".
    pub async fn repeat(&self, request: &Request, first: &Answer) -> Result<Answer, Stop> {
        self.settle(request, self.once(request).await, first).await
    }

    /// Sends copies that arrive together, and follows each up to its final answer.
    pub async fn race(&self, request: &Request, copies: u16, first: &Answer) -> Vec<Result<Answer, Stop>> {
        let mut held = Vec::new();
        for _ in 0..copies {
            let copy = Held::start(self.post(request), request.body.clone());
            // One by one spares a short listen queue. A server that takes one connection at a
            // time will not let the rest in yet, so they are not waited for long.
            let _ = timeout(self.conventions.timeout / (4 * u32::from(copies)), copy.written()).await;
            held.push(copy);
        }
        join_all(held.into_iter().map(async |copy| {
            let reply = self.read(copy.finish().await).await;
            self.settle(request, reply, first).await
        }))
        .await
    }

    pub async fn hang_up(&self, request: &Request, after: Duration) -> anyhow::Result<()> {
        held::hang_up(self.post(request), request.body.clone(), after).await
    }

    /// Fetches a text. The extra headers may be secret, so only the endpoint's origin gets them.
    pub async fn get(&self, url: &Url) -> anyhow::Result<String> {
        let mut request = self.client.get(url.clone());
        if url.origin() == self.conventions.url.origin() {
            request = request.headers(self.conventions.headers.clone());
        }
        let response = request.send().await.map_err(reqwest::Error::without_url)?;
        ensure!(response.status().is_success(), "it answered {}", response.status());
        Ok(answer::body_text(response).await?)
    }

    async fn settle(&self, request: &Request, reply: Result<Answer, Stop>, first: &Answer) -> Result<Answer, Stop> {
        let lacks_id = |answer: &Answer| answer.status == 202 && answer.id.is_none() && first.id.is_some();
        self.follow_up(request, reply, |answer| answer.is_in_progress() || lacks_id(answer)).await
    }

    async fn follow_up(
        &self,
        request: &Request,
        reply: Result<Answer, Stop>,
        is_in_progress: impl Fn(&Answer) -> bool,
    ) -> Result<Answer, Stop> {
        let mut answer = reply?;
        let (mut paused, mut pause) = (Duration::ZERO, Duration::from_millis(50));
        let mut in_progress_since = None;
        while answer.is_busy() || is_in_progress(&answer) {
            let since = (!answer.is_busy()).then(|| *in_progress_since.get_or_insert_with(Instant::now));
            if since.is_some_and(|since| since.elapsed() > self.conventions.timeout) {
                let seconds = self.conventions.timeout.as_secs();
                return Err(Flaw::Stuck.shown_by(format!("after {seconds} s a repeat still got {answer}")));
            }
            pause = (pause * 2).min(Duration::from_secs(2));
            let wait = answer.retry_after.unwrap_or_default().max(pause);
            paused = paused.saturating_add(wait);
            if paused > LONGEST_PAUSE.max(self.conventions.timeout * 2) {
                let seconds = paused.as_secs();
                return Err(anyhow!("the endpoint asks to wait {seconds} s or more: {answer}").into());
            }
            if wait > Duration::from_secs(2) {
                eprintln!("Waiting {} s, as Retry-After asks.", wait.as_secs());
            }
            sleep(wait).await;
            answer = self.once(request).await?;
        }
        Ok(answer)
    }

    async fn once(&self, request: &Request) -> Result<Answer, Stop> {
        self.read(self.post(request).body(request.body.clone()).send().await).await
    }

    async fn read(&self, response: reqwest::Result<Response>) -> Result<Answer, Stop> {
        let answer = async { Answer::read(response?, &self.conventions.id_places).await };
        answer.await.map_err(|error| {
            let unreachable = error.is_connect();
            let error = anyhow::Error::from(error.without_url());
            if unreachable {
                anyhow!("could not connect: {}", error.root_cause()).into()
            } else {
                Flaw::Crashed.shown_by(format!("a request got no answer: {}", error.root_cause()))
            }
        })
    }

    fn post(&self, request: &Request) -> RequestBuilder {
        let Conventions { url, encoding, key_place, headers, .. } = &self.conventions;
        let post = self
            .client
            .post(url.clone())
            .header(ACCEPT, "application/json, */*;q=0.5")
            .header(CONTENT_TYPE, encoding.media_type())
            .headers(headers.clone());
        match key_place {
            KeyPlace::Header(name) => post.header(name, &request.key),
            KeyPlace::QuotedHeader(name) => post.header(name, format!("\"{}\"", request.key)),
            KeyPlace::Field(_) => post,
        }
    }
}
