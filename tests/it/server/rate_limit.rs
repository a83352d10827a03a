//! The rate limit counts accepted submissions for each form and client, and never refuses a resend.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Answer, Server, eventually, new_key, send};

const FORMS: &str = "[forms.contact]\nrate_limit = '1/hour'\n[forms.support]\nrate_limit = '1/hour'";

async fn send_via(server: &Server, forwarded_for: &str) -> Answer {
    send(server.api("contact", &new_key()).header("x-forwarded-for", forwarded_for).json(&json!({"a": 1}))).await
}

#[tokio::test]
async fn at_the_limit_a_resend_gets_its_receipt_and_a_new_key_must_wait() {
    let (server, key, body) = (Server::start(FORMS).await, new_key(), json!({"message": "Hello"}));
    server.submit("contact", &key, &json!({})).await.refused(422, "fields_invalid");
    let copies = join_all((0..20).map(|_| server.submit("contact", &key, &body))).await;
    assert!(copies.iter().all(|copy| copy.status == 201), "{copies:?}");

    let limited = server.submit("contact", &new_key(), &body).await;
    limited.refused(429, "rate_limited");
    assert!((3000..=3600).contains(&limited.header("retry-after").unwrap().parse().unwrap()));
    server.submit("contact", &key, &body).await.assert_replays(&copies[0]);
    server.submit("contact", &key, &json!({"message": "Other"})).await.refused(409, "key_reused");
    server.submit("support", &key, &body).await.accepted();
    assert_eq!(server.site.rows().await.len(), 2);
}

#[tokio::test]
async fn a_limited_key_goes_through_later() {
    let (server, body) = (Server::start("[forms.contact]\nrate_limit = '1/s'").await, json!({"message": "Hello"}));
    let limited = eventually("the limit is reached", async || {
        let key = new_key();
        (server.submit("contact", &key, &body).await.status == 429).then_some(key)
    });
    let key = limited.await;
    let later = async || Some(server.submit("contact", &key, &body).await).filter(|answer| answer.status != 429);
    eventually("the limit is lifted", later).await.accepted();
}

#[tokio::test]
async fn resends_use_up_nothing() {
    let (server, key) = (Server::start("[forms.contact]\nrate_limit = '2/hour'").await, new_key());
    for _ in 0..5 {
        assert_eq!(server.submit("contact", &key, &json!({"a": 1})).await.status, 201);
    }
    server.submit("contact", &new_key(), &json!({"a": 1})).await.accepted();
}

#[tokio::test]
async fn behind_trusted_proxies_each_client_counts_alone_and_ipv6_by_its_64() {
    let server = Server::start(&format!("trusted_proxies = ['127.0.0.1', '10.0.0.0/8']\n{FORMS}")).await;
    for (forwarded_for, status) in [
        ("192.0.2.1", 201),
        ("192.0.2.2", 201),
        ("198.51.100.9, 192.0.2.1", 429),
        ("192.0.2.1:4711, 10.1.2.3", 429),
        ("::ffff:192.0.2.2", 429),
        ("2001:db8:0:1::1", 201),
        ("2001:db8:0:1:ffff::2", 429),
        ("2001:db8:0:2::1", 201),
    ] {
        assert_eq!(send_via(&server, forwarded_for).await.status, status, "{forwarded_for}");
    }
}

#[tokio::test]
async fn forwarding_headers_from_anyone_else_are_ignored_with_one_warning() {
    let server = Server::start(FORMS).await;
    send_via(&server, "192.0.2.1").await.accepted();
    send_via(&server, "192.0.2.2").await.refused(429, "rate_limited");
    let warnings = async || Some(server.log().matches("trusted_proxies").count()).filter(|warnings| *warnings > 0);
    assert_eq!(eventually("it has warned", warnings).await, 1);
}
