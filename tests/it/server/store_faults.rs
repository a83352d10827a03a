//! On either database: when it cannot commit there is a 503 and no receipt, and afterwards all is well.

use std::time::Duration;

use futures_util::future::join_all;
use rand::prelude::*;
use rand::rngs::StdRng;
use serde_json::json;

use super::OPEN_FORM;
use crate::support::{Receiver, Server, Site, eventually, new_key, send};

#[tokio::test]
async fn while_it_is_locked_fifty_copies_on_two_nodes_get_503_and_then_make_one_row() {
    let (site, key, body) = (Site::new(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
    let nodes = [site.serve().await, site.serve().await];
    let holder: Box<dyn Send> = if site.is_on_postgres() {
        let mut db = site.postgres().await;
        sqlx::raw_sql("BEGIN; LOCK onceform_submissions IN SHARE MODE").execute(&mut db).await.unwrap();
        Box::new(db)
    } else {
        let mut db = site.sqlite().await;
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut db).await.unwrap();
        Box::new(db)
    };

    for answer in join_all((0..50).map(|copy| nodes[copy % 2].submit("contact", &key, &body))).await {
        answer.refused(503, "unavailable");
    }
    assert_eq!([send(nodes[0].get("/readyz")).await.status, send(nodes[0].get("/healthz")).await.status], [503, 200]);

    drop(holder);
    for node in &nodes {
        node.submit_until_known("contact", &key, &body).await;
        eventually("it is ready", async || (send(node.get("/readyz")).await.status == 200).then_some(())).await;
    }
    let cause = if site.is_on_postgres() { "the database was too slow" } else { "database is locked" };
    for line in [cause, "no longer ready", "ready again"] {
        eventually(line, async || nodes[0].log().contains(line).then_some(())).await;
    }
    assert_eq!(site.rows().await.len(), 1);
}

#[tokio::test]
async fn a_first_start_waits_for_another_that_holds_the_new_file_own_database() {
    let site = Site::on_sqlite(OPEN_FORM);
    std::fs::File::create(&site.database).unwrap();
    let mut other = site.sqlite().await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    let release = async {
        tokio::time::sleep(Duration::from_secs(1)).await;
        drop(other);
    };
    let (server, ()) = tokio::join!(site.serve(), release);
    server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
}

#[tokio::test]
async fn one_entry_that_the_database_rejects_fails_none_of_its_neighbours() {
    let server = Server::start(OPEN_FORM).await;
    let trap = if server.site.is_on_postgres() {
        "ALTER TABLE onceform_submissions ADD CHECK (fields NOT LIKE '%poison%')"
    } else {
        "CREATE TRIGGER trap BEFORE INSERT ON onceform_submissions WHEN new.fields LIKE '%poison%'
         BEGIN SELECT raise(ABORT, 'no'); END"
    };
    server.site.execute(trap).await;

    let message = |number| if number % 10 == 5 { "poison" } else { "Hello" };
    let send = async |number| server.submit("contact", &new_key(), &json!({"message": message(number)})).await.status;
    let statuses = join_all((0..50).map(send)).await;
    assert_eq!(statuses, (0..50).map(|number| if message(number) == "poison" { 503 } else { 201 }).collect::<Vec<_>>());
    assert_eq!(server.site.rows().await.len(), 45);
    assert!(!server.stop().await.contains("poison"));
}

#[tokio::test]
async fn clients_that_hang_up_at_random_leave_no_transaction_open() {
    let (server, mut random) = (Server::start(OPEN_FORM).await, StdRng::seed_from_u64(6));
    for _ in 0..10 {
        join_all((0..30).map(|number| {
            let request = match number % 3 {
                0 => server.get("/readyz"),
                _ => server.api("contact", &new_key()).json(&json!({"message": "Hello", "_gotcha": "x"})),
            };
            request.timeout(Duration::from_micros(random.random_range(0..20_000))).send()
        }))
        .await;
    }
    let receipt = server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
    assert!(server.site.rows().await.iter().any(|row| row["receiptId"] == receipt));
    server.site.execute("UPDATE onceform_installation SET probes = 0").await;
}

#[tokio::test]
async fn a_database_of_a_later_release_opens_unless_it_says_that_it_needs_one() {
    let server = Server::start(OPEN_FORM).await;
    let later_migration = "INSERT INTO onceform_migrations
        SELECT 9999, description, installed_on, success, checksum, 0 FROM onceform_migrations WHERE version = 1";
    server.site.execute(later_migration).await;
    server.site.serve().await.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();

    server.site.execute("UPDATE onceform_installation SET oldest_format = 9999").await;
    for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["export"]] {
        assert!(server.site.error(command).await.contains("needs a newer onceform"));
    }
}

