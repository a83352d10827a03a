//! Damaged keys, in the header and in a field, against the manual's rule written out afresh.

use std::collections::HashSet;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::Value;

use super::mutation::mutate;
use crate::campaign::{program, wire};
use crate::support::Site;

const CONFIG: &str = r#"
forms.text = { rate_limit = "off" }
forms.uuid = { rate_limit = "off", key_format = "uuid" }
"#;

const NIL: &str = "00000000-0000-0000-0000-000000000000";
const SEEDS: [&str; 5] = [
    "0B0E6C1E-6f0c-4a39-9d53-5b1f2f6c7a10",
    "\"0b0e6c1e-6f0c-4a39-9d53-5b1f2f6c7a10\"",
    "0B0E6C1E6F0C4A399D535B1F2F6C7A10",
    "Order:17",
    NIL,
];
const TOKENS: &[&[u8]] = &[b"\"", b" ", b"\t", b"-", b"0", b"F", b"g", b"{", b"urn:uuid:", b"~", b"\xff", b"\xd0\x96"];

#[tokio::test]
async fn a_key_is_taken_exactly_when_the_rule_allows_it() {
    let (cases, mut random) = super::cases(1000);
    let site = Site::new(CONFIG).await;
    let server = program::serve(&site, &[]).await;
    let mut used = HashSet::new();
    for _ in 0..cases {
        let form = *["text", "uuid"].choose(&mut random).unwrap();
        let mut sent = mutate(SEEDS.choose(&mut random).unwrap().as_bytes(), TOKENS, &mut random);
        sent.retain(|byte| *byte == b'\t' || !byte.is_ascii_control());
        let trimmed = String::from_utf8_lossy(sent.trim_ascii());
        let (header, body, key) = if random.random() {
            let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            (&sent[..], "name=Ann".into(), unquoted.unwrap_or(&trimmed))
        } else {
            (&b""[..], format!("name=Ann&_key={}", percent_encode(&sent, NON_ALPHANUMERIC)), trimmed.trim())
        };
        let request = wire::post(form, header, b"application/x-www-form-urlencoded", body.as_bytes());
        let answer = wire::exchange(server.address, &request).unwrap();
        let expected = match as_stored(key, form) {
            Some(key) => (201, !used.insert((form.to_owned(), key))),
            None => (400, false),
        };
        let found = (answer.status(), answer.header("idempotent-replayed").is_some());
        assert_eq!(found, expected, "{answer:?} for {}", request.escape_ascii());
    }
    println!("{cases} keys: {} distinct ones taken", used.len());
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let stored: Vec<_> =
        program::export::<Value>(&site).await.iter().map(|row| (text(&row["form"]), text(&row["key"]))).collect();
    assert_eq!(stored.len(), used.len());
    assert_eq!(HashSet::from_iter(stored), used);
    program::kill(server).await;
}

fn as_stored(key: &str, format: &str) -> Option<String> {
    if key.replace(|c: char| c.is_ascii_hexdigit(), "0") == NIL {
        return (key != NIL).then(|| key.to_lowercase());
    }
    let is_text = (8..=255).contains(&key.len()) && key.chars().all(|c| ('!'..='~').contains(&c));
    (format == "text" && is_text).then(|| key.to_owned())
}
