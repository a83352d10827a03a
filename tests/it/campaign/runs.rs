//! The campaign on each database, and on servers with planted bugs to show that the audit bites.

use crate::campaign::audit::{Promise, audit};
use crate::campaign::bug::Bug;
use crate::campaign::fault::Fault;
use crate::campaign::receiver::Mood;
use crate::campaign::setting;
use crate::campaign::stage::{self, Plan};
use crate::support::Cluster;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs prlimit; ./test runs it"]
async fn every_promise_holds_through_faults_on_sqlite() {
    assert_promises_hold(None, vec![Fault::FullDisk, Fault::DatabaseStall]).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "needs PostgreSQL; ./test runs it"]
async fn every_promise_holds_through_faults_on_postgres() {
    let faults = vec![Fault::FullDisk, Fault::DatabaseStall, Fault::DatabaseAnswerLost, Fault::DatabaseCrash];
    assert_promises_hold(Some(Cluster::new(&[]).await), faults).await;
}

async fn assert_promises_hold(cluster: Option<Cluster>, database_faults: Vec<Fault>) {
    let moods = [Mood::Down, Mood::Failing, Mood::Slow, Mood::Dropping, Mood::TooLate];
    let plan = Plan {
        seed: setting("CAMPAIGN_SEED", 1),
        kills: setting("CAMPAIGN_KILLS", 6),
        requests: setting("CAMPAIGN_REQUESTS", 3000),
        nodes: 2,
        clients: setting("CAMPAIGN_CLIENTS", 8) as usize,
        faults: vec![database_faults, moods.map(Fault::Receiver).into()],
        bug: None,
    };
    let history = stage::run(plan, cluster).await;
    println!("{history}");
    let breaches = audit(&history).0;
    assert!(breaches.is_empty(), "{breaches:#?}");
    assert_eq!(history.outcomes().len(), 7, "the run should reach every lawful outcome");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_audit_catches_each_planted_bug_and_nothing_without_one() {
    let cases = [
        (None, None),
        (Some(Bug::AnswersBeforeCommitting), Some(Promise::EveryReceiptIsStored)),
        (Some(Bug::QueuesAfterCommitting), Some(Promise::ExactlyItsDeliveries)),
        (Some(Bug::ForgetsKeys), Some(Promise::OneReceiptForAKey)),
        (Some(Bug::ReplaysChangedContent), Some(Promise::OneContentForAKey)),
        (Some(Bug::RefusesAfterStoring), Some(Promise::RefusalsStoreNothing)),
        (Some(Bug::FailsOnRepeats), Some(Promise::AnswersFollowTheContract)),
        (Some(Bug::RenamesRetries), Some(Promise::OneIdForADelivery)),
    ];
    let runs = cases.map(async |(bug, broken)| {
        let faults = vec![vec![Fault::Receiver(Mood::Dropping)]];
        let plan = Plan { seed: 1, kills: 3, requests: 400, nodes: 1, clients: 2, faults, bug };
        let breaches = audit(&stage::run(plan, None).await).0;
        let is_as_expected = broken.map_or(breaches.is_empty(), |promise| breaches.contains_key(&promise));
        assert!(is_as_expected, "{bug:?}: {breaches:#?}");
    });
    futures_util::future::join_all(runs).await;
}
