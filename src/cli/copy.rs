//! `onceform copy`.

use indicatif::{ProgressBar, ProgressStyle};

use super::options::{self, Options};
use crate::store::copy::copy;

#[derive(clap::Args)]
pub struct Args {
    /// The database to fill, which must hold no submissions yet
    #[arg(long, value_name = "PATH_OR_URL")]
    to: String,
}

pub async fn run(args: Args, options: &Options) -> anyhow::Result<()> {
    let (source, target) = (options.load()?.database, options::database("--to", &args.to)?);
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} rows, {eta} left")?);
    let copied = copy(&source, &target, |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    let tables = copied.await;
    bar.finish_and_clear();
    for table in tables? {
        println!("{:>12}  {}", table.rows, table.name.trim_start_matches("onceform_"));
    }
    println!("Copied and counted. Set `database` to {target} before you serve again.");
    println!("Don't serve from the old one any more: it would send its waiting deliveries a second time.");
    Ok(())
}
