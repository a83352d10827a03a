//! Runs the nginx snippet of docs/signed-in.md, as it stands there.

use std::future::ready;

use http::StatusCode;
use serde_json::json;

use super::identity::{FORM, assert_users_are_kept_apart, with_session};
use crate::support::{Receiver, Server, eventually, new_key, send};

const MANUAL: &str = include_str!("../../../docs/signed-in.md");

#[tokio::test]
#[ignore = "needs nginx; ./test runs it"]
async fn behind_the_manuals_nginx_config_only_the_app_decides_who_is_signed_in() {
    let app = Receiver::start().await;
    app.answer(|call| {
        let user = call.header("cookie").split_once(':').map(|(_, user)| user.to_owned());
        ready(user.map(|user| [("x-user-id", user)]).ok_or(StatusCode::UNAUTHORIZED))
    });
    let identity = "trusted_proxies = ['127.0.0.1']\n[identity]\ntype = 'header'\nheader = 'X-User-Id'";
    let server = Server::start(&format!("{identity}\n{FORM}")).await;

    let snippet = MANUAL.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
    let snippet = snippet.replace("http://127.0.0.1:5000", &app.url).replace("http://127.0.0.1:8080", &server.url(""));
    let socket = server.site.path("nginx.sock");
    let folders =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; {folders} server {{ listen unix:{}; {snippet} }} }}",
        socket.display()
    );
    std::fs::write(server.site.path("nginx.conf"), config).unwrap();
    let mut nginx = server.site.command("nginx");
    let _nginx = nginx.args(["-p", ".", "-c", "nginx.conf", "-e", "nginx.log"]).spawn().unwrap();
    eventually("nginx listens", async || tokio::net::UnixStream::connect(&socket).await.ok()).await;

    let http = reqwest::Client::builder().unix_socket(socket).build().unwrap();
    assert_users_are_kept_apart(&http, "http://localhost/forms", with_session).await;

    let claiming = || {
        let request = http.post("http://localhost/forms/api/inquiries").header("x-user-id", "1");
        request.json(&json!({"_key": new_key(), "message": "Hello"}))
    };
    send(claiming()).await.refused(401, "sign_in_required");
    send(with_session(claiming(), "3")).await.accepted();
    app.answer(|_| async { StatusCode::BAD_GATEWAY });
    assert_eq!(send(with_session(claiming(), "3")).await.status, 503);
    assert_eq!(server.site.rows().await.iter().map(|row| &row["user"]).collect::<Vec<_>>(), ["1", "2", "1", "3"]);
}
