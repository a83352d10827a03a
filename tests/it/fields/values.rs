use indexmap::IndexMap;
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use serde::Deserialize;
use serde_json::json;

use super::{last_row, post};
use crate::support::{Part, Server, multipart, new_key, send};

/// One entry of the table that js/test/fields.test.ts holds the browser to.
#[derive(Deserialize)]
struct Cases {
    field: toml::Table,
    stored: IndexMap<String, String>,
    /// With words of the message.
    refused: IndexMap<String, String>,
}

#[tokio::test]
async fn each_value_of_the_shared_table_is_stored_in_one_spelling_or_refused_with_its_cause() {
    let table: Vec<Cases> = serde_json::from_str(include_str!("../../fields.json")).unwrap();
    let form = |(at, cases): (usize, &Cases)| {
        format!("[forms.f{at}]\nrate_limit = 'off'\n[[forms.f{at}.fields]]\nname = 'it'\n{}", cases.field)
    };
    let server = Server::start(&table.iter().enumerate().map(form).collect::<String>()).await;
    let mut expected = Vec::new();
    for (at, cases) in table.iter().enumerate() {
        let send = async |key: &str, text: &str| server.submit(&format!("f{at}"), key, &json!({"it": text})).await;
        for (typed, stored) in &cases.stored {
            let key = new_key();
            let first = send(&key, typed).await;
            assert_eq!(first.status, 201, "{typed}: {}", first.text);
            send(&key, stored).await.assert_replays(&first);
            expected.push(json!({"it": stored}));
        }
        for (typed, words) in &cases.refused {
            let answer = send(&new_key(), typed).await;
            assert!(answer.status == 422 && answer.text.contains(words), "{typed}: {}", answer.text);
        }
    }
    assert_eq!(Vec::from_iter(server.site.rows().await.into_iter().map(|row| row["fields"].clone())), expected);
}

#[tokio::test]
async fn two_spellings_of_a_value_are_one_content_and_two_values_are_not() {
    let types = ["number", "tel", "email", "url", "katakana", "checkbox"];
    let fields = types.map(|kind| format!("{{ name = '{kind}', type = '{kind}' }}")).join(", ");
    let server = Server::start(&format!("[forms.a]\nfields = [{fields}]")).await;
    for (name, first, same, other) in [
        ("number", "1.50", "1,5", "15"),
        ("number", "1500", "1.5e3", "150"),
        ("number", "-00.50", "-.5", "0.5"),
        ("number", "0", "-0.0", "10"),
        ("number", "12345678901234567890", "+12345678901234567890", "12345678901234567891"),
        ("tel", "+7 (900) 123-45-67", "+79001234567", "+79001234568"),
        ("email", "ivan@почта.рф", "ivan@XN--80A1ACNY.xn--p1ai", "ivan@почта.ру"),
        ("url", "Example.com", "https://example.com/", "http://example.com"),
        ("katakana", "やまだ たろう", "ﾔﾏﾀﾞﾀﾛｳ", "ヤマダ"),
    ] {
        let key = new_key();
        let answer = server.submit("a", &key, &json!({name: first, "checkbox": "on"})).await;
        server.submit("a", &key, &json!({name: same, "checkbox": true})).await.assert_replays(&answer);
        server.submit("a", &key, &json!({name: other, "checkbox": "on"})).await.refused(409, "key_reused");
    }
}

#[tokio::test]
async fn a_box_is_ticked_only_by_a_value_that_says_so() {
    let server = Server::start("[forms.a]\nfields = [{ name = 'consent', type = 'checkbox', required = true }]").await;
    let send = async |body: &str| {
        send(
            server
                .api("a", &new_key())
                .header("content-type", "application/x-www-form-urlencoded")
                .body(body.to_owned()),
        )
        .await
    };
    for no in ["0", "off", "no", "False", "NO", "０", "нет", "0&consent=off"] {
        assert_eq!(send(&format!("consent={no}")).await.invalid_fields(), ["consent: required"], "{no}");
    }
    for (yes, stored) in [("0&consent=1", "1"), ("true&consent=false", "true"), ("I+agree", "I agree")] {
        send(&format!("consent={yes}")).await.accepted();
        assert_eq!(last_row(&server).await["fields"], json!({"consent": stored}));
    }
}

