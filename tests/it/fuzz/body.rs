//! Whatever a body holds, it is stored once and tidily, or refused clearly and leaves no trace.

use std::collections::{BTreeMap, HashSet};

use rand::{RngExt, seq::IndexedRandom};
use serde_json::Value;

use super::mutation::mutate;
use crate::campaign::{program, wire};
use crate::support::Site;

const CONFIG: &str = r#"
[forms.open]
rate_limit = "off"

[forms.legacy]
rate_limit = "off"
charset = "shift_jis"

[forms.typed]
rate_limit = "off"
fields = [
  { name = "name", required = true, max_length = 40 },
  { name = "email", type = "email" },
  { name = "phone", type = "tel" },
  { name = "site", type = "url" },
  { name = "age", type = "number", min = 0, max = 150 },
  { name = "day", type = "date" },
  { name = "topics", type = "checkbox", options = ["a", "b"] },
  { name = "agree", type = "checkbox" },
  { name = "cv", type = "file", accept = [".txt"] },
]
"#;

const JSON: &str = "application/json";
const URLENCODED: &str = "application/x-www-form-urlencoded";

const SEEDS: [(&str, &str); 6] = [
    (JSON, r#"{"name":"山田 \ud83d\ude00","email":"ａ＠example.jp","age":4.2e1,"topics":["a","b"],"agree":false}"#),
    (
        "application/json; charset=utf-8",
        "\u{feff}{\"name\":\"Иван\\r\\n\",\"items\":[{\"to\":{\"city\":null}},[1,true]],\"_page\":\"/\"}",
    ),
    (
        URLENCODED,
        "name=Ann+Lee&phone=%2B7+900+000-00-00&site=https%3A%2F%2Fa.example&day=2026-02-28&topics[]=a&topics[]=b",
    ),
    (URLENCODED, "_charset_=Shift_JIS&name=%83z&utm_source=x&_gotcha="),
    ("application/x-www-form-urlencoded; charset=windows-1251", "name=%C8%E2%E0%ED&age=7"),
    (
        "multipart/form-data; boundary=cut",
        "--cut\r\nContent-Disposition: form-data; name=\"name\"\r\n\r\nAnn\r\n--cut\r\nContent-Disposition: form-data; \
         name=\"cv\"; filename=\"履歴書.txt\"\r\nContent-Type: text/plain\r\n\r\nbytes\r\n--cut--\r\n",
    ),
];

#[rustfmt::skip]
const TOKENS: &[&[u8]] = &[
    b"{", b"}", b"[", b"]", b"[]", b"\"", b"\\", b",", b":", b"{\"a\":", b"\"\":\"x\",", b"null", b"1e999", b"-0",
    b"\\u0000", b"\\ud800", b"\\udc00", b"\\r", b"\\u3000", b"&", b"=", b"+", b"%", b"%0", b"%00", b"%0D", b"%ff",
    b"%E3%80%80", b"&=x", b"_charset_=utf-16le&", b"_charset_=iso-2022-jp&", b"_charset_=replacement&", b"\x1b$B",
    b"\0", b"\r", b"\n", b"\r\n", b" ", b"\xef\xbb\xbf", b"\xff\xfe", b"\xed\xa0\x80", b"\xe3\x80\x80", b"\xf0\x9f\x98",
    b"\r\n--cut\r\n", b"--cut--", b";", b"; filename=\"\"", b"; filename*=utf-8''%00", b"; charset=utf-16", b"../",
];

#[tokio::test]
async fn a_damaged_body_is_stored_once_or_refused_without_a_trace() {
    let (cases, mut random) = super::cases(1500);
    let site = Site::new(CONFIG).await;
    let server = program::serve(&site, &[]).await;
    let (mut accepted, mut codes) = (HashSet::new(), BTreeMap::<String, u64>::new());
    for case in 0..cases {
        let (media_type, body) = SEEDS.choose(&mut random).unwrap();
        let mut media_type = media_type.as_bytes().to_vec();
        if random.random_ratio(1, 8) {
            media_type = mutate(&media_type, TOKENS, &mut random);
            // These would break the request itself, before any code of ours sees it.
            media_type.retain(|byte| !byte.is_ascii_control());
        }
        let (form, key) = (["open", "legacy", "typed"][random.random_range(0..3)], format!("case-{case:08}"));
        let request = wire::post(form, key.as_bytes(), &media_type, &mutate(body.as_bytes(), TOKENS, &mut random));
        let shown = request.escape_ascii();
        let send = || wire::exchange(server.address, &request).unwrap_or_else(|error| panic!("{error}: {shown}"));

        let answer = send();
        let problem: Value = serde_json::from_str(&answer.body).unwrap_or_default();
        let code = problem["code"].as_str().unwrap_or("accepted");
        match (answer.status(), code) {
            (201, _) => {
                let resend = send();
                assert!(resend.body == answer.body && resend.header("idempotent-replayed").is_some(), "{shown}");
                accepted.insert(key);
            }
            (400, "body_invalid") | (413, "too_large") | (415, "media_type_unsupported") | (422, "fields_invalid") => {}
            _ => panic!("{answer:?} for {shown}"),
        }
        *codes.entry(code.into()).or_default() += 1;
    }
    println!("{cases} bodies: {codes:?}");
    assert_eq!(codes.len(), 5, "the cases should reach every outcome");

    for row in program::export::<Value>(&site).await {
        assert!(accepted.remove(row["key"].as_str().unwrap()), "{row}");
        for (name, value) in row["fields"].as_object().unwrap() {
            let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let texts: Vec<_> = texts.iter().map(|text| text.as_str().unwrap()).collect();
            let is_tidy = |text: &str| text == text.trim() && !text.contains(['\r', '\0']);
            assert!(
                is_tidy(name) && !texts.is_empty() && texts.iter().all(|text| !text.is_empty() && is_tidy(text)),
                "{row}"
            );
        }
    }
    assert_eq!(accepted, HashSet::new());
    program::kill(server).await;
}
