//! The intake, the store and the outbox.

mod once;
