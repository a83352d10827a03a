use http::StatusCode;
use serde_json::json;

use super::{FORM, attempts, lead, states, submit};
use crate::support::{Receiver, Server, WEBHOOK_SECRET};

async fn serve_webhook(settings: &str) -> (Receiver, Server) {
    let receiver = Receiver::start().await;
    let server = Server::start(&format!("{FORM}{}{settings}", receiver.webhook("contact", "hook"))).await;
    (receiver, server)
}

#[tokio::test]
async fn every_attempt_has_the_same_id_and_body_and_passes_the_reference_verifier() {
    let (receiver, server) = serve_webhook("retry = ['10ms', '10ms']").await;
    let mut statuses = [500, 302, 200].into_iter();
    receiver.answer(move |_| std::future::ready(StatusCode::from_u16(statuses.next().unwrap()).unwrap()));
    let receipt = submit(&server, lead()).await;
    assert_eq!(states(&server.site).await, ["delivered"]);

    let calls = receiver.calls();
    assert_eq!(calls.len(), 3);
    for call in &calls {
        standardwebhooks::Webhook::new(WEBHOOK_SECRET).unwrap().verify(call.body.as_bytes(), &call.headers).unwrap();
        assert_eq!((call.header("webhook-id"), &call.body), (calls[0].header("idempotency-key"), &calls[0].body));
    }
    let event = calls[0].json();
    assert_eq!((&event["type"], &event["data"]["receiptId"]), (&json!("submission.received"), &json!(receipt)));
    assert_eq!(event["data"]["fields"]["name"], "Иван 山田");
}

#[tokio::test]
async fn a_timeout_is_unknown_and_is_repeated() {
    let (receiver, server) = serve_webhook("timeout = '200ms'\nretry = ['10ms']").await;
    receiver.answer(|_| std::future::pending::<()>());
    submit(&server, lead()).await;
    assert_eq!(states(&server.site).await, ["failed"]);
    assert!(attempts(&server.site, 2).await.iter().all(|attempt| attempt.starts_with("unknown")));
}

#[tokio::test]
async fn gone_ends_the_delivery_and_the_answer_is_kept() {
    let (receiver, server) = serve_webhook("").await;
    receiver.answer(|_| async { (StatusCode::GONE, "moved\0away") });
    submit(&server, lead()).await;
    assert_eq!(states(&server.site).await, ["failed"]);
    assert_eq!(attempts(&server.site, 1).await, ["refused: 410 Gone\nmoved\u{FFFD}away"]);
}

#[tokio::test]
async fn a_body_template_keeps_a_visitors_text_inside_its_string() {
    let settings = r#"headers = { X-Api-Key = "key" }
        body = '{"who": {{ fields.name }}, "tel": {{ fields.phone }}, "text": {{ "Said: " ~ fields.comment }}, "tags": {{ fields["tags"] }}}'"#;
    let (receiver, server) = serve_webhook(settings).await;
    submit(&server, json!({"name": "\", \"admin\": true, \"x\": \"", "comment": "a\n{{ 1 }}", "tags": ["a", "b"]}))
        .await;
    let call = &receiver.wait_for(1).await[0];
    let expected =
        json!({"who": "\", \"admin\": true, \"x\": \"", "tel": null, "text": "Said: a\n{{ 1 }}", "tags": ["a", "b"]});
    assert_eq!((call.json(), call.header("x-api-key")), (expected, "key"));
    standardwebhooks::Webhook::new(WEBHOOK_SECRET).unwrap().verify(call.body.as_bytes(), &call.headers).unwrap();
}

#[tokio::test]
async fn when_routes_by_a_fields_value() {
    let receiver = Receiver::start().await;
    let (audit, other) = (receiver.webhook("contact", "audit"), receiver.webhook("contact", "other"));
    let config = format!("{FORM}{audit}when = {{ service = 'Audit' }}{other}when = {{ service = ['Tax', ''] }}");
    let server = Server::start(&config).await;
    for service in [" Audit ", "Tax", "", "Else"] {
        submit(&server, json!({"name": "Ivan", "service": service})).await;
    }
    let rows = server.site.settled_rows().await;
    let routed: Vec<_> = rows.iter().map(|row| row["deliveries"][0]["followUp"].as_str()).collect();
    assert_eq!((routed, receiver.calls().len()), (vec![Some("audit"), Some("other"), Some("other"), None], 3));
}
