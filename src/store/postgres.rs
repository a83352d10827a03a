//! What is particular to PostgreSQL: its session settings, and a whole batch as one statement.

use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::time::Duration;

use sqlx::migrate::Migrate;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, PgConnection};
use uuid::Uuid;

use super::accept::{DELIVERY_COLUMNS, SUBMISSION_COLUMNS};
use super::connection::{ACQUIRE_TIMEOUT, Backend, Dialect, OPERATION_TIMEOUT, Pools, our_own};
use super::spam::{QUEUE_COLUMNS, enqueue};
use super::{NewSubmission, api_roles, pooler};

pub const DIALECT: Dialect = Dialect {
    begin: "BEGIN",
    now: "(extract(epoch FROM statement_timestamp()) * 1000)::bigint",
    skip_locked: "FOR UPDATE SKIP LOCKED",
    for_update: "FOR UPDATE",
    bytes: "BYTEA",
    listed: "receipt_id = ANY (CAST((SELECT $1) AS uuid[]))",
};

/// An advisory lock that every node shares and that `copy` takes alone. The first half spells "once".
pub const IN_USE_LOCK: &str = "1869505381, hashtext(current_schema())";

/// Overrides whatever the server or the role has set for another application's sake.
pub const DURABLE_SESSION: &str = "
    SELECT set_config('synchronous_commit', CASE setting WHEN 'remote_apply' THEN setting ELSE 'on' END, false)
    FROM current_setting('synchronous_commit') AS setting;
    SET default_transaction_isolation = 'read committed';";

const CONNECTIONS_PER_POOL: u32 = 4;

pub async fn open(options: &PgConnectOptions) -> anyhow::Result<Backend> {
    migrate(options).await?;
    let pool = || {
        PgPoolOptions::new()
            .max_connections(CONNECTIONS_PER_POOL)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .after_connect(|db, _| Box::pin(prepare_session(db)))
            // A restart breaks idle connections unnoticed. Busy ones aren't worth a round trip each time.
            .test_before_acquire(false)
            .before_acquire(|db, usage| {
                Box::pin(async move { Ok(usage.idle_for < Duration::from_millis(200) || db.ping().await.is_ok()) })
            })
    };
    let readers = pool().connect_lazy_with(options.clone());
    Ok(Backend::Postgres(Pools { readers, writers: pool().min_connections(1).connect_with(options.clone()).await? }))
}

/// Connects directly: a pool would hide the reason for a failure behind its own timeout.
pub async fn connect(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let mut db = pooler::connect(options).await?;
    sqlx::raw_sql(DURABLE_SESSION).execute(&mut db).await?;
    Ok(db)
}

async fn migrate(options: &PgConnectOptions) -> anyhow::Result<()> {
    let mut db = connect(options).await?;
    let (encoding, fsync): (String, String) =
        sqlx::query_as("SELECT current_setting('server_encoding'), current_setting('fsync')")
            .fetch_one(&mut db)
            .await?;
    anyhow::ensure!(
        matches!(encoding.as_str(), "UTF8" | "SQL_ASCII"),
        "its encoding {encoding} cannot hold every visitor's text; create the database with ENCODING 'UTF8'"
    );
    if fsync == "off" {
        tracing::warn!("PostgreSQL runs with fsync = off, so a power cut can lose acknowledged submissions");
    }
    // Nodes may start at the same moment, so we hold the migrator's lock past our commit, until we close.
    db.lock().await?;
    // In one transaction, no new table is ever seen with the grants that it was born with.
    let mut transaction = db.begin().await?;
    run_migrations(&mut transaction).await?;
    transaction.commit().await?;
    Ok(db.close().await?)
}

pub async fn run_migrations(transaction: &mut PgConnection) -> anyhow::Result<()> {
    our_own(sqlx::migrate!("migrations/postgres")).run_direct(None, &mut *transaction, false).await?;
    Ok(api_roles::shut_out(transaction).await?)
}

