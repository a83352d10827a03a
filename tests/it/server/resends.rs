//! An accepted submission outranks whatever has changed since.

use serde_json::json;

use super::OPEN_FORM;
use crate::support::{Part, Receiver, Server, multipart, new_key, send};

#[tokio::test]
async fn no_edit_of_the_form_takes_the_receipt_from_an_unchanged_resend() {
    let (mut server, key) = (Server::start(OPEN_FORM).await, "a-key-that-is-no-uuid");
    let body = json!({"message": "Hello", "phone": "０３－１２３４－５６７８", "news": false});
    let first = server.submit("contact", key, &body).await;
    for edit in [
        "closed = true",
        "key_format = 'uuid'",
        "ignore_fields = ['message']",
        "honeypot = 'message'",
        "captcha = { type = 'altcha' }",
        "fields = [{ name = 'email', required = true }]\nextra_fields = 'ignore'",
        "fields = [{ name = 'phone', type = 'tel' }, { name = 'news', type = 'checkbox' }]",
    ] {
        server = server.restart_with(&format!("{OPEN_FORM}{edit}")).await;
        server.submit("contact", key, &body).await.assert_replays(&first);
    }
    assert_eq!(server.site.rows().await.len(), 1);
}

#[tokio::test]
async fn a_closed_form_takes_nothing_new() {
    let server = Server::start(&format!("{OPEN_FORM}closed = true")).await;
    server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.refused(410, "form_closed");
    assert!(server.site.rows().await.is_empty());
}

#[tokio::test]
async fn a_replay_in_any_spelling_makes_no_delivery_even_of_a_follow_up_added_since() {
    let (receiver, key) = (Receiver::start().await, new_key());
    let config = format!("{OPEN_FORM}{}", receiver.webhook("contact", "crm"));
    let server = Server::start(&config).await;
    let first = server.submit("contact", &key, &json!({"message": "Hello"})).await;

    let server = server.restart_with(&(config + &receiver.webhook("contact", "added"))).await;
    let request = || server.api("contact", &key);
    send(request().form(&[("message", "Hello")])).await.assert_replays(&first);
    send(multipart(request(), &[Part::Text("message", "Hello")])).await.assert_replays(&first);
    assert_eq!(server.site.settled_rows().await[0]["deliveries"].as_array().unwrap().len(), 1);
    assert_eq!(receiver.calls().len(), 1);
}

#[tokio::test]
async fn spam_gets_a_normal_receipt_and_is_kept_with_its_deliveries_held() {
    let receiver = Receiver::start().await;
    let server = Server::start(&format!("{OPEN_FORM}honeypot = 'fax'{}", receiver.webhook("contact", "crm"))).await;
    for honeypot in ["_gotcha", "bot-field", "botcheck", "_honey", "fax"] {
        let key = new_key();
        let first = server.submit("contact", &key, &json!({"message": "Hello", honeypot: "x"})).await;
        first.accepted();
        server.submit("contact", &key, &json!({"message": "Hello"})).await.assert_replays(&first);
    }
    let clean = json!({"message": "Hello", "botcheck": false, "_gotcha": "", "fax": " "});
    server.submit("contact", &new_key(), &clean).await.accepted();

    let rows = server.site.settled_rows().await;
    let stored: Vec<_> = rows.iter().map(|row| json!([row["status"], row["deliveries"][0]["state"]])).collect();
    assert_eq!(stored, [vec![json!(["spam", "held"]); 5], vec![json!(["new", "delivered"])]].concat());
    assert!(rows.iter().all(|row| row["fields"] == json!({"message": "Hello"})));
    assert_eq!(receiver.calls().len(), 1);
}
