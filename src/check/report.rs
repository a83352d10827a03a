//! The findings of one run, as a table for people, or as JSON or JUnit XML for programs.

use std::fmt::Write;

use askama::Template;
use serde::Serialize;

use super::finding::{Finding, Verdict};

const TITLE_COLUMNS: usize = 23;
const VERDICT_COLUMNS: usize = 10;
const EVIDENCE_COLUMNS: usize = 66;

#[derive(Serialize, Template)]
#[template(
    ext = "xml",
    source = r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="onceform check {{ url }}" tests="{{ steps.len() }}" failures="{{ self.count(Verdict::Failed) }}" errors="{{ self.count(Verdict::Untested) }}" skipped="{{ self.count(Verdict::Skipped) }}">
  {%- for finding in steps %}
    <testcase classname="onceform.check" name="{{ finding.step.title() }}">
      {% match finding.result -%}
      {% when Verdict::Passed %}<system-out>{{ finding.evidence }}</system-out>
      {%- when Verdict::Failed %}<failure message="{{ finding.evidence }}">{{ finding.cure.unwrap_or_default() }}</failure>
      {%- when Verdict::Untested %}<error message="{{ finding.evidence }}"/>
      {%- when Verdict::Skipped %}<skipped message="{{ finding.evidence }}"/>
      {%- endmatch %}
    </testcase>
  {%- endfor %}
  </testsuite>
</testsuites>"#
)]
pub struct Report {
    url: String,
    pub result: Verdict,
    steps: Vec<Finding>,
}

impl Report {
    pub(super) fn new(url: String, steps: Vec<Finding>) -> Self {
        let result = [Verdict::Failed, Verdict::Untested]
            .into_iter()
            .find(|verdict| steps.iter().any(|finding| finding.result == *verdict))
            .unwrap_or(Verdict::Passed);
        Self { url, result, steps }
    }

    pub fn table(&self) -> anyhow::Result<String> {
        let mut table = String::new();
        let mut cures_given = Vec::new();
        for finding in &self.steps {
            let mut lines = wrapped(&finding.evidence);
            if let Some(cure) = finding.cure {
                match cures_given.iter().find(|(given, _)| *given == cure) {
                    Some((_, title)) => lines.push(format!("Cure: as for \"{title}\".")),
                    None => lines.extend(wrapped(&format!("Cure: {cure}"))),
                }
                cures_given.push((cure, finding.step.title()));
            }
            let mut head = (finding.step.title(), label(finding.result));
            for line in lines {
                let (title, verdict) = std::mem::take(&mut head);
                writeln!(table, "{title:TITLE_COLUMNS$}{verdict:VERDICT_COLUMNS$}{line}")?;
            }
        }
        let (passed, failed) = (self.count(Verdict::Passed), self.count(Verdict::Failed));
        let summary = match self.result {
            Verdict::Failed => "Failed",
            Verdict::Untested => "Could not test",
            _ => "Passed",
        };
        let not_run = self.steps.len() - passed - failed;
        write!(table, "\n{summary}: {} ({passed} passed, {failed} failed, {not_run} not run)", self.url)?;
        Ok(table)
    }

    pub fn json(&self) -> anyhow::Result<String> {
        Ok(serde_json::to_string_pretty(self)?)
    }

    pub fn junit(&self) -> anyhow::Result<String> {
        Ok(self.render()?)
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.steps.iter().filter(|step| step.result == verdict).count()
    }
}

fn label(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "ok",
        Verdict::Failed => "FAILED",
        Verdict::Untested => "UNTESTED",
        Verdict::Skipped => "skipped",
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < EVIDENCE_COLUMNS => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
