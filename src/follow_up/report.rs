//! How an attempt ended.

use std::time::Duration;

const KEPT_CHARACTERS: usize = 500;

/// Anything shorter is no secret, and hiding it would garble the answer.
const SHORTEST_SECRET: usize = 6;

/// A part of an attempt. If it fails, its report ends the attempt.
pub type Step<T> = Result<T, Report>;

pub struct Report {
    pub outcome: Outcome,
    /// For staff to read.
    pub answer: String,
    /// What the service calls the thing that it made.
    pub outside_id: Option<String>,
}

impl Report {
    pub fn new(outcome: Outcome, answer: impl Into<String>) -> Self {
        Self { outcome, answer: answer.into(), outside_id: None }
    }

    pub(super) fn made(self, outside_id: impl Into<Option<String>>) -> Self {
        Self { outside_id: outside_id.into(), ..self }
    }

    /// An error page may echo the request's path or headers. Cutting comes last, so it leaves no half of a secret.
    pub(super) fn without(mut self, secrets: &[&str]) -> Self {
        for secret in secrets.iter().filter(|secret| secret.len() >= SHORTEST_SECRET) {
            self.answer = self.answer.replace(secret, "[hidden]");
        }
        Self { answer: self.answer.chars().take(KEPT_CHARACTERS).collect(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Delivered,
    /// Nothing reached the service.
    NotSent,
    /// The service said no, for now.
    Refused {
        retry_after: Option<Duration>,
    },
    RefusedForGood,
    /// It may or may not have arrived.
    Unknown,
    /// There is nobody to send it to.
    Cancelled,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Delivered => "delivered",
            Self::NotSent => "not_sent",
            Self::Refused { .. } | Self::RefusedForGood => "refused",
            Self::Unknown => "unknown",
            Self::Cancelled => "cancelled",
        }
    }
}