#[cfg(unix)]
#[tokio::test]
async fn own_database_a_full_disk_gives_503_and_loses_no_receipt() {
    let site = Site::on_sqlite(OPEN_FORM);
    // Past this file size, writes fail as they do on a full disk.
    let mut limited = site.command("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 2000; exec "$@""#, "sh", env!("CARGO_BIN_EXE_onceform")]);
    let (server, body) = (Server::spawn(site, limited).await, json!({"message": "x".repeat(20_000)}));

    let mut receipts = Vec::new();
    let refused_key = loop {
        let key = new_key();
        match server.submit("contact", &key, &body).await {
            answer if answer.status == 503 => break key,
            answer => receipts.push(json!(answer.accepted())),
        }
        assert!(receipts.len() < 1000, "the disk never filled");
    };

    let server = server.kill().await.serve().await;
    receipts.push(server.submit("contact", &refused_key, &body).await.json()["receiptId"].clone());
    assert!(receipts.len() > 1);
    assert_eq!(server.site.rows().await.iter().map(|row| row["receiptId"].clone()).collect::<Vec<_>>(), receipts);
}

async fn refuse_inserts(site: &Site, table: &str) {
    site.execute(&if site.is_on_postgres() {
        format!(
            "CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';
             CREATE TRIGGER trap BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION trap()"
        )
    } else {
        format!("CREATE TRIGGER trap BEFORE INSERT ON {table} BEGIN SELECT raise(ABORT, 'no'); END")
    })
    .await;
}

#[tokio::test]
async fn a_submission_is_not_stored_without_its_deliveries_or_its_wait_for_a_verdict() {
    for table in ["onceform_deliveries", "onceform_spam_queue"] {
        let hook = Receiver::start().await;
        let server = Server::start(&format!("{OPEN_FORM}spam.words = ['seo']{}", hook.webhook("contact", "crm"))).await;
        refuse_inserts(&server.site, table).await;
        server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.refused(503, "unavailable");
        assert!(server.site.rows().await.is_empty(), "{table}");
    }
}

#[tokio::test]
async fn a_resend_of_a_recent_key_tries_no_insert() {
    let (server, key, body) = (Server::start(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
    let first = server.submit("contact", &key, &body).await;
    refuse_inserts(&server.site, "onceform_submissions").await;
    server.submit("contact", &key, &body).await.assert_replays(&first);
    server.submit("contact", &key, &json!({"message": "Bye"})).await.refused(409, "key_reused");
    assert!(!server.stop().await.contains("could not store"));
}

#[tokio::test]
async fn a_key_that_the_node_remembers_and_the_database_lacks_is_new() {
    let (server, key, body) = (Server::start(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
    let lost = server.submit("contact", &key, &body).await.accepted();
    server.site.execute("DELETE FROM onceform_submissions").await;
    assert_ne!(server.submit("contact", &key, &body).await.accepted(), lost);
    assert_eq!(server.site.rows().await.len(), 1);
}

#[tokio::test]
async fn a_large_batch_with_copies_in_it_makes_one_row_and_one_delivery_for_each_key() {
    let hook = Receiver::start().await;
    let server = Server::start(&format!("{OPEN_FORM}spam.words = ['seo']{}", hook.webhook("contact", "crm"))).await;
    let (keys, body) = (Vec::from_iter((0..150).map(|_| new_key())), json!({"message": "Hello"}));
    let block = server.site.block_writes("onceform_submissions").await;
    let gathering = async {
        tokio::time::sleep(Duration::from_secs(1)).await;
        drop(block);
    };
    let copies = keys.iter().chain(&keys).map(|key| server.submit_until_known("contact", key, &body));
    let answers = tokio::join!(join_all(copies), gathering).0;
    assert!(answers.iter().zip(&answers[150..]).all(|(one, other)| one.status == 201 && one.text == other.text));
    assert_eq!((server.site.settled_rows().await.len(), hook.calls().len()), (150, 150));
}

#[tokio::test]
async fn own_database_submissions_that_come_one_by_one_keep_the_log_short() {
    let server = Site::on_sqlite(OPEN_FORM).serve().await;
    for _ in 0..200 {
        server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
    }
    // Each commit adds five pages or more.
    let pages = std::fs::metadata(format!("{}-wal", server.site.database)).unwrap().len() / 4096;
    assert!(pages < 800, "{pages}");
}
