//! Pages in encodings other than UTF-8.

use serde_json::json;

use super::{JSON, OPEN_FORM, URLENCODED, send_raw};
use crate::support::{Server, new_key};

#[tokio::test]
async fn an_encoding_named_by_header_field_or_config_gives_the_same_content_as_utf_8() {
    let server = Server::start(&format!("{OPEN_FORM}[forms.legacy]\ncharset = 'Shift_JIS'")).await;
    for (form, name, media_type, body) in [
        ("legacy", "ホ", URLENCODED, &b"name=%83z"[..]),
        ("legacy", "ホ", URLENCODED, b"name=%E3%83%9B&_charset_=UTF-8"),
        ("legacy", "ホ", JSON, r#"{"name": "ホ"}"#.as_bytes()),
        ("contact", "ホ", URLENCODED, b"name=%A5%DB&_charset_=euc-jp"),
        ("contact", "Иван", "application/x-www-form-urlencoded; charset=\"CP1251\"", b"name=%C8%E2%E0%ED"),
        ("contact", "Иван", "Application/JSON; charset=windows-1251", b"{\"name\": \"\xC8\xE2\xE0\xED\"}"),
        ("contact", "Иван", URLENCODED, "\u{FEFF}name=Иван".as_bytes()),
    ] {
        let key = new_key();
        let first = send_raw(server.api(form, &key), media_type, body).await;
        first.accepted();
        server.submit(form, &key, &json!({"name": name})).await.assert_replays(&first);
    }
}

#[tokio::test]
async fn a_shift_jis_name_may_end_in_the_byte_of_a_backslash() {
    let server = Server::start(OPEN_FORM).await;
    let body = b"--b\r\nContent-Disposition: form-data; name=\"\x95\x5C\"\r\n\r\n\x83\x5C\r\n\
                 --b\r\nContent-Disposition: form-data; name=\"_charset_\"\r\n\r\nShift_JIS\r\n--b--\r\n";
    send_raw(server.api("contact", &new_key()), "multipart/form-data; boundary=b", body).await.accepted();
    assert_eq!(server.site.rows().await[0]["fields"], json!({"表": "ソ"}));
}

#[tokio::test]
async fn bytes_that_do_not_decode_are_refused_with_the_cure_and_never_guessed() {
    let server = Server::start(OPEN_FORM).await;
    for (media_type, body) in [
        (URLENCODED, &b"name=%83z"[..]),
        (URLENCODED, b"name=x&_charset_=klingon"),
        (JSON, b"{\"name\": \"\xC8\xE2\xE0\xED\"}"),
        ("application/json; charset=iso-2022-kr", b"{\"name\": \"x\"}"),
    ] {
        let answer = send_raw(server.api("contact", &new_key()), media_type, body).await;
        assert!(answer.refused(400, "body_invalid").contains("charset"), "{answer:?}");
    }
    assert!(server.site.rows().await.is_empty());
}
