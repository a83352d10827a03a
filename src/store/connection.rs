//! Runs one piece of SQL code on whichever database is in use, within a time limit.

use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::pool::PoolConnection;
use sqlx::{Database, PgConnection, Pool, Postgres, SqliteConnection};
use uuid::Uuid;

use super::{Result, StoreError};

/// After this long a connection counts as dead, and the next operation gets a new one.
pub const OPERATION_TIMEOUT: Duration = Duration::from_secs(15);
pub const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

/// Compiles `$body` once for each database, with `$db` as its `&mut` connection.
macro_rules! with_connection {
    ($backend:expr, $access:expr, |$db:ident| $body:expr) => {
        match &$backend {
            $crate::store::connection::Backend::Sqlite(pools) => with_pools!(pools, $access, |$db| $body),
            $crate::store::connection::Backend::Postgres(pools) => with_pools!(pools, $access, |$db| $body),
        }
    };
}

/// The same for one database's own SQL. Unboxed, its future would add 25 KB to every waiting request.
macro_rules! with_pools {
    ($pools:expr, $access:expr, |$db:ident| $body:expr) => {
        $crate::store::connection::bounded(Box::pin(async {
            let mut guard = $pools.acquire($access).await?;
            let $db = guard.connection();
            let result: sqlx::Result<_> = async { $body }.await;
            result.inspect(|_| guard.return_to_pool())
        }))
        .await
    };
}

/// Like `with_connection!`, but commits if `$body` gives `Ok` and otherwise rolls back.
macro_rules! in_transaction {
    ($backend:expr, |$db:ident| $body:expr) => {
        with_connection!($backend, $crate::store::connection::Access::Write, |$db| {
            sqlx::query($backend.dialect().begin).execute(&mut *$db).await?;
            let result: sqlx::Result<_> = async { $body }.await;
            let value = result?;
            sqlx::query("COMMIT").execute($db).await?;
            Ok(value)
        })
    };
}

/// SQL put together from our own constants. Values are always bound, never formatted in.
macro_rules! sql {
    ($($part:tt)*) => {
        sqlx::AssertSqlSafe(format!($($part)*))
    };
}

/// Adds ` (?, ?, …)` to a query.
macro_rules! push_list {
    ($query:expr, $values:expr) => {{
        let mut list = $query.push(" (").separated(", ");
        for value in $values {
            list.push_bind(value);
        }
        list.push_unseparated(")");
    }};
}

#[derive(Clone)]
pub enum Backend {
    Sqlite(super::sqlite::Connections),
    Postgres(Pools<Postgres>),
}

/// The few words in which the two databases differ.
pub struct Dialect {
    pub begin: &'static str,
    /// The database's clock in milliseconds, the only one that all nodes share.
    pub now: &'static str,
    /// Ends a `SELECT` of rows to claim.
    pub skip_locked: &'static str,
    /// Ends a `SELECT` of rows that nobody else may change until the transaction ends.
    pub for_update: &'static str,
    /// The type of a column of bytes.
    pub bytes: &'static str,
    /// Whether `receipt_id` is in `$1`, an [`IdList`]. Any number of ids so share one prepared statement.
    pub listed: &'static str,
}

/// Receipt ids as the one value that [`Dialect::listed`] reads.
pub trait IdList {
    type List;

    fn id_list(&self, ids: &[Uuid]) -> Self::List;
}

impl IdList for PgConnection {
    type List = Vec<Uuid>;

    fn id_list(&self, ids: &[Uuid]) -> Self::List {
        ids.to_vec()
    }
}

impl IdList for SqliteConnection {
    type List = String;

    fn id_list(&self, ids: &[Uuid]) -> Self::List {
        serde_json::to_string(ids).expect("ids always serialise")
    }
}

impl Backend {
    pub fn dialect(&self) -> &'static Dialect {
        match self {
            Self::Sqlite(_) => &super::sqlite::DIALECT,
            Self::Postgres(_) => &super::postgres::DIALECT,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// Two pools, so that slow reads never hold up a commit.
pub struct Pools<DB: Database> {
    pub readers: Pool<DB>,
    pub writers: Pool<DB>,
}

impl<DB: Database> Clone for Pools<DB> {
    fn clone(&self) -> Self {
        Self { readers: self.readers.clone(), writers: self.writers.clone() }
    }
}

impl<DB: Database> Pools<DB> {
    pub async fn acquire(&self, access: Access) -> sqlx::Result<ConnectionGuard<DB>> {
        let pool = match access {
            Access::Read => &self.readers,
            Access::Write => &self.writers,
        };
        Ok(ConnectionGuard(Some(pool.acquire().await?)))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

/// A connection that goes back to its pool only after an operation ran to its end. After an error,
/// a timeout or a dropped future it is closed instead, so no transaction is ever left open.
pub struct ConnectionGuard<DB: Database>(Option<PoolConnection<DB>>);

impl<DB: Database> ConnectionGuard<DB> {
    pub fn connection(&mut self) -> &mut DB::Connection {
        self.0.as_mut().expect("a guard holds its connection until it ends")
    }

    pub fn return_to_pool(mut self) {
        self.0 = None;
    }

    /// The usual way is a task of its own. That would queue behind a batch's answers, and the next batch behind it.
    pub async fn return_to_pool_at_once(mut self) {
        if let Some(mut connection) = self.0.take() {
            connection.return_to_pool().await;
        }
    }
}

impl<DB: Database> Drop for ConnectionGuard<DB> {
    fn drop(&mut self) {
        drop(self.0.take().map(PoolConnection::detach));
    }
}

pub async fn bounded<T>(operation: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    Ok(tokio::time::timeout(OPERATION_TIMEOUT, operation).await.map_err(|_| StoreError::Stalled)??)
}

/// Keeps our migration history apart from a host app's, and lets a node start beside newer ones.
pub fn our_own(mut migrator: Migrator) -> Migrator {
    migrator.dangerous_set_table_name("onceform_migrations");
    migrator.set_ignore_missing(true);
    migrator
}
