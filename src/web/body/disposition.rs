//! Reads the names in a multipart part's `Content-Disposition`.
//!
//! They are in the page's encoding, which may be named only by a later part, so they stay bytes until then.

use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode;

use super::charset;
use crate::intake::Refusal;

pub enum Name {
    /// `name="…"`, as browsers write it.
    Plain(Vec<u8>),
    /// `name*=utf-8''…`, as some libraries do.
    Extended(Vec<u8>),
}

impl Name {
    /// Finds `name` or `filename` in the header.
    pub fn find(header: &[u8], parameter: &str) -> Option<Self> {
        let (mut plain, mut rest) = (None, header);
        while let Some(equals) = rest.iter().position(|byte| *byte == b'=') {
            let key = rest[..equals].rsplit(|byte| *byte == b';').next()?.trim_ascii().to_ascii_lowercase();
            let value;
            (value, rest) = split_value(rest[equals + 1..].trim_ascii_start());
            match key.strip_prefix(parameter.as_bytes()) {
                Some(b"*") => {
                    return Some(Self::Extended(
                        percent_decode(value.splitn(3, |byte| *byte == b'\'').last()?).collect(),
                    ));
                }
                Some(b"") => plain = Some(Self::Plain(value.to_vec())),
                _ => {}
            }
        }
        plain
    }

    pub fn bytes(&self) -> &[u8] {
        let (Self::Plain(bytes) | Self::Extended(bytes)) = self;
        bytes
    }

    pub fn text(&self, encoding: &'static Encoding) -> Result<String, Refusal> {
        match self {
            Self::Extended(bytes) => Ok(charset::decode(UTF_8, bytes)?.into_owned()),
            Self::Plain(bytes) => {
                let escapes = [("\\\"", "\""), ("%22", "\""), ("%0D", "\r"), ("%0A", "\n")];
                let text = charset::decode(encoding, bytes)?.into_owned();
                Ok(escapes.into_iter().fold(text, |text, (escape, character)| text.replace(escape, character)))
            }
        }
    }
}

/// A backslash escapes nothing here, since in Shift_JIS it is also the second byte of 表 and ソ.
/// A quote closes the value when the parameter ends after it.
fn split_value(text: &[u8]) -> (&[u8], &[u8]) {
    let Some(quoted) = text.strip_prefix(b"\"") else {
        let (value, rest) = text.split_at(text.iter().position(|byte| *byte == b';').unwrap_or(text.len()));
        return (value.trim_ascii_end(), rest);
    };
    let closes = |at: &usize| quoted[*at] == b'"' && matches!(quoted[at + 1..].trim_ascii_start(), [] | [b';', ..]);
    quoted.split_at((0..quoted.len()).find(closes).unwrap_or(quoted.len()))
}
