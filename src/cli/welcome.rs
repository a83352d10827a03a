//! What `serve` prints about the inbox.

use std::net::SocketAddr;

use crate::web::App;

pub async fn staff(_app: &App, _address: SocketAddr) -> anyhow::Result<()> {
    Ok(())
}
