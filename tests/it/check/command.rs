//! The command around the checklist: consent, trouble that is not a flaw, and the reports.

use crate::check::{Endpoint, Style, judge, run};

#[tokio::test]
async fn nothing_is_sent_beyond_loopback_without_consent() {
    // 0.0.0.0 is not a loopback address, yet it leads to the test's own listener.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://0.0.0.0:{}/api/contact", listener.local_addr().unwrap().port());
    let refused = run(&url, &[]).await;
    refused.assert_status(2);
    assert!(refused.stderr.contains("Add --yes"), "{}", refused.stderr);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);

    let endpoint = Endpoint::start(Style::Terse).await;
    run(&format!("http://0.0.0.0:{}/leads", endpoint.port), &["--yes"]).await;
    assert_eq!(endpoint.ledger.lock().records, 1);
}

#[tokio::test]
async fn what_cannot_be_tested_exits_2_and_says_what_to_do() {
    let cases: [(Style, &[&str], &str); 6] = [
        (Style::Picky, &[], "--data"),
        (Style::ClassicForm, &[], "--header"),
        (Style::Terse, &[], "--id"),
        (Style::Ours, &["--count-command", "echo many"], "\"many\", not a number"),
        (Style::Ours, &["--count-command", "echo gone >&2; exit 3"], "gone"),
        (Style::Ours, &["--body", "form", "--data", r#"{"to":{"city":"Kyoto"}}"#], "to[city]"),
    ];
    for (style, args, advice) in cases {
        let (run, _) = judge(style, args).await;
        run.assert_status(2);
        run.assert_says("normal_send", "evidence", advice);
        assert_eq!(run.having("skipped").len(), 8);
    }
}

#[tokio::test]
async fn an_endpoint_that_is_down_exits_2_and_its_secrets_stay_out_of_the_report() {
    // Bound but not listening: the port is the test's own, and refuses connections.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://ann:hush@{}/leads?token=hush", socket.local_addr().unwrap());
    let run = run(&url, &[]).await;
    run.assert_status(2);
    assert!(run.stdout.contains("could not connect"), "{}", run.stdout);
    assert!(!(run.stdout + &run.stderr).contains("hush"));
}

#[tokio::test]
async fn the_table_and_junit_give_the_evidence_and_the_cure() {
    let report = async |format| {
        let endpoint = Endpoint::start(Style::SwallowsChanges).await;
        run(&endpoint.url("/leads"), &["--rounds", "1", "--format", format]).await.stdout
    };
    let (table, junit) = tokio::join!(report("table"), report("junit"));
    let evidence = "Changed data, old key  FAILED    a changed \"message\" got 200 with id 1";
    for part in [evidence, "Cure: The sender", "(7 passed, 1 failed, 1 not run)"] {
        assert!(table.contains(part), "{table}");
    }
    for part in [r#"tests="9" failures="1" errors="0" skipped="1""#, "id 1\">The sender"] {
        assert!(junit.contains(part), "{junit}");
    }
}

#[tokio::test]
async fn an_endpoints_own_text_stays_text_in_every_report() {
    let url = Endpoint::start(Style::Picky).await.url("/leads");
    let table = run(&url, &[]).await.stdout;
    assert!(table.contains("422 <b>no</b> [2J& never"), "{table}");
    let junit = run(&url, &["--format", "junit"]).await.stdout;
    assert!(junit.contains("422 &#60;b&#62;no&#60;/b&#62; [2J&#38; never"), "{junit}");
}
