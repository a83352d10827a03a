//! `onceform copy` moves everything between the two databases, and the promise with it.

use http::StatusCode;
use serde_json::json;

use super::OPEN_FORM;
use crate::support::{Cluster, Part, Receiver, Site, multipart, new_key, send};

#[tokio::test]
#[ignore = "needs PostgreSQL; ./test runs it"]
async fn own_database_to_postgres_and_back_old_keys_replay_and_waiting_deliveries_go_out_once() {
    let (receiver, cluster) = (Receiver::start().await, Cluster::new(&[]).await);
    let config = format!("{OPEN_FORM}{}retry = ['1h']", receiver.webhook("contact", "crm"));
    let (old, postgres, back) = (Site::on_sqlite(&config), cluster.site(&config).await, Site::on_sqlite(&config));
    receiver.answer(|_| async { StatusCode::SERVICE_UNAVAILABLE });

    let (server, key) = (old.serve().await, new_key());
    let parts = [Part::Text("name", "山田"), Part::File("plan", "a.bin", "application/octet-stream", b"\0\xFF")];
    let first = send(multipart(server.api("contact", &key), &parts)).await;
    server.submit("contact", &new_key(), &json!({"name": "Bot", "_gotcha": "x"})).await.accepted();
    let failed_call = receiver.wait_for(1).await.remove(0);
    assert!(old.error(&["copy", "--to", &postgres.database]).await.contains("stop the server first"));
    server.stop().await;

    let report = old.stdout(&["copy", "--to", &postgres.database]).await;
    assert!(report.contains("2  submissions") && report.contains("1  attachments"), "{report}");
    assert_eq!(postgres.rows().await, old.rows().await);
    assert!(old.error(&["copy", "--to", &postgres.database]).await.contains("already holds data"));

    receiver.answer(|_| async { StatusCode::OK });
    postgres.make_deliveries_due().await;
    let server = postgres.serve().await;
    send(multipart(server.api("contact", &key), &parts)).await.assert_replays(&first);
    let rows = postgres.settled_rows().await;
    assert!(postgres.error(&["copy", "--to", &back.database]).await.contains("stop every onceform node"));
    server.stop().await;

    postgres.stdout(&["copy", "--to", &back.database]).await;
    assert_eq!(back.rows().await, rows);
    assert_eq!(back.texts("SELECT hex(bytes) FROM onceform_attachments").await, ["00FF"]);
    let server = back.serve().await;
    send(multipart(server.api("contact", &key), &parts)).await.assert_replays(&first);

    let calls = receiver.calls();
    assert_eq!(calls.len(), 2);
    assert_eq!((calls[1].header("webhook-id"), &calls[1].body), (failed_call.header("webhook-id"), &failed_call.body));
}

/// `copy` takes its tables and columns from PostgreSQL, so one that only SQLite had would be left behind.
#[tokio::test]
#[ignore = "needs PostgreSQL; ./test runs it"]
async fn own_database_both_have_the_same_tables_and_columns() {
    let cluster = Cluster::new(&[]).await;
    let (sqlite, postgres) = (Site::on_sqlite(OPEN_FORM).serve().await, cluster.site(OPEN_FORM).await.serve().await);
    let mut in_sqlite = sqlite
        .site
        .texts(
            "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'",
        )
        .await;
    let mut in_postgres = postgres
        .site
        .texts("SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = current_schema()")
        .await;
    in_sqlite.sort();
    in_postgres.sort();
    assert!(in_sqlite.contains(&"onceform_submissions.key".to_owned()));
    assert_eq!(in_sqlite, in_postgres);
}
