//! The rule, with requests spread over several nodes: three on PostgreSQL, two on one SQLite file.
//! Each test ends by counting stored rows and webhook calls.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{Answer, Fault, Proxy, Receiver, Server, Site, new_key};

struct Fleet {
    nodes: Vec<Server>,
    turn: AtomicUsize,
    receiver: Receiver,
}

impl Fleet {
    async fn start() -> Self {
        let receiver = Receiver::start().await;
        let form = |id| format!("[forms.{id}]\nrate_limit = 'off'{}", receiver.webhook(id, "crm"));
        let site = Site::new(&(form("contact") + &form("support"))).await;
        // They all migrate the empty database at the same moment.
        let nodes = join_all((0..if site.is_on_postgres() { 3 } else { 2 }).map(|_| site.serve())).await;
        Self { nodes, turn: AtomicUsize::new(0), receiver }
    }

    fn node(&self) -> &Server {
        &self.nodes[self.turn.fetch_add(1, Ordering::Relaxed) % self.nodes.len()]
    }

    async fn send(&self, key: &str, message: &str) -> Answer {
        self.node().submit("contact", key, &json!({"message": message})).await
    }

    /// Asserts that exactly these receipts are stored, and that each made exactly one call.
    async fn assert_stored(&self, receipts: &[String]) -> Vec<Value> {
        let rows = self.node().site.settled_rows().await;
        let sorted = |mut ids: Vec<String>| {
            ids.sort();
            ids
        };
        let id = |value: &Value| value["receiptId"].as_str().unwrap().to_owned();
        let calls = self.receiver.calls();
        assert_eq!(sorted(rows.iter().map(id).collect()), sorted(receipts.to_vec()));
        assert_eq!(sorted(calls.iter().map(|call| id(&call.json()["data"])).collect()), sorted(receipts.to_vec()));
        assert_eq!(calls.iter().map(|call| call.header("webhook-id")).collect::<HashSet<_>>().len(), receipts.len());
        rows
    }
}

#[tokio::test]
async fn a_normal_send_makes_one_row_one_receipt_and_one_call() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let answer = fleet.send(&key, "Are you open on Sundays?").await;
    let (id, at) = (answer.accepted(), answer.json()["receivedAt"].as_str().unwrap().to_owned());

    assert_eq!(answer.text, format!(r#"{{"receiptId":"{id}","receivedAt":"{at}"}}"#));
    assert_eq!(id.parse::<uuid::Uuid>().unwrap().to_string(), id);
    assert_eq!(at.parse::<jiff::Timestamp>().unwrap().strftime("%Y-%m-%dT%H:%M:%S+00:00").to_string(), at);
    let row = &fleet.assert_stored(std::slice::from_ref(&id)).await[0];
    let expected = json!({
        "receiptId": id, "receivedAt": at, "form": "contact", "user": null, "key": key,
        "fields": {"message": "Are you open on Sundays?"}, "context": {}, "status": "new",
    });
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&row[name], value, "{name}"));
    let delivery = &row["deliveries"][0];
    assert_eq!(
        [&delivery["followUp"], &delivery["state"], &delivery["attempts"]],
        [&json!("crm"), &json!("delivered"), &json!(1)]
    );
}

#[tokio::test]
async fn rapid_repeats_and_a_later_replay_get_the_first_receipt() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let first = fleet.send(&key, "Hello").await;
    for _ in 0..10 {
        fleet.send(&key, "Hello").await.assert_replays(&first);
    }
    fleet.assert_stored(&[first.accepted()]).await;
    fleet.send(&key, "Hello").await.assert_replays(&first);
    fleet.assert_stored(&[first.accepted()]).await;
}

#[tokio::test]
async fn a_resend_after_a_lost_answer_gets_the_receipt_that_was_lost() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let proxy = Proxy::to(fleet.node().address).await;
    proxy.set(Fault::LoseAnswerTo(b"POST".to_vec()));
    let request =
        fleet.node().http.post(format!("http://{}/api/contact", proxy.address)).header("Idempotency-Key", &key);
    request.json(&json!({"message": "Hello"})).send().await.unwrap_err();

    let resend = fleet.send(&key, "Hello").await;
    assert!(resend.is_replay());
    fleet.assert_stored(&[resend.json()["receiptId"].as_str().unwrap().to_owned()]).await;
}

