//! What `/f/` answers to scripts, in the shape that clients of other form backends expect.

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::form::Receipt;
use crate::intake::{Reason, Refusal};
use crate::language::Language;
use crate::web::api::NO_STORE;

#[derive(Serialize)]
struct Success {
    ok: bool,
    success: bool,
    next: String,
    message: String,
    #[serde(flatten)]
    receipt: Receipt,
}

#[derive(Serialize)]
struct Failure<'a> {
    ok: bool,
    success: bool,
    code: &'a str,
    error: &'a str,
    message: &'a str,
    errors: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    field: &'a str,
    code: &'a str,
    message: String,
}

pub fn received(receipt: Receipt, next: String, message: String) -> Response {
    ([NO_STORE], Json(Success { ok: true, success: true, next, message, receipt })).into_response()
}

pub fn refused(refusal: &Refusal, language: Language) -> Response {
    let (code, message) = (refusal.reason().code(), &words_for_visitor(refusal, language));
    let errors = match refusal.field_errors() {
        [] => vec![Entry { field: "", code: as_formspree_spells(code), message: message.clone() }],
        errors => Vec::from_iter(errors.iter().map(|error| Entry {
            field: error.field(),
            code: as_formspree_spells(error.code()),
            message: error.message.text(language),
        })),
    };
    let failure = Failure { ok: false, success: false, code, error: message, message, errors };
    (refusal.reason().status(), [NO_STORE], Json(failure)).into_response()
}

/// The API's words are for programmers, who know what a key is.
pub fn words_for_visitor(refusal: &Refusal, language: Language) -> String {
    match (refusal.reason(), refusal.field_errors()) {
        (Reason::KeyReused, _) => language.text("page-earlier-version"),
        (Reason::SubmissionErased, _) => language.text("page-erased"),
        (_, [error]) if error.field().is_empty() => error.message.text(language),
        _ => refusal.message(language),
    }
}

fn as_formspree_spells(code: &str) -> &str {
    match code {
        "required" => "REQUIRED_FIELD_EMPTY",
        "email_invalid" => "TYPE_EMAIL",
        "number_invalid" => "TYPE_NUMERIC",
        "empty" => "EMPTY",
        "form_unknown" => "FORM_NOT_FOUND",
        "form_closed" => "INACTIVE",
        ours => ours,
    }
}
