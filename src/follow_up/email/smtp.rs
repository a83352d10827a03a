//! The `[smtp]` table, and one conversation with that server. Only the wait after the final dot can end as unknown.

use std::time::Duration;

use lettre::Message;
use lettre::message::Mailbox;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::ClientId;
use percent_encoding::percent_decode_str;
use secrecy::{ExposeSecret, SecretString};
use tokio::time::timeout;
use url::Url;

use super::address;
use crate::config::{self, Section, values};
use crate::follow_up::{Outcome, Report, Step};

const PATIENCE: Duration = Duration::from_mins(1);
/// RFC 5321 asks for this much, because giving up sooner is how duplicates are made.
const PATIENCE_AFTER_DATA: Duration = Duration::from_mins(10);
const PATIENCE_AT_QUIT: Duration = Duration::from_millis(500);

/// RFC 5321 has clients read this answer to RCPT as "too many recipients", which passes.
const TOO_MANY_RECIPIENTS: u16 = 552;
const LOGIN_NEEDED: u16 = 530;

pub struct Smtp {
    host: String,
    port: u16,
    security: Security,
    login: Option<(String, SecretString)>,
    pub from: Mailbox,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Security {
    Tls,
    StartTls,
    Plain,
}

impl Smtp {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        const HOW_TO_WRITE: &str = "write smtps://host, smtp://host?tls=required or smtp://host?tls=off; \
            a password with signs such as # or / goes into `password`";
        let url = section.required_parsed("url", |text: String| Url::parse(text.trim()).map_err(|_| HOW_TO_WRITE))?;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let username = section.optional("username")?.unwrap_or_else(|| decoded(url.username()));
        let password = section.parsed("password", values::secret)?.or(url.password().map(|it| decoded(it).into()));
        if username.is_empty() != password.is_none() {
            return Err(section.error("url", "give both a username and a password, or neither"));
        }
        let host = url.host_str().ok_or_else(|| section.error("url", HOW_TO_WRITE))?.trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback());
        let (security, usual_port) = match (url.scheme(), url.query()) {
            ("smtps", None) => (Security::Tls, 465),
            ("smtp", Some("tls=required")) => (Security::StartTls, 587),
            // A password crosses a network in the clear only if the operator says so.
            ("smtp", None) if password.is_some() && !is_local => (Security::StartTls, 587),
            ("smtp", None | Some("tls=off")) => (Security::Plain, 25),
            _ => return Err(section.error("url", HOW_TO_WRITE)),
        };
        Ok(Self {
            host: host.to_owned(),
            port: url.port().unwrap_or(usual_port),
            login: password.map(|password| (username, password)),
            from: section.required_parsed("from", address::mailbox)?,
            security,
        })
    }

    pub(super) fn password(&self) -> Option<&str> {
        self.login.as_ref().map(|(_, password)| password.expose_secret())
    }

    pub(super) async fn send(&self, message: &Message) -> Step<Report> {
        let silent = |outcome| move |_| Report::new(outcome, "the mail server did not answer in time");
        let mut connection = timeout(PATIENCE, self.connect()).await.map_err(silent(Outcome::NotSent))??;
        let left_out =
            timeout(PATIENCE, announce(&mut connection, message)).await.map_err(silent(Outcome::NotSent))??;
        let formatted = message.formatted();
        let answer = timeout(PATIENCE_AFTER_DATA, connection.message(&formatted)).await;
        let answer = answer.map_err(silent(Outcome::Unknown))?.map_err(|error| failure(&error, Outcome::Unknown))?;
        // The mail is the server's now, however the goodbye goes.
        let _ = timeout(PATIENCE_AT_QUIT, connection.quit()).await;
        let accepted = format!("{} {}", answer.code(), answer.first_line().unwrap_or_default());
        Ok(Report::new(Outcome::Delivered, [accepted].into_iter().chain(left_out).collect::<Vec<_>>().join("\n")))
    }

    /// Whatever fails here is a fault of the settings or the server and not of this mail, so the mail waits.
    async fn connect(&self) -> Step<AsyncSmtpConnection> {
        let connecting = async {
            let (us, tls) = (ClientId::default(), || TlsParameters::new(self.host.clone()));
            let implicit = (self.security == Security::Tls).then(tls).transpose()?;
            let server = (self.host.as_str(), self.port);
            let mut connection = AsyncSmtpConnection::connect_tokio1(server, None, &us, implicit, None).await?;
            if self.security == Security::StartTls {
                connection.starttls(tls()?, &us).await?;
            }
            if let Some((username, password)) = &self.login {
                let credentials = Credentials::new(username.clone(), password.expose_secret().to_owned());
                connection.auth(&[Mechanism::Plain, Mechanism::Login], &credentials).await?;
            }
            Ok(connection)
        };
        connecting.await.map_err(|error: Error| {
            let outcome =
                if error.status().is_some() { Outcome::Refused { retry_after: None } } else { Outcome::NotSent };
            Report::new(outcome, error.to_string())
        })
    }
}

/// Gives the envelope. One colleague's closed mailbox must not cost the others their mail, so it is only reported.
async fn announce(connection: &mut AsyncSmtpConnection, message: &Message) -> Step<Vec<String>> {
    let not_sent = |error| failure(&error, Outcome::NotSent);
    let envelope = message.envelope();
    connection.command(Mail::new(envelope.from().cloned(), Vec::new())).await.map_err(not_sent)?;
    let mut left_out = Vec::new();
    for recipient in envelope.to() {
        let Err(error) = connection.command(Rcpt::new(recipient.clone(), Vec::new())).await else { continue };
        match failure(&error, Outcome::NotSent) {
            refusal if error.status().map(u16::from) == Some(TOO_MANY_RECIPIENTS) => {
                return Err(Report { outcome: Outcome::Refused { retry_after: None }, ..refusal });
            }
            Report { outcome: Outcome::RefusedForGood, answer, .. } => left_out.push(format!("{recipient}: {answer}")),
            other => return Err(other),
        }
    }
    if left_out.len() == envelope.to().len() {
        return Err(Report::new(Outcome::RefusedForGood, left_out.join("\n")));
    }
    connection.command(Data).await.map_err(not_sent)?;
    Ok(left_out)
}

fn failure(error: &Error, without_an_answer: Outcome) -> Report {
    let outcome = match error.status().map(u16::from) {
        None => without_an_answer,
        Some(..500 | LOGIN_NEEDED) => Outcome::Refused { retry_after: None },
        Some(_) => Outcome::RefusedForGood,
    };
    Report::new(outcome, error.to_string())
}
