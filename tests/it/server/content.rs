//! What is stored of a post, and what counts as the same content.

use serde_json::{Value, json};

use super::{JSON, OPEN_FORM, URLENCODED, send_raw};
use crate::support::{Server, new_key};

async fn last_row(server: &Server) -> Value {
    server.site.rows().await.pop().unwrap()
}

#[tokio::test]
async fn json_is_flattened_and_normalised_and_nothing_else_changes() {
    let server = Server::start(OPEN_FORM).await;
    let body = r#"{
        "message": "\u3000 One\r\nTwo\rThree \n", "name": "\uFA10本 か\u3099", "cut": "smile \ud83d", "nul": "a\u0000b",
        "price": 1.50, "big": 12345678901234567890123, "exp": 1E3, "agreed": true, "news": false,
        "none": null, "blank": " ", "nothing": [], "one": ["only"], "topics": ["b", "", null, "a"],
        "address": {"city": "東京", "lines": ["1", "2"]}, "items": [{"name": "x"}, {"name": "y"}], "wide": "ＡＢＣ"
    }"#;
    send_raw(server.api("contact", &new_key()), JSON, format!("\u{FEFF}{body}")).await.accepted();
    let expected = json!({
        "message": "One\nTwo\nThree", "name": "\u{FA10}本 か\u{3099}", "cut": "smile \u{FFFD}", "nul": "a\u{FFFD}b",
        "price": "1.50", "big": "12345678901234567890123", "exp": "1E3", "agreed": "true", "news": "false",
        "one": "only", "topics": ["b", "a"], "address[city]": "東京", "address[lines]": ["1", "2"],
        "items[0][name]": "x", "items[1][name]": "y", "wide": "ＡＢＣ",
    });
    assert_eq!(last_row(&server).await["fields"], expected);
}

#[tokio::test]
async fn the_order_of_a_list_counts_and_the_order_of_fields_does_not() {
    let (server, key) = (Server::start(OPEN_FORM).await, new_key());
    let post = |body| send_raw(server.api("contact", &key), URLENCODED, body);
    let first = post("name=A&topics=x&topics=y").await;
    post("topics[]=x&name[]=A&topics[]=&topics%5B%5D=y&empty=").await.assert_replays(&first);
    post("name=A&topics=y&topics=x").await.refused(409, "key_reused");
    post("name=A&topics=x,y").await.refused(409, "key_reused");
    post("name=A&topics=x&topics=y&more=1").await.refused(409, "key_reused");
}

#[tokio::test]
async fn control_fields_are_neither_compared_nor_stored_and_the_first_context_is_kept() {
    let (server, key) = (Server::start(&format!("{OPEN_FORM}ignore_fields = ['csrf']")).await, new_key());
    let body = |version: &str| {
        let mut body = json!({"message": "Hello", "_subject": "Hi", "_replyto": "a@example.com", "_language": "ja"});
        let varying =
            ["_next", "csrf", "altcha", "cf-turnstile-response", "g-recaptcha-response", "h-captcha-response"];
        varying.into_iter().chain(["_page", "utm_source"]).for_each(|name| body[name] = version.into());
        body
    };
    let first = server.submit("contact", &key, &body("first")).await;
    server.submit("contact", &key, &body("second")).await.assert_replays(&first);

    let row = last_row(&server).await;
    assert_eq!(row["fields"], json!({"message": "Hello", "_subject": "Hi", "_replyto": "a@example.com"}));
    assert_eq!(row["context"], json!({"_page": "first", "utm_source": "first"}));

    let mut other_subject = body("first");
    other_subject["_subject"] = "Bye".into();
    server.submit("contact", &key, &other_subject).await.refused(409, "key_reused");
}

#[tokio::test]
async fn undeclared_fields_are_kept_unless_the_form_ignores_them() {
    let fields = "fields = [{ name = 'message' }]\n";
    let server =
        Server::start(&format!("[forms.keeps]\n{fields}[forms.ignores]\nextra_fields = 'ignore'\n{fields}")).await;
    let key = new_key();
    server.submit("keeps", &key, &json!({"message": "Hello", "extra": "1"})).await.accepted();
    assert_eq!(last_row(&server).await["fields"], json!({"message": "Hello", "extra": "1"}));

    let first = server.submit("ignores", &key, &json!({"message": "Hello", "extra": "1"})).await;
    assert_eq!(last_row(&server).await["fields"], json!({"message": "Hello"}));
    server.submit("ignores", &key, &json!({"message": "Hello", "extra": "2"})).await.assert_replays(&first);
}

/// Digests are stored, so a release that computed them otherwise would turn old resends into conflicts.
#[tokio::test]
async fn the_stored_digest_keeps_its_definition() {
    use sha2::{Digest, Sha256};
    let server = Server::start(OPEN_FORM).await;
    server.submit("contact", &new_key(), &json!({"b": ["2", "1"], "a": " é ", "utm_source": "x"})).await.accepted();

    let digest = if server.site.is_on_postgres() { "encode(digest, 'hex')" } else { "lower(hex(digest))" };
    let stored = server.site.texts(&format!("SELECT {digest} FROM onceform_submissions")).await;
    assert_eq!(stored, [hex::encode(Sha256::digest("text\0a\0é\0text\0b\x002\0text\0b\x001\0"))]);
}
