//! The one HTTP client for every outside service.

use std::time::Duration;

use anyhow::Context;

/// It never repeats or redirects a request by itself: whether that is safe is ours to decide.
pub fn build() -> anyhow::Result<reqwest::Client> {
    reqwest::Client::builder()
        .user_agent(concat!("onceform/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .connect_timeout(Duration::from_secs(5))
        // Below the shortest common keep-alive, 5 s. A request on a connection that the other side is
        // just closing would end as "unknown".
        .pool_idle_timeout(Duration::from_secs(4))
        .build()
        .context("cannot set up HTTPS; are the system's CA certificates installed?")
}
