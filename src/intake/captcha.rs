//! Checks captcha tokens: ALTCHA's on this node, Turnstile's with Cloudflare.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::{SignedDuration, Timestamp};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use url::Url;
use uuid::Uuid;

use super::Filling;
use crate::form::{Captcha, Scope};
use crate::store::SpentChallenge;
use crate::threads::Threads;

const CHALLENGE_LIFETIME: SignedDuration = SignedDuration::from_mins(30);
const TURNSTILE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_TOKEN_BYTES: usize = 2048;

static VERIFYING: LazyLock<Threads> = LazyLock::new(|| Threads::at_most(2));

pub enum Verdict {
    /// With the challenge, if it is ours to spend.
    Passed(Option<SpentChallenge>),
    Failed,
    TokenSpent,
    Unavailable,
}

pub struct Captchas {
    signing_secret: SecretString,
    http: reqwest::Client,
}

impl Captchas {
    pub(super) fn new(signing_secret: SecretString, http: reqwest::Client) -> Self {
        Self { signing_secret, http }
    }

    /// A signed ALTCHA challenge that is good for one submission to `form`.
    pub fn challenge(&self, form: &str, cost: u32) -> altcha::Result<altcha::Challenge> {
        altcha::create_challenge(altcha::CreateChallengeOptions {
            cost,
            data: Some(BTreeMap::from([("form".to_owned(), form.into())])),
            expires_at: Some((Timestamp::now() + CHALLENGE_LIFETIME).as_second()),
            hmac_signature_secret: Some(self.signing_secret.expose_secret().to_owned()),
            ..Default::default()
        })
    }

    pub(super) async fn verify(&self, captcha: &Captcha, filling: &Filling<'_>, scope: &Scope) -> Verdict {
        let token = |field| filling.posted.first(field).filter(|token| token.len() <= MAX_TOKEN_BYTES);
        match captcha {
            Captcha::Altcha { .. } if let Some(token) = token("altcha") => {
                let (token, form, secret) = (token.to_owned(), scope.form.clone(), self.signing_secret.clone());
                match VERIFYING.run(move || solved_challenge(&token, &form, &secret)).await {
                    Ok(Some(challenge)) => Verdict::Passed(Some(challenge)),
                    _ => Verdict::Failed,
                }
            }
            Captcha::Turnstile { secret, base_url, .. } if let Some(token) = token("cf-turnstile-response") => {
                self.ask_turnstile(base_url, secret, token, filling, scope).await.unwrap_or_else(|error| {
                    tracing::error!(
                        form = scope.form,
                        error = format!("{error:#}"),
                        "Turnstile could not check a token"
                    );
                    Verdict::Unavailable
                })
            }
            _ => Verdict::Failed,
        }
    }

    async fn ask_turnstile(
        &self,
        base_url: &Url,
        secret: &SecretString,
        token: &str,
        filling: &Filling<'_>,
        scope: &Scope,
    ) -> anyhow::Result<Verdict> {
        #[derive(Deserialize)]
        struct Answer {
            success: bool,
            #[serde(default, rename = "error-codes")]
            error_codes: Vec<String>,
        }
        // Lets a resend check the same token again, but no other submission.
        let idempotency_key = filling.key.as_ref().map_or_else(Uuid::new_v4, |key| {
            let hash = Sha256::digest([&scope.form, &scope.user, key.as_str(), token].join("\0"));
            uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
        });
        let mut question =
            json!({"secret": secret.expose_secret(), "response": token, "idempotency_key": idempotency_key});
        if let Some(address) = filling.sender.address {
            question["remoteip"] = address.to_string().into();
        }
        let request = self.http.post(base_url.join("/turnstile/v0/siteverify")?).json(&question);
        let answer: Answer = request.timeout(TURNSTILE_TIMEOUT).send().await?.json().await?;

        let says = |code| answer.error_codes.iter().any(|given| given == code);
        if answer.success {
            Ok(Verdict::Passed(None))
        } else if says("timeout-or-duplicate") {
            Ok(Verdict::TokenSpent)
        } else if says("invalid-input-response") || says("missing-input-response") {
            Ok(Verdict::Failed)
        } else {
            // Our secret or their fault: not the visitor's doing.
            anyhow::bail!("it answered {}", answer.error_codes.join(", "))
        }
    }
}

fn solved_challenge(token: &str, form: &str, secret: &SecretString) -> Option<SpentChallenge> {
    let altcha::Payload { challenge, solution } = serde_json::from_slice(&BASE64_STANDARD.decode(token).ok()?).ok()?;
    let options = altcha::VerifySolutionOptions::new(&challenge, &solution, secret.expose_secret());
    let is_solved = altcha::verify_solution(options).ok()?.verified;
    let parameters = challenge.parameters;
    let is_for_this_form = parameters.data?.get("form")? == form;
    let expires_at = Timestamp::from_second(parameters.expires_at?).ok()?;
    (is_solved && is_for_this_form).then_some(SpentChallenge { nonce: parameters.nonce, expires_at })
}
