//! The settings of a form's hosted page.

use hex::FromHex;

use crate::form::{Block, Colour, Page};
use crate::language::Wording;
use crate::spec::Section;

/// Reads them from the form's own table.
pub fn read(form: &mut Section, blocks: Vec<Block>, steps: Vec<Option<Wording>>) -> Page {
    Page {
        rules_as_json: Default::default(),
        title: form.optional("title"),
        intro: form.optional("intro"),
        submit_label: form.optional("submit_label"),
        thanks: form.optional("thanks"),
        blocks,
        steps,
        review: form.or_default("review"),
        accent: form.parsed("accent", colour),
        stylesheet: form.file("stylesheet"),
        altcha_widget: form.file("altcha_widget"),
    }
}

fn colour(text: String) -> Result<Colour, &'static str> {
    let channels = match text.trim().strip_prefix('#').map(str::as_bytes) {
        Some(&[red, green, blue]) => <[u8; 3]>::from_hex([red, red, green, green, blue, blue]).ok(),
        digits => digits.and_then(|digits| <[u8; 3]>::from_hex(digits).ok()),
    };
    channels.map(Colour).ok_or(r##"write a colour such as "#0b7a5b""##)
}
