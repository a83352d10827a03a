//! Submissions together with what became of them.

use serde::Serialize;
use sqlx::QueryBuilder;
use uuid::Uuid;

use crate::form::Submission;
use crate::store::connection::Access;
use crate::store::outbox::State;
use crate::store::submissions::{SELECT_SUBMISSIONS, SubmissionRow, word};
use crate::store::{Result, Status, Store};

const PAGE: i64 = 100;

pub struct Record {
    pub submission: Submission,
    pub status: Status,
    pub deliveries: Vec<Delivery>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    pub follow_up: String,
    pub state: State,
    pub attempts: i64,
}

impl Store {
    /// The next page of records, oldest first.
    pub async fn records_after(&self, form: Option<&str>, after: Uuid) -> Result<Vec<Record>> {
        let rows: Vec<SubmissionRow> = with_connection!(self.backend, Access::Read, |db| {
            let query = sqlx::query_as(sql!(
                "{SELECT_SUBMISSIONS} WHERE receipt_id > $1 AND form = coalesce($2, form) ORDER BY receipt_id LIMIT {PAGE}"
            ));
            query.bind(after).bind(form).fetch_all(db).await
        })?;
        let records = rows.into_iter().map(|row| {
            let (submission, status) = row.read()?;
            Ok(Record { submission, status, deliveries: Vec::new() })
        });
        self.with_deliveries(records.collect::<Result<_>>()?).await
    }

    async fn with_deliveries(&self, mut records: Vec<Record>) -> Result<Vec<Record>> {
        if records.is_empty() {
            return Ok(records);
        }
        let rows: Vec<(Uuid, String, String, i64)> = with_connection!(self.backend, Access::Read, |db| {
            let mut query = QueryBuilder::new(
                "SELECT receipt_id, follow_up, state, attempts FROM onceform_deliveries WHERE receipt_id IN ",
            );
            query.push_tuples(&records, |mut row, record| {
                row.push_bind(record.submission.receipt.id);
            });
            query.push(" ORDER BY receipt_id, follow_up").build_query_as().fetch_all(db).await
        })?;
        for (id, follow_up, state, attempts) in rows {
            if let Some(record) = records.iter_mut().find(|record| record.submission.receipt.id == id) {
                record.deliveries.push(Delivery { follow_up, state: word(&state)?, attempts });
            }
        }
        Ok(records)
    }
}
