//! Finds content to send when none was given: an onceform server describes its own forms.

use reqwest::Url;
use serde_json::Value;

use super::{Content, endpoint::Endpoint};

/// Valid content, and edits of it that the form's rules allow.
pub async fn example(endpoint: &Endpoint) -> (Content, Vec<Content>) {
    described(endpoint).await.unwrap_or_else(|| {
        let message = [
            ("name", "Test Visitor".into()),
            ("email", "visitor@example.com".into()),
            ("message", "A test sent by onceform check.".into()),
        ];
        (Content::from_fields(message), Vec::new())
    })
}

async fn described(endpoint: &Endpoint) -> Option<(Content, Vec<Content>)> {
    let (description, form) = description_url(&endpoint.conventions.url)?;
    let description: Value = serde_json::from_str(&endpoint.get(&description).await.ok()?).ok()?;
    let operation = &description["paths"][format!("/api/{form}")]["post"];
    let body = &operation["requestBody"]["content"]["application/json"];
    let (example, schema) = (body["example"].as_object()?, &body["schema"]);

    let free_text = schema["x-onceform-free-text"].as_str();
    let free_text = free_text.map(|name| (name, "Changed".into()));
    let properties = schema["properties"].as_object().into_iter().flatten();
    let other_choices = properties.filter_map(|(name, rules)| {
        let choices = rules["enum"].as_array().or(rules["items"]["enum"].as_array())?;
        let chosen = example.get(name).map(|value| value.get(0).unwrap_or(value));
        let other = choices.iter().find(|choice| Some(*choice) != chosen)?;
        Some((name.as_str(), other.clone()))
    });
    let changes = free_text.into_iter().chain(other_choices);
    let fields = example.iter().map(|(name, value)| (&**name, value.clone()));
    Some((Content::from_fields(fields), changes.map(|field| Content::from_fields([field])).collect()))
}

/// `{base}/api/{form}` and `{base}/f/{form}` are described at `{base}/openapi.json`.
fn description_url(url: &Url) -> Option<(Url, &str)> {
    let mut segments = url.path_segments()?;
    let (form, route) = (segments.next_back()?, segments.next_back()?);
    let description = url.join("../openapi.json").ok()?;
    matches!(route, "api" | "f").then_some((description, form))
}
