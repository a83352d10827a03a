//! `onceform check` passes sound endpoints of any convention and names the flaw in the others.

mod endpoints;
mod ours;

/// These judge the small endpoints, which need no database.
#[path = "."]
mod own_database {
    mod command;
    mod flawed;
    mod sound;
}

use std::process::Stdio;

use serde_json::Value;

use endpoints::{Endpoint, Style};

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

async fn run(url: &str, args: &[&str]) -> Run {
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_onceform"));
    command.args(["check", url]).args(args).stdin(Stdio::null());
    let output = command.output().await.unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Checks a fresh endpoint and reports in JSON. `COUNT` stands for the address of its counter.
async fn judge(style: Style, args: &[&str]) -> (Run, Endpoint) {
    let endpoint = Endpoint::start(style).await;
    let count = endpoint.url("/count");
    let args = args.iter().map(|&arg| if arg == "COUNT" { &count } else { arg });
    let args: Vec<_> = args.chain(["--format", "json", "--rounds", "2"]).collect();
    (run(&endpoint.url("/leads"), &args).await, endpoint)
}

impl Run {
    fn steps(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.stdout).expect(&self.stderr);
        report["steps"].as_array().unwrap().clone()
    }

    /// The names of the steps that had this result.
    fn having(&self, result: &str) -> Vec<String> {
        let steps = self.steps().into_iter().filter(|step| step["result"] == result);
        steps.map(|step| step["step"].as_str().unwrap().into()).collect()
    }

    #[track_caller]
    fn assert_says(&self, step: &str, member: &str, words: &str) {
        let steps = self.steps();
        let text = &steps.iter().find(|found| found["step"] == step).unwrap()[member];
        assert!(text.as_str().is_some_and(|text| text.contains(words)), "{}", self.stdout);
    }

    #[track_caller]
    fn assert_status(&self, status: i32) {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
    }
}
