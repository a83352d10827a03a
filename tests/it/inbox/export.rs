use std::collections::HashMap;
use std::io::{Cursor, Read};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use reqwest::Method;
use serde_json::{Map, Value, json};

use super::Office;
use crate::support::eventually;

async fn exported(office: &Office, format: &str) -> Vec<u8> {
    let from_command = office.site().run(&["export", "--format", format]).await.stdout;
    let answer = office.request(Method::GET, &format!("export?format={format}&status=all")).send().await.unwrap();
    let from_inbox = answer.bytes().await.unwrap();
    // A workbook holds the time at which it was made.
    assert!(format == "xlsx" && sheet(&from_command) == sheet(&from_inbox) || from_command == from_inbox);
    from_command
}

async fn csv_rows(office: &Office) -> Vec<HashMap<String, String>> {
    let bytes = exported(office, "csv").await;
    assert!(bytes.starts_with("\u{FEFF}receiptId,".as_bytes()) && bytes.ends_with(b"\r\n"));
    csv::Reader::from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect()
}

fn sheet(workbook: &[u8]) -> String {
    let (mut archive, mut xml) = (zip::ZipArchive::new(Cursor::new(workbook)).unwrap(), String::new());
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[tokio::test]
async fn f4_no_value_and_no_field_name_becomes_a_formula_or_loses_a_character() {
    let office = Office::open("").await;
    let fields = json!({"name": "Иван 山田", "phone": "+7 900 000-00-00", "comment": "=1+1\n\"a\",b", "@x": "@x", "=имя": "'007", "status": "0012"});
    office.receive("contact", fields.clone()).await;

    let row = &csv_rows(&office).await[0];
    let cells = [
        ("name", "Иван 山田"),
        ("phone", "'+7 900 000-00-00"),
        ("comment", "'=1+1\n\"a\",b"),
        ("'@x", "'@x"),
        ("'=имя", "''007"),
        ("fields.status", "0012"),
        ("status", "new"),
    ];
    cells.iter().for_each(|(heading, cell)| assert_eq!(row[*heading], *cell));
    assert!(row["receivedAt"].ends_with("+09:00"));

    let xml = sheet(&exported(&office, "xlsx").await);
    assert!(!xml.contains("<f>") && !xml.contains("<v>"), "{xml}");
    for text in ["Иван 山田", "+7 900 000-00-00", "=1+1\n", "@x<", "=имя<", "0012<"] {
        assert!(xml.contains(&format!("<t>{text}")), "{text} is not in {xml}");
    }
    assert_eq!(serde_json::from_slice::<Value>(&exported(&office, "jsonl").await).unwrap()["fields"], fields);
}

#[tokio::test]
async fn any_text_comes_back_from_csv_by_dropping_one_apostrophe() {
    let (office, mut runner) = (Office::open("").await, TestRunner::deterministic());
    let texts = prop::collection::vec("[=+@＝'\",;\t\n a1я山😀-]{1,6}", 150).new_tree(&mut runner).unwrap().current();
    futures_util::future::join_all(
        texts.iter().map(|text| office.receive("contact", json!({"name": "x", "comment": text}))),
    )
    .await;

    let (stored, rows) = (office.site().rows().await, csv_rows(&office).await);
    assert_eq!(rows.len(), texts.len());
    for (stored, row) in stored.iter().zip(rows) {
        let cell = &row["comment"];
        assert!(!cell.starts_with(['=', '+', '-', '@', '＝', '\t', '\n']), "{cell:?}");
        assert_eq!(cell.strip_prefix('\'').unwrap_or(cell), stored["fields"]["comment"].as_str().unwrap_or_default());
    }
}

#[tokio::test]
async fn neither_a_flood_of_field_names_nor_a_text_too_long_for_a_cell_is_lost() {
    let office = Office::open("").await;
    for batch in 0..8 {
        let fields: Map<_, _> = (0..50).map(|number| (format!("f{batch}-{number}"), json!("v"))).collect();
        office.receive("other", fields.into()).await;
    }
    let rows = csv_rows(&office).await;
    assert!(rows[0].len() < 320 && rows[0]["f0-0"] == "v");
    assert_eq!(serde_json::from_str::<Value>(&rows[7]["otherFields"]).unwrap()["f7-49"], "v");

    office.receive("other", json!({"f0-0": "~".repeat(40_000)})).await;
    assert_eq!(sheet(&exported(&office, "xlsx").await).matches('~').count(), 40_000);
}

#[tokio::test]
async fn downloads_that_nobody_reads_hold_no_connection_to_the_database_and_end_whole() {
    let office = Office::open("").await;
    // That is more than the sockets take.
    for _ in 0..40 {
        office.receive("contact", json!({"name": "a".repeat(400_000)})).await;
    }
    let begin = async |_| office.request(Method::GET, "export?format=jsonl").send().await.unwrap();
    let mut downloads = futures_util::future::join_all((0..6).map(begin)).await;
    for _ in 0..10 {
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        office.get("overview").await;
    }
    assert_eq!(downloads.remove(0).text().await.unwrap().lines().count(), 40);
}

#[tokio::test]
async fn one_download_too_many_is_refused_until_silent_ones_are_cut_off() {
    let office = Office::open("[limits]\ndownload_pause = '10s'").await;
    for _ in 0..40 {
        office.receive("contact", json!({"name": "a".repeat(400_000)})).await;
    }
    let begin = async || office.request(Method::GET, "export?format=jsonl").send().await.unwrap();
    let mut downloads = futures_util::future::join_all((0..33).map(|_| begin())).await;
    downloads.sort_by_key(|download| download.status());
    let refused = downloads.pop().unwrap();
    assert_eq!(refused.status(), 429);
    assert!(refused.text().await.unwrap().contains("too_many_exports"));

    let cut = || office.server.log().matches("limits.download_pause").count();
    eventually("the silent ones are cut off", async || (cut() == 32).then_some(())).await;
    assert_eq!(begin().await.text().await.unwrap().lines().count(), 40);
    assert!(downloads.remove(0).text().await.is_err());
}
