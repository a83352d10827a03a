//! Where a key is read from, and what counts as one.

use serde_json::json;

use super::OPEN_FORM;
use crate::support::{Server, new_key, send};

#[tokio::test]
async fn the_key_field_beats_the_forms_own_which_beats_the_header() {
    let server = Server::start(&format!("{OPEN_FORM}key_field = 'request'")).await;
    for body in [
        json!({"_key": "from-key-field", "request": "from-own-field", "n": 1}),
        json!({"_key": " ", "request": "from-own-field", "n": 2}),
        json!({"_key": null, "request": "", "n": 3}),
    ] {
        server.submit("contact", "from-the-header", &body).await.accepted();
    }
    let stored: Vec<_> = server.site.rows().await.iter().map(|row| json!([row["key"], row["fields"]])).collect();
    let expected =
        json!([["from-key-field", {"n": "1"}], ["from-own-field", {"n": "2"}], ["from-the-header", {"n": "3"}]]);
    assert_eq!(json!(stored), expected);
}

#[tokio::test]
async fn a_uuid_is_one_key_in_any_case_quoted_or_not_and_other_keys_are_case_sensitive() {
    let (server, key, body) = (Server::start(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
    let first = server.submit("contact", &key.to_uppercase(), &body).await;
    server.submit("contact", &format!("\"{key}\""), &body).await.assert_replays(&first);
    send(server.post("/api/contact").form(&[("_key", &*key), ("message", "Hello")])).await.assert_replays(&first);

    server.submit("contact", "order-ABC", &body).await.accepted();
    server.submit("contact", "order-abc", &body).await.accepted();
    let keys: Vec<_> = server.site.rows().await.iter().map(|row| row["key"].clone()).collect();
    assert_eq!(keys, [&key, "order-ABC", "order-abc"]);
}

#[tokio::test]
async fn missing_and_malformed_keys_are_refused_and_store_nothing() {
    let server = Server::start(&format!("{OPEN_FORM}[forms.strict]\nkey_format = 'uuid'")).await;
    let body = json!({"message": "Hello"});
    send(server.post("/api/contact").json(&body)).await.refused(400, "key_missing");
    server.submit("contact", "\"\"", &body).await.refused(400, "key_missing");
    for key in ["7-chars", &"k".repeat(256), "has a space", "ключ-заявки", "00000000-0000-0000-0000-000000000000"]
    {
        server.submit("contact", key, &body).await.refused(400, "key_invalid");
    }
    for key in ["not-a-uuid", &new_key().replace('-', ""), &format!("{{{}}}", new_key())] {
        assert!(server.submit("strict", key, &body).await.refused(400, "key_invalid").contains("UUID"));
    }
    assert!(server.site.rows().await.is_empty());

    for key in ["8--chars", &"k".repeat(255), "!\"#$%&'()~"] {
        server.submit("contact", key, &body).await.accepted();
    }
}

#[tokio::test]
async fn changing_key_field_starts_a_new_scope() {
    let (server, key, body) = (Server::start(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
    let first = server.submit("contact", &key, &body).await.accepted();
    let server = server.restart_with(&format!("{OPEN_FORM}key_field = 'request'")).await;
    assert_ne!(server.submit("contact", &key, &body).await.accepted(), first);
}
