//! What staff and operators read and change.

mod records;
