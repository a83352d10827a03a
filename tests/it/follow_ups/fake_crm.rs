//! Stateful fakes of the four CRMs, made from their documented requests and answers.

use std::collections::HashMap;
use std::sync::Arc;

use axum::response::IntoResponse;
use http::StatusCode;
use parking_lot::Mutex;
use serde_json::{Value, json};
use url::Url;

use crate::support::{Call, Receiver, hang_up};

pub const VENDORS: [&str; 4] = ["bitrix24", "amocrm", "hubspot", "kintone"];
pub const TOKEN: &str = "t0ken0fTheCrm";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum AfterStoring {
    #[default]
    Answer,
    HangUp,
    StaySilent,
}

#[derive(Default)]
pub struct Account {
    /// One for each request to create, with its reference. No upsert merges here, so that a repeat shows.
    pub records: Vec<(String, Value)>,
    pub contacts: Vec<Value>,
    pub links: Vec<String>,
    pub after_storing: AfterStoring,
    /// Answered to every search, or to every create, instead of doing it.
    pub search_fault: Option<(u16, Value)>,
    pub create_fault: Option<(u16, Value)>,
}

pub struct FakeCrm {
    vendor: &'static str,
    pub receiver: Receiver,
    pub account: Arc<Mutex<Account>>,
}

impl FakeCrm {
    pub async fn start(vendor: &'static str) -> Self {
        let (receiver, account) = (Receiver::start().await, Arc::new(Mutex::new(Account::default())));
        let shared = account.clone();
        receiver.answer(move |call| {
            let mut account = shared.lock();
            let before = account.records.len();
            let (status, body) = account.answer(vendor, call);
            let then = if account.records.len() > before { account.after_storing } else { AfterStoring::Answer };
            async move {
                match then {
                    AfterStoring::Answer => (StatusCode::from_u16(status).unwrap(), axum::Json(body)).into_response(),
                    AfterStoring::HangUp => hang_up().await,
                    AfterStoring::StaySilent => std::future::pending().await,
                }
            }
        });
        Self { vendor, receiver, account }
    }

    pub fn config(&self) -> String {
        let (vendor, url) = (self.vendor, &self.receiver.url);
        let own = match vendor {
            "bitrix24" => format!("url = '{url}/rest/1/{TOKEN}/profile.json'"),
            "amocrm" => {
                format!("base_url = '{url}/leads/'\ntoken = '{TOKEN}'\nreference_field = 11\ndetails_field = '12'")
            }
            "hubspot" => format!("base_url = '{url}'\ntoken = '{TOKEN}'"),
            _ => format!("base_url = '{url}/k/7/'\ntoken = '{TOKEN}'\napp = 7"),
        };
        format!(
            "\n[forms.contact.follow_ups.crm]\ntype = '{vendor}'\nlook_up_after = '10ms'\nretry = ['10ms', '10ms']\n{own}\n"
        )
    }

    pub fn records(&self) -> Vec<Value> {
        self.account.lock().records.iter().map(|(_, record)| record.clone()).collect()
    }
}

