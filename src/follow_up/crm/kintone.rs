//! A record in a kintone app.

use secrecy::{ExposeSecret, SecretString};
use serde_json::{Map, Value, json};
use url::Url;

use super::{Lead, PATIENCE};
use crate::config::{self, Section, values};
use crate::follow_up::exchange::{Answer, below, exchange, id_in};
use crate::follow_up::summary::joined;
use crate::follow_up::{Report, Step};

/// The app's database is locked or busy.
const PASSING: [&str; 2] = ["GAIA_DA02", "GAIA_RE18"];

pub struct Kintone {
    pub base_url: Url,
    guest_space: Option<u64>,
    app: u64,
    token: SecretString,
    reference_field: String,
}

impl Kintone {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        Ok(Self {
            base_url: section.required_parsed("base_url", values::site)?,
            guest_space: section.parsed("guest_space", values::number)?,
            app: section.required_parsed("app", values::number)?,
            token: section.required_parsed("token", values::token)?,
            reference_field: section.optional("reference_field")?.unwrap_or_else(|| "onceform_id".into()),
        })
    }

    /// An upsert, which kintone refuses unless the reference's field is unique. It ignores codes that the app lacks.
    pub async fn create(&self, lead: &Lead<'_>, http: &reqwest::Client) -> Step<String> {
        // Only declared names: a visitor must not be able to fill in the staff's own fields by guessing their codes.
        let fields = lead.summary.submission.content.fields.iter();
        let declared = fields.filter(|(name, _)| lead.summary.form.field(name).is_some());
        let mut values: Map<_, _> = declared.map(|(name, value)| (name.clone(), joined(value).into())).collect();
        let (title, details) = (Some(lead.title.clone()), Some(lead.details.clone()));
        let usual = [
            ("name", &lead.name),
            ("phone", &lead.phone),
            ("email", &lead.email),
            ("title", &title),
            ("details", &details),
        ];
        for (code, value) in usual.into_iter().filter(|(_, value)| value.is_some()) {
            values.entry(code).or_insert(value.clone().into());
        }
        values.extend(lead.mapped.clone());
        values.remove(&self.reference_field);
        let record: Map<_, Value> = values.into_iter().map(|(code, value)| (code, json!({"value": value}))).collect();

        let upsert = json!({"updateKey": {"field": self.reference_field, "value": lead.reference}, "record": record});
        let answer = self
            .call(http.put(self.url()).json(&json!({"app": self.app, "upsert": true, "records": [upsert]})))
            .await?;
        id_in(&answer.json()["records"][0]["id"]).ok_or_else(|| failure(&answer))
    }

    pub async fn find(&self, reference: &str, http: &reqwest::Client) -> Step<Option<String>> {
        let query = format!(r#"{} = "{reference}""#, self.reference_field);
        let parameters = [("app", self.app.to_string()), ("query", query), ("fields[0]", "$id".into())];
        let answer = self.call(http.get(self.url()).query(&parameters)).await?;
        match answer.json()["records"].as_array().map(Vec::as_slice) {
            Some([]) => Ok(None),
            Some([record, ..]) => id_in(&record["$id"]["value"]).map(Some).ok_or_else(|| failure(&answer)),
            None => Err(failure(&answer)),
        }
    }

    fn url(&self) -> Url {
        let space = self.guest_space.map(|space| format!("guest/{space}/")).unwrap_or_default();
        below(&self.base_url, &format!("k/{space}v1/records.json"))
    }

    async fn call(&self, request: reqwest::RequestBuilder) -> Step<Answer> {
        exchange(request.timeout(PATIENCE).header("X-Cybozu-API-Token", self.token.expose_secret())).await
    }

    /// An app with look-up fields takes several tokens, joined by commas.
    pub fn secrets(&self) -> Vec<&str> {
        self.token.expose_secret().split(',').collect()
    }
}

fn failure(answer: &Answer) -> Report {
    let is_passing = answer.json()["code"].as_str().is_some_and(|code| PASSING.contains(&code));
    answer.report(if is_passing { answer.refused_for_now() } else { answer.failure() })
}
