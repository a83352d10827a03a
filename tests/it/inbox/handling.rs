use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use super::{FORMS, Office, press};
use crate::support::{Receiver, new_key, send};

#[tokio::test]
async fn a_replay_gets_its_receipt_after_staff_changed_the_status_and_wrote_notes() {
    let office = Office::open("").await;
    let (key, fields) = (new_key(), json!({"name": "Ivan"}));
    let first = office.server.submit("contact", &key, &fields).await;
    let path = format!("submissions/{}", first.accepted());
    let cookie = office.signed_in(&["anna"]).await;
    let note = || press(&office.server, &format!("/admin/{path}/notes"), &[("key", "k"), ("text", "Called\r\nback")]);
    join_all([note(), note()].map(|request| send(request.header("cookie", &cookie)))).await;
    office.change(Method::PATCH, &path, json!({"status": "done"})).await;
    let detail = office.change(Method::PATCH, &path, json!({"status": "done"})).await;

    let history: Vec<_> = detail["history"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["by"], it["kind"], it["subject"], it["note"]]))
        .collect();
    assert_eq!(
        history,
        [json!(["anna", "note", null, "Called\nback"]), json!(["tests (API)", "status", "done", null])]
    );
    office.server.submit("contact", &key, &fields).await.assert_replays(&first);
}

#[tokio::test]
async fn b13_spam_shows_why_and_its_follow_ups_run_once_when_many_release_it_together() {
    let receiver = Receiver::start().await;
    let office = Office::open(&receiver.webhook("contact", "hook")).await;
    let other_node = office.site().serve().await;
    let id = office.receive("contact", json!({"name": "Ivan", "_gotcha": "autofilled"})).await;
    assert_eq!((office.listed("").await, office.listed("status=spam").await), (vec![], vec![id.clone()]));
    let cookie = office.signed_in(&["anna"]).await;
    let page = send(office.server.get(&format!("/admin/submissions/{id}")).header("cookie", &cookie)).await;
    assert!(page.text.contains("the hidden field “_gotcha” was filled in") && receiver.calls().is_empty());

    let release = |node| {
        send(press(node, &format!("/admin/submissions/{id}/status"), &[("status", "new")]).header("cookie", &cookie))
    };
    join_all([&office.server, &other_node].repeat(5).into_iter().map(release)).await;
    let row = &office.site().settled_rows().await[0];
    assert_eq!((&row["deliveries"][0]["state"], row["history"].as_array().unwrap().len()), (&json!("delivered"), 1));

    for status in ["spam", "new"] {
        office.change(Method::PATCH, &format!("submissions/{id}"), json!({"status": status})).await;
    }
    office.site().settled_rows().await;
    assert_eq!(receiver.calls().len(), 1);
}

#[tokio::test]
async fn submissions_of_a_form_that_left_the_config_can_still_be_read_and_exported() {
    let office = Office::open("[forms.old]").await;
    let id = office.receive("old", json!({"topic": "Still here"})).await;
    let cookie = office.signed_in(&["anna"]).await;
    let server = office.server.restart_with(FORMS).await;
    for path in ["/admin".into(), format!("/admin/submissions/{id}")] {
        assert!(send(server.get(&path).header("cookie", &cookie)).await.text.contains("Still here"));
    }
    assert!(server.site.stdout(&["export", "--form", "old", "--format", "csv"]).await.contains("Still here"));
    assert!(server.site.error(&["export", "--form", "odl"]).await.contains("no form `odl`"));
}
