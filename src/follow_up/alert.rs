//! A message to the operator about follow-ups in trouble. It holds nothing that a visitor wrote.

use jiff::Timestamp;
use serde::Serialize;

use super::summary::paragraphs;
use crate::language::{Language, Message};

/// More would not fit into a chat message.
const MOST_LISTED: usize = 15;

pub struct Alert {
    pub id: String,
    pub raised_at: Timestamp,
    pub troubles: Vec<Trouble>,
    pub link: Option<String>,
}

/// How many of one follow-up's deliveries need a person.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trouble {
    pub form: String,
    pub follow_up: String,
    pub failed: i64,
    pub unsure: i64,
    pub overdue: i64,
}

impl Alert {
    pub(super) fn subject(&self, language: Language) -> String {
        language.text("alert-subject")
    }

    pub(super) fn text(&self, language: Language) -> String {
        let mut lines: Vec<_> = self.troubles.iter().take(MOST_LISTED).map(|trouble| trouble.text(language)).collect();
        lines.extend((self.troubles.len() > MOST_LISTED).then(|| "…".to_owned()));
        let link = self.link.clone().unwrap_or_default();
        paragraphs([self.subject(language), lines.join("\n"), language.text("alert-advice"), link])
    }
}

impl Trouble {
    fn text(&self, language: Language) -> String {
        let counts = [("alert-failed", self.failed), ("alert-unsure", self.unsure), ("alert-overdue", self.overdue)];
        let counts = counts.into_iter().filter(|(_, count)| *count > 0);
        let counts: Vec<_> = counts.map(|(id, count)| Message::new(id).with("count", count).text(language)).collect();
        format!("{}.{}: {}", self.form, self.follow_up, counts.join(", "))
    }
}
