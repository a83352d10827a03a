//! Attachments and exports, for the pages and the API alike.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryFutureExt, stream};
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use http::request::Parts;
use jiff::Timestamp;
use jiff::civil::Date;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::io::ReaderStream;

use super::filter_of;
use crate::inbox::export::{Export, Format, Separator};
use crate::inbox::{Failure, Filter, Inbox, Result};
use crate::language::Language;
use crate::web::App;
use crate::web::hosted::address::parameter;
use crate::web::openapi::Operation;
use crate::web::post::language_of;

const BUFFER: usize = 64 * 1024;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttachmentPath {
    #[schemars(with = "uuid::Uuid")]
    receipt_id: String,
    /// Counted from 0.
    position: usize,
}

/// The type that the visitor claimed is not repeated, so no browser shows or runs the file.
pub async fn attachment(Extension(inbox): Extension<Inbox>, Path(path): Path<AttachmentPath>) -> Result<Response> {
    let submission = inbox.record(&path.receipt_id).await?.submission;
    let missing = if submission.erased_at.is_some() { Failure::Erased } else { Failure::NotFound };
    let name = &submission.content.attachments.get(path.position).ok_or(missing)?.name;
    let bytes = inbox.store.attachment(submission.receipt.id, path.position).await?.ok_or(Failure::Erased)?;
    Ok(download(name, "application/octet-stream", bytes.into()))
}

pub async fn export(
    State(app): State<Arc<App>>,
    Extension(inbox): Extension<Inbox>,
    request: Parts,
) -> Result<Response> {
    let given = |name| parameter(&request, name).filter(|value| !value.is_empty());
    let invalid = |cause: &str| Failure::RequestInvalid(cause.into());
    let wanted = given("format").unwrap_or_else(|| "jsonl".into());
    let format = Format::ALL.into_iter().find(|format| format.extension() == wanted);
    let format = format.ok_or_else(|| invalid("`format` takes jsonl, csv or xlsx"))?;
    let separator = given("separator").map_or(Ok(Separator::default()), |text| text.parse());
    let separator = separator.map_err(|_| invalid("`separator` takes comma, semicolon or tab"))?;
    let has_labels = given("labels").map_or(Ok(false), |word| word.parse());
    let labels = has_labels.map_err(|_| invalid("`labels` takes true or false"))?.then(|| language(&request));
    let filter = filter_of(&request)?;
    let _turn = app.export_turns.clone().try_acquire_owned().map_err(|_| Failure::TooManyExports)?;
    inbox.audit_export(&filter, format).await?;
    let today = inbox.settings.time_zone.to_datetime(Timestamp::now()).date();
    // Excel would split a file named .csv at the commas in its texts.
    let extension = if (format, separator) == (Format::Csv, Separator::Tab) { "tsv" } else { format.extension() };
    let name = format!("{}.{extension}", file_stem(&filter, today));

    let (reader, writer) = tokio::io::duplex(BUFFER);
    let export = Export { inbox, filter, format, labels, separator, progress: drop };
    let pipe = Pipe { writer, longest_pause: app.settings.limits.download_pause, _turn };
    let writing = tokio::spawn(export.write(pipe).inspect_err(|error| tracing::warn!(%error, "an export broke off")));
    // An error breaks the connection, so that half an export cannot pass for a whole one.
    let failure = stream::once(writing).filter_map(async |ended| {
        ended.map_err(anyhow::Error::from).flatten().err().map(|error| Err(io::Error::other(error)))
    });
    let body = Body::from_stream(ReaderStream::with_capacity(reader, BUFFER).chain(failure));
    Ok(download(&name, format.media_type(), body))
}

/// From an export's thread to its response. A reader that has gone silent must not keep the thread and the turn.
struct Pipe {
    writer: DuplexStream,
    longest_pause: Duration,
    _turn: OwnedSemaphorePermit,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = Handle::current().block_on(tokio::time::timeout(self.longest_pause, self.writer.write(bytes)));
        written.map_err(|_| {
            // A buffer that is dropped writes once more, and must not wait again.
            self.longest_pause = Duration::ZERO;
            io::Error::other("the download paused for longer than `limits.download_pause`")
        })?
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What [`export`] takes beside a filter.
pub fn describe_export(operation: Operation) -> Operation {
    let labels = "For people: a table gets labels, real dates, and each lead's owner and tags.";
    let language = "The language of the labels. Without it, `Accept-Language` decides.";
    operation
        .parameter("query", "format", false, json!({"enum": Format::ALL.map(Format::extension), "default": "jsonl"}))
        .parameter("query", "labels", false, json!({"type": "boolean", "default": false, "description": labels}))
        .parameter("query", "lang", false, json!({"enum": Language::ALL, "description": language}))
        .parameter("query", "separator", false, json!({"enum": ["comma", "semicolon", "tab"], "default": "comma"}))
        .answers_file("The file.", &Format::ALL.map(Format::media_type))
}

/// The pages have worked it out already.
fn language(request: &Parts) -> Language {
    let chosen = request.extensions.get().copied().or_else(|| Language::from_tag(&parameter(request, "lang")?));
    chosen.unwrap_or_else(|| language_of(None, &request.headers))
}

fn file_stem(filter: &Filter, today: Date) -> String {
    let days = match (filter.from, filter.to) {
        (Some(from), Some(to)) if from == to => from.to_string(),
        (Some(from), Some(to)) => format!("{from}_{to}"),
        (Some(from), None) => format!("from-{from}"),
        (None, Some(to)) => format!("to-{to}"),
        (None, None) => today.to_string(),
    };
    format!("{}-{days}", filter.form.as_deref().unwrap_or("submissions"))
}

fn download(name: &str, media_type: &str, body: Body) -> Response {
    let plain = name.replace(|character: char| !character.is_ascii_alphanumeric() && !"-_.".contains(character), "_");
    let disposition =
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    ([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &disposition)], body).into_response()
}
