//! A deal in HubSpot, linked to the visitor's contact.

use http::StatusCode;
use secrecy::{ExposeSecret, SecretString};
use serde_json::json;
use url::Url;

use super::{Lead, PATIENCE};
use crate::config::{self, Section, values};
use crate::follow_up::exchange::{Answer, below, exchange, id_in};
use crate::follow_up::{Report, Step};

const DEALS: &str = "0-3";
const CONTACTS: &str = "0-1";

/// A contact made a moment ago, a locked record, and an account that is being moved.
const PASSING: [u16; 3] = [409, 423, 477];

pub struct HubSpot {
    pub base_url: Url,
    version: String,
    token: SecretString,
    reference_field: String,
}

impl HubSpot {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        Ok(Self {
            base_url: section.url_or("base_url", "https://api.hubapi.com")?,
            version: section.optional("api_version")?.unwrap_or_else(|| "2026-09".into()),
            token: section.required_parsed("token", values::token)?,
            reference_field: section.optional("reference_field")?.unwrap_or_else(|| "onceform_id".into()),
        })
    }

    /// An upsert, so that HubSpot itself keeps the reference unique.
    pub async fn create(&self, lead: &Lead<'_>, http: &reqwest::Client) -> Step<String> {
        let mut properties = json!({
            "dealname": lead.title,
            "description": lead.details,
            "pipeline": "default",
            "dealstage": "appointmentscheduled",
        });
        for (name, value) in lead.mapped.iter().filter(|(name, _)| **name != self.reference_field) {
            properties[name] = value.as_str().map_or_else(|| value.to_string(), str::to_owned).into();
        }
        let input = json!({"idProperty": self.reference_field, "id": lead.reference, "properties": properties});
        let answer =
            self.call(http.post(self.url(&[DEALS, "batch", "upsert"])).json(&json!({"inputs": [input]}))).await?;
        id_in(&answer.json()["results"][0]["id"]).ok_or_else(|| failure(&answer))
    }

    pub async fn find(&self, reference: &str, http: &reqwest::Client) -> Step<Option<String>> {
        self.find_by(DEALS, &self.reference_field, reference, http).await
    }

    /// A contact that exists is left as it is: anyone can type anyone's address into a form.
    pub async fn link_contact(&self, deal: &str, lead: &Lead<'_>, http: &reqwest::Client) -> Step<()> {
        let Some(email) = &lead.email else { return Ok(()) };
        let contact = match self.find_by(CONTACTS, "email", email, http).await? {
            Some(contact) => contact,
            None => {
                let [name, phone] = [&lead.name, &lead.phone].map(|detail| detail.as_deref().unwrap_or_default());
                let contact = json!({"properties": {"email": email, "firstname": name, "phone": phone}});
                let answer = self.call(http.post(self.url(&[CONTACTS])).json(&contact)).await?;
                id_in(&answer.json()["id"]).ok_or_else(|| failure(&answer))?
            }
        };
        let link = self.url(&[DEALS, deal, "associations", "default", CONTACTS, &contact]);
        let answer = self.call(http.put(link).header(http::header::CONTENT_LENGTH, 0)).await?;
        if answer.status.is_success() { Ok(()) } else { Err(failure(&answer)) }
    }

    async fn find_by(&self, kind: &str, property: &str, value: &str, http: &reqwest::Client) -> Step<Option<String>> {
        let answer = self.call(http.get(self.url(&[kind, value])).query(&[("idProperty", property)])).await?;
        if answer.status == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        id_in(&answer.json()["id"]).map(Some).ok_or_else(|| failure(&answer))
    }

    fn url(&self, segments: &[&str]) -> Url {
        let mut url = below(&self.base_url, "crm/objects");
        url.path_segments_mut().expect("a web address has a path").push(&self.version).extend(segments);
        url
    }

    async fn call(&self, request: reqwest::RequestBuilder) -> Step<Answer> {
        exchange(request.timeout(PATIENCE).bearer_auth(self.secret())).await
    }

    pub fn secret(&self) -> &str {
        self.token.expose_secret()
    }
}

fn failure(answer: &Answer) -> Report {
    answer.report(if PASSING.contains(&answer.status.as_u16()) { answer.refused_for_now() } else { answer.failure() })
}
