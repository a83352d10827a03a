//! Everything that is stored, behind operations that are whole transactions. No driver type leaves here.

#[macro_use]
mod connection;
#[macro_use]
mod challenges;
mod accept;
pub mod accounts;
mod api_roles;
pub mod audit;
pub mod chores;
mod database;
mod deliveries;
mod find;
mod flush;
mod format;
pub mod forms;
pub mod inbox;
pub mod mail_accounts;
pub mod outbox;
mod places;
mod pooler;
mod postgres;
mod queue;
pub mod report;
mod retention;
pub mod saved_replies;
pub mod sealed;
pub mod search;
pub mod spam;
mod spike;
mod sqlite;
mod submissions;
mod tls;
mod wakeups;
#[cfg(feature = "cli")]
pub mod whole;

use std::sync::Arc;

use anyhow::{Context, bail};
use secrecy::SecretString;

pub use self::accept::{Insertion, NewSubmission};
pub use self::challenges::SpentChallenge;
use self::connection::{Access, Backend};
pub use self::database::Database;
pub use self::find::Earlier;
use self::format::WHY_RETIRED;
pub use self::places::Freed;
use self::queue::Queue;
pub use self::submissions::Status;
use self::wakeups::Wakeups;
use crate::form::{Key, Scope};

/// Why the store has no answer. A write that ends in one of these may or may not have happened.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("more is waiting for the database than it can take")]
    Overloaded,
    #[error("the database did not answer in time")]
    Stalled,
    #[error("{0}")]
    Failed(Arc<sqlx::Error>),
}

impl StoreError {
    /// Whether this process has closed the store, as it does at its end.
    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Failed(error) if matches!(**error, sqlx::Error::PoolClosed))
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(Arc::new(error))
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone)]
pub struct Store {
    backend: Backend,
    insertions: Queue<NewSubmission, Insertion>,
    /// Those that take places commit one by one, and must not hold up the others.
    limited_insertions: Queue<NewSubmission, Insertion>,
    lookups: Queue<(Scope, Key), Option<Earlier>>,
    spent_challenges: Queue<String, bool>,
    wakeups: Wakeups,
    secret: SecretString,
}

impl Store {
    /// Connects and migrates. A SQLite file is made if there is none.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let (store, is_retired) = Self::connect(database).await?;
        if is_retired {
            store.close().await;
            bail!(
                "{database} {WHY_RETIRED}. Serving both would accept a key twice and send deliveries twice, so set \
                 `database` to the new one. To give up the new one instead, run `onceform copy --undo` on this one"
            );
        }
        Ok(store)
    }

    /// Also tells whether the database is retired.
    async fn connect(database: &Database) -> anyhow::Result<(Self, bool)> {
        let backend = match database {
            Database::Sqlite(path) => sqlite::open(path).await,
            Database::Postgres(options) => postgres::open(options).await,
        };
        let backend = backend.with_context(|| format!("cannot open {database}"))?;

        let (oldest_format, secret): (i64, Vec<u8>) = with_connection!(backend, Access::Read, |db| {
            sqlx::query_as("SELECT oldest_format, secret FROM onceform_installation").fetch_one(db).await
        })?;
        let is_retired = format::check(database, oldest_format)?;
        let wakeups = Wakeups::start(&backend);
        let store = Self {
            insertions: accept::start(backend.clone(), wakeups.clone()),
            limited_insertions: accept::start(backend.clone(), wakeups.clone()),
            lookups: find::start(backend.clone()),
            spent_challenges: challenges::start(backend.clone()),
            secret: hex::encode(secret).into(),
            wakeups,
            backend,
        };
        Ok((store, is_retired))
    }

    /// For commands that only make sense on data: a mistyped path must not become an empty database.
    /// They accept and send nothing, so they may use a retired one.
    pub async fn open_existing(database: &Database) -> anyhow::Result<Self> {
        database.must_exist().await?;
        let (store, is_retired) = Self::connect(database).await?;
        if is_retired {
            tracing::warn!("{database} {WHY_RETIRED}");
        }
        Ok(store)
    }

    /// A random value that all nodes on this database share.
    pub fn secret(&self) -> &SecretString {
        &self.secret
    }

    /// Commits something, since a locked, full or read-only database still answers reads.
    pub async fn probe(&self) -> Result<()> {
        if self.insertions.has_stopped() || self.lookups.has_stopped() || self.spent_challenges.has_stopped() {
            return Err(StoreError::Stalled);
        }
        // The first changes no row, but waits for a lock on its table as an insert would. Each has its own
        // transaction, so that a probe never holds one lock while it waits for a migration's other.
        for probe in [
            "UPDATE onceform_submissions SET form = form WHERE 1 = 0",
            "UPDATE onceform_installation SET probes = probes + 1",
        ] {
            in_transaction!(self.backend, |db| sqlx::query(probe).execute(&mut *db).await.map(drop))?;
        }
        Ok(())
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(pools) => pools.close().await,
            Backend::Postgres(pools) => pools.close().await,
        }
    }
}
