//! Writes submissions out, oldest first, holding a few pages of them at a time.

mod pages;
mod reader;
mod spreadsheets;
mod table;

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use tokio::runtime::Handle;

use self::pages::{read_ahead, send_records, send_submissions};
pub use self::spreadsheets::Separator;
use self::spreadsheets::{Csv, Sheet, Xlsx};
use self::table::Table;
use super::json::RecordJson;
use super::{Filter, Inbox};
use crate::form::{Labels, Submission};
use crate::language::Language;
use crate::spec::values;
use crate::store::audit::{Action, Entry};
use crate::store::inbox::Record;

/// From one node at once. Each takes two threads and its pages.
pub const MOST_DOWNLOADS: usize = 32;
const BUFFER_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// One JSON object a line, with nothing left out
    Jsonl,
    /// UTF-8 with a byte order mark
    Csv,
    /// An Excel workbook in which nothing is a formula
    Xlsx,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Xlsx, Self::Csv, Self::Jsonl];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Jsonl => "application/jsonl",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }
    }
}

impl Inbox {
    /// Comes before an export. The search text is left out, since it may quote a submission.
    pub async fn audit_export(&self, filter: &Filter, format: Format) -> super::Result<()> {
        let form = filter.form.clone().filter(|id| values::name(id).is_ok() && self.account.may_see(id));
        let forms = form.map(|id| vec![id]).or_else(|| self.account.forms.clone());
        let entry = Entry::new(Action::Exported, &self.account).about("", &forms).detail(format.extension());
        Ok(self.store.audit(&entry).await?)
    }
}

pub struct Export<P> {
    pub inbox: Inbox,
    pub filter: Filter,
    pub format: Format,
    /// Makes a table one for people who read this language, with labels, real dates, owners and tags.
    pub labels: Option<Language>,
    pub separator: Separator,
    /// Told how many submissions were just written; zero while the columns are being gathered.
    pub progress: P,
}

impl<P: Fn(usize) + Send + 'static> Export<P> {
    /// It runs on a thread of its own, so that intake keeps the runtime's.
    pub async fn write(self, output: impl Write + Send + 'static) -> anyhow::Result<()> {
        tokio::task::spawn_blocking(move || match self.format {
            Format::Jsonl => self.write_lines(BufWriter::with_capacity(BUFFER_BYTES, output)),
            Format::Csv => self.write_table(Csv::new(output, self.separator)?),
            Format::Xlsx => self.write_table(Xlsx::new(output, self.labels.unwrap_or_default())),
        })
        .await?
    }

    fn write_lines(&self, mut output: impl Write) -> anyhow::Result<()> {
        self.each_record(|record| {
            serde_json::to_writer(&mut output, &RecordJson::new(record, None)).map_err(io::Error::from)?;
            Ok(writeln!(output)?)
        })?;
        Ok(output.flush()?)
    }

    /// A first pass finds the columns, since submissions may have fields that their form does not declare.
    fn write_table(&self, mut sheet: impl Sheet) -> anyhow::Result<()> {
        let mut table = Table::new(&self.inbox, self.filter.form.as_deref(), self.labels);
        let (inbox, filter) = (&self.inbox, &self.filter);
        read_ahead(
            async |pages| send_submissions(inbox, filter, pages).await,
            |page| {
                for (submission, _) in &page {
                    table.make_room_for(submission, self.labels_of(submission)?.as_deref());
                }
                (self.progress)(0);
                Ok(())
            },
        )?;
        sheet.begin(table.headings())?;
        self.each_record(|record| sheet.add_row(&table.row(record, self.labels_of(&record.submission)?.as_deref())))?;
        sheet.finish()
    }

    fn labels_of(&self, submission: &Submission) -> super::Result<Option<Arc<Labels>>> {
        self.labels.map(|_| Handle::current().block_on(self.inbox.labels(submission))).transpose()
    }

    fn each_record(&self, mut take: impl FnMut(&Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let (inbox, filter) = (&self.inbox, &self.filter);
        read_ahead(
            async |pages| send_records(inbox, filter, pages).await,
            |records| {
                (self.progress)(records.len());
                records.iter().try_for_each(&mut take)
            },
        )
    }
}
