//! A snapshot of a SQLite database that is in use.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use sqlx::{Connection, SqliteConnection};

use super::{Database, sqlite};

/// Writes one consistent file without free pages. It appears whole or not at all, and replaces nothing.
pub async fn write(database: &Database, file: &Path) -> anyhow::Result<()> {
    let Database::Sqlite(source) = database else {
        bail!("PostgreSQL has its own backup program: pg_dump --format=custom --file={} URL", file.display());
    };
    ensure!(source.exists(), "{database} does not exist; name the right one with --database or --config");
    ensure!(!file.exists(), "{} exists already; a backup never replaces a file", file.display());
    let file = std::path::absolute(file)?;
    let folder = file.parent().context("name a file to write")?;
    let draft =
        tempfile::NamedTempFile::new_in(folder).with_context(|| format!("cannot write in {}", folder.display()))?;

    let mut db = SqliteConnection::connect_with(&sqlite::options(source)).await?;
    let target = draft.path().to_str().context("the folder's name must be UTF-8")?;
    sqlx::query("VACUUM INTO $1").bind(target).execute(&mut db).await?;
    db.close().await?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(&file)?;
    Ok(std::fs::File::open(folder)?.sync_all()?)
}
