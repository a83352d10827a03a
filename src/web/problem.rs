//! A refusal as `application/problem+json` (RFC 9457).

use axum::Json;
use axum::response::{IntoResponse, Response};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use serde::Serialize;

use super::api::NO_STORE;
use crate::intake::Refusal;
use crate::language::Language;

pub struct Problem {
    pub refusal: Refusal,
    pub language: Language,
}

#[derive(Serialize)]
struct Document<'a> {
    title: &'a str,
    status: u16,
    code: &'a str,
    detail: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<InvalidField<'a>>,
}

#[derive(Serialize)]
struct InvalidField<'a> {
    field: &'a str,
    code: &'a str,
    message: String,
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self { refusal, language } = &self;
        let status = refusal.reason().status();
        let errors = refusal.field_errors().iter().map(|error| InvalidField {
            field: error.field(),
            code: error.code(),
            message: error.message.text(*language),
        });
        let document = Document {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code: refusal.reason().code(),
            detail: refusal.message(*language),
            errors: errors.collect(),
        };
        let retry_after = refusal.retry_after_seconds().map(|seconds| [(RETRY_AFTER, seconds)]);
        (status, [(CONTENT_TYPE, "application/problem+json"), NO_STORE], retry_after, Json(document)).into_response()
    }
}
