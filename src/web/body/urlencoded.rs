//! `application/x-www-form-urlencoded`. Escapes become bytes first and text second: Shift_JIS spells ホ as `%83z`.

use encoding_rs::Encoding;
use percent_encoding::percent_decode;

use super::{Collector, charset, invalid};
use crate::form::Form;
use crate::intake::Refusal;

pub(super) fn read(
    body: &[u8],
    named: Option<&'static Encoding>,
    form: &Form,
    collector: &mut Collector,
) -> Result<(), Refusal> {
    let body = body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body);
    // What `curl -d '{…}'` sends. Read as a form it would be one name without a value, and vanish.
    if body.trim_ascii_start().starts_with(b"{") {
        return Err(invalid("cause-json-as-form"));
    }
    let pairs = body.split(|byte| *byte == b'&').filter_map(|pair| {
        let equals = pair.iter().position(|byte| *byte == b'=')?;
        Some((&pair[..equals], &pair[equals + 1..]))
    });
    let label = pairs.clone().find(|(name, _)| *name == charset::FIELD.as_bytes()).map(|(_, label)| unescape(label));
    let encoding = charset::of_form_body(named, label.as_deref(), form)?;

    // One field that doesn't decode must not take the others from the page that gives them back.
    let mut decoded = Ok(());
    for (name, value) in pairs {
        match (charset::decode(encoding, &unescape(name)), charset::decode(encoding, &unescape(value))) {
            (Ok(name), Ok(value)) => collector.add(&name, &value)?,
            (Err(refusal), _) | (_, Err(refusal)) => decoded = Err(refusal),
        }
    }
    decoded
}

fn unescape(escaped: &[u8]) -> Vec<u8> {
    let spaced: Vec<u8> = escaped.iter().map(|byte| if *byte == b'+' { b' ' } else { *byte }).collect();
    percent_decode(&spaced).collect()
}
