use jiff::{Timestamp, ToSpan};
use reqwest::Method;
use serde_json::json;
use url::form_urlencoded::byte_serialize;

use super::Office;
use crate::support::send;

#[tokio::test]
async fn search_finds_text_and_phone_numbers_however_they_were_typed() {
    let office = Office::open("").await;
    let russian = office
        .receive("contact", json!({"name": "Пётр Иванов", "phone": "+7 (900) 123-45-67", "comment": "100% \"да\""}))
        .await;
    let japanese = office
        .receive(
            "contact",
            json!({"name": "山田　太郎", "phone": "０３ー１２３４ー５６７８", "comment": "ｶﾞｲﾄﾞとＰＤＦ"}),
        )
        .await;
    let (russian, japanese) = (&russian, &japanese);
    let delivery_id = format!("{}0123456789ab", japanese.replace('-', ""));
    let found: [(&[&str], &[&String]); 3] = [
        (
            &[
                "ПЕТР",
                "иванов пётр",
                "89001234567",
                "8 900 123",
                "+79001234567",
                "90 01",
                "100%",
                "\"да\"",
                &russian.to_uppercase(),
            ],
            &[russian],
        ),
        (
            &[
                "山田太郎",
                "田",
                "がいど",
                "ガイド　pdf",
                "03-1234-5678",
                "+81 3 1234 5678",
                "（０３）１２３４",
                &delivery_id,
            ],
            &[japanese],
        ),
        (&["name", "_", "петр 山田", "89001234568", "\0"], &[]),
    ];
    for (queries, expected) in found {
        for query in queries {
            let listed = office.listed(&format!("q={}", byte_serialize(query.as_bytes()).collect::<String>())).await;
            assert_eq!(listed.iter().collect::<Vec<_>>(), expected, "{query}");
        }
    }
}

#[tokio::test]
async fn paging_gives_each_submission_once_whatever_the_filter() {
    let mut office = Office::open("[forms.third]").await;
    let mut ids = Vec::new();
    for number in 0..21 {
        let id = office
            .receive(["contact", "other", "third"][number % 3], json!({"name": format!("n{}", number % 2)}))
            .await;
        if number % 4 == 0 {
            office.change(Method::PATCH, &format!("submissions/{id}"), json!({"status": "done"})).await;
        }
        ids.push(id);
    }
    office.token = office.site().stdout(&["token", "add", "two", "--form", "contact,other"]).await.trim().into();
    type Wanted = fn(usize) -> bool;
    let filters: [(&str, Wanted); 6] = [
        ("", |_| true),
        ("form=other", |n| n % 3 == 1),
        ("status=done", |n| n % 4 == 0),
        ("status=new&form=contact", |n| n % 4 != 0 && n % 3 == 0),
        ("q=n1", |n| n % 2 == 1),
        ("trouble=true", |_| false),
    ];
    for (filter, is_wanted) in filters {
        let (mut seen, mut before) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = before {
            let page = office.get(&format!("submissions?limit=3&before={cursor}&{filter}")).await;
            seen.extend(
                page["submissions"].as_array().unwrap().iter().map(|it| it["receiptId"].as_str().unwrap().to_owned()),
            );
            before = page["next"].as_str().map(str::to_owned);
        }
        let expected: Vec<_> = (0..21).rev().filter(|n| n % 3 != 2 && is_wanted(*n)).map(|n| ids[n].clone()).collect();
        assert_eq!(seen, expected, "{filter}");
    }
}

#[tokio::test]
async fn days_fall_as_they_do_in_the_configured_zone() {
    // At any moment, at least one of these has another date than UTC.
    for (zone, hours) in [("Etc/GMT-14", 14), ("Etc/GMT+12", -12)] {
        let office = Office::on(crate::support::Site::new(&super::FORMS.replace("Asia/Tokyo", zone)).await).await;
        let id = office.receive("contact", json!({"name": "Ivan"})).await;
        office.receive("contact", json!({"name": "Bot", "_gotcha": "x"})).await;
        let received: Timestamp =
            office.get(&format!("submissions/{id}")).await["receivedAt"].as_str().unwrap().parse().unwrap();
        let day = jiff::tz::offset(hours).to_datetime(received).date();

        assert_eq!(office.listed(&format!("from={day}&to={day}")).await, [id.as_str()]);
        assert_eq!(office.listed("from=0001-01-01&to=9999-12-31").await, [id]);
        assert!(office.listed(&format!("to={}", day - 1.day())).await.is_empty());
        assert!(office.listed(&format!("from={}", day + 1.day())).await.is_empty());
        let overview = office.get("overview").await;
        let position = overview["days"].as_array().unwrap().iter().position(|it| *it == day.to_string()).unwrap();
        assert_eq!(overview["forms"][1]["submissions"][position], 1);
    }
}

#[tokio::test]
async fn the_overview_counts_each_form_apart_without_spam_and_erased_submissions() {
    let office = Office::open("").await;
    let (person, bot) = (json!({"name": "Ivan"}), json!({"name": "Bot", "_gotcha": "x"}));
    for (form, fields) in [("contact", &person), ("contact", &person), ("contact", &bot), ("other", &bot)] {
        office.receive(form, fields.clone()).await;
    }
    for fields in [person, bot] {
        let id = office.receive("contact", fields).await;
        office.change(Method::DELETE, &format!("submissions/{id}"), json!({})).await;
    }
    let overview = office.get("overview").await;
    let total = |form: usize| -> i64 {
        overview["forms"][form]["submissions"].as_array().unwrap().iter().map(|day| day.as_i64().unwrap()).sum()
    };
    assert_eq!([total(0), total(1)], [0, 2]);
}

#[tokio::test]
async fn a_bad_request_is_told_what_is_wrong() {
    let office = Office::open("").await;
    for (query, cause) in [
        ("status=open", "`status` takes new"),
        ("from=31.12.2026", "2027-03-31"),
        ("limit=0", "1 to 200"),
        ("before=1", "`next`"),
    ] {
        let answer = send(office.request(Method::GET, &format!("submissions?{query}"))).await;
        assert!(answer.refused(400, "request_invalid").contains(cause), "{}", answer.text);
    }
    let path = format!("submissions/{}", office.receive("contact", json!({"name": "Ivan"})).await);
    let answer = send(office.request(Method::PATCH, &path).json(&json!({"status": "open"}))).await;
    assert!(answer.refused(400, "request_invalid").contains("in_progress"));
    send(office.request(Method::POST, &format!("{path}/notes")).json(&json!({"text": " "})))
        .await
        .refused(422, "note_invalid");
    send(office.request(Method::GET, "submissions/nonsense")).await.refused(404, "not_found");
}
