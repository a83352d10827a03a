//! Finds the submission that a key already made.

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::connection::{Access, Backend};
use super::queue::Queue;
use super::submissions::time;
use super::{Result, Store};
use crate::form::{Key, Receipt, Scope};

/// Each number of keys is a prepared statement of its own, so this bounds their memory.
const KEYS_PER_STATEMENT: usize = 64;

/// Enough of a stored submission to answer an unchanged resend.
#[derive(Clone)]
pub struct Earlier {
    pub receipt: Receipt,
    pub digest: Vec<u8>,
    pub is_erased: bool,
}

impl Store {
    /// This is a statement of its own on purpose. On PostgreSQL, one that waited for a racing insert
    /// of the key has a snapshot from before that insert's commit, and would find nothing.
    pub async fn find(&self, scope: Scope, key: Key) -> Result<Option<Earlier>> {
        self.lookups.ask((scope, key), 0).await
    }
}

pub(super) fn start(backend: Backend) -> Queue<(Scope, Key), Option<Earlier>> {
    Queue::start(move |batch: Vec<(Scope, Key)>| {
        let backend = backend.clone();
        async move {
            let mut answers = Vec::with_capacity(batch.len());
            for keys in batch.chunks(KEYS_PER_STATEMENT) {
                match find_all(&backend, keys).await {
                    Ok(found) => answers.extend(found.into_iter().map(Ok)),
                    Err(error) => {
                        tracing::error!(%error, "could not look keys up");
                        answers.resize(batch.len(), Err(error));
                        break;
                    }
                }
            }
            answers
        }
    })
}

async fn find_all(backend: &Backend, keys: &[(Scope, Key)]) -> Result<Vec<Option<Earlier>>> {
    type Row = (i32, Uuid, i64, Vec<u8>, Option<i64>);
    let rows: Vec<Row> = with_connection!(backend, Access::Read, |db| {
        let mut query = QueryBuilder::new("WITH wanted (place, key, form, user_id, key_field) AS (");
        query.push_values(keys.iter().enumerate(), |mut row, (place, (scope, key))| {
            row.push(place)
                .push_bind(key.as_str())
                .push_bind(&scope.form)
                .push_bind(&scope.user)
                .push_bind(&scope.key_field);
        });
        query.push(
            ") SELECT place, receipt_id, received_at, digest, erased_at
             FROM wanted JOIN onceform_submissions USING (key, form, user_id, key_field)",
        );
        query.build_query_as().fetch_all(db).await
    })?;
    let mut found = vec![None; keys.len()];
    for (place, id, received_at, digest, erased_at) in rows {
        let receipt = Receipt { id, received_at: time(received_at)? };
        found[place as usize] = Some(Earlier { receipt, digest, is_erased: erased_at.is_some() });
    }
    Ok(found)
}
