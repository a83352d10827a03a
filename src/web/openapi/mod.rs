//! `/openapi.json`: every route for programs, and a path of its own for each form of the config file.

mod operation;
mod routes;
mod schema;

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::routing::{MethodRouter, get};
use http::request::Parts;
use serde_json::{Value, json};

pub use self::operation::Operation;
pub use self::routes::Routes;
pub use self::schema::{example, of_content};
use super::{App, api};
use crate::form::Author;

pub const TOKEN_SCHEME: &str = "inboxToken";

pub fn route(operations: Vec<Operation>) -> MethodRouter<Arc<App>> {
    let operations = Arc::new(operations);
    get(async move |State(app): State<Arc<App>>, request: Parts| Json(document(&app, &request, &operations)))
}

fn document(app: &App, request: &Parts, operations: &[Operation]) -> Value {
    let promise = "One key makes at most one submission and one set of follow-ups. \
        Send the same key and content until you get a receipt, 409 or 410.";
    let token = json!({"type": "http", "scheme": "bearer", "description": "From `onceform token add NAME`."});
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {"title": "onceform", "version": env!("CARGO_PKG_VERSION"), "description": promise},
        "servers": [{"url": app.settings.link("").unwrap_or_else(|| format!("{}/", app.base_path(request)))}],
        "components": {"securitySchemes": {TOKEN_SCHEME: token}},
    });
    // Anybody can read this, and the database's forms may be other people's.
    let catalog = app.catalog.now();
    let listed = catalog.forms().filter(|form| form.author == Author::Operator);
    let of_forms: Vec<_> = listed.flat_map(|form| api::operations_of(form)).collect();
    let operations: Vec<_> = operations.iter().chain(&of_forms).collect();
    document["components"]["schemas"] = operation::named_schemas(&operations).into();
    for Operation { method, path, description, .. } in operations {
        document["paths"][path][method.as_str().to_lowercase()] = description.clone();
    }
    document
}