impl Account {
    fn answer(&mut self, vendor: &str, call: &Call) -> (u16, Value) {
        let url = Url::parse(&format!("http://fake{}", call.path)).unwrap();
        let query: HashMap<_, _> = url.query_pairs().into_owned().collect();
        let path: Vec<_> = url.path_segments().unwrap().collect();
        let body: Value = serde_json::from_str(&call.body).unwrap_or_default();
        let is_signed_in = match vendor {
            "bitrix24" => path[2] == TOKEN,
            "kintone" => call.header("x-cybozu-api-token") == TOKEN,
            _ => call.header("authorization") == format!("Bearer {TOKEN}"),
        };
        if !is_signed_in {
            return (401, json!({"error": "NO_AUTH_FOUND"}));
        }
        match (call.method.as_str(), &path[..]) {
            ("POST", ["rest", "1", _, "crm.item.add"]) if body["entityTypeId"] == 1 => {
                self.create(&body["fields"]["originId"], &body["fields"], |id| json!({"result": {"item": {"id": id}}}))
            }
            ("POST", ["rest", "1", _, "crm.item.list"]) => {
                let reference = body["filter"]["=originId"].as_str().unwrap();
                self.search(reference, |found| {
                    let items: Vec<_> = found.iter().map(|(id, _)| json!({"id": id, "originId": reference})).collect();
                    (200, json!({"result": {"items": items}, "total": items.len()}))
                })
            }
            ("POST", ["api", "v4", "leads", "complex"]) => {
                let mut fields = body[0]["custom_fields_values"].as_array().unwrap().iter();
                let reference = &fields.find(|field| field["field_id"] == 11).unwrap()["values"][0]["value"];
                self.create(reference, &body[0], |id| json!([{"id": id, "contact_id": 1, "merged": false}]))
            }
            ("GET", ["api", "v4", "leads"]) => self.search(&query["query"], |found| match found {
                Some((id, lead)) => {
                    let lead = json!({"id": id, "custom_fields_values": lead["custom_fields_values"]});
                    (200, json!({"_embedded": {"leads": [{"id": 1, "custom_fields_values": null}, lead]}}))
                }
                None => (204, Value::Null),
            }),
            (method, ["crm", "objects", "2026-09", rest @ ..]) => self.answer_as_hubspot(method, rest, &query, &body),
            ("PUT", ["k", "v1", "records.json"]) if body["app"] == 7 && body["upsert"] == true => {
                let upsert = &body["records"][0];
                self.create(
                    &upsert["updateKey"]["value"],
                    &upsert["record"],
                    |id| json!({"records": [{"id": id.to_string()}]}),
                )
            }
            ("GET", ["k", "v1", "records.json"]) if query["app"] == "7" => {
                let reference = query["query"].strip_prefix("onceform_id = ").unwrap().trim_matches('"');
                self.search(reference, |found| {
                    let records: Vec<_> =
                        found.iter().map(|(id, _)| json!({"$id": {"value": id.to_string()}})).collect();
                    (200, json!({"records": records}))
                })
            }
            _ => (400, json!({"error": "the fake knows no such request"})),
        }
    }

    fn answer_as_hubspot(
        &mut self,
        method: &str,
        path: &[&str],
        query: &HashMap<String, String>,
        body: &Value,
    ) -> (u16, Value) {
        let by_id = |id: Option<usize>| id.map_or((404, Value::Null), |id| (200, json!({"id": id.to_string()})));
        match (method, path) {
            ("POST", ["0-3", "batch", "upsert"]) if body["inputs"][0]["idProperty"] == "onceform_id" => {
                let input = &body["inputs"][0];
                self.create(&input["id"], &input["properties"], |id| json!({"results": [{"id": id.to_string()}]}))
            }
            ("GET", ["0-3", reference]) if query["idProperty"] == "onceform_id" => {
                self.search(reference, |found| by_id(found.map(|(id, _)| id)))
            }
            ("GET", ["0-1", email]) if query["idProperty"] == "email" => {
                by_id(self.contacts.iter().position(|contact| contact["email"] == *email))
            }
            ("POST", ["0-1"]) => {
                self.contacts.push(body["properties"].clone());
                (201, json!({"id": (self.contacts.len() - 1).to_string()}))
            }
            ("PUT", ["0-3", deal, "associations", "default", "0-1", contact]) => {
                self.links.push(format!("{deal}-{contact}"));
                (200, json!({"status": "COMPLETE"}))
            }
            _ => (400, json!({"category": "VALIDATION_ERROR"})),
        }
    }

    fn create(&mut self, reference: &Value, record: &Value, answer: impl Fn(usize) -> Value) -> (u16, Value) {
        self.create_fault.clone().unwrap_or_else(|| {
            self.records.push((reference.as_str().unwrap().to_owned(), record.clone()));
            (200, answer(99 + self.records.len()))
        })
    }

    fn search(&self, reference: &str, answer: impl Fn(Option<(usize, &Value)>) -> (u16, Value)) -> (u16, Value) {
        let found = (100..).zip(&self.records).find(|(_, (theirs, _))| theirs == reference);
        self.search_fault.clone().unwrap_or_else(|| answer(found.map(|(id, (_, record))| (id, record))))
    }
}
