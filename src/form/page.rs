//! How a form's hosted page looks and what it says.

use crate::language::Wording;

#[derive(Debug)]
pub struct Page {
    pub title: Option<Wording>,
}
