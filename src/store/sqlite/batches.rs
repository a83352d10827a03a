//! A batch as one text of statements. Each further text would leave the writer idle until the runtime had sent it.

use std::sync::LazyLock;

use sqlx::{QueryBuilder, Sqlite, SqliteConnection};
use uuid::Uuid;

use super::{Connections, DIALECT};
use crate::store::NewSubmission;
use crate::store::accept::{DELIVERY_COLUMNS, SUBMISSION_COLUMNS};
use crate::store::connection::Access;
use crate::store::spam::{QUEUE_COLUMNS, enqueue};

/// Each number of rows is a prepared statement of its own, so this bounds their memory.
const ROWS_PER_STATEMENT: usize = 64;
/// SQLite takes 32,766 values in a statement.
const DELIVERIES_PER_STATEMENT: usize = 1024;

/// As one value: `RETURNING` would wake the runtime for each row.
const INSERTED_IDS: &str = "
    SELECT unhex(coalesce(group_concat(hex(receipt_id), ''), ''))
    FROM (SELECT receipt_id FROM onceform_submissions ORDER BY rowid DESC LIMIT changes());";

/// A receipt id is made for one request, so it is stored only if that request's key was new.
const WAS_INSERTED: &str = "EXISTS (SELECT 1 FROM onceform_submissions WHERE receipt_id = sent.receipt_id)";

static ENQUEUE: LazyLock<String> =
    LazyLock::new(|| enqueue(&format!("(SELECT * FROM sent WHERE {WAS_INSERTED}) AS new")));

/// Inserts the submissions whose keys are new, with their deliveries, and returns their ids.
pub async fn insert(db: &mut SqliteConnection, batch: &[NewSubmission]) -> sqlx::Result<Vec<Uuid>> {
    insert_between("", db, batch, "").await
}

/// The same as a transaction of its own. SQLite stops at the first statement that fails, so it commits all or nothing.
pub async fn commit(pools: &Connections, batch: &[NewSubmission]) -> sqlx::Result<Vec<Uuid>> {
    let mut writer = pools.acquire(Access::Write).await?;
    let inserted = insert_between(&format!("{};", DIALECT.begin), writer.connection(), batch, "COMMIT").await?;
    if pools.lone_commits.call_for_checkpoint(batch.len()) {
        // The batch is stored whatever becomes of this, and SQLite's own checkpoints go on.
        let _ = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(writer.connection()).await;
    }
    writer.return_to_pool_at_once().await;
    Ok(inserted)
}

async fn insert_between(
    first: &str,
    db: &mut SqliteConnection,
    batch: &[NewSubmission],
    last: &str,
) -> sqlx::Result<Vec<Uuid>> {
    let mut inserted = Vec::with_capacity(batch.len());
    let parts = batch.len().div_ceil(ROWS_PER_STATEMENT);
    for (part, submissions) in (1..).zip(batch.chunks(ROWS_PER_STATEMENT)) {
        let mut query = QueryBuilder::new(if part == 1 { first } else { "" });
        push_submissions(&mut query, submissions);
        push_deliveries(&mut query, submissions);
        push_screenings(&mut query, submissions);
        query.push(if part == parts { last } else { "" });
        // Not `fetch_one`, which would stop at that row.
        let ids = query.build_query_scalar::<Vec<u8>>().fetch_all(&mut *db).await?.concat();
        inserted.extend(ids.as_chunks().0.iter().copied().map(Uuid::from_bytes));
    }
    Ok(inserted)
}

fn push_submissions(query: &mut QueryBuilder<Sqlite>, submissions: &[NewSubmission]) {
    query.push(format_args!("INSERT INTO onceform_submissions ({SUBMISSION_COLUMNS}) "));
    query.push_values(submissions, |mut row, new| {
        row.push_bind(new.receipt.id)
            .push_bind(new.receipt.received_at.as_millisecond())
            .push_bind(new.key_text())
            .push_bind(new.scope.form.as_str())
            .push_bind(new.scope.user.as_str())
            .push_bind(new.scope.key_field.as_str())
            .push_bind(new.digest.as_slice())
            .push_bind(new.fields.as_str())
            .push_bind(new.attachments.as_str())
            .push_bind(new.context.as_str())
            .push_bind(new.language.code())
            .push_bind(new.version);
    });
    query.push(" ON CONFLICT (key, form, user_id, key_field) DO NOTHING;");
    query.push(INSERTED_IDS);
}

fn push_deliveries(query: &mut QueryBuilder<Sqlite>, submissions: &[NewSubmission]) {
    let (now, all) =
        (DIALECT.now, submissions.iter().flat_map(|new| new.follow_ups.iter().map(move |name| (new, name))));
    for deliveries in Vec::from_iter(all).chunks(DELIVERIES_PER_STATEMENT) {
        query.push("WITH sent (receipt_id, follow_up, form, state) AS (");
        query.push_values(deliveries, |mut row, (new, follow_up)| {
            row.push_bind(new.receipt.id).push_bind(follow_up.as_str());
            row.push_bind(new.scope.form.as_str()).push_bind(new.delivery_state());
        });
        query.push(format_args!(
            ") INSERT INTO onceform_deliveries ({DELIVERY_COLUMNS}) SELECT *, {now}, {now} FROM sent WHERE {WAS_INSERTED};"
        ));
    }
}

fn push_screenings(query: &mut QueryBuilder<Sqlite>, submissions: &[NewSubmission]) {
    let screened = Vec::from_iter(submissions.iter().filter_map(|new| Some((new, new.screening?.columns()))));
    if screened.is_empty() {
        return;
    }
    query.push(format_args!("WITH sent ({QUEUE_COLUMNS}) AS ("));
    query.push_values(screened, |mut row, (new, (is_asked, may_hold, filled_ms))| {
        row.push_bind(new.receipt.id).push_bind(new.scope.form.as_str());
        row.push_bind(is_asked).push_bind(may_hold).push_bind(filled_ms);
    });
    query.push(format_args!(") {};", *ENQUEUE));
}
