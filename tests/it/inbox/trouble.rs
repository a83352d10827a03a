//! The counts of deliveries that need attention.

use futures_util::future::join_all;
use http::StatusCode;
use reqwest::Method;
use serde_json::json;

use super::{FORMS, Office};
use crate::support::{Receiver, eventually, hang_up, send};

impl Office {
    async fn wait_for_trouble(&self, count: usize) {
        eventually(&format!("{count} are in trouble"), async || {
            (self.get("overview").await["forms"][1]["deliveriesInTrouble"] == count).then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn all_that_wait_behind_a_failing_or_hanging_service_count_until_they_arrive() {
    let (failing, hanging, healthy) = tokio::join!(Receiver::start(), Receiver::start(), Receiver::start());
    failing.answer(|_| async { StatusCode::BAD_GATEWAY });
    let answering = tokio_util::sync::CancellationToken::new();
    let its_turn = answering.clone();
    hanging.answer(move |_| its_turn.clone().cancelled_owned());
    let (a, b, c) = (failing.webhook("contact", "a"), hanging.webhook("contact", "b"), healthy.webhook("contact", "c"));
    let alerts = "[alerts]\nvia = 'contact.c'\nafter = '7s'";
    let office = Office::open(&format!("{a}retry = ['1h']{b}timeout = '1h'{c}{alerts}")).await;
    join_all((0..21).map(|_| office.receive("contact", json!({"name": "Ivan"})))).await;
    office.wait_for_trouble(42).await;
    assert!(failing.calls().len() < 21 && hanging.calls().len() == 4);
    assert_eq!(office.listed("trouble=true").await.len(), 21);
    let alerted = async || {
        let told = healthy.calls().into_iter().flat_map(|call| call.json()["data"]["followUps"].as_array().cloned());
        Some(told.flatten().map(|it| it["overdue"].clone()).collect::<Vec<_>>()).filter(|counts| counts.len() == 2)
    };
    assert_eq!(eventually("both are alerted", alerted).await, [21, 21]);

    assert!(office.change(Method::POST, "resend", json!({})).await["resent"].as_u64().unwrap() >= 4);
    let page = office.page(&office.signed_in(&["anna"]).await, "/admin").await;
    assert!(page.contains("Deliveries that need attention: 42<"), "{page}");

    answering.cancel();
    office.wait_for_trouble(21).await;
}

#[tokio::test]
async fn a_backlog_that_came_in_a_spike_is_all_counted_in_the_end() {
    let failing = Receiver::start().await;
    failing.answer(|_| async { StatusCode::BAD_GATEWAY });
    let office = Office::open(&format!("{}retry = ['1h']", failing.webhook("contact", "hook"))).await;
    for _ in 0..9 {
        join_all((0..100).map(|_| office.receive("contact", json!({"name": "Ivan"})))).await;
    }
    office.wait_for_trouble(900).await;
}

#[tokio::test]
async fn resend_all_counts_its_own_list_and_a_double_click_is_one_press() {
    let (gone, slack) = tokio::join!(Receiver::start(), Receiver::start());
    gone.answer(|_| async { StatusCode::GONE });
    slack.answer(|_| hang_up());
    let chat = format!("[forms.other.follow_ups.chat]\ntype = 'slack'\nurl = '{}'\nif_unsure = 'ask'", slack.url);
    let office = Office::open(&format!("{}{chat}", gone.webhook("contact", "hook"))).await;
    for (form, name) in [("contact", "Ivan"), ("contact", "Ivan"), ("contact", "Olga"), ("other", "Taro")] {
        office.receive(form, json!({"name": name})).await;
    }
    office.site().settled_rows().await;
    let cookie = office.signed_in(&["anna"]).await;

    let only_unsure = office.page(&cookie, "/admin?trouble=true&form=other").await;
    assert!(only_unsure.contains("attention: 1<") && only_unsure.contains("decide: 1\n"), "{only_unsure}");
    assert!(!only_unsure.contains("Resend all"));

    let page = office.page(&cookie, "/admin?trouble=true&q=ivan").await;
    assert!(page.contains("attention: 2<") && page.contains("retry: 2\n"), "{page}");
    for _ in 0..2 {
        let answer = office.click(&cookie, &page, "Resend all that failed").await;
        assert!(office.page(&cookie, answer.header("location").unwrap()).await.contains("queued again: 2<"));
        office.site().settled_rows().await;
    }
    assert_eq!((gone.calls().len(), slack.calls().len()), (5, 1));
}

#[tokio::test]
async fn a_delivery_whose_follow_up_was_renamed_says_why_it_cannot_go() {
    let receiver = Receiver::start().await;
    receiver.answer(|_| async { StatusCode::GONE });
    let office = Office::open(&receiver.webhook("contact", "old")).await;
    let failed = office.receive("contact", json!({"name": "Ivan"})).await;
    let held = office.receive("contact", json!({"name": "Olga", "_gotcha": "x"})).await;
    office.tried(&failed, 1).await;
    let server = office.server.restart_with(&format!("{FORMS}{}", receiver.webhook("contact", "new"))).await;
    let office = Office { server, token: office.token };

    let resend = office.request(Method::POST, &format!("submissions/{failed}/deliveries/old/resend"));
    assert!(send(resend).await.refused(409, "follow_up_missing").contains("“old”"));
    assert_eq!(office.change(Method::POST, "resend", json!({})).await["resent"], 0);
    office.change(Method::PATCH, &format!("submissions/{held}"), json!({"status": "new"})).await;
    office.wait_for_trouble(2).await;
    let cookie = office.signed_in(&["anna"]).await;
    for id in [failed, held] {
        let page = office.page(&cookie, &format!("/admin/submissions/{id}")).await;
        assert!(page.contains("no follow-up named “old”") && !page.contains("Send again"), "{page}");
        office.click(&cookie, &page, "Dismiss").await;
    }
    office.wait_for_trouble(0).await;
}

#[tokio::test]
async fn the_list_and_each_delivery_agree_on_what_is_trouble() {
    let office = Office::open("").await;
    for state in ["pending", "delivered", "failed", "unsure", "held", "cancelled"] {
        for (failures, is_delayed, is_erased) in [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 1)] {
            office.receive("contact", json!({"name": "Ivan"})).await;
            let row = format!("'x', form, '{state}', 0, 9000000000000, {failures}, {is_delayed}, {is_erased}");
            let insert = format!(
                "INSERT INTO onceform_deliveries
                     (receipt_id, follow_up, form, state, waiting_since, due_at, failures, is_delayed, is_erased)
                 SELECT receipt_id, {row} FROM onceform_submissions ORDER BY receipt_id DESC LIMIT 1"
            );
            office.site().execute(&insert).await;
        }
    }
    let rows = office.site().rows().await;
    let flagged = rows.iter().rev().filter(|row| row["deliveries"][0]["inTrouble"] == true);
    let flagged: Vec<_> = flagged.map(|row| row["receiptId"].as_str().unwrap()).collect();
    assert_eq!(office.listed("trouble=true").await, flagged);
    assert_eq!(flagged.len(), 8);
}