async fn prepare_session(db: &mut PgConnection) -> sqlx::Result<()> {
    let timeout_ms = OPERATION_TIMEOUT.as_millis();
    // A plan made while the tables were empty would scan them as they grow, hence no sequential
    // scans; and the cost that this gives the unavoidable ones would set off the JIT compiler.
    let session = sql!(
        "{DURABLE_SESSION}
         SET statement_timeout = {timeout_ms};
         SET idle_in_transaction_session_timeout = {timeout_ms};
         SET enable_seqscan = off;
         SET jit = off;
         SELECT pg_advisory_lock_shared({IN_USE_LOCK});"
    );
    sqlx::raw_sql(session).execute(db).await.map(drop)
}

/// Every node inserts keys in the same order, so two batches never wait for each other in a circle.
static INSERT: LazyLock<String> = LazyLock::new(|| {
    let now = DIALECT.now;
    let (submissions, deliveries, screenings) = (rows_of(1..=12), rows_of(13..=15), rows_of(16..=20));
    // The stored `form` has another collation than the spam tables' indexes, and could not use them.
    let enqueue = enqueue(&format!(
        "(SELECT * FROM {screenings} AS new ({QUEUE_COLUMNS}) WHERE receipt_id IN (SELECT receipt_id FROM inserted)) AS new"
    ));
    format!(
        "WITH inserted AS (
             INSERT INTO onceform_submissions ({SUBMISSION_COLUMNS})
             SELECT * FROM {submissions} AS new ({SUBMISSION_COLUMNS})
             ORDER BY key COLLATE \"C\", form, user_id, key_field
             ON CONFLICT (key, form, user_id, key_field) DO NOTHING
             RETURNING receipt_id, form
         ), queued AS (
             INSERT INTO onceform_deliveries ({DELIVERY_COLUMNS})
             SELECT receipt_id, follow_up, form, state, {now}, {now}
             FROM {deliveries} AS new (receipt_id, follow_up, state) JOIN inserted USING (receipt_id)
         ), screened AS ({enqueue})
         SELECT array(SELECT receipt_id FROM inserted)"
    )
});

/// Takes each of these parameters as a column. The inner `SELECT` hides its length, or PostgreSQL would plan each batch anew.
fn rows_of(parameters: RangeInclusive<u8>) -> String {
    format!("(SELECT {})", Vec::from_iter(parameters.map(|number| format!("unnest((SELECT ${number}))"))).join(", "))
}

/// Inserts the submissions whose keys are new, with their deliveries, and returns their ids.
pub async fn insert(db: &mut PgConnection, batch: &[NewSubmission]) -> sqlx::Result<Vec<Uuid>> {
    fn column<'a, R, T>(rows: &'a [R], cell: impl Fn(&'a R) -> T) -> Vec<T> {
        rows.iter().map(cell).collect()
    }
    let deliveries: Vec<_> = batch.iter().flat_map(|new| new.follow_ups.iter().map(move |name| (new, name))).collect();
    let screened: Vec<_> = batch.iter().filter_map(|new| Some((new, new.screening?.columns()))).collect();
    sqlx::query_scalar(INSERT.as_str())
        .bind(column(batch, |new| new.receipt.id))
        .bind(column(batch, |new| new.receipt.received_at.as_millisecond()))
        .bind(column(batch, NewSubmission::key_text))
        .bind(column(batch, |new| new.scope.form.as_str()))
        .bind(column(batch, |new| new.scope.user.as_str()))
        .bind(column(batch, |new| new.scope.key_field.as_str()))
        .bind(column(batch, |new| new.digest.as_slice()))
        .bind(column(batch, |new| new.fields.as_str()))
        .bind(column(batch, |new| new.attachments.as_str()))
        .bind(column(batch, |new| new.context.as_str()))
        .bind(column(batch, |new| new.language.code()))
        .bind(column(batch, |new| new.version))
        .bind(column(&deliveries, |(new, _)| new.receipt.id))
        .bind(column(&deliveries, |(_, follow_up)| follow_up.as_str()))
        .bind(column(&deliveries, |(new, _)| new.delivery_state()))
        .bind(column(&screened, |(new, _)| new.receipt.id))
        .bind(column(&screened, |(new, _)| new.scope.form.as_str()))
        .bind(column(&screened, |(_, (is_asked, ..))| *is_asked))
        .bind(column(&screened, |(_, (_, may_hold, _))| *may_hold))
        .bind(column(&screened, |(_, (.., filled_ms))| *filled_ms))
        .fetch_one(db)
        .await
}
