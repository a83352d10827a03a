//! All kinds of follow-up together.

use futures_util::future::join_all;
use http::StatusCode;
use serde_json::json;

use super::chat::{BOT_SECRET, telegram};
use super::fake_crm::{FakeCrm, TOKEN};
use super::mail_server::MailServer;
use super::{FORM, attempts, lead, states, submit};
use crate::support::{Receiver, Server, Site, new_key};

const MAILS: &str = "
[forms.contact.follow_ups.staff]\ntype = 'email'\nto = 'sales@example.com'
[forms.contact.follow_ups.thanks]\ntype = 'email'\nto_field = 'email'
";

#[tokio::test]
#[ignore = "needs aiosmtpd; ./test runs it"]
async fn fifty_racing_copies_give_one_of_each_follow_up() {
    let (smtp, (bot, chat), crm) = tokio::join!(MailServer::start(), telegram(), FakeCrm::start("bitrix24"));
    let site = Site::new(&format!("{FORM}{}{MAILS}{chat}{}", smtp.config(), crm.config())).await;
    let nodes = [site.serve().await, site.serve().await];
    let (key, fields) = (new_key(), lead());
    let answers =
        join_all(nodes.iter().cycle().take(50).map(|node| node.submit_until_known("contact", &key, &fields))).await;
    assert!(answers.iter().all(|answer| answer.text == answers[0].text));

    assert_eq!(states(&site).await, ["delivered"; 4]);
    let mut recipients: Vec<_> = smtp.wait_for(2).await.into_iter().flat_map(|mail| mail.recipients).collect();
    recipients.sort();
    assert_eq!(recipients, ["ivan@example.com", "sales@example.com"]);
    assert_eq!((bot.calls().len(), crm.records().len()), (1, 1));
}

#[tokio::test]
#[ignore = "needs aiosmtpd; ./test runs it"]
async fn the_test_command_marks_what_it_sends_prints_each_answer_and_stores_nothing() {
    let (smtp, (bot, chat), crm, hook) =
        tokio::join!(MailServer::start(), telegram(), FakeCrm::start("kintone"), Receiver::start());
    hook.answer(|_| async { (StatusCode::FORBIDDEN, "who are you?") });
    let webhook = hook.webhook("contact", "hook");
    let site = Site::on_sqlite(&format!("{FORM}{}{MAILS}{chat}{}{webhook}", smtp.config(), crm.config()));

    let output = site.run(&["follow-ups", "test", "contact", "--email", "me@example.com"]).await;
    assert!(!output.status.success());
    let printed = String::from_utf8(output.stdout).unwrap();
    for line in [
        "staff: delivered\n    250 Queued",
        "crm: delivered (id 100)",
        "hook: refused\n    403 Forbidden\n    who are you?",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
    let mails = smtp.wait_for(2).await;
    assert!(mails.iter().all(|mail| mail.header("subject").unwrap().starts_with("[Test]")));
    assert_eq!(mails[1].recipients, ["me@example.com"]);
    assert!(bot.calls()[0].body.contains("[Test]") && crm.records()[0].to_string().contains("[Test]"));
    assert_eq!((&hook.calls()[0].json()["test"], hook.calls()[0].header("onceform-test")), (&json!(true), "true"));
    assert!(!site.path("onceform.db").exists());

    assert_eq!(site.stdout(&["follow-ups", "test", "contact", "chat"]).await, "chat: delivered (id 42)\n    200 OK\n");
    assert!(site.error(&["follow-ups", "test", "contcat"]).await.contains("its forms are contact"));
}

#[tokio::test]
async fn no_secret_and_no_content_reaches_a_log_and_no_secret_a_stored_answer() {
    let ((bot, chat), crm, hook) = tokio::join!(telegram(), FakeCrm::start("bitrix24"), Receiver::start());
    for echo in [&bot, &crm.receiver, &hook] {
        echo.answer(|call| {
            std::future::ready((
                StatusCode::GONE,
                format!("{} {} {}", call.path, call.header("authorization"), call.body),
            ))
        });
    }
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let server = Server::start(&format!(
        "{FORM}{chat}{}{}headers = {{ Authorization = 'Bearer headerSecret' }}
         [forms.contact.follow_ups.down]\ntype = 'slack'\nurl = 'http://{closed}/services/slackSecret'\nretry = []",
        crm.config(),
        hook.webhook("contact", "hook"),
    ))
    .await;
    submit(&server, lead()).await;

    let stored = attempts(&server.site, 4).await.join("\n");
    assert_eq!(stored.matches("[hidden]").count(), 3, "{stored}");
    let log = server.stop().await;
    for secret in [BOT_SECRET, TOKEN, "headerSecret", "slackSecret"] {
        assert!(!stored.contains(secret) && !log.contains(secret), "{secret} is in {stored} or {log}");
    }
    assert!(!log.contains("Иван") && log.contains("not delivered"), "{log}");
}
