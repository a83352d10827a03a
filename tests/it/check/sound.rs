//! Sound endpoints pass, whatever their conventions.

use std::time::Duration;

use futures_util::future::join_all;

use crate::check::{Style, judge};

#[tokio::test]
async fn sound_endpoints_of_every_convention_pass_and_get_one_record_a_key() {
    let classic = ["--body", "form", "--key-field", "token", "-H", "Cookie: session=7", "--id", "header:Location"];
    let styles: [(Style, &[&str]); 6] = [
        (Style::Ours, &[]),
        (Style::IetfDraft, &[]),
        (Style::ClassicForm, &classic),
        (Style::Enveloped, &["--key-header", "X-Request-Id", "--id", "data.lead"]),
        (Style::Enveloped, &["--key-header", "X-Request-Id", "--id", "/data/lead"]),
        (Style::Terse, &[]),
    ];
    join_all(styles.map(async |(style, args)| {
        let (run, endpoint) = judge(style, &[args, &["--count-url", "COUNT"]].concat()).await;
        assert_eq!(run.having("passed").len(), 9, "{style:?}: {}", run.stdout);
        run.assert_status(0);
        assert!(run.stderr.contains("creates 9 real submissions"), "{}", run.stderr);
        assert_eq!(endpoint.ledger.lock().records, 9);
        let mark = if style == Style::Ours { "idempotent-replayed" } else { "nothing marked it" };
        run.assert_says("lost_response", "evidence", mark);
    }))
    .await;
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_and_a_run_without_a_counter_says_what_it_missed() {
    let (run, endpoint) = judge(Style::RateLimited, &[]).await;
    run.assert_status(0);
    let arrivals = &endpoint.ledger.lock().arrivals;
    assert!(arrivals[2] - arrivals[1] >= Duration::from_secs(1));
    assert_eq!(run.having("skipped"), ["record_count"]);
    run.assert_says("record_count", "evidence", "only answers were seen");
}

#[tokio::test]
async fn a_field_error_is_not_mistaken_for_a_conflict() {
    let red = ["--data", r#"{"colour":"red"}"#];
    let blue = [&red[..], &["--changed-data", r#"{"colour":"blue"}"#]].concat();
    let ((guessed, _), (told, _)) = tokio::join!(judge(Style::Picky, &red), judge(Style::Picky, &blue));
    guessed.assert_status(2);
    assert_eq!(guessed.having("untested"), ["changed_data"]);
    guessed.assert_says("changed_data", "evidence", "--changed-data");
    told.assert_status(0);
    assert_eq!(told.having("skipped"), ["reordered_content", "record_count"]);
}
