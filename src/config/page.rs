//! The settings of a form's hosted page.

use super::{Result, Section};
use crate::form::Page;

/// Reads them from the form's own table.
pub fn read(form: &mut Section) -> Result<Page> {
    Ok(Page { title: form.optional("title")? })
}
