//! Everything that a node does in the background.

use tokio_util::sync::CancellationToken;

use crate::inbox::retention;
use crate::outbox::Outbox;
use crate::web::App;

/// Runs until `stop`, and then finishes what is under way.
pub async fn run(app: &App, stop: &CancellationToken) {
    let outbox = Outbox::new(app.config.clone(), app.store.clone(), app.http.clone());
    tokio::join!(outbox.run(stop), stop.run_until_cancelled(retention::enforce(&app.config, &app.store)));
}
