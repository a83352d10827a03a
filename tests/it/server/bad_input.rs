//! Malformed, oversized and slow requests get a 4xx that names the cause, and leave the key unused.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{JSON, OPEN_FORM, URLENCODED, send_raw};
use crate::support::{Server, new_key, send};

fn fields(count: usize) -> Value {
    (0..count).map(|number| (format!("field{number}"), json!("x"))).collect()
}

fn nested(levels: usize) -> String {
    format!("{}\"x\"{}", "{\"a\":".repeat(levels), "}".repeat(levels))
}

fn of_size(bytes: usize) -> String {
    format!("a={}", "x".repeat(bytes - 2))
}

#[tokio::test]
async fn each_bad_body_is_refused_with_its_cause_and_the_key_stays_unused() {
    let (server, key) = (Server::start(OPEN_FORM).await, new_key());
    let multipart = "multipart/form-data; boundary=b";
    for (media_type, body, status, code, cause) in [
        (JSON, String::new(), 400, "body_invalid", "not valid JSON"),
        (JSON, "{\n\"a\": 1,}".into(), 400, "body_invalid", "line 2"),
        (JSON, "{\"a\": 1} {}".into(), 400, "body_invalid", "not valid JSON"),
        (JSON, "[1]".into(), 400, "body_invalid", "JSON object"),
        (JSON, r#"{"": "x"}"#.into(), 400, "body_invalid", "no field name"),
        (URLENCODED, r#"{"a": 1}"#.into(), 400, "body_invalid", "application/json"),
        ("multipart/form-data", "a".into(), 400, "body_invalid", "boundary"),
        (
            multipart,
            "--b\r\nContent-Disposition: form-data; name=a\r\n\r\ncut".into(),
            400,
            "body_invalid",
            "cut short",
        ),
        ("text/plain", "a=1".into(), 415, "media_type_unsupported", "Content-Type"),
        (JSON, "{}".into(), 422, "fields_invalid", "correcting"),
        (URLENCODED, of_size((1 << 20) + 1), 413, "too_large", "1 MiB"),
        (JSON, fields(201).to_string(), 413, "too_large", "200"),
        (JSON, nested(9), 413, "too_large", "8 levels"),
        (JSON, nested(100_000), 413, "too_large", "8 levels"),
        (URLENCODED, "a=1&".repeat(10_001), 413, "too_large", "10000"),
        (URLENCODED, format!("{}=1", "n".repeat(1025)), 413, "too_large", "1024 bytes"),
    ] {
        let detail = send_raw(server.api("contact", &key), media_type, body).await.refused(status, code);
        assert!(detail.contains(cause), "{detail:?} doesn't say {cause:?}");
    }
    send(server.api("contact", &key)).await.refused(415, "media_type_unsupported");
    for form in ["Contact", "%FF", "%00"] {
        server.submit(form, &key, &fields(1)).await.refused(404, "form_unknown");
    }

    server.submit("contact", &key, &fields(1)).await.accepted();
    assert_eq!(server.site.rows().await.len(), 1);
}

#[tokio::test]
async fn a_body_right_at_each_limit_is_accepted() {
    let server = Server::start(OPEN_FORM).await;
    let mut with_control_fields = fields(200);
    with_control_fields["utm_source"] = "ads".into();
    for (media_type, body) in [
        (URLENCODED, of_size(1 << 20)),
        (JSON, with_control_fields.to_string()),
        (JSON, nested(8)),
        (URLENCODED, "a=1&".repeat(10_000)),
    ] {
        send_raw(server.api("contact", &new_key()), media_type, body).await.accepted();
    }
}

/// Sends the head of a request with `framing`, then `chunk` again and again, and gives the start of the answer.
async fn answer_to_endless(server: &Server, framing: &str, chunk: &str, pause: Duration) -> String {
    let mut stream = TcpStream::connect(server.address).await.unwrap();
    let (mut reader, mut writer) = stream.split();
    let head = format!("POST /api/contact HTTP/1.1\r\nHost: test\r\nContent-Type: {JSON}\r\n{framing}\r\n\r\n");
    writer.write_all(head.as_bytes()).await.unwrap();
    let sending = async {
        while writer.write_all(chunk.as_bytes()).await.is_ok() {
            tokio::time::sleep(pause).await;
        }
        std::future::pending().await
    };
    let mut status_line = [0; 12];
    tokio::select! {
        read = reader.read_exact(&mut status_line) => read.unwrap(),
        never = sending => never,
    };
    String::from_utf8_lossy(&status_line).into_owned()
}

#[tokio::test]
async fn an_oversized_body_is_refused_before_its_end() {
    let (server, pause) = (Server::start(OPEN_FORM).await, Duration::from_millis(1));
    assert_eq!(answer_to_endless(&server, "Content-Length: 9000000000", "", pause).await, "HTTP/1.1 413");
    let chunk = format!("10000\r\n{}\r\n", " ".repeat(0x10000));
    assert_eq!(answer_to_endless(&server, "Transfer-Encoding: chunked", &chunk, pause).await, "HTTP/1.1 413");
}

#[tokio::test]
async fn a_silent_or_dripping_sender_is_cut_off() {
    let pause = Duration::from_millis(50);
    let server = Server::start(&format!("[limits]\nsilence = '1s'\n{OPEN_FORM}")).await;
    assert_eq!(answer_to_endless(&server, "Content-Length: 100000", "", pause).await, "HTTP/1.1 408");

    let mut without_headers = TcpStream::connect(server.address).await.unwrap();
    without_headers.write_all(b"POST /api/contact HTTP/1.1\r\n").await.unwrap();
    assert_eq!(without_headers.read_to_end(&mut Vec::new()).await.unwrap(), 0);

    let server = server.restart_with(&format!("[limits]\nrequest_time = '1s'\n{OPEN_FORM}")).await;
    assert_eq!(answer_to_endless(&server, "Content-Length: 100000", " ", pause).await, "HTTP/1.1 408");
}
