use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use super::messages::{lead, pitch};
use super::{Desk, id_of};
use crate::support::{eventually, new_key};

impl Desk {
    /// Gives the ids of the pitches.
    async fn teach(&self, pitches: std::ops::Range<usize>, leads: std::ops::Range<usize>) -> Vec<String> {
        let decide = async |message: String, status| {
            id_of(&self.set(&self.receive(json!({"message": message})).await, status).await)
        };
        for leads in Vec::from_iter(leads).chunks(20) {
            join_all(leads.iter().map(|number| decide(lead(*number), "done"))).await;
        }
        join_all(pitches.map(|number| decide(pitch(number), "spam"))).await
    }

    async fn verdict_on(&self, message: String) -> Value {
        self.judge(json!({"message": message})).await["spam"]["state"].clone()
    }

    async fn examples(&self) -> Value {
        self.get("spam/a").await["examples"].clone()
    }
}

#[tokio::test]
async fn it_marks_and_then_holds_on_every_node_after_a_restart_too_and_forgets_what_is_erased() {
    let desk = Desk::open("spam.learn = 'hold'").await;
    let other_node = desk.site().serve().await;
    let mut taught = desk.teach(0..30, 0..60).await;
    assert_eq!(desk.get("spam/a").await["stage"], "marking");
    // Either node may judge, and the other is a moment behind.
    eventually("it marks", async || (desk.verdict_on(pitch(100)).await == "likely").then_some(())).await;

    taught.extend(desk.teach(30..60, 60..150).await);
    let Desk { server, receiver, token } = desk;
    server.kill().await;
    let desk = Desk { server: other_node, receiver, token };
    eventually("the other node holds", async || (desk.verdict_on(pitch(101)).await == "held").then_some(())).await;
    let Desk { server, receiver, token } = desk;
    let desk = Desk { server: server.kill().await.serve().await, receiver, token };
    let held =
        desk.judge(json!({"name": "Backlinks", "message": "Buy cheap followers and backlinks at a discount"})).await;
    assert_eq!((&held["status"], &held["deliveries"][0]["attempts"]), (&json!("spam"), &json!(0)));
    assert!(held["spam"]["reasons"][0]["words"].as_array().unwrap().contains(&json!("backlinks")), "{held}");
    for message in [lead(200), lead(201), lead(202), "Bonjour, livrez-vous à Lyon ?".into(), "ok".into()] {
        assert_eq!(desk.verdict_on(message.clone()).await, json!(null), "{message}");
    }
    let elsewhere = desk.server.submit("b", &new_key(), &json!({"message": pitch(0)})).await.accepted();
    assert_eq!(desk.judged(&elsewhere).await.get("spam"), None);
    assert_eq!(desk.examples().await, json!({"spam": 60, "good": 150}), "its own verdicts teach nothing");

    for id in taught.iter().chain([&id_of(&held)]) {
        desk.ask(Method::DELETE, &format!("submissions/{id}")).await;
    }
    assert_eq!(desk.examples().await, json!({"spam": 0, "good": 150}));
    assert_eq!(desk.verdict_on(pitch(102)).await, json!(null));
    assert_eq!(desk.get(&format!("submissions/{}", id_of(&held))).await.get("spam"), None);
}

#[tokio::test]
async fn by_default_it_only_marks_and_turned_off_it_does_nothing() {
    let desk = Desk::open("").await;
    desk.teach(0..40, 0..120).await;
    assert_eq!(desk.get("spam/a").await["stage"], "safe");
    let marked = desk.judge(json!({"message": pitch(100)})).await;
    assert_eq!(json!([marked["status"], marked["spam"]["state"]]), json!(["new", "likely"]));
    assert!(desk.delivered().await.contains(&id_of(&marked)));
    assert!(!desk.server.log().contains("backlinks"));

    let Desk { server, receiver, token } = desk;
    let desk = Desk { server: server.restart_with("[forms.a.spam]\nlearn = 'off'").await, receiver, token };
    assert_eq!(desk.verdict_on(pitch(101)).await, json!(null));
}

#[tokio::test]
async fn only_staffs_decisions_are_examples_and_the_latest_counts() {
    let desk = Desk::open("spam.words = ['seo']").await;
    desk.receive(json!({"message": "Trapped", "_gotcha": "x"})).await;
    let (held, plain) =
        (id_of(&desk.judge(json!({"message": "SEO"})).await), desk.receive(json!({"message": "Hi"})).await);
    for (id, status, spam, good) in [
        (&plain, "in_progress", 0, 0),
        (&held, "spam", 1, 0),
        (&held, "new", 0, 1),
        (&plain, "done", 0, 2),
        (&plain, "new", 0, 2),
        (&plain, "spam", 1, 1),
    ] {
        desk.set(id, status).await;
        assert_eq!(desk.examples().await, json!({"spam": spam, "good": good}), "{status}");
    }
}

#[tokio::test]
async fn a_lead_goes_through_when_the_learner_fails_and_the_rules_still_hold() {
    let desk = Desk::open("spam = { learn = 'hold', words = ['seo'] }").await;
    let Desk { server, receiver, token } = desk;
    let site = server.kill().await;
    site.execute("ALTER TABLE onceform_spam_revisions RENAME TO lost").await;
    let desk = Desk { server: site.serve().await, receiver, token };
    desk.receive(json!({"message": "SEO"})).await;
    let lead = desk.receive(json!({"message": "Hello"})).await;
    assert_eq!(desk.delivered().await, [lead]);
    assert!(desk.server.log().contains("the spam learner is not there"));
}
