//! What only PostgreSQL can do to us. Each test has a cluster of its own.

mod own_database {
    use std::collections::{HashMap, HashSet};
    use std::sync::atomic::{AtomicBool, Ordering};

    use futures_util::future::join_all;
    use serde_json::json;

    use crate::server::OPEN_FORM;
    use crate::support::{Cluster, Fault, Proxy, Receiver, Site, eventually, new_key, send};

    #[tokio::test]
    #[ignore = "needs PostgreSQL; ./test runs it"]
    async fn a_crash_of_the_database_under_load_loses_nothing_and_doubles_nothing() {
        // Left to these settings, a crash would take back the last ten seconds of commits.
        let cluster = Cluster::new(&["synchronous_commit=off", "wal_writer_delay=10000"]).await;
        let receiver = Receiver::start().await;
        let site = cluster.site(&format!("{OPEN_FORM}{}", receiver.webhook("contact", "crm"))).await;
        let (nodes, is_over) = (join_all((0..3).map(|_| site.serve())).await, AtomicBool::new(false));

        let client = async |number: usize| {
            let mut receipts = Vec::new();
            while !is_over.load(Ordering::Relaxed) {
                let answer = nodes[number % 3].submit_until_known("contact", &new_key(), &json!({"a": number})).await;
                receipts.push(answer.json()["receiptId"].clone());
            }
            receipts
        };
        let crash = async {
            receiver.wait_for(50).await;
            cluster.crash().await;
            assert_eq!(send(nodes[0].get("/healthz")).await.status, 200);
            eventually("it is not ready", async || (send(nodes[0].get("/readyz")).await.status == 503).then_some(()))
                .await;
            cluster.start(&[]).await;
            receiver.wait_for(receiver.calls().len() + 50).await;
            is_over.store(true, Ordering::Relaxed);
        };
        let receipts = tokio::join!(join_all((0..12).map(client)), crash).0.concat();

        site.make_deliveries_due().await;
        let stored: Vec<_> = site.settled_rows().await.iter().map(|row| row["receiptId"].clone()).collect();
        assert_eq!((stored.len(), stored.iter().collect::<HashSet<_>>()), (receipts.len(), receipts.iter().collect()));
        let mut ids = HashMap::new();
        for call in receiver.calls() {
            let id = call.header("webhook-id").to_owned();
            assert_eq!(*ids.entry(call.json()["data"]["receiptId"].clone()).or_insert(id.clone()), id);
        }
        assert_eq!(ids.len(), receipts.len());
        assert!(nodes.iter().all(|node| !(node.log() + &node.stdout()).contains("test-password")));
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL; ./test runs it"]
    async fn a_connection_cut_during_commit_or_stalled_makes_one_submission() {
        let cluster = Cluster::new(&[]).await;
        let (proxy, mut site) = (Proxy::to(cluster.address()).await, cluster.site(OPEN_FORM).await);
        site.database = site.database.replace(&cluster.address().to_string(), &proxy.address.to_string());
        let server = site.serve().await;

        // A plain submission commits with its one statement, and one with more rows at its `COMMIT`.
        for (body, mark) in [(json!({"a": "the mark"}), "the mark"), (json!({"a": 1, "_gotcha": "x"}), "COMMIT")] {
            proxy.set(Fault::LoseAnswerTo(mark.into()));
            server.submit_until_known("contact", &new_key(), &body).await;
            assert!(proxy.is_clear());
        }

        let (key, body) = (new_key(), json!({"a": 2}));
        proxy.set(Fault::Stall);
        server.submit("contact", &key, &body).await.refused(503, "unavailable");
        assert_eq!(send(server.get("/readyz")).await.status, 503);
        proxy.set(Fault::None);
        server.submit_until_known("contact", &key, &body).await;
        assert_eq!(site.rows().await.len(), 3);
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL; ./test runs it"]
    async fn an_insert_that_waited_for_the_winners_commit_gets_the_winners_receipt() {
        let cluster = Cluster::new(&["default_transaction_isolation='serializable'"]).await;
        let (site, key, body) = (cluster.site(OPEN_FORM).await, new_key(), json!({"message": "Hello"}));
        let nodes = [site.serve().await, site.serve().await];
        // Holds a transaction open after its insert, for as long as the test keeps lock 1.
        site.execute(
            "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
             CREATE TRIGGER wait AFTER INSERT ON onceform_submissions FOR EACH ROW EXECUTE FUNCTION wait()",
        )
        .await;
        let mut holder = site.postgres().await;
        sqlx::raw_sql("SELECT pg_advisory_lock(1)").execute(&mut holder).await.unwrap();

        let release = async {
            let waiting = "SELECT locktype FROM pg_locks WHERE NOT granted ORDER BY 1";
            eventually("both wait", async || {
                (site.texts(waiting).await == ["advisory", "transactionid"]).then_some(())
            })
            .await;
            drop(holder);
        };
        let (answers, ()) =
            tokio::join!(join_all(nodes.iter().map(|node| node.submit("contact", &key, &body))), release);
        assert_eq!((answers[0].status, &answers[0].text), (201, &answers[1].text));
        assert_ne!(answers[0].is_replay(), answers[1].is_replay());
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL; ./test runs it"]
    async fn an_apps_own_tables_and_migration_history_are_left_alone() {
        let cluster = Cluster::new(&[]).await;
        let site = cluster.site(OPEN_FORM).await;
        site.execute("CREATE TABLE _sqlx_migrations (version bigint); CREATE TABLE submissions (id int)").await;
        site.serve().await.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();

        let not_ours = r"SELECT relname::text FROM pg_class
                         WHERE relnamespace = current_schema()::regnamespace AND relname NOT LIKE 'onceform\_%' ORDER BY 1";
        assert_eq!(site.texts(not_ours).await, ["_sqlx_migrations", "submissions"]);
        assert!(site.texts("SELECT version::text FROM _sqlx_migrations").await.is_empty());
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL and openssl; ./test runs it"]
    async fn sslmode_verifies_the_server_and_no_error_shows_the_password() {
        let cluster = Cluster::new(&[]).await;
        let site = cluster.site(OPEN_FORM).await;
        let with = |url: String| Site::on_sqlite(OPEN_FORM).with_database(url);
        let verified = format!("{}&sslmode=verify-full", site.database);
        assert!(with(verified.clone()).error(&["export"]).await.contains("TLS"));

        let data = cluster.folder.path().join("data");
        let script = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
                      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
                      -keyout server.key -out server.crt && chown --reference=. server.key";
        assert!(site.command("sh").current_dir(&data).args(["-c", script]).output().await.unwrap().status.success());
        cluster.crash().await;
        cluster.start(&["ssl=on"]).await;

        assert!(with(verified.clone()).error(&["export"]).await.contains("certificate"));
        let server = with(format!("{verified}&sslrootcert={}", data.join("server.crt").display())).serve().await;
        server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
        let encrypted = "SELECT DISTINCT ssl::text FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'onceform'";
        assert_eq!(site.texts(encrypted).await, ["true"]);

        let error = with(site.database.replace("test-password", "hunter2")).error(&["export"]).await;
        assert!(error.contains("password authentication failed") && !error.contains("hunter2"), "{error}");
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL; ./test runs it"]
    async fn intake_does_not_read_through_the_spam_decisions_and_blocks() {
        let cluster = Cluster::new(&["autovacuum=off"]).await;
        let site = cluster.site(&format!("{OPEN_FORM}spam.learn = 'off'\n[forms.other]\nspam.learn = 'off'")).await;
        let server = site.serve().await;
        let submit = async || {
            for form in ["contact", "other"].repeat(10) {
                server.submit(form, &new_key(), &json!({"message": "Hello"})).await.accepted();
            }
        };
        // Plans are made while the tables are empty, and kept.
        submit().await;
        site.execute(
            "INSERT INTO onceform_spam_decisions SELECT gen_random_uuid(), 'other', 1, n FROM generate_series(1, 5000) n;
             INSERT INTO onceform_spam_blocks
             SELECT 'another', int4send(n), gen_random_uuid(), 'anna', n FROM generate_series(1, 5000) n",
        )
        .await;
        submit().await;
        server.stop().await;

        // A session's counts are in once it has ended.
        let sessions = "SELECT pid::text FROM pg_stat_activity WHERE application_name = 'onceform'";
        eventually("its sessions have ended", async || site.texts(sessions).await.is_empty().then_some(())).await;
        let read = "SELECT sum(idx_tup_read)::text FROM pg_stat_user_indexes
                    WHERE relname IN ('onceform_spam_decisions', 'onceform_spam_blocks')";
        let read: usize = site.texts(read).await[0].parse().unwrap();
        assert!((1..100).contains(&read), "{read} entries were read");
    }
}
