//! `/openapi.json`: the fixed parts from `base.json`, and a path for each form of the config.

mod schema;

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use http::request::Parts;
use serde_json::{Value, json};

pub use self::schema::example;
use super::api::{DEFAULT_PAGE, LARGEST_PAGE};
use super::{App, admin};
use crate::form::{Form, KeyFormat};
use crate::language::Language;

pub async fn document(State(app): State<Arc<App>>, request: Parts) -> Json<Value> {
    let mut document: Value = serde_json::from_str(include_str!("base.json")).expect("base.json is valid JSON");
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    document["servers"] =
        json!([{"url": app.config.link("").unwrap_or_else(|| format!("{}/", app.base_path(&request)))}]);
    for form in app.config.forms.values() {
        document["paths"][format!("/api/{}", form.id)] = json!({"post": submit(form)});
        if form.sign_in {
            document["paths"][format!("/api/{}/mine", form.id)] = json!({"get": mine(form)});
        }
    }
    admin::describe(&mut document);
    Json(document)
}

fn submit(form: &Form) -> Value {
    let content = json!({"schema": schema::of_content(form), "example": example(form)});
    let key = match form.key_format {
        KeyFormat::Uuid => json!({"type": "string", "format": "uuid"}),
        KeyFormat::Text => json!({"type": "string", "pattern": "^[!-~]{8,255}$"}),
    };
    json!({
        "operationId": format!("submit_{}", form.id),
        "summary": form.title(Language::En),
        "parameters": [{
            "name": "Idempotency-Key",
            "in": "header",
            "required": true,
            "description": "Random, made once for each filling-in and kept through resends. It never expires. The field `_key` may carry it instead.",
            "schema": key,
        }],
        "requestBody": {
            "required": true,
            "content": {"application/json": content, "application/x-www-form-urlencoded": content, "multipart/form-data": content},
        },
        "responses": responses("201", "Receipt"),
    })
}

fn mine(form: &Form) -> Value {
    json!({
        "operationId": format!("list_own_{}", form.id),
        "summary": "The signed-in user's own submissions, newest first",
        "parameters": [
            {"name": "before", "in": "query", "description": "The `next` of the previous page.", "schema": {"type": "string", "format": "uuid"}},
            {"name": "limit", "in": "query", "schema": {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": DEFAULT_PAGE}},
        ],
        "responses": responses("200", "OwnSubmissions"),
    })
}

fn responses(status: &str, success: &str) -> Value {
    let named = |name| json!({"$ref": format!("#/components/responses/{name}")});
    json!({status: named(success), "4XX": named("Problem"), "503": named("Problem")})
}
