//! A restless admin: they reword a busy form through the API or the editor, delete it and restore it, on either node
//! and against a colleague.

use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::SmallRng;
use serde_json::{Value, json};

use super::bug::Bug;
use super::plan::EDITED_FORM;
use super::stage::Stage;
use super::wire::Message;

/// The header in which the form's webhook names the edit under which it was sent. It is sealed like any other.
pub const EDIT_HEADER: &str = "x-edit";

/// One request to change the form.
#[derive(Debug)]
pub struct Change {
    pub kind: Kind,
    /// Unique. It becomes the form's title.
    pub name: String,
    /// `None` if no answer came.
    pub status: Option<u16>,
    /// The version that the answer named.
    pub made: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Of the version that was read.
    Edit(i64),
    Delete,
    Restore,
}

pub struct Admin<'a> {
    stage: &'a Stage,
    random: SmallRng,
    /// As it was last read.
    form: Option<Value>,
    changes: Vec<Change>,
}

impl<'a> Admin<'a> {
    pub fn run(stage: &'a Stage, random: SmallRng) -> Vec<Change> {
        let mut admin = Self { stage, random, form: None, changes: Vec::new() };
        while !stage.is_closed.load(Relaxed) {
            admin.take_a_turn();
        }
        admin.changes
    }

    fn take_a_turn(&mut self) {
        let read = self.ask("GET", None, "");
        match read.as_ref().map(Message::status) {
            Some(200) => {
                let (read, thinking) = (read.unwrap(), Duration::from_millis(self.random.random_range(0..400)));
                self.form = serde_json::from_str(&read.body).ok();
                sleep(thinking);
                // By turns, so that even a short run has deletions.
                if self.changes.len() % 12 == 5 {
                    self.change(Kind::Delete);
                } else {
                    self.change(Kind::Edit(version_in(&read).unwrap()));
                }
            }
            Some(404) if self.form.is_some() => self.change(Kind::Restore),
            _ => sleep(Duration::from_millis(20)),
        }
    }

    fn change(&mut self, kind: Kind) {
        let (name, mut form) = (format!("edit-{:016x}", self.random.random::<u64>()), self.form.clone().unwrap());
        form["title"] = json!(name);
        form["follow_ups"]["archive"]["headers"] = json!({EDIT_HEADER: name});
        let answer = match kind {
            Kind::Edit(_) if self.stage.plan.bug == Some(Bug::IgnoresIfMatch) => {
                // Even with `*`, the loser of two edits at once is refused. A careless server would save it too.
                let mut put = || self.ask("PUT", Some("*"), &form.to_string());
                put().filter(|answer| answer.status() != 412).or_else(put)
            }
            Kind::Edit(read) if self.random.random_bool(0.5) => self.publish(read, &form),
            Kind::Edit(read) => self.ask("PUT", Some(&format!("\"{read}\"")), &form.to_string()),
            Kind::Delete => self.ask("DELETE", None, ""),
            Kind::Restore => self.ask("PUT", None, &form.to_string()),
        };
        let (status, made) = (answer.as_ref().map(Message::status), answer.as_ref().and_then(version_in));
        self.stage.edits.fetch_add(made.is_some().into(), Relaxed);
        self.changes.push(Change { kind, name, status, made });
    }

    /// Saves over the draft that both admins share, and publishes that.
    fn publish(&mut self, read: i64, form: &Value) -> Option<Message> {
        let standing = self.ask_as_editor("GET", "draft", "")?;
        let Some(seen) = serde_json::from_str::<Value>(&standing.body).ok().filter(|_| standing.status() == 200) else {
            return Some(standing);
        };
        let replaces = seen["draft"]["revision"].as_str().map(|it| format!("&replaces={it}")).unwrap_or_default();
        let at = format!("?revision={}", uuid::Uuid::from_u128(self.random.random()));
        let saved = self.ask_as_editor("PUT", &format!("draft{at}&base={read}{replaces}"), &form.to_string())?;
        if saved.status() == 200 { self.ask_as_editor("POST", &format!("publication{at}"), "[]") } else { Some(saved) }
    }

    fn ask_as_editor(&mut self, method: &str, path: &str, body: &str) -> Option<Message> {
        let headers = format!(
            "cookie: {}\r\norigin: http://localhost\r\naccept: application/json\r\ncontent-type: application/json\r\n",
            self.stage.credentials.cookie
        );
        self.send(&format!("{method} /admin/forms/{EDITED_FORM}/{path}"), &headers, body)
    }

    fn ask(&mut self, method: &str, tag: Option<&str>, body: &str) -> Option<Message> {
        let condition = tag.map(|tag| format!("if-match: {tag}\r\n")).unwrap_or_default();
        let headers = format!("authorization: Bearer {}\r\n{condition}", self.stage.credentials.token);
        self.send(&format!("{method} /admin/api/forms/{EDITED_FORM}"), &headers, body)
    }

    fn send(&mut self, line: &str, headers: &str, body: &str) -> Option<Message> {
        let request =
            format!("{line} HTTP/1.1\r\nhost: localhost\r\n{headers}content-length: {}\r\n\r\n{body}", body.len());
        let mut connection = self.stage.connect(&mut self.random)?;
        connection.write(request.as_bytes()).and_then(|()| connection.read()).ok()
    }
}

/// The editor gets it as the body.
fn version_in(answer: &Message) -> Option<i64> {
    answer.header("etag").unwrap_or(&answer.body).trim_matches('"').parse().ok()
}
