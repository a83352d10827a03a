//! Submissions that wait for their verdict.

use std::time::Duration;

use sqlx::QueryBuilder;
use uuid::Uuid;

use crate::store::connection::Access;
use crate::store::{Result, Store};

/// Of `new` in [`enqueue`]: a receipt's id and form, and its [`Screening::columns`].
pub const QUEUE_COLUMNS: &str = "receipt_id, form, is_asked, may_hold, filled_ms";

/// For a row of `onceform_deliveries AS delivery`. No attempt starts without this.
pub const HAS_ITS_VERDICT: &str =
    "(SELECT 1 FROM onceform_spam_queue AS its WHERE its.receipt_id = delivery.receipt_id AND may_hold = 1) IS NULL";

/// What intake knows of the verdict that a submission needs. The database knows of the blocks and the decisions.
#[derive(Clone, Copy)]
pub struct Screening {
    /// The form's own settings could find spam in it.
    pub is_asked: bool,
    pub may_hold: bool,
    pub filled_in: Option<Duration>,
}

pub struct Queued {
    pub receipt_id: Uuid,
    pub form: String,
    pub may_hold: bool,
    pub filled_in: Option<Duration>,
}

impl Screening {
    pub(in crate::store) fn columns(self) -> (bool, bool, Option<i64>) {
        (self.is_asked, self.may_hold, self.filled_in.map(|time| time.as_millis() as i64))
    }
}

/// The statement that queues those of `new` for which a verdict could change anything. A form with no rule, no block
/// and nothing marked as spam so costs no write.
pub fn enqueue(new: &str) -> String {
    // In the order of an index, or PostgreSQL might gather all of a form's rows to find one.
    let has =
        |rows: &str, more: &str| format!("(SELECT 1 FROM {rows} WHERE form = new.form {more} LIMIT 1) IS NOT NULL");
    let blocks = has("onceform_spam_blocks", "ORDER BY sender");
    let spam = has("onceform_spam_decisions", "AND is_spam = 1 ORDER BY decided_at");
    format!(
        "INSERT INTO onceform_spam_queue
         SELECT receipt_id, form, CASE WHEN may_hold AND (is_asked OR {blocks}) THEN 1 ELSE 0 END, filled_ms
         FROM {new} WHERE is_asked OR {blocks} OR {spam}"
    )
}

impl Store {
    /// The oldest, but none of the forms to `pass_over`.
    pub async fn awaiting_verdict(&self, pass_over: &[String], most: usize) -> Result<Vec<Queued>> {
        let rows: Vec<(Uuid, String, i64, Option<i64>)> = with_connection!(self.backend, Access::Read, |db| {
            let mut query = QueryBuilder::new(
                "SELECT receipt_id, form, may_hold, filled_ms FROM onceform_spam_queue WHERE form NOT IN",
            );
            // No form has the empty id, and a list cannot be empty.
            push_list!(query, pass_over.iter().map(String::as_str).chain([""]));
            query.push(format!(" ORDER BY receipt_id LIMIT {most}")).build_query_as().fetch_all(db).await
        })?;
        let queued = rows.into_iter().map(|(receipt_id, form, may_hold, filled_ms)| Queued {
            receipt_id,
            form,
            may_hold: may_hold > 0,
            filled_in: filled_ms.map(|ms| Duration::from_millis(ms.unsigned_abs())),
        });
        Ok(queued.collect())
    }
}
