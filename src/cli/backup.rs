//! `onceform backup`.

use std::path::PathBuf;

use super::Options;
use crate::store::backup;

#[derive(clap::Args)]
pub struct Args {
    /// A file that does not exist yet
    file: PathBuf,
}

pub async fn run(Args { file }: Args, options: &Options) -> anyhow::Result<()> {
    backup::write(&options.load()?.database, &file).await?;
    println!("Wrote {}. To restore it, see docs/data.md.", file.display());
    Ok(())
}
