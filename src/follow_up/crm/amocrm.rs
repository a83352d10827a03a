//! A lead with its contact in amoCRM or Kommo, made by one request so that it is there whole or not at all.

use http::StatusCode;
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};
use url::Url;

use super::{Lead, PATIENCE};
use crate::config::{self, Section, values};
use crate::follow_up::Step;
use crate::follow_up::exchange::{Answer, below, exchange, id_in};

/// A lead's own properties. Every other name is the id or the code of a custom field.
const BUILT_IN: [&str; 4] = ["pipeline_id", "status_id", "responsible_user_id", "price"];

pub struct AmoCrm {
    pub base_url: Url,
    token: SecretString,
    reference_field: u64,
    details_field: u64,
}

pub fn check_field_name(name: &str) -> Result<(), &'static str> {
    let is_custom = !name.is_empty() && !name.contains(|character: char| character.is_lowercase());
    (is_custom || BUILT_IN.contains(&name)).then_some(()).ok_or(
        "name a custom field by its id or its code in capitals, or use pipeline_id, status_id, responsible_user_id or price",
    )
}

impl AmoCrm {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        Ok(Self {
            base_url: section.required_parsed("base_url", values::site)?,
            token: section.required_parsed("token", values::token)?,
            reference_field: section.required_parsed("reference_field", values::number)?,
            details_field: section.required_parsed("details_field", values::number)?,
        })
    }

    pub async fn create(&self, lead: &Lead<'_>, http: &reqwest::Client) -> Step<String> {
        let ways = [("PHONE", &lead.phone), ("EMAIL", &lead.email)].into_iter().filter(|(_, value)| value.is_some());
        let ways: Vec<_> = ways
            .map(|(code, value)| json!({"field_code": code, "values": [{"value": value, "enum_code": "WORK"}]}))
            .collect();
        let mut contact = json!({"first_name": lead.name.as_ref().unwrap_or(&lead.title)});
        if !ways.is_empty() {
            contact["custom_fields_values"] = ways.into();
        }
        let mut record = json!({"name": lead.title, "_embedded": {"contacts": [contact]}});
        let mut custom = vec![
            json!({"field_id": self.reference_field, "values": [{"value": lead.reference}]}),
            json!({"field_id": self.details_field, "values": [{"value": lead.details}]}),
        ];
        for (name, value) in &lead.mapped {
            match name.parse::<u64>() {
                _ if BUILT_IN.contains(&name.as_str()) => {
                    record[name] =
                        value.as_str().and_then(|text| text.parse::<u64>().ok()).map_or(value.clone(), Value::from);
                }
                Ok(id) if id == self.reference_field => {}
                Ok(id) => custom.push(json!({"field_id": id, "values": [{"value": value}]})),
                Err(_) => custom.push(json!({"field_code": name, "values": [{"value": value}]})),
            }
        }
        record["custom_fields_values"] = custom.into();

        let answer = self.call(http.post(below(&self.base_url, "api/v4/leads/complex")).json(&[record])).await?;
        id_in(&answer.json()[0]["id"]).ok_or_else(|| answer.report(answer.failure()))
    }

    pub async fn find(&self, reference: &str, http: &reqwest::Client) -> Step<Option<String>> {
        let answer = self.call(http.get(below(&self.base_url, "api/v4/leads")).query(&[("query", reference)])).await?;
        if answer.status == StatusCode::NO_CONTENT {
            return Ok(None);
        }
        let found = answer.json();
        let leads = found["_embedded"]["leads"].as_array().ok_or_else(|| answer.report(answer.failure()))?;
        // The search matches parts of any field.
        let is_ours = |lead: &&Value| {
            let mut fields = lead["custom_fields_values"].as_array().into_iter().flatten();
            fields.any(|field| field["field_id"] == self.reference_field && field["values"][0]["value"] == reference)
        };
        Ok(leads.iter().find(is_ours).and_then(|lead| id_in(&lead["id"])))
    }

    async fn call(&self, request: reqwest::RequestBuilder) -> Step<Answer> {
        exchange(request.timeout(PATIENCE).bearer_auth(self.secret())).await
    }

    pub fn secret(&self) -> &str {
        self.token.expose_secret()
    }
}
