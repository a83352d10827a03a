//! Turns bytes into text in the encoding that was named. Nothing is guessed.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::invalid;
use crate::form::Form;
use crate::intake::{Reason, Refusal};
use crate::language::Message;

/// A browser fills a hidden field of this name with the encoding that it used.
pub const FIELD: &str = "_charset_";

pub fn named(label: &[u8]) -> Result<&'static Encoding, Refusal> {
    Encoding::for_label_no_replacement(label).ok_or_else(|| invalid("cause-charset-unknown"))
}

/// The most specific word wins: the header's, the field's, then the config's.
pub fn of_form_body(
    in_header: Option<&'static Encoding>,
    in_field: Option<&[u8]>,
    form: &Form,
) -> Result<&'static Encoding, Refusal> {
    match (in_header, in_field.filter(|label| !label.trim_ascii().is_empty())) {
        (Some(encoding), _) => Ok(encoding),
        (None, Some(label)) => named(label),
        (None, None) => Ok(form.charset.unwrap_or(UTF_8)),
    }
}

pub fn decode<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Result<Cow<'a, str>, Refusal> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        Refusal::because(Reason::BodyInvalid, Message::new("cause-charset-mismatch").with("encoding", encoding.name()))
    })
}
