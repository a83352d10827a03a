//! A lead in Bitrix24, through an inbound webhook.

use serde_json::{Value, json};
use url::Url;

use super::{Lead, PATIENCE};
use crate::config::{self, Section, values};
use crate::follow_up::exchange::{Answer, below, exchange, id_in, last_segment};
use crate::follow_up::{Outcome, Report, Step};

const LEAD: u8 = 1;
const ORIGINATOR: &str = "onceform";
const CAMPAIGN: [(&str, &str); 5] = [
    ("utm_source", "utmSource"),
    ("utm_medium", "utmMedium"),
    ("utm_campaign", "utmCampaign"),
    ("utm_content", "utmContent"),
    ("utm_term", "utmTerm"),
];

pub struct Bitrix24 {
    pub url: Url,
}

impl Bitrix24 {
    pub fn read(section: &mut Section) -> config::Result<Self> {
        let mut url = section.required_parsed("url", values::web_url)?;
        // Bitrix24 shows the address with an example method, such as profile.json, and people copy it whole.
        if last_segment(&url).contains('.') {
            url.path_segments_mut().expect("a web address has a path").pop_if_empty().pop();
        }
        Ok(Self { url })
    }

    pub async fn create(&self, lead: &Lead<'_>, http: &reqwest::Client) -> Step<String> {
        let ways = [("PHONE", &lead.phone), ("EMAIL", &lead.email)].into_iter().filter(|(_, value)| value.is_some());
        let ways: Vec<_> =
            ways.map(|(kind, value)| json!({"typeId": kind, "valueType": "WORK", "value": value})).collect();
        let mut fields = json!({"title": lead.title, "sourceId": "WEB", "comments": lead.details, "fm": ways});
        let campaign = CAMPAIGN.map(|(ours, theirs)| (theirs, lead.summary.value(ours)));
        for (theirs, value) in campaign.into_iter().chain([("name", lead.name.clone())]) {
            if let Some(value) = value {
                fields[theirs] = value.into();
            }
        }
        lead.mapped.iter().for_each(|(name, value)| fields[name] = value.clone());
        // The comments are shown as BBCode or HTML, and no escape serves both; full-width brackets are inert in each.
        fields["comments"] = fields["comments"].as_str().map(|text| text.replace('[', "［").replace('<', "＜")).into();
        fields["originatorId"] = ORIGINATOR.into();
        fields["originId"] = lead.reference.into();

        let answer = self.call("crm.item.add", json!({"entityTypeId": LEAD, "fields": fields}), http).await?;
        id_in(&answer.json()["result"]["item"]["id"]).ok_or_else(|| failure(&answer))
    }

    pub async fn find(&self, reference: &str, http: &reqwest::Client) -> Step<Option<String>> {
        let filter = json!({"=originatorId": ORIGINATOR, "=originId": reference});
        let search = json!({"entityTypeId": LEAD, "select": ["id", "originId"], "filter": filter});
        let answer = self.call("crm.item.list", search, http).await?;
        match answer.json()["result"]["items"].as_array().map(Vec::as_slice) {
            Some([]) => Ok(None),
            // Other leads in the answer mean that the filter was ignored, which proves nothing.
            Some(items) => {
                let ours = items.iter().find(|item| item["originId"] == reference);
                ours.and_then(|item| id_in(&item["id"])).map(Some).ok_or_else(|| answer.report(Outcome::NotSent))
            }
            None => Err(failure(&answer)),
        }
    }

    async fn call(&self, method: &str, body: Value, http: &reqwest::Client) -> Step<Answer> {
        exchange(http.post(below(&self.url, method)).timeout(PATIENCE).json(&body)).await
    }

    pub fn secret(&self) -> &str {
        last_segment(&self.url)
    }
}

fn failure(answer: &Answer) -> Report {
    answer.report(match answer.json()["error"].as_str() {
        Some("QUERY_LIMIT_EXCEEDED") => answer.refused_for_now(),
        Some("OPERATION_TIME_LIMIT") => Outcome::Unknown,
        Some("OVERLOAD_LIMIT" | "PORTAL_DELETED") => Outcome::RefusedForGood,
        _ => answer.failure(),
    })
}
