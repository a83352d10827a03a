//! The staff inbox and its JSON API.

use std::sync::Arc;

use axum::Router;

use super::App;

pub fn routes(_app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
}

/// Adds `/admin/api` to the OpenAPI document.
pub fn describe(_document: &mut serde_json::Value) {}
