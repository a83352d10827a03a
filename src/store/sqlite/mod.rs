//! What is particular to SQLite: one writer, and its pragmas.

mod batches;
mod checkpoints;
mod connections;

use std::path::Path;
use std::time::{Duration, Instant};

use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{Connection, Sqlite};

pub use self::batches::{commit, insert};
pub use self::connections::Connections;
use super::connection::{Access, Backend, ConnectionGuard, Dialect, our_own};

pub const DIALECT: Dialect = Dialect {
    begin: "BEGIN IMMEDIATE",
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    skip_locked: "",
    for_update: "",
    bytes: "BLOB",
    listed: "receipt_id IN (SELECT unhex(value, '-') FROM json_each($1))",
};

pub const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
const SQLITE_BUSY: &str = "5";

pub fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        // Anything less lets a power cut take back a commit for which we gave a receipt.
        .synchronous(SqliteSynchronous::Full)
        // On macOS, only this makes the drive flush its cache.
        .pragma("fullfsync", "ON")
        // Moving rows between pages would otherwise leave copies that erasure cannot reach.
        .pragma("secure_delete", "ON")
        .pragma("journal_size_limit", "33554432")
        .busy_timeout(BUSY_TIMEOUT)
}

pub async fn open(path: &Path) -> anyhow::Result<Backend> {
    create_private(path)?;
    let connections = Connections::new(path)?;
    let mut writer = connect_when_unlocked(&connections).await?;

    // Holding the write lock keeps two processes from migrating at once. With nothing to migrate, nothing is written.
    let mut transaction = writer.connection().begin_with(DIALECT.begin).await?;
    our_own(sqlx::migrate!("migrations/sqlite")).run_direct(None, &mut *transaction, false).await?;
    transaction.commit().await?;
    writer.return_to_pool();
    Ok(Backend::Sqlite(connections))
}

/// Turning on the write-ahead log ignores `busy_timeout`, so two first starts at once would fail one of them.
async fn connect_when_unlocked(connections: &Connections) -> sqlx::Result<ConnectionGuard<Sqlite>> {
    let started = Instant::now();
    loop {
        match connections.acquire(Access::Write).await {
            Err(sqlx::Error::Database(error))
                if error.code().as_deref() == Some(SQLITE_BUSY) && started.elapsed() < BUSY_TIMEOUT =>
            {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            connected => return connected,
        }
    }
}

/// Submissions are personal data, so a new file is for its owner alone.
pub fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}
