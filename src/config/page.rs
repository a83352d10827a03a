//! The settings of a form's hosted page.

use hex::FromHex;

use super::{Result, Section};
use crate::form::{Colour, Page};

/// Reads them from the form's own table.
pub fn read(form: &mut Section) -> Result<Page> {
    Ok(Page {
        title: form.optional("title")?,
        intro: form.optional("intro")?,
        submit_label: form.optional("submit_label")?,
        thanks: form.optional("thanks")?,
        review: form.or_default("review")?,
        accent: form.parsed("accent", colour)?,
        stylesheet: form.parsed("stylesheet", text_file)?,
        altcha_widget: form.parsed("altcha_widget", text_file)?,
    })
}

fn colour(text: String) -> std::result::Result<Colour, &'static str> {
    let channels = match text.trim().strip_prefix('#').map(str::as_bytes) {
        Some(&[red, green, blue]) => <[u8; 3]>::from_hex([red, red, green, green, blue, blue]).ok(),
        digits => digits.and_then(|digits| <[u8; 3]>::from_hex(digits).ok()),
    };
    channels.map(Colour).ok_or(r##"write a colour such as "#0b7a5b""##)
}

/// Windows editors begin a file with a BOM, which would spoil a stylesheet's first rule.
fn text_file(path: String) -> std::result::Result<String, String> {
    let text = std::fs::read_to_string(&path).map_err(|error| format!("cannot read the file {path}: {error}"))?;
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}
