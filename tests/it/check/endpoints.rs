//! Small endpoints for the checker to judge: sound ones in several styles, and one for each flaw.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::sleep;

/// Long enough for copies to overlap and hang-ups to land in the middle, even on a busy machine.
const WORK: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Copies wait for the winner, a conflict is 409, and a replay is marked.
    Ours,
    /// The key must be quoted, a copy in flight gets 409, and a conflict is 422.
    IetfDraft,
    /// A signed-in form post with the key in `token`, answered by a redirect to the record.
    ClassicForm,
    /// The key is in `X-Request-Id`, the id at `data.lead`, and a copy in flight gets a bare 202.
    Enveloped,
    /// Says only `{"ok":true}`.
    Terse,
    /// Refuses its second request with 429 and `Retry-After: 1`.
    RateLimited,
    /// Takes only the content `{"colour":"red"}` or `{"colour":"blue"}`.
    Picky,

    IgnoresKey,
    LooksBeforeInserting,
    CrashesOnLosingARace,
    SwallowsChanges,
    OverwritesOnConflict,
    DeduplicatesByContent,
    ComparesBytes,
    RefusesRepeats,
    StaysLockedAfterAHangUp,
    RecordsTwiceAfterAHangUp,
    RecordsEveryRepeat,
    RecordsNothing,
}

pub struct Endpoint {
    pub port: u16,
    pub ledger: Arc<Mutex<Ledger>>,
}

#[derive(Default)]
pub struct Ledger {
    pub records: usize,
    pub arrivals: Vec<Instant>,
    keys: HashMap<String, Claim>,
    ids_given: usize,
}

#[derive(Clone)]
struct Claim {
    content: String,
    /// None while the first request is being worked on.
    id: Option<usize>,
}

impl Endpoint {
    pub async fn start(style: Style) -> Self {
        let ledger = Arc::<Mutex<Ledger>>::default();
        let count = async |State((_, ledger)): Shared| Json(json!({"count": ledger.lock().records}));
        let app =
            Router::new().route("/leads", post(submit)).route("/count", get(count)).with_state((style, ledger.clone()));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(async { axum::serve(listener, app).await });
        Self { port, ledger }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }
}

type Shared = State<(Style, Arc<Mutex<Ledger>>)>;

async fn submit(State((style, ledger)): Shared, headers: HeaderMap, body: String) -> Response {
    let arrivals = {
        let mut ledger = ledger.lock();
        ledger.arrivals.push(Instant::now());
        ledger.arrivals.len()
    };
    if style == Style::RateLimited && arrivals == 2 {
        return (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]).into_response();
    }
    let (key, content) = match read(style, &headers, &body) {
        Ok(request) => request,
        Err(status) => return (status, "<b>no</b> \u{1b}[2J& never").into_response(),
    };
    let decision = decide(style, ledger, key, content);
    match style {
        // The server drops a handler whose client has hung up, and these two are not ready for it.
        Style::StaysLockedAfterAHangUp | Style::RecordsTwiceAfterAHangUp => decision.await,
        _ => tokio::spawn(decision).await.unwrap(),
    }
}

fn read(style: Style, headers: &HeaderMap, body: &str) -> Result<(String, String), StatusCode> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let mut fields: BTreeMap<String, Value> = if style == Style::ClassicForm {
        header("cookie").filter(|cookie| *cookie == "session=7").ok_or(StatusCode::FORBIDDEN)?;
        let pairs = url::form_urlencoded::parse(body.as_bytes());
        pairs.map(|(name, value)| (name.into(), value.into())).collect()
    } else {
        serde_json::from_str(body).or(Err(StatusCode::BAD_REQUEST))?
    };
    if style == Style::Picky && !fields.get("colour").is_some_and(|c| c == "red" || c == "blue") {
        return Err(StatusCode::UNPROCESSABLE_ENTITY);
    }
    let key = match style {
        Style::ClassicForm => fields.remove("token").map(|token| token.to_string()),
        Style::Enveloped => header("x-request-id").map(Into::into),
        Style::IetfDraft => header("idempotency-key").filter(|key| key.starts_with('"')).map(Into::into),
        Style::IgnoresKey => Some(uuid::Uuid::new_v4().to_string()),
        Style::DeduplicatesByContent => Some(json!(fields).to_string()),
        _ => header("idempotency-key").map(Into::into),
    };
    let content = match style {
        Style::ComparesBytes => body.into(),
        Style::SwallowsChanges => String::new(),
        _ => json!(fields).to_string(),
    };
    Ok((key.ok_or(StatusCode::BAD_REQUEST)?, content))
}

async fn decide(style: Style, ledger: Arc<Mutex<Ledger>>, key: String, content: String) -> Response {
    loop {
        let claim = {
            let mut ledger = ledger.lock();
            let Some(claim) = ledger.keys.get(&key).cloned() else {
                if style != Style::LooksBeforeInserting {
                    ledger.keys.insert(key.clone(), Claim { content: content.clone(), id: None });
                }
                break;
            };
            if style == Style::OverwritesOnConflict {
                ledger.keys.get_mut(&key).unwrap().content = content.clone();
            }
            claim
        };
        let status = match (style, claim.id) {
            (Style::IetfDraft, _) if claim.content != content => 422,
            _ if claim.content != content => 409,
            (Style::RefusesRepeats, _) => 400,
            (_, Some(id)) => {
                ledger.lock().records += usize::from(style == Style::RecordsEveryRepeat);
                return receipt(style, id, true);
            }
            (Style::IetfDraft | Style::StaysLockedAfterAHangUp, None) => 409,
            (Style::Enveloped, None) => 202,
            (Style::CrashesOnLosingARace, None) => 500,
            (_, None) => {
                sleep(WORK / 10).await;
                continue;
            }
        };
        return StatusCode::from_u16(status).unwrap().into_response();
    }

    ledger.lock().records += usize::from(style != Style::RecordsNothing);
    let _release = (style == Style::RecordsTwiceAfterAHangUp).then(|| Release(&ledger, &key));
    sleep(WORK).await;
    let mut ledger = ledger.lock();
    ledger.ids_given += 1;
    let id = ledger.ids_given;
    ledger.keys.insert(key.clone(), Claim { content, id: Some(id) });
    receipt(style, id, false)
}

fn receipt(style: Style, id: usize, replayed: bool) -> Response {
    match style {
        Style::Ours => {
            let mark = [("idempotent-replayed", replayed.to_string())];
            (StatusCode::CREATED, mark, Json(json!({"receiptId": id.to_string()}))).into_response()
        }
        Style::ClassicForm => Redirect::to(&format!("/leads/{id}")).into_response(),
        Style::Enveloped => Json(json!({"data": {"lead": id}})).into_response(),
        Style::Terse => Json(json!({"ok": true})).into_response(),
        _ => Json(json!({"id": id})).into_response(),
    }
}

/// Frees a key whose request was cut short, although its record has been written.
struct Release<'a>(&'a Mutex<Ledger>, &'a str);

impl Drop for Release<'_> {
    fn drop(&mut self) {
        self.0.lock().keys.retain(|key, claim| key != self.1 || claim.id.is_some());
    }
}
