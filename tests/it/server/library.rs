//! onceform mounted in a Rust app, through its public API alone.

use axum::Router;
use http::request::Parts;
use onceform::{Onceform, Outcome, Reason};
use serde_json::json;
use tokio::sync::oneshot;

use super::identity::{FORM, assert_users_are_kept_apart};
use crate::support::{Receiver, Site, new_key, send, serve};

async fn user_of(request: Parts) -> Result<Option<String>, &'static str> {
    match request.headers.get("x-login").map(|login| login.to_str().unwrap()) {
        Some("broken") => Err("the session store is down"),
        login => Ok(login.map(str::to_owned)),
    }
}

async fn open(config: &str) -> (Site, Onceform) {
    let site = Site::new("").await;
    let onceform = Onceform::builder(config).database(&site.database).user(user_of).open().await.unwrap();
    (site, onceform)
}

#[tokio::test]
async fn mounted_under_a_prefix_it_keeps_the_hosts_users_apart_and_links_within_the_prefix() {
    let (_site, onceform) = open(&format!("{FORM}[forms.contact]\nfields = [{{ name = 'name' }}]")).await;
    let base = serve(Router::new().nest("/{tenant}/forms", onceform.router())).await + "/acme/forms";
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    assert_users_are_kept_apart(&http, &base, |request, user| request.header("x-login", user)).await;

    let broken = http.post(format!("{base}/api/inquiries")).header("x-login", "broken");
    send(broken.json(&json!({"_key": new_key(), "message": "Hello"}))).await.refused(503, "unavailable");
    assert_eq!(send(http.get(format!("{base}/openapi.json"))).await.json()["servers"][0]["url"], "/acme/forms/");
    assert!(send(http.get(format!("{base}/f/contact"))).await.text.contains("/acme/forms/f/contact"));
}

#[tokio::test]
async fn the_host_submits_directly_gets_typed_outcomes_and_stops_the_workers() {
    let receiver = Receiver::start().await;
    let fields = "fields = [{ name = 'message', required = true }]";
    let (site, onceform) = open(&format!("{FORM}{fields}{}", receiver.webhook("inquiries", "crm"))).await;
    let (stop, stopped) = oneshot::channel();
    let workers = tokio::spawn(onceform.run_workers(stopped));

    let key = new_key();
    let submit = async |user, message| onceform.submit("inquiries", user, &key, json!({"message": message})).await;
    let reason = |outcome| match outcome {
        Outcome::Refused(refusal) => refusal.reason(),
        other => panic!("{other:?}"),
    };
    let Outcome::Refused(invalid) = submit(Some("1"), " ").await else { panic!() };
    let errors: Vec<_> = invalid.field_errors().iter().map(|error| (error.field(), error.code())).collect();
    assert_eq!(errors, [("message", "required")]);
    let Outcome::Accepted(receipt) = submit(Some("1"), "Hello").await else { panic!() };
    assert!(matches!(submit(Some("1"), "Hello\r\n").await, Outcome::Replayed(again) if again == receipt));
    assert_eq!(reason(submit(Some("1"), "Other").await), Reason::KeyReused);
    assert_eq!(reason(submit(None, "Hello").await), Reason::SignInRequired);
    assert_eq!(reason(onceform.submit("inquiries", Some("1"), "short", json!({})).await), Reason::KeyInvalid);
    assert_eq!(reason(onceform.submit("inquiries", Some("1"), &key, "no object").await), Reason::BodyInvalid);

    assert_eq!(receiver.wait_for(1).await[0].json()["data"]["receiptId"], receipt.id());
    stop.send(()).unwrap();
    workers.await.unwrap();
    assert_eq!(site.rows().await[0]["deliveries"][0]["state"], "delivered");
    assert!(!tracing::dispatcher::has_been_set());
}

/// In a spike, thousands of these futures exist at once.
#[tokio::test]
async fn a_waiting_submission_holds_little_memory() {
    let (_site, onceform) = open(FORM).await;
    let bytes = size_of_val(&onceform.submit("inquiries", Some("1"), &new_key(), json!({})));
    assert!(bytes < 4096, "{bytes}");
}

#[tokio::test]
async fn a_form_with_sign_in_and_no_way_to_tell_users_apart_does_not_open() {
    let error = Onceform::builder(FORM).open().await.err().unwrap().to_string();
    assert!(error.contains("line 2: forms.inquiries.sign_in"), "{error}");
}
