//! Each default limit holds to the byte, and bodies at the limits fit into a small, capped memory.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::campaign::program;
use crate::support::{Answer, Part, Server, Site, eventually, multipart, new_key, send};

const MIB: usize = 1 << 20;

/// On Linux this caps the heap and the threads' stacks together; past it, the server would abort.
const CAPPED: [&str; 4] = ["sh", "-c", r#"ulimit -d 262144; TOKIO_WORKER_THREADS=2 exec "$@""#, "sh"];

async fn capped_server() -> Server {
    program::serve(&Site::new("[forms.open]\nrate_limit = 'off'").await, &CAPPED).await
}

/// Sends again after a 503, as a client must.
async fn settled(request: impl Fn() -> reqwest::RequestBuilder) -> Answer {
    eventually("there is room", async || Some(send(request()).await).filter(|answer| answer.status != 503)).await
}

#[tokio::test]
async fn each_limit_takes_its_size_and_refuses_one_more() {
    type Body = fn(usize) -> Value;
    let bodies: [(usize, Body); 5] = [
        (MIB, |bytes| json!({"a": "x".repeat(bytes - r#"{"a":""}"#.len())})),
        (200, |fields| (0..fields).map(|number| (format!("field{number}"), "x")).collect()),
        (10_000, |values| json!({"a": vec![1; values]})),
        (8, |depth| (0..depth).fold(json!("x"), |inner, _| json!({"a": inner}))),
        (1024, |name_bytes| json!({"n".repeat(name_bytes): "x"})),
    ];
    let server = capped_server().await;
    for (limit, body) in bodies {
        let key = new_key();
        server.submit("open", &key, &body(limit + 1)).await.refused(413, "too_large");
        assert_eq!(settled(|| server.api("open", &key).json(&body(limit))).await.status, 201, "{limit}");
    }
    let bytes = vec![7; 10 * MIB + 1];
    for (files, size, status) in [(11, 1, 413), (1, 10 * MIB + 1, 413), (10, MIB, 201)] {
        let parts: Vec<_> = (0..files).map(|_| Part::File("cv", "cv.bin", "text/plain", &bytes[..size])).collect();
        let key = new_key();
        assert_eq!(settled(|| multipart(server.api("open", &key), &parts)).await.status, status, "{files} of {size}");
    }
    assert_eq!(server.site.rows().await.len(), 6);
    program::kill(server).await;
}

#[tokio::test]
async fn more_large_bodies_at_once_than_memory_holds_are_all_answered() {
    let server = capped_server().await;
    let (file, key) = (vec![7; 10 * MIB], new_key());
    let upload = multipart(server.api("open", &key), &[Part::File("cv", "cv.bin", "text/plain", &file)]);
    let uploads = (0..30).map(|_| (upload.try_clone().unwrap(), 201));

    // Each costs the most memory or time that its decoder can be made to spend.
    let form = "application/x-www-form-urlencoded";
    let costly = [
        ("application/json", format!(r#"{{"a":[{}1]}}"#, "1,".repeat(MIB / 2 - 8)), 413),
        ("application/json", format!(r#"{{{}"b":1}}"#, r#""a":"","#.repeat(MIB / 8)), 201),
        ("application/json", format!(r#"{{"a":{}"#, "[".repeat(MIB - 8)), 400),
        (form, "a=1&".repeat(MIB / 4), 413),
        (form, format!("a={}", "%00".repeat(MIB / 4)), 201),
        ("multipart/form-data; boundary=cut", "--cu\r\n".repeat(MIB), 400),
        ("multipart/form-data; boundary=cut", format!("--cut\r\n{}", "a: b\r\n".repeat(MIB)), 400),
    ];
    let costly = costly.map(|(media_type, body, status)| {
        (server.api("open", &new_key()).header("content-type", media_type).body(body), status)
    });
    join_all(uploads.chain(costly).map(async |(request, status)| {
        let answer = settled(|| request.try_clone().unwrap()).await;
        assert_eq!(answer.status, status, "{answer:?}");
    }))
    .await;

    assert_eq!(server.site.rows().await.len(), 3);
    if cfg!(target_os = "linux") {
        println!("{} MiB resident at the peak", server.usage("VmHWM") / 1024);
        // Each has a stack of 2 MiB, and an idle one lives on for ten seconds.
        let threads = server.usage("Threads");
        assert!(threads < 20, "{threads} threads");
    }
    program::kill(server).await;
}

#[tokio::test]
async fn an_upload_is_read_whole_wherever_its_boundaries_fall_but_an_endless_part_header_is_not() {
    let server = capped_server().await;
    let upload = async |key: &str, header_bytes: usize| {
        let (padding, part) = ("x".repeat(header_bytes), "--cut\r\nContent-Disposition: form-data; name=");
        let body = format!("{part}a\r\nPadding: {padding}\r\n\r\none\r\n{part}b\r\n\r\ntwo\r\n--cut--\r\n");
        let request = server.api("open", key).header("content-type", "multipart/form-data; boundary=cut").body(body);
        settled(|| request.try_clone().unwrap()).await
    };
    let first = upload("the-one-key", 1).await;
    // A large body is read back 64 KiB at a time.
    for header_bytes in (64 << 10) - 140..64 << 10 {
        upload("the-one-key", header_bytes).await.assert_replays(&first);
    }
    upload("another-key", MIB).await.refused(400, "body_invalid");
    assert_eq!(server.site.rows().await[0]["fields"], json!({"a": "one", "b": "two"}));
}
