//! A report in a reader's language, for the page and the digest alike.

use super::origins::Origins;
use super::{Period, Report};
use crate::inbox::Inbox;
use crate::language::{Language, Message};

#[derive(Clone, Copy)]
pub struct Words(pub Language);

/// One of the figures that head a report.
pub struct Figure {
    pub name: String,
    pub value: String,
    pub remark: String,
}

/// Leads, divided up in one way.
pub struct Breakdown {
    pub heading: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    pub leads: u64,
    /// It stands for what has no name of its own, such as "No answer yet".
    pub is_rest: bool,
}

impl Words {
    pub fn text(self, id: &str) -> String {
        self.0.text(&format!("inbox-report-{id}"))
    }

    pub fn text_with(self, id: &str, value: impl ToString) -> String {
        Message::new(format!("inbox-report-{id}")).with("value", value).text(self.0)
    }

    pub fn number(self, number: u64) -> String {
        let (mut digits, gap) = (number.to_string(), self.text("thousands"));
        for place in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert_str(place, &gap);
        }
        digits
    }

    pub fn period(self, Period { from, to }: Period) -> String {
        if from == to {
            return self.0.day(from);
        }
        Message::new("inbox-report-days").with_day("from", from).with_day("to", to).text(self.0)
    }

    /// In its two largest units.
    fn wait(self, seconds: u64) -> String {
        let units = [(86_400, u64::MAX, "d"), (3600, 24, "h"), (60, 60, "min")];
        let counts = units.map(|(length, most, unit)| (seconds / length % most, unit));
        let largest = counts.into_iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
        let parts: Vec<_> = largest.map(|(count, unit)| self.text_with(unit, count)).collect();
        if parts.is_empty() { self.text_with("s", seconds) } else { parts.join(&self.text("unit-gap")) }
    }

    pub fn figures(self, report: &Report) -> [Figure; 4] {
        let figure = |id, value, remark| Figure { name: self.text(id), value, remark };
        let (answer, open) = (&report.first_answer, &report.open);
        let median = answer.median_seconds.map_or("—".into(), |seconds| self.wait(seconds));
        let slow = answer.p90_seconds.map(|seconds| self.text_with("slow", self.wait(seconds)));
        [
            figure("leads", self.number(report.leads), self.text_with("unanswered", self.number(answer.unanswered))),
            figure("median", median, slow.unwrap_or_else(|| self.text("no-answers"))),
            figure("open", self.number(open.leads), self.text_with("earlier", self.number(open.earlier))),
            figure("repeats", self.number(report.repeats_prevented), self.text("repeats-remark")),
        ]
    }

    /// Those that have any leads.
    pub fn breakdowns(self, report: &Report, inbox: &Inbox) -> Vec<Breakdown> {
        let named = |name: String, leads| Row { name, leads, is_rest: false };
        let rest = |id, leads| Row { name: self.text(id), leads, is_rest: true };
        let bands = |id: &str, counts: &[u64]| -> Vec<_> {
            (1..).zip(counts).map(|(band, leads)| named(self.text(&format!("{id}-{band}")), *leads)).collect()
        };
        let origins = |origins: &Origins, unknown| {
            let top = origins.top.iter().map(|origin| named(origin.name.clone(), origin.leads));
            let all = top.chain([rest("other", origins.other), rest(unknown, origins.unknown)]);
            all.filter(|row| row.leads > 0).collect()
        };
        let forms = report.by_form.iter().filter(|it| it.leads > 0);
        let owners = report.open.by_owner.iter();
        let owners = owners.map(|it| it.owner.clone().map_or(rest("nobody", it.leads), |name| named(name, it.leads)));
        let mut waits = bands("wait", &report.first_answer.by_wait);
        waits.push(rest("no-answer", report.first_answer.unanswered));
        let all = [
            ("by-form", forms.map(|it| named(self.title(&it.form, inbox), it.leads)).collect()),
            ("by-wait", waits),
            ("by-source", origins(&report.by_source, "no-source")),
            ("by-campaign", origins(&report.by_campaign, "no-campaign")),
            ("by-age", bands("age", &report.open.by_age)),
            ("by-owner", owners.collect()),
        ];
        let filled = all.into_iter().filter(|(_, rows)| rows.iter().any(|row| row.leads > 0));
        filled.map(|(id, rows)| Breakdown { heading: self.text(id), rows }).collect()
    }

    /// With its id if another of the reader's forms has the same.
    pub fn title(self, form: &str, inbox: &Inbox) -> String {
        let title = inbox.catalog.entry(form).map_or(form, |entry| entry.labels.title(self.0));
        let is_shared = title != form && inbox.forms().any(|other| other.id != form && other.title(self.0) == title);
        if is_shared { format!("{title} ({form})") } else { title.to_owned() }
    }
}
