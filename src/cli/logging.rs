//! Logs go to standard error: readable on a terminal, and a JSON object a line anywhere else.

use std::io::{IsTerminal, stderr};

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const DEFAULT_LEVEL: tracing::Level = tracing::Level::INFO;

pub fn install() {
    let level = std::env::var("ONCEFORM_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(DEFAULT_LEVEL);
    // Only our own lines: other crates' may hold URLs with secrets, or what visitors sent.
    let ours = tracing_subscriber::registry().with(Targets::new().with_target("onceform", level));
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false).log_internal_errors(false);
    if stderr().is_terminal() {
        ours.with(lines).init();
    } else {
        ours.with(lines.json().flatten_event(true)).init();
    }
}

/// An error and its causes on one line, without the causes that a message already quotes.
pub fn describe(error: &anyhow::Error) -> String {
    error
        .chain()
        .skip(1)
        .map(ToString::to_string)
        .fold(error.to_string(), |line, cause| if line.contains(&cause) { line } else { format!("{line}: {cause}") })
}
