//! The list of submissions.

use askama::Template;
use axum::Extension;
use axum::response::Response;
use http::request::Parts;
use uuid::Uuid;

use super::shell::{Shell, html};
use crate::inbox::export::Format;
use crate::inbox::overview::MOST_TROUBLE;
use crate::inbox::{Filter, Inbox, Result};
use crate::store::Status;
use crate::store::inbox::{Delivery, Record};
use crate::store::outbox::State;
use crate::web::admin::filter_of;
use crate::web::hosted::address::parameter;

const PAGE: usize = 50;
const PREVIEW_CHARACTERS: usize = 160;

#[derive(Template)]
#[template(path = "inbox/list.html")]
struct Page<'a> {
    shell: &'a Shell,
    inbox: &'a Inbox,
    filter: &'a Filter,
    rows: Vec<Row<'a>>,
    next: Option<Uuid>,
    in_trouble: usize,
    resent: Option<usize>,
}

struct Row<'a> {
    record: &'a Record,
    form: &'a str,
    headline: String,
    preview: String,
    /// The word for the delivery that most needs a look.
    trouble: Option<&'static str>,
}

pub async fn page(
    Extension(shell): Extension<Shell>,
    Extension(inbox): Extension<Inbox>,
    request: Parts,
) -> Result<Response> {
    let filter = filter_of(&request)?;
    let page = inbox.list(&filter, PAGE).await?;
    let in_trouble = inbox.deliveries_in_trouble().await?;
    Ok(html(Page {
        rows: page.records.iter().map(|record| row(&shell, &inbox, record)).collect(),
        resent: parameter(&request, "resent").and_then(|count| count.parse().ok()),
        next: page.next,
        shell: &shell,
        inbox: &inbox,
        filter: &filter,
        in_trouble,
    }))
}

impl Page<'_> {
    /// Where a tab leads: the same filter with another status.
    fn tab(&self, status: &str) -> String {
        let others = Filter { statuses: None, ..self.filter.clone() }.query();
        let status = Some(format!("status={status}")).filter(|_| !status.is_empty());
        status.into_iter().chain(Some(others).filter(|query| !query.is_empty())).collect::<Vec<_>>().join("&")
    }
}

fn row<'a>(shell: &Shell, inbox: &'a Inbox, record: &'a Record) -> Row<'a> {
    let fields = inbox.labelled(&record.submission, shell.language);
    let mut values = fields.iter().map(|field| preview(&field.value));
    let states: Vec<_> = record.deliveries.iter().map(state_word).collect();
    Row {
        record,
        form: inbox.title(&record.submission.form, shell.language),
        headline: values.next().unwrap_or_else(|| shell.text("untitled")),
        preview: preview(&values.take(PREVIEW_CHARACTERS).collect::<Vec<_>>().join(" · ")),
        trouble: ["failed", "unsure", "retrying"].into_iter().find(|word| states.contains(word)),
    }
}

pub fn preview(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(PREVIEW_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Staff see a difference between a delivery that waits for its turn and one that waits after a failure.
pub fn state_word(delivery: &Delivery) -> &'static str {
    if delivery.state == State::Pending && delivery.retry_at.is_some() { "retrying" } else { delivery.state.as_str() }
}
