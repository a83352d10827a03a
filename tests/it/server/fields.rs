//! Declared fields: their types, their rules, and the errors that name them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Answer, Server, new_key, send};

const FORM: &str = r#"
[forms.order]
rate_limit = "off"
fields = [
  { name = "name", required = true, min_length = 2, max_length = 4 },
  { name = "note", type = "textarea", max_length = 9 },
  { name = "email", type = "email" },
  { name = "phone", type = "tel" },
  { name = "site", type = "url" },
  { name = "count", type = "number", min = 1, max = 9.5 },
  { name = "day", type = "date" },
  { name = "size", type = "select", options = ["S", { value = "L", label = "Large" }] },
  { name = "topics", type = "checkbox", options = ["a", "b"] },
  { name = "news", type = "checkbox" },
  { name = "plan", type = "file" },
]

[forms.consent]
require_one_of = ["phone", "email"]
fields = [{ name = "agreed", type = "checkbox", required = true }, { name = "phone" }, { name = "email" }]
"#;

fn errors(answer: &Answer) -> Value {
    answer.refused(422, "fields_invalid");
    answer.json()["errors"].as_array().unwrap().iter().map(|error| json!([error["field"], error["code"]])).collect()
}

#[tokio::test]
async fn each_rule_has_its_code() {
    let server = Server::start(FORM).await;
    for (field, value, code) in [
        ("name", json!("\u{3000}"), "required"),
        ("name", json!("A"), "too_short"),
        ("name", json!("🙂🙂a"), "too_long"),
        ("name", json!(["Ann", "Bo"]), "one_value_only"),
        ("email", json!("ann@"), "email_invalid"),
        ("email", json!("ann@example.com\nBcc: x@example.com"), "email_invalid"),
        ("phone", json!("call me"), "tel_invalid"),
        ("site", json!("javascript:alert(1)"), "url_invalid"),
        ("count", json!("NaN"), "number_invalid"),
        ("count", json!(0), "below_min"),
        ("count", json!(9.6), "above_max"),
        ("day", json!("2027-02-29"), "date_invalid"),
        ("size", json!("Large"), "choice_invalid"),
        ("topics", json!(["a", "c"]), "choice_invalid"),
        ("plan", json!("plan.pdf"), "file_expected"),
    ] {
        let mut body = json!({"name": "Ann"});
        body[field] = value;
        assert_eq!(errors(&server.submit("order", &new_key(), &body).await), json!([[field, code]]), "{body}");
    }
    assert!(server.site.rows().await.is_empty());
}

#[tokio::test]
async fn all_errors_come_at_once_and_the_corrected_form_goes_through_under_the_same_key() {
    let (server, key) = (Server::start(FORM).await, new_key());
    let refused = server.submit("consent", &key, &json!({"agreed": false})).await;
    assert_eq!(errors(&refused), json!([["agreed", "required"], ["phone", "one_of_required"]]));
    server.submit("consent", &key, &json!({"agreed": true, "email": "ann@example.com"})).await.accepted();
    assert_eq!(server.site.rows().await.len(), 1);
}

#[tokio::test]
async fn what_keyboards_and_browsers_add_is_taken_as_clean_input() {
    let (server, key) = (Server::start(FORM).await, new_key());
    let typed = json!({
        "name": "🙂🙂", "note": "a\r\nb\r\nc\r\nd\r\ne", "email": "ｉｎｆｏ＠ｅｘａｍｐｌｅ．ｊｐ",
        "phone": "０３－１２３４－５６７８", "count": "９．５", "topics": "b", "news": false,
    });
    let first = server.submit("order", &key, &typed).await;
    let clean = json!({
        "name": "🙂🙂", "note": "a\nb\nc\nd\ne", "email": "info@example.jp",
        "phone": "03-1234-5678", "count": "9.5", "topics": ["b"],
    });
    server.submit("order", &key, &clean).await.assert_replays(&first);
    assert_eq!(server.site.rows().await[0]["fields"], clean);
}

#[tokio::test]
async fn messages_are_in_the_posts_language_else_the_forms_else_the_visitors() {
    let server =
        Server::start(&format!("{FORM}\n[forms.ru]\nlanguage = 'ru'\nfields = [{{ name = 'name', max_length = 2 }}]"))
            .await;
    let message = async |form, accept_language, body: Value| {
        let answer = send(server.api(form, &new_key()).header("accept-language", accept_language).json(&body)).await;
        answer.json()["errors"][0]["message"].as_str().unwrap().to_owned()
    };
    assert_eq!(message("order", "fr, en;q=0.5", json!({"name": "Too long"})).await, "Use at most 4 characters.");
    assert!(message("order", "en;q=0.3, ja-JP", json!({"name": "Too long"})).await.contains("4 文字"));
    assert!(message("ru", "ja", json!({"name": "Too long"})).await.contains("2 символов"));
    assert!(message("ru", "en", json!({"name": "Too long", "_language": "ja"})).await.contains("2 文字"));
}

#[test]
fn every_message_exists_in_every_language() {
    let names = |language| -> BTreeSet<String> {
        let files = std::fs::read_dir(format!("{}/locales/{language}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let text: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        let messages = text.lines().filter(|line| line.starts_with(char::is_alphabetic));
        messages.map(|line| line.split([' ', '=']).next().unwrap().to_owned()).collect()
    };
    assert!(names("en").contains("field-required"));
    for language in ["ja", "ru"] {
        assert_eq!(names(language).symmetric_difference(&names("en")).collect::<Vec<_>>(), [""; 0], "{language}");
    }
}
