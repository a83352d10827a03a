//! The review step: judges a post without storing it, and shows it with a way on and a way back.

use askama::Template;
use axum::response::Response;
use http::StatusCode;

use super::control::Control;
use super::draft::Draft;
use super::shell::{Shell, Widget};
use crate::form::FieldType;
use crate::intake::{Reason, Refusal};
use crate::web::App;
use crate::web::post::Post;

#[derive(Template)]
#[template(path = "visitor/review.html")]
struct ReviewPage<'a> {
    shell: Shell<'a>,
    draft: Draft<'a>,
    /// Each field's label and what it holds.
    rows: Vec<(String, String)>,
}

/// Finds what the visitor should hear of before reviewing. Only sending decides anything.
pub fn check(post: &Post) -> Result<(), Refusal> {
    let Post { form, posted, language, sender, .. } = post;
    sender.as_ref().map_err(Clone::clone)?;
    if form.closed {
        return Err(Reason::FormClosed.into());
    }
    let errors = form.errors(&form.content(posted), *language);
    if errors.is_empty() { Ok(()) } else { Err(Refusal::invalid_fields(errors)) }
}

pub fn page(app: &App, post: &Post) -> Response {
    let shell = Shell::answering(app, post);
    // A file that was asked for and not attached again has been given up, and shows as absent.
    let mut draft = Draft::returned(app, post, false);
    let mut rows = Vec::new();
    for control in std::mem::take(&mut draft.controls) {
        rows.push((control.label.clone(), control.summary(shell.language)));
        if control.kind != FieldType::File {
            draft.conceal(&control);
        } else if !control.values.is_empty() {
            draft.controls.push(Control { required: true, ..control });
        }
    }
    shell.respond(StatusCode::OK, &ReviewPage { shell, draft, rows })
}
