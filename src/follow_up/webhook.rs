//! A signed POST that follows Standard Webhooks.

use std::num::NonZeroU8;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use http::StatusCode;
use http::header::CONTENT_TYPE;
use jiff::Timestamp;
use serde::Serialize;
use sha2::Sha256;
use url::Url;

use super::exchange::exchange;
use super::{Attempt, Outcome, Report};
use crate::config::{self, Section, values};
use crate::form::{Attachment, Context, Fields, Receipt};

const TIMEOUT: Duration = Duration::from_secs(15);
const CONCURRENCY: usize = 64;

pub struct Webhook {
    url: Url,
    signer: Hmac<Sha256>,
    timeout: Duration,
    pub concurrency: usize,
}

impl Webhook {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        Ok(Self {
            url: section.required_parsed("url", values::web_url)?,
            signer: section.parsed("secret", signer)?.ok_or_else(|| section.error("secret", HOW_TO_MAKE_A_SECRET))?,
            timeout: section.parsed("timeout", values::duration)?.unwrap_or(TIMEOUT),
            concurrency: section.optional::<NonZeroU8>("concurrency")?.map_or(CONCURRENCY, |most| most.get().into()),
        })
    }

    pub async fn send(&self, attempt: &Attempt<'_>) -> Report {
        let (id, sent_at, body) = (&attempt.delivery_id, Timestamp::now().as_second(), body(attempt));
        let signature = self.signer.clone().chain_update(format!("{id}.{sent_at}.")).chain_update(&body).finalize();
        let request = attempt
            .http
            .post(self.url.clone())
            .timeout(self.timeout)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("idempotency-key", id)
            .header("webhook-timestamp", sent_at)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature.into_bytes())))
            .body(body);
        match exchange(request).await {
            Ok(answer) if answer.status.is_success() => answer.report(Outcome::Delivered),
            Ok(answer) if answer.status == StatusCode::GONE => answer.report(Outcome::RefusedForGood),
            Ok(answer) => answer.report(Outcome::Refused { retry_after: answer.retry_after }),
            Err(report) => report,
        }
    }
}

const HOW_TO_MAKE_A_SECRET: &str =
    r#"write whsec_ and the base64 of 24 to 64 random bytes; make one with: echo "whsec_$(openssl rand -base64 32)""#;

fn signer(secret: String) -> Result<Hmac<Sha256>, &'static str> {
    let key = secret.trim().strip_prefix("whsec_").and_then(|key| BASE64_STANDARD.decode(key).ok());
    let key = key.filter(|key| (24..=64).contains(&key.len()));
    key.and_then(|key| Hmac::new_from_slice(&key).ok()).ok_or(HOW_TO_MAKE_A_SECRET)
}

/// Made only from what never changes, so it is the same on every attempt.
fn body(attempt: &Attempt<'_>) -> Vec<u8> {
    #[derive(Serialize)]
    struct Event<'a> {
        r#type: &'static str,
        timestamp: String,
        data: Data<'a>,
    }
    #[derive(Serialize)]
    struct Data<'a> {
        #[serde(flatten)]
        receipt: Receipt,
        form: &'a str,
        user: Option<&'a str>,
        fields: &'a Fields,
        context: &'a Context,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        attachments: Vec<Linked<'a>>,
    }
    #[derive(Serialize)]
    struct Linked<'a> {
        #[serde(flatten)]
        attachment: &'a Attachment,
        url: String,
    }
    let submission = attempt.submission;
    let attachments = submission.content.attachments.iter().enumerate().map(|(position, attachment)| {
        let path = format!("/admin/api/submissions/{}/attachments/{position}", submission.receipt.id);
        Linked { attachment, url: attempt.config.link(&path).unwrap_or(path) }
    });
    let data = Data {
        receipt: submission.receipt,
        form: &submission.form,
        user: submission.user.as_deref(),
        fields: &submission.content.fields,
        context: &submission.context,
        attachments: attachments.collect(),
    };
    let event = Event { r#type: "submission.received", timestamp: submission.receipt.received_at(), data };
    serde_json::to_vec(&event).expect("texts, lists and maps with text keys always serialise")
}
