//! A PostgreSQL server of a test's own, which it may stop and start.

use std::net::SocketAddr;

use tempfile::TempDir;

use super::Site;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/postgres");

/// Stopped when dropped.
pub struct Cluster {
    pub folder: TempDir,
    pub url: String,
}

impl Cluster {
    /// `settings` are lines of postgresql.conf.
    pub async fn new(settings: &[&str]) -> Self {
        let mut cluster = Self { folder: TempDir::new().unwrap(), url: String::new() };
        cluster.url = cluster.control("start", settings).await;
        cluster
    }

    pub async fn site(&self, config: &str) -> Site {
        Site::on_postgres(config, &self.url).await
    }

    pub fn address(&self) -> SocketAddr {
        self.url.split(['@', '/']).nth(3).unwrap().parse().unwrap()
    }

    /// Stops it as a crash would.
    pub async fn crash(&self) {
        self.control("stop", &["immediate"]).await;
    }

    pub async fn start(&self, more_settings: &[&str]) {
        self.control("start", more_settings).await;
    }

    async fn control(&self, action: &str, arguments: &[&str]) -> String {
        let output = tokio::process::Command::new(SCRIPT)
            .arg(action)
            .arg(self.folder.path())
            .args(arguments)
            .output()
            .await
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = std::process::Command::new(SCRIPT).arg("stop").arg(self.folder.path()).arg("immediate").output();
    }
}
