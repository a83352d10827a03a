//! What visitors' browsers meet: `/f/{form}` and the script.

use std::sync::Arc;

use axum::Router;

use super::App;

/// The routes at and below `/f/{form}`. They get the form's CORS headers.
pub fn form_routes() -> Router<Arc<App>> {
    Router::new()
}

pub fn asset_routes() -> Router<Arc<App>> {
    Router::new()
}
