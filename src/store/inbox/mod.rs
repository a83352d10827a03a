//! What staff and operators read and change.

mod changes;
mod counts;
mod erase;
mod events;
mod records;
mod selection;

pub use self::changes::Decision;
pub use self::events::{Event, EventKind};
pub use self::records::{Attempt, Delivery, Record};
pub use self::selection::{Order, Selection, Statuses};

/// The deliveries that staff should look at. It is spelled as in its index, or SQLite would not use that.
const IN_TROUBLE: &str = "(state IN ('failed', 'unsure') OR state = 'pending' AND failures > 0)";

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
use push_list;
