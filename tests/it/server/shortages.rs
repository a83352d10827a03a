//! Neither a log that nobody reads nor idle connections stop the forms.

use std::io::ErrorKind;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::unix::pipe;

use super::OPEN_FORM;
use crate::support::{Server, Site, eventually, new_key, send};

/// Longer than any test, so that no connection ends for its silence.
const PATIENT: &str = "[limits]\nsilence = '1h'\n";

async fn serve_after(site: Site, preparation: &str) -> Server {
    let mut command = site.command("sh");
    command.args(["-c", &format!(r#"{preparation}; exec "$@""#), "sh", env!("CARGO_BIN_EXE_onceform")]);
    Server::spawn(site, command).await
}

/// A server whose log has overflowed, the unread end of that log, and how many long lines were logged.
async fn with_an_unread_log() -> (Server, pipe::Receiver, u64) {
    let config = format!("metrics_listen = '127.0.0.1:0'\n{OPEN_FORM}allowed_origins = ['https://example.com']");
    let site = Site::new(&config).await;
    assert!(site.command("mkfifo").arg("log").status().await.unwrap().success());
    let log = pipe::OpenOptions::new().open_receiver(site.path("log")).unwrap();
    let server = serve_after(site, "exec 2>log").await;

    let origin = format!("https://{}.example", "x".repeat(280));
    let mut lines = 0;
    while dropped_lines(&server).await == 0 {
        let ask = || server.http.request(http::Method::OPTIONS, server.url("/api/contact")).header("origin", &origin);
        join_all((0..100).map(|_| send(ask().timeout(Duration::from_secs(60))))).await;
        lines += 100;
        assert!(lines < 10_000, "the queue has no bound");
    }
    (server, log, lines)
}

async fn dropped_lines(server: &Server) -> u64 {
    let url = server.stdout().lines().find_map(|line| line.strip_prefix("Metrics are at ")).unwrap().to_owned();
    let metrics = send(server.http.get(url)).await.text;
    metrics.lines().find_map(|line| line.strip_prefix("onceform_dropped_log_lines_total ")).unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_log_that_nobody_reads_drops_lines_and_accounts_for_each() {
    let (server, log, logged) = with_an_unread_log().await;
    let dropped = dropped_lines(&server).await;
    let (mut lines, mut kept) = (BufReader::new(log).lines(), 0);
    let reported = loop {
        let line: Value = serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap();
        kept += u64::from(line["origin"].is_string());
        if let Some(reported) = line["lines"].as_u64() {
            break reported;
        }
    };
    assert_eq!((reported, kept + dropped), (dropped, logged));
}

#[tokio::test]
async fn a_log_that_nobody_reads_holds_up_neither_a_receipt_nor_the_stop() {
    let (server, _log, _) = with_an_unread_log().await;
    server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
    server.stop().await;
}

async fn connect(server: &Server, count: usize) -> Vec<TcpStream> {
    let mut connections = Vec::new();
    for _ in 0..count {
        connections.push(TcpStream::connect(server.address).await.unwrap());
    }
    connections
}

async fn is_served(connection: &mut TcpStream) -> bool {
    let asking = async {
        connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n").await?;
        let mut answer = Vec::new();
        while !answer.ends_with(b"alive\n") {
            answer.push(connection.read_u8().await?);
        }
        std::io::Result::Ok(())
    };
    asking.await.is_ok()
}

#[tokio::test]
async fn a_low_soft_limit_on_descriptors_is_raised_and_no_idle_connection_is_closed() {
    let server = serve_after(Site::new(&format!("{PATIENT}{OPEN_FORM}")).await, "ulimit -Sn 128").await;
    let mut idle = connect(&server, 200).await;
    server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();
    for connection in &mut idle {
        assert!(is_served(connection).await);
    }
}

#[tokio::test]
async fn when_connections_run_short_the_longest_idle_make_way_and_a_request_under_way_does_not() {
    // That is room for 150 connections.
    let server = serve_after(Site::new(&format!("{PATIENT}{OPEN_FORM}")).await, "ulimit -n 200").await;
    let mut posting = TcpStream::connect(server.address).await.unwrap();
    let head = "POST /api/contact HTTP/1.1\r\nHost: test\r\nIdempotency-Key: under-way\r\nExpect: 100-continue\r\n\
                Connection: close\r\nContent-Type: application/json\r\nContent-Length: 7\r\n\r\n";
    posting.write_all(head.as_bytes()).await.unwrap();
    posting.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();

    let mut old = connect(&server, 149).await;
    old[0].write_all(b"GET /half-a-request").await.unwrap();
    // The first to connect are the last to be used.
    for connection in old[1..].iter_mut().rev() {
        assert!(is_served(connection).await);
    }
    let _new = connect(&server, 99).await;
    server.submit("contact", &new_key(), &json!({"message": "Hello"})).await.accepted();

    let mut served = Vec::new();
    for connection in &mut old[1..] {
        served.push(is_served(connection).await);
    }
    assert!(served[..40].iter().all(|it| *it) && !served[60..].contains(&true), "{served:?}");
    assert_eq!(old[0].read_u8().await.unwrap_err().kind(), ErrorKind::UnexpectedEof);

    posting.write_all(br#"{"a":1}"#).await.unwrap();
    let mut answer = String::new();
    posting.read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
}

#[tokio::test]
async fn in_a_crowd_half_sent_requests_keep_nobody_out_and_each_connection_ends_with_its_answer() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(u64::MAX).min(10_000)), maximum }).unwrap();

    let server = Server::start(&format!("{PATIENT}{OPEN_FORM}")).await;
    let submit = async || server.submit("contact", &new_key(), &json!({"message": "Hello"})).await;
    let mut crowd = connect(&server, 3100).await;
    for connection in &mut crowd[..1100] {
        connection.write_all(b"GET /healthz HTTP/1.1\r\n").await.unwrap();
    }
    let answer = submit().await;
    assert_eq!((answer.status, answer.header("connection")), (201, Some("close")));

    let mut slow = String::new();
    crowd[0].write_all(b"Host: test\r\n\r\n").await.unwrap();
    crowd[0].read_to_string(&mut slow).await.unwrap();
    assert!(slow.ends_with("alive\n"), "{slow}");

    drop(crowd);
    eventually("connections are kept again", async || submit().await.header("connection").is_none().then_some(()))
        .await;
}

#[tokio::test]
async fn a_connection_that_never_speaks_is_closed() {
    let server = Server::start(&format!("[limits]\nsilence = '1s'\n{OPEN_FORM}")).await;
    assert_eq!(connect(&server, 1).await[0].read_u8().await.unwrap_err().kind(), ErrorKind::UnexpectedEof);
}