#[tokio::test]
async fn fifty_simultaneous_copies_make_one_submission_twenty_times_over() {
    let (fleet, mut receipts) = (Fleet::start().await, Vec::new());
    for _ in 0..20 {
        let key = new_key();
        let answers = join_all((0..50).map(|_| fleet.send(&key, "Hello"))).await;
        let (replays, firsts): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.is_replay());
        assert_eq!(firsts.len(), 1, "{firsts:?}");
        replays.iter().for_each(|replay| replay.assert_replays(firsts[0]));
        receipts.push(firsts[0].accepted());
    }
    fleet.assert_stored(&receipts).await;
}

#[tokio::test]
async fn many_keys_racing_in_opposite_orders_are_each_accepted_once() {
    let (fleet, keys) = (Fleet::start().await, (0..100).map(|_| new_key()).collect::<Vec<_>>());
    let (forward, backward) = (keys.iter().map(|key| (0, key)), keys.iter().rev().map(|key| (1, key)));
    let sends = forward.zip(backward).flat_map(<[_; 2]>::from);
    let content = json!({"message": "Hello"});
    let answers = join_all(sends.map(|(node, key)| fleet.nodes[node].submit("contact", key, &content))).await;

    let receipts: Vec<_> = answers.iter().filter(|answer| !answer.is_replay()).map(Answer::accepted).collect();
    assert_eq!(receipts.len(), keys.len());
    fleet.assert_stored(&receipts).await;
}

#[tokio::test]
async fn of_different_contents_racing_under_one_key_one_wins_and_the_rest_conflict() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let messages: Vec<_> = (0..30).map(|number| format!("Version {number}")).collect();
    let answers = join_all(messages.iter().map(|message| fleet.send(&key, message))).await;

    let winner = answers.iter().position(|answer| answer.status == 201).unwrap();
    assert_eq!(answers.iter().filter(|answer| answer.status == 409).count(), 29);
    let rows = fleet.assert_stored(&[answers[winner].accepted()]).await;
    assert_eq!(rows[0]["fields"]["message"], messages[winner]);
}

#[tokio::test]
async fn changed_content_under_an_old_key_is_a_conflict_that_reveals_nothing() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let receipt = fleet.send(&key, "My secret plan").await.accepted();
    let conflict = fleet.send(&key, "Something else").await;

    conflict.refused(409, "key_reused");
    assert!(!conflict.text.contains(&receipt) && !conflict.text.contains("secret plan"));
    assert_eq!(fleet.assert_stored(&[receipt]).await[0]["fields"]["message"], "My secret plan");
}

#[tokio::test]
async fn the_same_content_under_a_new_key_is_a_new_submission() {
    let fleet = Fleet::start().await;
    let receipts = [fleet.send(&new_key(), "Hello").await.accepted(), fleet.send(&new_key(), "Hello").await.accepted()];
    fleet.assert_stored(&receipts).await;
}

#[tokio::test]
async fn one_key_on_two_forms_makes_two_submissions() {
    let (fleet, key) = (Fleet::start().await, new_key());
    let other = fleet.node().submit("support", &key, &json!({"message": "Hello"})).await;
    fleet.assert_stored(&[other.accepted(), fleet.send(&key, "Hello").await.accepted()]).await;
}

#[tokio::test]
async fn a_replay_after_kill_9_equals_the_first_answer_byte_for_byte() {
    let (mut fleet, key) = (Fleet::start().await, new_key());
    let first = fleet.send(&key, "Hello").await;
    fleet.assert_stored(&[first.accepted()]).await;

    let sites = join_all(fleet.nodes.drain(..).map(Server::kill)).await;
    fleet.nodes.push(sites[0].serve().await);
    fleet.send(&key, "Hello").await.assert_replays(&first);
    fleet.assert_stored(&[first.accepted()]).await;
}
