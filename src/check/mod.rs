//! The black-box checker: tries double clicks, lost answers and races on any HTTP endpoint.
//!
//! It speaks only HTTP and imports nothing from the server, so it judges ours like any other.

mod answer;
mod checklist;
mod content;
mod counter;
mod discovery;
mod endpoint;
mod finding;
mod held;
mod report;
mod steps;

pub use answer::IdPlace;
pub use checklist::submissions;
pub use content::{Content, Encoding};
pub use counter::Counter;
pub use endpoint::{Conventions, KeyPlace};
pub use finding::Verdict;
pub use report::Report;

use checklist::Checklist;
use endpoint::Endpoint;
use url::{Host, Url};

/// What to test, and how hard.
pub struct Plan {
    pub conventions: Conventions,
    /// Valid content. Without it, the endpoint's own example or a contact message is sent.
    pub content: Option<Content>,
    /// Fields to replace for the changed-data step. Without them, one is picked.
    pub change: Option<Content>,
    pub counter: Option<Counter>,
    pub rounds: u16,
    pub copies: u16,
}

/// Runs the checklist. An endpoint that misbehaves or is down is a finding, not an error.
pub async fn run(plan: Plan) -> anyhow::Result<Report> {
    let url = shown(&plan.conventions.url);
    let endpoint = Endpoint::new(plan.conventions)?;
    let (content, mut changes) = match plan.content {
        Some(content) => (content, Vec::new()),
        None => discovery::example(&endpoint).await,
    };
    match plan.change {
        Some(change) => changes = vec![change],
        None => changes.extend(content.small_changes()),
    }
    let checklist =
        Checklist { endpoint, content, changes, counter: plan.counter, rounds: plan.rounds, copies: plan.copies };
    Ok(Report::new(url, checklist.run().await))
}

/// Whether the URL names this machine, judged by its spelling alone: nothing is looked up.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        None => false,
    }
}

/// The URL without its login and query, which may be secret and would end up in CI logs.
pub fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn only_a_host_spelled_as_this_machine_is_loopback() {
        for (host, expected) in [
            ("localhost", true),
            ("LOCALHOST:8080", true),
            ("127.8.9.1", true),
            ("[::1]", true),
            ("[::ffff:127.0.0.1]", true),
            ("0.0.0.0", false),
            ("localhost.example", false),
            ("127.0.0.1.example", false),
            ("localhost@forms.example", false),
        ] {
            let url = format!("http://{host}/").parse().unwrap();
            assert_eq!(is_loopback(&url), expected, "{host}");
        }
    }
}
