//! Turns a password or a set-up link into a session.

use std::net::IpAddr;
use std::time::Duration;

use super::credentials::{self, digest};
use super::{Failure, Result};
use crate::intake::network_of;
use crate::store::Store;

pub const SESSION_LIFE: Duration = Duration::from_hours(14 * 24);

const WINDOW: Duration = Duration::from_mins(15);
/// Wrong tries in one window. The first is the lowest, so that no single client can lock a person out.
const MOST_FOR_NAME_FROM_CLIENT: i64 = 10;
const MOST_FROM_CLIENT: i64 = 50;
const MOST_FOR_NAME: i64 = 100;

/// Gives the new session's secret.
pub async fn with_password(store: &Store, name: &str, password: &str, client: Option<IpAddr>) -> Result<String> {
    let name = credentials::name(name).map_err(|_| Failure::WrongPassword)?;
    let hash = check(store, &name, password, client).await?;
    start_session(store, &name, &hash).await
}

pub async fn with_set_up_link(store: &Store, link: &str, name: &str, password: &str) -> Result<String> {
    check_set_up_link(store, link).await?;
    let (name, hash) = (credentials::name(name)?, credentials::hash_password(password).await?);
    if !store.add_first_staff(&digest(link), &name, &hash).await? {
        return Err(Failure::LinkSpent);
    }
    start_session(store, &name, &hash).await
}

pub async fn check_set_up_link(store: &Store, link: &str) -> Result<()> {
    store.is_set_up_link(&digest(link)).await?.then_some(()).ok_or(Failure::LinkSpent)
}

/// Ends every session of that person, and gives a new one.
pub async fn with_new_password(
    store: &Store,
    name: &str,
    current: &str,
    new: &str,
    client: Option<IpAddr>,
) -> Result<String> {
    check(store, name, current, client).await?;
    let hash = credentials::hash_password(new).await?;
    store.set_password_hash(name, &hash).await?;
    start_session(store, name, &hash).await
}

/// A try is counted before it is checked, so that many at once gain nothing. Gives the hash that matched.
async fn check(store: &Store, name: &str, password: &str, client: Option<IpAddr>) -> Result<String> {
    let client = client.map(|address| network_of(address).to_string()).unwrap_or_default();
    let sources = [
        (digest(&format!("{client}\n{name}")), MOST_FOR_NAME_FROM_CLIENT),
        (digest(&format!("{client}\n")), MOST_FROM_CLIENT),
        (digest(name), MOST_FOR_NAME),
    ];
    if !store.count_try(&sources, WINDOW).await? {
        return Err(Failure::TooManyTries);
    }
    let hash = store.password_hash(name).await?;
    if !credentials::is_password(password, hash.as_deref()).await {
        return Err(Failure::WrongPassword);
    }
    store.take_back_try(&sources).await?;
    hash.ok_or(Failure::WrongPassword)
}

async fn start_session(store: &Store, name: &str, password_hash: &str) -> Result<String> {
    let secret = credentials::new_secret();
    store.start_session(&digest(&secret), name, password_hash, SESSION_LIFE).await?;
    Ok(secret)
}
