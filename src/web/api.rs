//! The routes for programs: `POST /api/{form}`, a user's own submissions, and captcha challenges.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use http::header::CACHE_CONTROL;
use http::request::Parts;
use http::{HeaderName, StatusCode};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::App;
use super::post::{FormId, Post, language_of};
use super::problem::Problem;
use crate::form::{Captcha, Fields, Receipt};
use crate::intake::{Outcome, Reason, Refusal};
use crate::language::Message;
use crate::store::Status;

pub const REPLAYED: (HeaderName, &str) = (HeaderName::from_static("idempotent-replayed"), "true");
pub const NO_STORE: (HeaderName, &str) = (CACHE_CONTROL, "no-store");

pub const DEFAULT_PAGE: u32 = 20;
pub const LARGEST_PAGE: u32 = 100;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/{form}", post(submit))
        .route("/api/{form}/mine", get(mine))
        .route("/f/{form}/challenge", get(challenge))
}

async fn submit(State(app): State<Arc<App>>, FormId(form): FormId, request: Request) -> Result<Response, Problem> {
    let post = Post::receive(&app, &form, request).await?;
    if post.is_probe() {
        return Ok("ok".into_response());
    }
    match post.decide(&app, false).await {
        Outcome::Accepted(receipt) => Ok((StatusCode::CREATED, Json(receipt)).into_response()),
        Outcome::Replayed(receipt) => Ok((StatusCode::CREATED, [REPLAYED], Json(receipt)).into_response()),
        Outcome::Refused(refusal) => Err(Problem { refusal, language: post.language }),
    }
}

#[derive(Deserialize)]
struct Paging {
    before: Option<Uuid>,
    limit: Option<u32>,
}

#[derive(Serialize)]
struct OwnPage {
    submissions: Vec<OwnSubmission>,
    next: Option<Uuid>,
}

#[derive(Serialize)]
struct OwnSubmission {
    #[serde(flatten)]
    receipt: Receipt,
    fields: Fields,
    status: Status,
}

async fn mine(
    State(app): State<Arc<App>>,
    FormId(form): FormId,
    paging: Result<Query<Paging>, QueryRejection>,
    request: Parts,
) -> Result<Response, Problem> {
    let page = async {
        let form = app.form(&form)?;
        // On a public form nobody is signed in, so nothing is anybody's own.
        let user = app.admit(form, &request).await?.ok_or(Reason::SignInRequired)?;
        let paging =
            paging.ok().map(|paging| (paging.before.unwrap_or(Uuid::max()), paging.limit.unwrap_or(DEFAULT_PAGE)));
        let (before, limit) = paging.filter(|(_, limit)| (1..=LARGEST_PAGE).contains(limit)).ok_or_else(|| {
            Refusal::because(Reason::BodyInvalid, Message::new("cause-cursor").with("limit", LARGEST_PAGE))
        })?;
        let mut found = app.store.submissions_of(&form.id, &user, before, limit + 1).await.map_err(|error| {
            tracing::error!(%error, "could not list a user's submissions");
            Reason::Unavailable
        })?;
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let next = found.last().filter(|_| has_more).map(|(submission, _)| submission.receipt.id);
        let submissions = found.into_iter().map(|(submission, status)| OwnSubmission {
            receipt: submission.receipt,
            fields: submission.content.fields,
            status,
        });
        Ok(OwnPage { submissions: submissions.collect(), next })
    };
    let language = language_of(app.form(&form).ok().map(AsRef::as_ref), &request.headers);
    let page = page.await.map_err(|refusal| Problem { refusal, language })?;
    Ok(([NO_STORE], Json(page)).into_response())
}

async fn challenge(State(app): State<Arc<App>>, FormId(form): FormId, request: Parts) -> Result<Response, Problem> {
    let problem = |reason: Reason| Problem { refusal: reason.into(), language: language_of(None, &request.headers) };
    let Ok(Some(Captcha::Altcha { cost })) = app.form(&form).map(|form| &form.captcha) else {
        return Err(problem(Reason::FormUnknown));
    };
    let challenge = app.intake.captchas.challenge(&form, *cost).map_err(|_| problem(Reason::Unavailable))?;
    Ok(([NO_STORE], Json(challenge)).into_response())
}
