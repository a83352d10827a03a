//! What `serve` prints about the inbox.

use std::net::SocketAddr;
use std::time::Duration;

use crate::inbox::credentials;
use crate::store::accounts::Holder;
use crate::web::App;

const LINK_LIFE: Duration = Duration::from_hours(24);

/// Forms are served all the same if the database is in trouble just now.
pub async fn staff(app: &App, address: SocketAddr) {
    if let Err(error) = print_link(app, address).await {
        let error = super::logging::describe(&error);
        tracing::warn!(error, "could not make a set-up link; if the inbox has no login, run `onceform staff add`");
    }
}

/// There is no default password: whoever can read the server's output makes the first login.
async fn print_link(app: &App, address: SocketAddr) -> anyhow::Result<()> {
    let link = |path: &str| app.config.link(path).unwrap_or_else(|| format!("http://{address}{path}"));
    if app.store.accounts(Holder::Staff).await?.is_empty() {
        let secret = credentials::new_secret();
        app.store.add_set_up_link(&credentials::digest(&secret), LINK_LIFE).await?;
        println!("Make the first inbox login with this link. It works once, within a day:\n");
        println!("  {}\n", link(&format!("/admin/set-up?token={secret}")));
    } else {
        println!("The inbox is at {}\n", link("/admin"));
    }
    Ok(())
}
