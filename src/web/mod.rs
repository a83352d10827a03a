//! HTTP: the routes, and what they share. Nothing below this module knows of axum.

mod admin;
mod api;
pub mod body;
mod client;
mod health;
mod hosted;
mod identity;
mod jwt;
pub mod mirror;
mod openapi;
mod origin;
mod post;
mod problem;
mod renewal;

use std::sync::Arc;

use axum::extract::OriginalUri;
use axum::{Router, middleware};
use http::request::Parts;
use tokio::sync::Semaphore;

use self::body::UploadRoom;
use self::client::Proxies;
use self::health::Readiness;
pub use self::identity::storable_user_id;
use self::jwt::PublishedKeys;
use self::openapi::Routes;
pub use self::openapi::example;
use crate::catalog::LiveCatalog;
use crate::follow_up::Installation;
use crate::form::Form;
use crate::inbox::export::MOST_DOWNLOADS;
use crate::intake::{Intake, Reason, Refusal};
use crate::metrics::Metrics;
use crate::settings::{Identity, Settings};
use crate::spam::Learners;
use crate::store::Store;

/// The state of one node.
pub struct App {
    pub settings: Arc<Settings>,
    pub catalog: Arc<LiveCatalog>,
    pub store: Store,
    pub intake: Intake,
    pub learners: Learners,
    pub metrics: Metrics,
    pub installation: Arc<Installation>,
    proxies: Proxies,
    published_keys: PublishedKeys,
    upload_room: UploadRoom,
    export_turns: Arc<Semaphore>,
    readiness: Readiness,
}

impl App {
    pub fn new(catalog: Arc<LiveCatalog>, store: Store) -> anyhow::Result<Self> {
        let settings = catalog.settings.clone();
        let installation = Arc::new(settings.installation()?);
        Ok(Self {
            intake: Intake::new(store.clone(), installation.outbound.clone()),
            learners: Learners::new(catalog.clone(), store.clone()),
            metrics: Metrics::new(),
            proxies: Proxies::new(settings.trusted_proxies.clone()),
            published_keys: PublishedKeys::default(),
            upload_room: UploadRoom::new(&settings.limits),
            export_turns: Arc::new(Semaphore::new(MOST_DOWNLOADS)),
            readiness: Readiness::default(),
            settings,
            catalog,
            store,
            installation,
        })
    }

    /// A request keeps this form to its end, whatever is edited meanwhile.
    pub fn form(&self, id: &str) -> Result<Arc<Form>, Refusal> {
        let catalog = self.catalog.now();
        Ok(catalog.undeleted(id).ok_or(Reason::FormUnknown)?.form.clone().ok_or(Reason::Unavailable)?)
    }

    /// What comes before our own paths in the visitor's address bar: empty, or such as `/forms`.
    fn base_path<'a>(&'a self, request: &'a Parts) -> &'a str {
        let configured = self.settings.public_url.as_ref().map(|url| url.path().trim_end_matches('/'));
        let mounted =
            request.extensions.get::<OriginalUri>().and_then(|whole| whole.path().strip_suffix(request.uri.path()));
        configured.filter(|path| !path.is_empty()).or(mounted).unwrap_or_default()
    }
}

pub fn router<S>(app: &Arc<App>) -> Router<S> {
    let for_other_sites = api::routes().merge(hosted::form_routes()).map_router(|mut router| {
        if matches!(app.settings.identity, Some(Identity::Session { .. })) {
            router = router.route_layer(middleware::from_fn(renewal::pass_on));
        }
        router.route_layer(middleware::from_fn_with_state(app.clone(), origin::cors))
    });
    let Routes { router, operations } = for_other_sites.merge(admin::routes(app)).merge(health::routes());
    let router = router.merge(hosted::asset_routes()).route(mirror::PATH, axum::routing::get(mirror::reflect));
    router.route("/openapi.json", openapi::route(operations)).with_state(app.clone())
}
