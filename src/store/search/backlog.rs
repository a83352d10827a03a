//! What waits for the indexer. Arrivals first get a row, which is quick, and then their tokens.

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::QUARTER_MS;
use super::postings::SLOTS;
use crate::form::Submission;
use crate::store::connection::{Access, Backend, IdList};
use crate::store::submissions::{SELECT_ROW, SUBMISSIONS, SubmissionRow};
use crate::store::{Result, Store};

/// Fewer cost less to read at each search than to add to a block, most of which is then written again.
const FEWEST_ARRIVALS: usize = 64;
const ARRIVALS_AT_ONCE: usize = 2048;
const BYTES_AT_ONCE: i64 = 2 * 1024 * 1024;

#[derive(sqlx::FromRow)]
pub struct Backlog {
    pub has_arrivals: bool,
    pub has_unindexed: bool,
    pub has_erased: bool,
}

impl Store {
    /// Rows wait for their tokens only if the blocks are of this `tokenizer`.
    pub async fn backlog(&self, tokenizer: i64) -> Result<Backlog> {
        // In the order of an index, or PostgreSQL would visit every deleted row until the next vacuum.
        let has = |count: usize, rows: &str| format!("(SELECT 1 FROM {rows} LIMIT 1 OFFSET {}) IS NOT NULL", count - 1);
        let arrivals = has(FEWEST_ARRIVALS, "onceform_index_arrivals ORDER BY receipt_id DESC");
        let unindexed = has(1, "onceform_index_rows WHERE block IS NULL ORDER BY block, receipt_id");
        let erased = has(1, "onceform_index_erased ORDER BY block");
        with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_as(sql!(
                "SELECT {arrivals} AS has_arrivals, tokenizer = $1 AND {unindexed} AS has_unindexed, {erased} AS has_erased
                 FROM onceform_index_state"
            ));
            query.bind(tokenizer).fetch_one(db).await
        })
    }

    /// Gives the newest arrivals their rows, and tells whether there were any.
    pub async fn list_arrivals(&self) -> Result<bool> {
        let skip_locked = self.backend.dialect().skip_locked;
        in_transaction!(self.backend, |db| {
            let query = sqlx::query_scalar(sql!(
                "SELECT receipt_id FROM onceform_index_arrivals
                 ORDER BY receipt_id DESC LIMIT {ARRIVALS_AT_ONCE} {skip_locked}"
            ));
            let ids: Vec<Uuid> = query.fetch_all(&mut *db).await?;
            if ids.is_empty() {
                return Ok(false);
            }
            // A statement of its own sees every status that was set before the arrivals were locked.
            let list = format!(
                "INSERT INTO onceform_index_rows (receipt_id, form, status, quarter)
                 SELECT receipt_id, form,
                        coalesce((SELECT status FROM onceform_statuses WHERE receipt_id = its.receipt_id), 'new'),
                        received_at / {QUARTER_MS}
                 FROM onceform_submissions AS its"
            );
            let delete = "DELETE FROM onceform_index_arrivals".to_owned();
            for (statement, end) in [(list, " ON CONFLICT DO NOTHING"), (delete, "")] {
                let mut query = QueryBuilder::new(statement);
                push_list!(query.push(" WHERE receipt_id IN"), &ids);
                query.push(end).build().persistent(false).execute(&mut *db).await?;
            }
            Ok(true)
        })
    }

    /// After a long backlog, PostgreSQL's queries would walk its dead rows, by plans made for it, until autovacuum came.
    pub async fn tidy_index(&self) -> Result<()> {
        let Backend::Postgres(pools) = &self.backend else { return Ok(()) };
        with_pools!(pools, Access::Read, |db| {
            let vacuum = "VACUUM (ANALYZE, SKIP_LOCKED) onceform_index_arrivals, onceform_index_rows";
            sqlx::raw_sql(vacuum).execute(db).await.map(drop)
        })
    }

    /// The newest that wait for their tokens, as many as suit one block.
    pub async fn unindexed(&self) -> Result<Vec<Uuid>> {
        let rows: Vec<(Uuid, i64)> = with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_as(sql!(
                "SELECT receipt_id, coalesce((SELECT CAST(octet_length(fields) + octet_length(context) AS BIGINT)
                                              FROM onceform_submissions WHERE receipt_id = its.receipt_id), 0)
                 FROM onceform_index_rows AS its WHERE block IS NULL ORDER BY block DESC, receipt_id DESC LIMIT {SLOTS}"
            ));
            query.persistent(false).fetch_all(db).await
        })?;
        let mut room = BYTES_AT_ONCE;
        let fitting = rows.into_iter().map_while(|(id, bytes)| {
            let fits = room > 0;
            room -= bytes;
            fits.then_some(id)
        });
        Ok(fitting.collect())
    }

    /// A damaged one is left out, so that it cannot hold the others up.
    pub async fn readable_submissions(&self, ids: &[Uuid]) -> Result<Vec<Submission>> {
        let rows: Vec<SubmissionRow> = with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_as(sql!("{SELECT_ROW} FROM {SUBMISSIONS} WHERE {}", self.backend.dialect().listed));
            query.bind(db.id_list(ids)).fetch_all(db).await
        })?;
        let read = |row: SubmissionRow| {
            let receipt_id = row.receipt_id;
            row.read().inspect_err(|error| tracing::warn!(%error, %receipt_id, "a submission is damaged")).ok()
        };
        Ok(rows.into_iter().filter_map(read).map(|(submission, _)| submission).collect())
    }
}
