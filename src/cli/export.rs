//! `onceform export`.

use std::io::{BufWriter, Write, stdout};

use serde_json::json;
use uuid::Uuid;

use super::Options;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Args {
    /// Only this form's submissions
    #[arg(long, value_name = "ID")]
    form: Option<String>,
    #[arg(long, default_value = "jsonl", value_parser = ["jsonl"])]
    format: String,
}

pub async fn run(args: Args, options: &Options) -> anyhow::Result<()> {
    let store = Store::open_existing(&options.load()?.database).await?;
    let (mut output, mut after) = (BufWriter::new(stdout()), Uuid::nil());
    while let records @ [.., last] = &store.records_after(args.form.as_deref(), after).await?[..] {
        after = last.submission.receipt.id;
        for record in records {
            let submission = &record.submission;
            let line = json!({
                "receiptId": submission.receipt.id,
                "receivedAt": submission.receipt.received_at(),
                "form": submission.form,
                "user": submission.user,
                "key": submission.key,
                "fields": submission.content.fields,
                "attachments": submission.content.attachments,
                "context": submission.context,
                "status": record.status,
                "deliveries": record.deliveries,
            });
            writeln!(output, "{line}")?;
        }
    }
    Ok(output.flush()?)
}
