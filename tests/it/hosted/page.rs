//! Reads our pages, and posts as a browser does.

use reqwest::RequestBuilder;

use crate::support::{Answer, Server, send};

/// A page navigation that still lacks its body.
pub fn navigation(server: &Server, path: &str) -> RequestBuilder {
    server.post(path).header("sec-fetch-mode", "navigate")
}

pub async fn browse(server: &Server, path: &str, fields: &[(&str, &str)]) -> Answer {
    send(navigation(server, path).form(fields)).await
}

/// Asserts that this leads to our thank-you page, and opens it.
pub async fn follow(server: &Server, answer: &Answer) -> Answer {
    let page = send(server.get(answer.destination())).await;
    assert_eq!(page.status, 200);
    page
}

impl Answer {
    #[track_caller]
    pub(super) fn destination(&self) -> &str {
        assert_eq!(self.status, 303, "{self:?}");
        self.header("location").unwrap()
    }

    /// What the page's form would post if it were sent untouched. Only inputs that hold text count.
    pub(super) fn form_fields(&self) -> Vec<(String, String)> {
        let inputs = self.text.split('<').filter_map(|tag| {
            let (opening, rest) = tag.split_once('>')?;
            let value = match opening.split(' ').next()? {
                "textarea" => rest,
                "input" => attribute(opening, "value")?,
                _ => return None,
            };
            Some((unescape(attribute(opening, "name")?), unescape(value)))
        });
        inputs.collect()
    }

    #[track_caller]
    pub(super) fn field(&self, name: &str) -> String {
        let found = self.form_fields().into_iter().find(|(given, _)| given == name);
        found.unwrap_or_else(|| panic!("no field {name} in {}", self.text)).1
    }

    #[track_caller]
    pub(super) fn assert_says(&self, status: u16, words: &str) {
        assert_eq!((self.status, self.header("content-type")), (status, Some("text/html; charset=utf-8")), "{self:?}");
        assert!(self.text.contains(words), "no {words:?} in {}", self.text);
    }

    /// Sends the page's form untouched.
    pub(super) async fn send_on(&self, server: &Server, path: &str) -> Answer {
        send(navigation(server, path).header("origin", server.url("")).form(&self.form_fields())).await
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn unescape(html: &str) -> String {
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.into_iter().fold(html.to_owned(), |text, (entity, character)| text.replace(entity, character))
}
