//! On SQLite, a receipt leaves only after its submission was synced to the disk.
//!
//! A killed process loses nothing that it has written, synced or not; only a power cut does. So
//! these tests read the order of the server's system calls from strace.

use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::json;

use crate::campaign::program;
use crate::support::{Answer, Server, Site, eventually};

const CONFIG: &str = "[forms.lead]\nrate_limit = 'off'";

/// Slow syncs give an answer that doesn't wait for its own every chance to overtake it.
const SLOW: &str = "delay_enter=20ms";

#[tokio::test]
#[ignore = "needs strace; ./test runs it"]
async fn every_receipt_follows_a_sync_of_the_log_that_holds_its_key() {
    let server = traced(&Site::on_sqlite(CONFIG), SLOW).await;
    // Two clients send each key, so that replays race with commits.
    let clients = [0, 0, 1, 1, 2, 2, 3, 3].map(async |client| {
        let mut receipts = Vec::new();
        for key in (0..25).map(|number| format!("key-{client}-{number:03}")) {
            receipts.push((receipt_id(&send(&server, &key).await), key));
        }
        receipts
    });
    let receipts = join_all(clients).await.concat();
    let calls = calls(server).await;
    for (receipt_id, key) in &receipts {
        assert!(is_synced_before_its_answer(&calls, key, receipt_id), "{key}");
    }

    // The planted bug: the same trace with each sync ending one batch too late.
    let mut late = calls.clone();
    let mut syncs: Vec<_> = late.iter_mut().filter(|call| call.is_sync()).collect();
    for index in 1..syncs.len() {
        syncs[index - 1].ended = syncs[index].ended;
    }
    assert!(receipts.iter().any(|(id, key)| !is_synced_before_its_answer(&late, key, id)));
}

#[tokio::test]
#[ignore = "needs strace; ./test runs it"]
async fn a_commit_that_a_crash_left_unsynced_is_synced_before_it_is_replayed() {
    let site = Site::on_sqlite(CONFIG);
    // Syncs that only claim to have worked leave the disk as a crash just before them would.
    let server = traced(&site, "retval=0").await;
    let first = send(&server, "written-but-not-synced").await;
    calls(server).await;

    let server = traced(&site, SLOW).await;
    send(&server, "written-but-not-synced").await.assert_replays(&first);
    let calls = calls(server).await;
    let answer = calls.iter().find(|call| call.is_answer(&first.accepted())).unwrap();
    assert!(calls.iter().any(|sync| sync.is_sync() && sync.ended < answer.began));
}

/// One system call, with the lines of the trace on which it began and ended.
#[derive(Clone)]
struct Call {
    text: String,
    began: usize,
    ended: usize,
}

impl Call {
    fn is_sync(&self) -> bool {
        let name = self.text.split('(').next();
        matches!(name, Some("fsync" | "fdatasync")) && self.text.contains("-wal>") && self.text.contains("= 0")
    }

    fn is_answer(&self, receipt_id: &str) -> bool {
        self.text.contains("HTTP/1.1 201") && self.text.contains(receipt_id)
    }
}

fn is_synced_before_its_answer(calls: &[Call], key: &str, receipt_id: &str) -> bool {
    let write = calls.iter().find(|call| call.text.contains("-wal>") && call.text.contains(key));
    let answer = calls.iter().find(|call| call.is_answer(receipt_id));
    let (write, answer) = (write.expect(key), answer.expect(receipt_id));
    calls.iter().any(|sync| sync.is_sync() && write.ended < sync.began && sync.ended < answer.began)
}

/// With `-D` the server stays our own child, and strace ends when it does.
async fn traced(site: &Site, syncs: &str) -> Server {
    let calls = "fsync,fdatasync,pwrite64,write,writev,sendto";
    let strace = format!("strace -D -f -y -s 70000 -o trace -e trace={calls} -e inject=fsync,fdatasync:{syncs}");
    program::serve(site, &strace.split(' ').collect::<Vec<_>>()).await
}

/// Kills the server and gives its calls, in the order in which they began.
async fn calls(server: Server) -> Vec<Call> {
    let (process, site) = (format!("{} ", server.process_id()), server.site.clone());
    program::kill(server).await;
    let is_last = |line: &str| line.starts_with(&process) && line.contains("+++ killed");
    let trace = eventually("strace ends with the server", async || {
        Some(std::fs::read_to_string(site.path("trace")).unwrap()).filter(|trace| trace.lines().any(is_last))
    })
    .await;
    let (mut calls, mut unfinished) = (Vec::<Call>::new(), HashMap::<_, usize>::new());
    for (number, line) in trace.lines().enumerate() {
        let (thread, text) = line.split_once(' ').unwrap();
        if let Some(index) = unfinished.remove(thread) {
            calls[index].text += text;
            calls[index].ended = number;
            continue;
        }
        if text.ends_with("<unfinished ...>") {
            unfinished.insert(thread, calls.len());
        }
        calls.push(Call { text: text.trim_start().into(), began: number, ended: number });
    }
    calls
}

async fn send(server: &Server, key: &str) -> Answer {
    server.submit("lead", key, &json!({"name": "Ann"})).await
}

fn receipt_id(answer: &Answer) -> String {
    answer.json()["receiptId"].as_str().expect(&answer.text).to_owned()
}
