//! Counts the endpoint's records from outside, because its answers can lie about them.

use std::{
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::{process::Command, time::sleep};

use super::{answer::excerpt, endpoint::Endpoint};

/// How long a record may take to show up after its answer.
const LONGEST_LAG: Duration = Duration::from_secs(5);

/// Something that tells how many records exist.
pub enum Counter {
    Command(String),
    Url(url::Url),
}

impl Counter {
    /// The count, once it has reached `expected` or has had time to.
    pub async fn wait_for(&self, expected: i64, endpoint: &Endpoint) -> anyhow::Result<i64> {
        let deadline = Instant::now() + LONGEST_LAG.min(endpoint.conventions.timeout);
        loop {
            // Also before the first look, so that a duplicate right behind the record is seen.
            sleep(Duration::from_millis(100)).await;
            let count = self.read(endpoint).await?;
            if count >= expected || Instant::now() > deadline {
                return Ok(count);
            }
        }
    }

    pub async fn read(&self, endpoint: &Endpoint) -> anyhow::Result<i64> {
        let text = match self {
            Self::Command(command) => {
                output(command, endpoint.conventions.timeout).await.context("--count-command failed")?
            }
            Self::Url(url) => endpoint.get(url).await.context("--count-url failed")?,
        };
        let count = match serde_json::from_str(&text) {
            Ok(Value::Array(records)) => records.len().try_into().ok(),
            Ok(Value::Object(members)) => members.get("count").or(members.get("total")).and_then(Value::as_i64),
            _ => text.trim().parse().ok(),
        };
        count.with_context(|| {
            let text = excerpt(&text);
            format!("the counter gave \"{text}\", not a number, a JSON list or {{\"count\": 3}}")
        })
    }
}

async fn output(command: &str, limit: Duration) -> anyhow::Result<String> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut shell = Command::new(shell);
    shell.args([flag, command]).stdin(Stdio::null()).kill_on_drop(true);
    let output = tokio::time::timeout(limit, shell.output()).await.context("it ran past --timeout")??;
    let complaint = excerpt(&String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{} {complaint}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
