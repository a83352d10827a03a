use std::collections::HashMap;

use futures_util::future::join_all;
use http::StatusCode;
use reqwest::Method;
use serde_json::json;

use super::Office;
use crate::support::{Receiver, eventually, hang_up, send};

#[tokio::test]
async fn f3_after_an_outage_the_cause_is_visible_and_one_action_resends_all_under_the_same_ids() {
    let receiver = Receiver::start().await;
    receiver.answer(|_| async { (StatusCode::UNAUTHORIZED, "wrong password") });
    let (given_up, waiting) = (receiver.webhook("contact", "given-up"), receiver.webhook("contact", "waiting"));
    let office = Office::open(&format!("{given_up}retry = []{waiting}retry = ['20h']")).await;
    for _ in 0..3 {
        office.receive("contact", json!({"name": "Ivan"})).await;
    }
    office.receive("other", json!({"name": "Olga"})).await;
    eventually("all six are in trouble", async || {
        (office.get("overview").await["forms"][1]["deliveriesInTrouble"] == 6).then_some(())
    })
    .await;
    let in_trouble = office.listed("trouble=true").await;
    assert_eq!(in_trouble.len(), 3);
    let deliveries = &office.get(&format!("submissions/{}", in_trouble[0])).await["deliveries"];
    assert_eq!(
        (&deliveries[0]["state"], &deliveries[0]["log"][0]["answer"]),
        (&json!("failed"), &json!("401 Unauthorized\nwrong password"))
    );
    assert!(deliveries[1]["retryAt"].is_string());

    receiver.answer(|_| async { StatusCode::OK });
    let presses = join_all((0..3).map(|_| office.change(Method::POST, "resend", json!({})))).await;
    assert_eq!(presses.iter().map(|answer| answer["resent"].as_u64().unwrap()).sum::<u64>(), 6);
    office.site().settled_rows().await;
    let mut calls = HashMap::new();
    receiver.calls().iter().for_each(|call| *calls.entry(call.header("webhook-id").to_owned()).or_insert(0) += 1);
    assert_eq!(calls.into_values().collect::<Vec<_>>(), [2; 6]);
    assert!(office.listed("trouble=true").await.is_empty());
}

#[tokio::test]
async fn an_unsure_delivery_waits_for_a_person_who_confirms_resends_or_dismisses_it() {
    let slack = Receiver::start().await;
    slack.answer(|_| hang_up());
    let office = Office::open(&format!(
        "[forms.contact.follow_ups.chat]\ntype = 'slack'\nurl = '{}'\nif_unsure = 'ask'",
        slack.url
    ))
    .await;
    let mut ids = Vec::new();
    for _ in 0..3 {
        ids.push(office.receive("contact", json!({"name": "Ivan"})).await);
    }
    office.site().settled_rows().await;
    slack.answer(|_| async { "ok" });
    assert_eq!(office.change(Method::POST, "resend", json!({})).await["resent"], 0);

    for (id, decision) in ids.iter().zip(["confirm", "resend", "dismiss"]) {
        let path = format!("submissions/{id}/deliveries/chat/{decision}");
        office.change(Method::POST, &path, json!({})).await;
        send(office.request(Method::POST, &path)).await.refused(409, "state_changed");
    }
    let rows = office.site().settled_rows().await;
    let states: Vec<_> = rows.iter().map(|row| row["deliveries"][0]["state"].as_str().unwrap()).collect();
    assert_eq!(states, ["delivered", "delivered", "cancelled"]);
    let [.., repeat] = &slack.calls()[..] else { panic!() };
    assert!(slack.calls().len() == 4 && repeat.body.contains("[Possible repeat]") && repeat.body.contains(&ids[1]));
}
