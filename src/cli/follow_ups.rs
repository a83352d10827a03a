//! `onceform follow-ups`.

use std::process::ExitCode;

use super::Options;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_: Args, options: &Options) -> anyhow::Result<ExitCode> {
    for follow_up in &options.load()?.follow_ups.all {
        println!("{} {}", follow_up.form, follow_up.name);
    }
    Ok(ExitCode::SUCCESS)
}
