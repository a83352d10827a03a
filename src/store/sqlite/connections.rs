//! The connections to one SQLite file, which go on reading while its disk is full.
//!
//! An ordinary connection needs the `-wal` and `-shm` files, even to read. A clean stop removes both, and the
//! first connection after a kill makes the `-shm` file anew. Each operation tries an ordinary connection
//! first, so there is no mode to leave once the disk has room again.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use sqlx::Sqlite;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteLockingMode, SqlitePoolOptions};

use super::checkpoints::{self, LoneCommits};
use super::options;
use crate::store::connection::{ACQUIRE_TIMEOUT, Access, ConnectionGuard, Pools};

const READERS: u32 = 4;

const SQLITE_CANTOPEN: &str = "14";
const SQLITE_IOERR_SHMOPEN: &str = "4618";
const SQLITE_IOERR_SHMSIZE: &str = "4874";

#[derive(Clone)]
pub struct Connections {
    ordinary: Pools<Sqlite>,
    /// Locks every other connection out, and so can keep the log's index in memory.
    without_index: Pools<Sqlite>,
    /// Reads the database file alone, which is all there is while no log exists.
    without_log: Pools<Sqlite>,
    log: PathBuf,
    pub(super) lone_commits: LoneCommits,
}

impl Connections {
    pub fn new(path: &Path) -> std::io::Result<Self> {
        // SQLite follows a link, and keeps the log beside the real file.
        let mut log = path.canonicalize()?.into_os_string();
        log.push("-wal");
        let log = PathBuf::from(log);

        let writer = options(path)
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("wal_autocheckpoint", checkpoints::EVERY_PAGES)
            // A statement of many rows saves each page that it changes, and would do so in a temporary file.
            .pragma("temp_store", "MEMORY");
        // With room for a page of rows, its thread need not stop for each few to be taken.
        let reader = options(path).pragma("cache_size", "-1000").row_buffer_size(512);
        let for_one_operation = |options: SqliteConnectOptions| {
            let closing = pool(&log, 1).after_release(|_, _| Box::pin(async { Ok(false) }));
            let pool = closing.connect_lazy_with(options);
            Pools { readers: pool.clone(), writers: pool }
        };
        Ok(Self {
            without_index: for_one_operation(writer.clone().locking_mode(SqliteLockingMode::Exclusive)),
            without_log: for_one_operation(options(path).read_only(true).immutable(true)),
            ordinary: Pools {
                readers: pool(&log, READERS).connect_lazy_with(reader),
                writers: pool(&log, 1).idle_timeout(None).max_lifetime(None).connect_lazy_with(writer),
            },
            log,
            lone_commits: LoneCommits::default(),
        })
    }

    pub async fn acquire(&self, access: Access) -> sqlx::Result<ConnectionGuard<Sqlite>> {
        let error = match self.ordinary.acquire(access).await {
            Ok(guard) => return Ok(guard),
            Err(error) => error,
        };
        let spare = match error.as_database_error().and_then(|error| error.code()).as_deref() {
            Some(SQLITE_CANTOPEN) if matches!(self.log.try_exists(), Ok(false)) => Some(&self.without_log),
            Some(SQLITE_CANTOPEN | SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMSIZE) => Some(&self.without_index),
            _ => None,
        };
        match spare {
            Some(spare) => Box::pin(spare.acquire(access)).await,
            None => Err(error),
        }
    }

    pub async fn close(&self) {
        for pools in [&self.without_log, &self.without_index, &self.ordinary] {
            pools.close().await;
        }
    }
}

/// A new connection may have recovered the log, and with it a commit that was written but never synced, because
/// its process was killed or its sync failed. So it syncs the log before any resend can get that commit's receipt.
fn pool(log: &Path, connections: u32) -> SqlitePoolOptions {
    let log = log.to_owned();
    let pool = SqlitePoolOptions::new().max_connections(connections).acquire_timeout(ACQUIRE_TIMEOUT);
    pool.test_before_acquire(false).after_connect(move |_, _| Box::pin(sync(log.clone())))
}

/// SQLite holds no lock on the log, so closing a descriptor of our own releases none.
async fn sync(log: PathBuf) -> sqlx::Result<()> {
    let synced = match tokio::fs::File::options().write(true).open(log).await {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        opened => async { opened?.sync_all().await }.await,
    };
    Ok(synced.inspect_err(|error| tracing::error!(%error, "could not sync the write-ahead log"))?)
}
