//! What the checker reads from one HTTP answer: the id, a replay mark, and whether to try later.

use std::{fmt, str::FromStr, time::Duration};

use reqwest::{
    Response, StatusCode,
    header::{HeaderMap, HeaderName, LOCATION, RETRY_AFTER},
};
use serde_json::Value;

const EXCERPT_CHARACTERS: usize = 200;
const MAX_BODY_BYTES: usize = 16 << 20;

pub struct Answer {
    pub status: StatusCode,
    pub id: Option<String>,
    /// The header or member by which the endpoint says that it had seen the request before.
    pub replay_mark: Option<String>,
    pub retry_after: Option<Duration>,
    excerpt: String,
}

/// Where an answer holds the id of the record that the request made.
#[derive(Clone, Debug)]
pub enum IdPlace {
    Pointer(String),
    Header(HeaderName),
}

impl Answer {
    pub async fn read(response: Response, id_places: &[IdPlace]) -> reqwest::Result<Self> {
        let (status, headers) = (response.status(), response.headers().clone());
        let body = body_text(response).await?;
        let json = serde_json::from_str(&body).unwrap_or_default();
        let excerpt = match headers.get(LOCATION) {
            Some(location) if status.is_redirection() => format!("to {location:?}"),
            _ => excerpt(&body),
        };
        Ok(Self {
            status,
            id: id_places.iter().find_map(|at| at.find(&headers, &json)),
            replay_mark: replay_mark(&headers, &json),
            retry_after: retry_after(&headers),
            excerpt,
        })
    }

    /// A success, or the redirect with which a classic form handler reports one.
    pub fn is_accepted(&self) -> bool {
        self.status.is_success() || matches!(self.status.as_u16(), 302 | 303)
    }

    /// The endpoint asks for a pause that has nothing to do with the key.
    pub fn is_busy(&self) -> bool {
        self.status == 429 || (self.status == 503 && self.retry_after.is_some())
    }

    /// For an unchanged repeat, these mean that an earlier copy is still being worked on.
    pub fn is_in_progress(&self) -> bool {
        matches!(self.status.as_u16(), 409 | 423 | 425)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.status.as_u16();
        match &self.id {
            Some(id) if self.is_accepted() => write!(f, "{status} with id {}", excerpt(id)),
            _ if self.excerpt.is_empty() => write!(f, "{status} with no body"),
            _ => write!(f, "{status} {}", self.excerpt),
        }
    }
}

impl IdPlace {
    fn find(&self, headers: &HeaderMap, json: &Value) -> Option<String> {
        let id = match self {
            Self::Header(name) => headers.get(name)?.to_str().ok()?.to_owned(),
            Self::Pointer(pointer) => match json.pointer(pointer)? {
                Value::Null => return None,
                Value::String(text) => text.clone(),
                other => other.to_string(),
            },
        };
        (!id.is_empty()).then_some(id)
    }
}

impl FromStr for IdPlace {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Ok(match text.strip_prefix("header:") {
            Some(name) => Self::Header(name.trim().parse()?),
            None if text.starts_with('/') => Self::Pointer(text.into()),
            None => Self::Pointer(format!("/{}", text.replace('.', "/"))),
        })
    }
}

/// The body as text, cut off where no sane answer would go on.
pub async fn body_text(mut response: Response) -> reqwest::Result<String> {
    let mut body = Vec::new();
    while body.len() < MAX_BODY_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        body.extend_from_slice(&chunk);
    }
    Ok(String::from_utf8_lossy(&body).into_owned())
}

/// The start of somebody else's text, on one line and harmless to a terminal or an XML parser.
pub fn excerpt(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut excerpt: String = characters.by_ref().take(EXCERPT_CHARACTERS).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}

fn replay_mark(headers: &HeaderMap, json: &Value) -> Option<String> {
    let is_mark = |name: &str| name.contains("replay") || name.contains("duplicate");
    let header = headers.iter().find(|(name, value)| is_mark(name.as_str()) && *value != "false" && *value != "0");
    if let Some((name, _)) = header {
        return Some(format!("the header {name}"));
    }
    let mut members = json.as_object()?.iter();
    let (name, _) = members.find(|(name, value)| is_mark(&name.to_lowercase()) && *value == true)?;
    Some(format!("the member \"{}\"", excerpt(name)))
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?;
    if let Ok(seconds) = text.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let parser = jiff::fmt::rfc2822::DateTimeParser::new();
    let wait = parser.parse_timestamp(text).ok()?.duration_since(jiff::Timestamp::now());
    Some(wait.try_into().unwrap_or_default())
}
