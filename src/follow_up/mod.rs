//! The services that hear of a submission, one file each. Each makes one attempt and reports how it ended.

mod exchange;
mod webhook;

use std::time::Duration;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use self::webhook::Webhook;
use crate::config::{self, Config, Section};
use crate::form::{Receipt, Submission};

/// One configured consequence of a form's submissions.
pub struct FollowUp {
    pub form: String,
    pub name: String,
    pub service: Service,
    /// Between attempts; when they run out, the delivery has failed.
    pub pauses: Vec<Duration>,
}

impl FollowUp {
    /// What receivers know a delivery by: one alphanumeric word, the same on every attempt and node.
    /// Receivers store it, so it must never be derived differently.
    pub fn delivery_id(&self, receipt: &Receipt) -> String {
        format!("{}{}", receipt.id.simple(), hex::encode(&Sha256::digest(&self.name)[..6]))
    }
}

pub enum Service {
    Webhook(Webhook),
}

impl Service {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Kind {
            Webhook,
        }
        Ok(match section.required("type")? {
            Kind::Webhook => Self::Webhook(Webhook::read(section)?),
        })
    }

    pub async fn send(&self, attempt: &Attempt<'_>) -> Report {
        match self {
            Self::Webhook(webhook) => webhook.send(attempt).await,
        }
    }

    pub fn after_unknown(&self) -> AfterUnknown {
        match self {
            Self::Webhook(_) => AfterUnknown::Repeat,
        }
    }

    pub fn most_at_once(&self) -> usize {
        match self {
            Self::Webhook(webhook) => webhook.concurrency,
        }
    }
}

/// What a service allows after an attempt that may have arrived.
pub enum AfterUnknown {
    /// The receiver can tell a repeat by its id.
    Repeat,
}

pub struct Attempt<'a> {
    pub delivery_id: String,
    pub submission: &'a Submission,
    pub config: &'a Config,
    pub http: &'a reqwest::Client,
}

pub struct Report {
    pub outcome: Outcome,
    /// For staff to read. It holds no secret.
    pub answer: String,
    pub outside_id: Option<String>,
}

impl Report {
    pub fn new(outcome: Outcome, answer: impl Into<String>) -> Self {
        Self { outcome, answer: answer.into(), outside_id: None }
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
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Delivered => "delivered",
            Self::NotSent => "not_sent",
            Self::Refused { .. } | Self::RefusedForGood => "refused",
            Self::Unknown => "unknown",
        }
    }
}
