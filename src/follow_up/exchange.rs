//! One HTTP request to a service, with "not sent" and "unknown" told apart.

use std::time::Duration;

use http::StatusCode;
use http::header::RETRY_AFTER;
use jiff::Timestamp;

use super::{Outcome, Report};

const MAX_BODY_BYTES: usize = 64 * 1024;
const KEPT_CHARACTERS: usize = 500;

pub struct Answer {
    pub status: StatusCode,
    pub retry_after: Option<Duration>,
    pub body: Vec<u8>,
}

pub async fn exchange(request: reqwest::RequestBuilder) -> Result<Answer, Report> {
    let mut response = request.send().await.map_err(|error| {
        let outcome = if error.is_connect() || error.is_builder() { Outcome::NotSent } else { Outcome::Unknown };
        // Some services' URLs hold their secret.
        Report::new(outcome, format!("{:#}", anyhow::Error::from(error.without_url())))
    })?;
    let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| retry_after(value.to_str().ok()?));
    let mut body = Vec::new();
    while body.len() < MAX_BODY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    Ok(Answer { status: response.status(), retry_after, body })
}

impl Answer {
    pub fn report(&self, outcome: Outcome) -> Report {
        let body: String = String::from_utf8_lossy(&self.body).trim().chars().take(KEPT_CHARACTERS).collect();
        Report::new(outcome, format!("{}\n{body}", self.status).trim_end())
    }
}

/// The header holds either seconds or a date.
fn retry_after(value: &str) -> Option<Duration> {
    value.parse().ok().map(Duration::from_secs).or_else(|| {
        let date = jiff::fmt::rfc2822::parse(value).ok()?;
        date.timestamp().duration_since(Timestamp::now()).try_into().ok()
    })
}
