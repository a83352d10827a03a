//! Files are stored with their submission, compared by their bytes, and limited.

use futures_util::future::join_all;
use serde_json::json;

use super::OPEN_FORM;
use crate::support::Part::{File, Text};
use crate::support::{Answer, Part, Server, multipart, new_key, send};

async fn upload(server: &Server, form: &str, key: &str, parts: &[Part<'_>]) -> Answer {
    send(multipart(server.api(form, key), parts)).await
}

async fn stored_bytes(server: &Server) -> Vec<String> {
    let bytes = if server.site.is_on_postgres() { "encode(bytes, 'hex')" } else { "lower(hex(bytes))" };
    server.site.texts(&format!("SELECT {bytes} FROM onceform_attachments ORDER BY receipt_id, position")).await
}

#[tokio::test]
async fn a_resend_must_bring_the_same_files_by_field_name_and_bytes() {
    let (server, key) = (Server::start(OPEN_FORM).await, new_key());
    let (plan, photo) =
        (|| File("plan", "見積.pdf", "application/pdf", b"\x00\r\n\xFF"), || File("photo", "a.png", "image/png", b""));
    let first = upload(&server, "contact", &key, &[Text("name", "A"), plan(), photo()]).await;

    let blank_input = File("more", "", "application/octet-stream", b"");
    let other_type = File("plan", "C:\\Users\\a\\見積.pdf", "application/octet-stream", b"\x00\r\n\xFF");
    upload(&server, "contact", &key, &[photo(), blank_input, other_type, Text("name", "A")])
        .await
        .assert_replays(&first);
    for other in [
        File("plan", "見積.pdf", "application/pdf", b"\x00\n\xFF"),
        File("plan", "other.pdf", "application/pdf", b"\x00\r\n\xFF"),
        File("other", "見積.pdf", "application/pdf", b"\x00\r\n\xFF"),
        Text("plan", ""),
    ] {
        upload(&server, "contact", &key, &[Text("name", "A"), other, photo()]).await.refused(409, "key_reused");
    }
    assert_eq!(stored_bytes(&server).await, ["000d0aff", ""]);
}

#[tokio::test]
async fn too_many_too_large_and_unwanted_files_are_refused_and_never_dropped() {
    let form =
        "[forms.jobs]\nfields = [{ name = 'name' }, { name = 'cv', type = 'file', accept = ['.pdf', 'image/*'] }]";
    let server =
        Server::start(&format!("[limits]\nattachments = 2\nattachments_size = '100KiB'\n{OPEN_FORM}{form}")).await;
    let (key, half) = (new_key(), vec![7; 50 * 1024]);
    let file = |bytes| File("files", "a.bin", "application/octet-stream", bytes);

    let too_many = upload(&server, "contact", &key, &[file(b"1"), file(b"2"), file(b"3")]).await;
    assert!(too_many.refused(413, "too_large").contains("too many files"));
    let too_large = upload(&server, "contact", &key, &[file(&half), file(&[7; 50 * 1024 + 1])]).await;
    assert!(too_large.refused(413, "too_large").contains("100 KiB"));
    for (part, code) in [
        (File("cv", "cv.exe", "application/octet-stream", b"x"), "file_type_refused"),
        (File("name", "cv.pdf", "application/pdf", b"x"), "file_unexpected"),
        (File("undeclared", "cv.pdf", "application/pdf", b"x"), "file_unexpected"),
    ] {
        assert_eq!(upload(&server, "jobs", &key, &[part]).await.json()["errors"][0]["code"], code);
    }
    assert!(stored_bytes(&server).await.is_empty());

    upload(&server, "contact", &key, &[file(&half), file(&half)]).await.accepted();
    upload(&server, "jobs", &key, &[File("cv", "CV.PDF", "application/octet-stream", b"x")]).await.accepted();
}

#[tokio::test]
async fn a_submission_whose_file_cannot_be_stored_is_not_stored_at_all() {
    let (server, key) = (Server::start(OPEN_FORM).await, new_key());
    let parts = [Text("name", "A"), File("plan", "a.txt", "text/plain", b"x")];
    server.site.execute("ALTER TABLE onceform_attachments RENAME TO away").await;
    upload(&server, "contact", &key, &parts).await.refused(503, "unavailable");

    server.site.execute("ALTER TABLE away RENAME TO onceform_attachments").await;
    upload(&server, "contact", &key, &parts).await.accepted();
    assert_eq!(server.site.rows().await.iter().map(|row| &row["fields"]).collect::<Vec<_>>(), [&json!({"name": "A"})]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn forty_large_uploads_at_once_stay_within_the_memory_bound() {
    let (server, bytes) = (Server::start(OPEN_FORM).await, vec![7; 9 << 20]);
    let peak_mib = || server.usage("VmHWM") / 1024;
    let idle_mib = peak_mib();
    join_all((0..40).map(async |_| {
        let (key, parts) = (new_key(), [File("plan", "a.bin", "application/octet-stream", &bytes)]);
        while let answer @ Answer { status: ..=200 | 202.., .. } = upload(&server, "contact", &key, &parts).await {
            answer.refused(503, "unavailable");
        }
    }))
    .await;
    assert_eq!(server.site.rows().await.len(), 40);
    // The bound that docs/public-forms.md states: five times `upload_memory`, of the 360 MiB that were sent.
    assert!(peak_mib() - idle_mib < 5 * 32, "grew from {idle_mib} to {} MiB", peak_mib());
}
