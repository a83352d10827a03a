use http::StatusCode;
use serde_json::json;

use super::chat::telegram;
use super::{FORM, attempts, lead, submit};
use crate::support::{Call, Receiver, Server, Site, eventually};

async fn alerts(receiver: &Receiver, count: usize) -> Vec<Call> {
    let is_alert = |call: &Call| call.body.contains("need your attention");
    eventually("the alerts have come", async || {
        Some(receiver.calls().into_iter().filter(is_alert).collect::<Vec<_>>()).filter(|alerts| alerts.len() >= count)
    })
    .await
}

#[tokio::test]
async fn many_failures_on_two_nodes_make_one_alert_and_only_new_trouble_makes_another() {
    let (broken, pager) = tokio::join!(Receiver::start(), Receiver::start());
    broken.answer(|_| async { StatusCode::GONE });
    let (crm, other, via) =
        (broken.webhook("contact", "crm"), broken.webhook("contact", "other"), pager.webhook("contact", "pager"));
    let config = format!("{FORM}{crm}when = {{ service = '' }}{other}when = {{ service = 'Other' }}{via}");
    let server = Server::start(&config).await;
    for _ in 0..3 {
        submit(&server, lead()).await;
    }
    let site: Site = server.site.clone();
    site.settled_rows().await;
    let server = server.restart_with(&format!("{config}[alerts]\nvia = 'contact.pager'")).await;
    let _second_node = site.serve().await;

    let first = alerts(&pager, 1).await[0].json();
    assert_eq!(
        first["data"]["followUps"],
        json!([{"form": "contact", "followUp": "crm", "failed": 3, "unsure": 0, "overdue": 0}])
    );
    assert!(!first.to_string().contains("Иван"));

    // Within its quiet time `crm` is not named again, though it fails again.
    submit(&server, lead()).await;
    submit(&server, json!({"service": "Other"})).await;
    let told = alerts(&pager, 2).await;
    assert_eq!(
        told[1].json()["data"]["followUps"],
        json!([{"form": "contact", "followUp": "other", "failed": 1, "unsure": 0, "overdue": 0}])
    );

    // After it, `crm` has news and `other` has none.
    eventually("both alerts are recorded", async || {
        (site.texts("SELECT form FROM onceform_alerts WHERE told_until > 0").await.len() == 2).then_some(())
    })
    .await;
    site.execute("UPDATE onceform_alerts SET quiet_until = 0").await;
    let third = alerts(&pager, 3).await[2].json();
    assert_eq!(
        third["data"]["followUps"],
        json!([{"form": "contact", "followUp": "crm", "failed": 4, "unsure": 0, "overdue": 0}])
    );
}

#[tokio::test]
async fn a_long_wait_is_told_and_an_alert_that_fails_is_tried_again_without_becoming_a_delivery() {
    let (bot, chat) = telegram().await;
    bot.answer(|_| async { StatusCode::TOO_MANY_REQUESTS });
    let server =
        Server::start(&format!("{FORM}{chat}retry = ['1h']\n[alerts]\nvia = 'contact.chat'\nafter = '1s'")).await;
    submit(&server, lead()).await;

    let tries = alerts(&bot, 2).await;
    let text = tries[1].json()["text"].to_string();
    assert!(
        text.contains("contact.chat: 1 still waiting") && text.contains("https://forms.example.com/admin?"),
        "{text}"
    );
    assert_eq!(attempts(&server.site, 1).await.len(), 1);
}
