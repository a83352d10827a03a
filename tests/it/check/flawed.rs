//! Each flaw fails the steps that it should, and is given its own cure.

use futures_util::future::join_all;

use crate::check::{Style, judge};

const RAPID: &str = "rapid_repeats";
const REPLAY: &str = "direct_replay";
const LOST: &str = "lost_response";
const RACE: &str = "simultaneous_copies";
const CHANGED: &str = "changed_data";
const NEW_KEY: &str = "new_key";
const REORDERED: &str = "reordered_content";

/// A flaw; the step that must fail, and with which cure; the other steps that may fail with it.
type Case = (Style, &'static str, &'static str, &'static [&'static str]);

async fn assert_found(cases: &[Case], args: &[&str]) {
    join_all(cases.iter().map(async |&(style, step, cure, others)| {
        let (run, _) = judge(style, args).await;
        run.assert_status(1);
        run.assert_says(step, "cure", cure);
        let mut failed = run.having("failed");
        failed.retain(|failed| failed != step && !others.contains(&failed.as_str()));
        assert!(failed.is_empty(), "{style:?} also failed {failed:?}: {}", run.stdout);
    }))
    .await;
}

#[tokio::test]
async fn flaws_that_show_in_answers_are_found_without_a_counter() {
    let cases: [Case; 8] = [
        (Style::IgnoresKey, RACE, "Store the key", &[RAPID, REPLAY, LOST, CHANGED, REORDERED]),
        (Style::LooksBeforeInserting, RACE, "leaves a gap", &[RAPID, LOST]),
        (Style::CrashesOnLosingARace, RACE, "read the winner's record", &[RAPID, LOST]),
        (Style::SwallowsChanges, CHANGED, "digest of the content", &[]),
        (Style::OverwritesOnConflict, CHANGED, "must change nothing", &[]),
        (Style::DeduplicatesByContent, NEW_KEY, "never the content", &[CHANGED]),
        (Style::ComparesBytes, REORDERED, "sorted by name", &[]),
        (Style::RefusesRepeats, REPLAY, "fill the form in again", &[RAPID, LOST, RACE, CHANGED, REORDERED]),
    ];
    assert_found(&cases, &[]).await;
}

#[tokio::test]
async fn a_key_that_stays_in_progress_after_a_hang_up_fails() {
    let case: Case = (Style::StaysLockedAfterAHangUp, LOST, "leaves no \"in progress\" mark", &[]);
    assert_found(&[case], &["--timeout", "5"]).await;
}

#[tokio::test]
async fn answers_that_lie_about_records_are_found_out_by_the_counter() {
    let cases: [Case; 3] = [
        (Style::RecordsTwiceAfterAHangUp, LOST, "in one transaction", &[]),
        (Style::RecordsEveryRepeat, REPLAY, "in one transaction", &[RAPID, LOST, RACE, CHANGED, REORDERED]),
        (Style::RecordsNothing, "normal_send", "only after the commit", &[NEW_KEY, CHANGED]),
    ];
    assert_found(&cases, &["--count-url", "COUNT", "--timeout", "4"]).await;
}
