//! The habits of Tilda's webhook.

use percent_encoding::percent_decode_str;

use super::{Context, Form, Posted, Source, normalise};

impl Source {
    /// The field whose value stays the same across the source's own retries.
    pub fn key_field(self) -> &'static str {
        "tranid"
    }

    /// The field with all the visitor's cookies, of which only the UTM values are worth keeping.
    pub fn cookies_field(self) -> &'static str {
        "COOKIES"
    }
}

impl Form {
    /// Tilda tests a new webhook with `test=test`, which is no lead.
    pub fn is_probe(&self, posted: &Posted) -> bool {
        self.source.is_some_and(|source| posted.first(source.key_field()).is_none())
            && posted.first("test") == Some("test")
    }

    /// Reads the cookie `TILDAUTM=utm_source%3Dads%7C%7C%7Cutm_medium%3Dcpc`.
    pub(super) fn context_from_source(&self, posted: &Posted) -> Context {
        let cookies = self.source.and_then(|source| posted.first(source.cookies_field())).unwrap_or_default();
        let Some(cookie) = cookies.split(';').find_map(|cookie| cookie.trim().strip_prefix("TILDAUTM=")) else {
            return Context::new();
        };
        let decode = |text: &str| normalise(&percent_decode_str(text).decode_utf8_lossy());
        // The values come from the page's address, so they are encoded once more.
        decode(cookie)
            .split("|||")
            .filter_map(|pair| pair.split_once('='))
            .filter(|(name, value)| name.starts_with("utm_") && !value.is_empty())
            .map(|(name, value)| (name.to_owned(), decode(value)))
            .collect()
    }
}
