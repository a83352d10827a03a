//! The options that every command takes. A flag beats the environment, which beats the file.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::config::{Config, STARTER};
use crate::inbox::Inbox;
use crate::store::accounts::Account;
use crate::store::{Database, Store};

pub const DEFAULT_CONFIG: &str = "onceform.toml";

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// The config file [default: onceform.toml where it exists, or else the starter forms]
    #[arg(long, global = true, env = "ONCEFORM_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// A SQLite file or a postgres:// URL [default: the config's, or else onceform.db]
    #[arg(long, global = true, env = "ONCEFORM_DATABASE", hide_env_values = true, value_name = "PATH_OR_URL")]
    database: Option<String>,
}

impl Options {
    /// `None` when the starter forms are in use.
    pub fn config_file(&self) -> Option<&Path> {
        self.config.as_deref().or(Some(Path::new(DEFAULT_CONFIG)).filter(|path| path.exists()))
    }

    /// The operator sees every form.
    pub async fn open_inbox(&self) -> anyhow::Result<Inbox> {
        let config = self.load()?;
        let store = Store::open_existing(&config.database).await?;
        Ok(Inbox {
            config: config.into(),
            store,
            account: Account { name: "onceform (command line)".into(), forms: None },
        })
    }

    pub fn load(&self) -> anyhow::Result<Config> {
        let mut config = match self.config_file() {
            Some(path) => {
                let source = std::fs::read_to_string(path)
                    .with_context(|| format!("cannot read {} as UTF-8 text", path.display()))?;
                Config::parse(&source, None).map_err(|error| anyhow!("{}, {error}", path.display()))?
            }
            None => Config::parse(STARTER, None)?,
        };
        if let Some(text) = &self.database {
            config.database = database("--database", text)?;
        }
        Ok(config)
    }
}

/// Parsed here and not by clap, whose message would repeat the password.
pub fn database(flag: &str, text: &str) -> anyhow::Result<Database> {
    text.parse().map_err(|problem| anyhow!("{flag}: {problem}"))
}