#[tokio::test]
async fn a_form_without_visitors_takes_what_nobody_could_correct() {
    let fields = "fields = [{ name = 'consent', type = 'checkbox', required = true }, { name = 'tel', type = 'tel' }, { name = 'email', type = 'email' }]";
    let server =
        Server::start(&format!("[forms.a]\nsecret = 'hush'\n{fields}\n[forms.b]\nsource = 'tilda'\n{fields}")).await;
    for email in ["ann@gmail", "iv\u{430}n@example.com"] {
        let sent = json!({"consent": "no", "tel": "+7 (900) 123-__-__", "email": email});
        for form in ["a", "b"] {
            send(server.api(form, &new_key()).header("onceform-secret", "hush").json(&sent)).await.accepted();
            assert_eq!(last_row(&server).await["fields"], sent);
        }
    }
}

#[tokio::test]
async fn what_was_accepted_under_looser_rules_replays() {
    let (server, key) = (Server::start("[forms.a]").await, new_key());
    let sent = json!({"consent": "0", "email": "ann@gmail", "tel": "+7 (900) 123-__-__"});
    let first = server.submit("a", &key, &sent).await;
    let strict = "[forms.a]\nfields = [{ name = 'consent', type = 'checkbox', required = true }, { name = 'email', type = 'email' }, { name = 'tel', type = 'tel' }]";
    let server = server.restart_with(strict).await;
    server.submit("a", &key, &sent).await.assert_replays(&first);
    assert_eq!(
        post(&server, sent).await.invalid_fields(),
        ["consent: required", "email: email_invalid", "tel: tel_invalid"]
    );
}

#[tokio::test]
async fn today_is_the_day_in_the_forms_own_time_zone() {
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        let config = format!(
            "[forms.a]\ntime_zone = '{zone}'\nfields = [{{ name = 'day', type = 'date', min = 'today+2d', max = 'today + 1 month' }}]"
        );
        let server = Server::start(&config).await;
        let today = || TimeZone::get(zone).unwrap().to_datetime(Timestamp::now()).date();
        let (day, mut statuses) = (today(), Vec::new());
        for later in [1.day(), 2.days(), 1.month(), 1.month().days(1)] {
            statuses.push(post(&server, json!({"day": day.saturating_add(later).to_string()})).await.status);
        }
        assert!(statuses == [422, 201, 201, 422] || today() != day, "{zone}: {statuses:?}");
    }
}

#[tokio::test]
async fn the_earliest_day_is_written_as_each_language_writes_days() {
    let server = Server::start("[forms.a]\nfields = [{ name = 'day', type = 'date', min = '2027-01-03' }]").await;
    for (language, written) in [("en", "3 Jan 2027"), ("ja", "2027年1月3日"), ("ru", "03.01.2027")] {
        let request = server.api("a", &new_key()).header("accept-language", language);
        let answer = send(request.json(&json!({"day": "2027-01-02"}))).await;
        assert!(answer.text.contains(written), "{}", answer.text);
    }
}

#[tokio::test]
async fn a_file_of_a_type_that_the_browser_does_not_know_goes_by_its_name() {
    let server = Server::start("[forms.a]\nfields = [{ name = 'photo', type = 'file', accept = ['image/*'] }]").await;
    for (name, status) in
        [("IMG_1.HEIC", 201), ("a.heif", 201), ("a.avif", 201), ("a.jpg", 201), ("a.exe", 422), ("heic", 422)]
    {
        let file = Part::File("photo", name, "application/octet-stream", b"bytes");
        assert_eq!(send(multipart(server.api("a", &new_key()), &[file])).await.status, status, "{name}");
    }
}

#[tokio::test]
async fn json_that_is_sent_as_plain_text_is_read() {
    let (server, key) = (Server::start("[forms.a]").await, new_key());
    let plain = async |body: &'static str| {
        send(server.api("a", &key).header("content-type", "text/plain;charset=UTF-8").body(body)).await
    };
    plain("name=Ivan").await.refused(415, "media_type_unsupported");
    let first = plain(r#" {"name": "Иван"}"#).await;
    server.submit("a", &key, &json!({"name": "Иван"})).await.assert_replays(&first);
}

#[tokio::test]
async fn a_host_pages_token_is_ignored_unless_it_is_declared() {
    let server = Server::start("[forms.a]\n[forms.b]\nfields = [{ name = '_token' }]").await;
    for name in ["_token", "csrfmiddlewaretoken", "authenticity_token"] {
        let key = new_key();
        let first = server.submit("a", &key, &json!({"name": "Ivan", name: "one"})).await;
        server.submit("a", &key, &json!({"name": "Ivan", name: "two"})).await.assert_replays(&first);
        assert_eq!(last_row(&server).await["fields"], json!({"name": "Ivan"}));
    }
    let key = new_key();
    server.submit("b", &key, &json!({"_token": "one"})).await.accepted();
    server.submit("b", &key, &json!({"_token": "two"})).await.refused(409, "key_reused");
}
