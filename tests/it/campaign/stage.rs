//! Runs one campaign: starts the nodes and clients, lets the faults strike, and collects the history.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::future::{join_all, try_join_all};
use parking_lot::{Mutex, RwLock};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

use super::bug::Bug;
use super::client::Client;
use super::fault::{Fault, Postgres};
use super::history::{FORMS, History};
use super::program;
use super::receiver::Receiver;
use crate::support::{Cluster, Server, Site, WEBHOOK_SECRET, eventually};

/// So that a write past the limit on a file's size fails, as on a full disk, and doesn't end the process.
const SURVIVING_FULL_DISKS: [&str; 4] = ["sh", "-c", r#"trap '' XFSZ; exec "$@""#, "sh"];

/// A run that is shorter than this doesn't sit out the leases of its killed nodes at the end.
const LONG_RUN: Duration = Duration::from_secs(60);

/// A campaign goes on until it has had this many kills and requests, and every fault has struck.
pub struct Plan {
    pub seed: u64,
    pub kills: u64,
    pub requests: u64,
    pub nodes: usize,
    pub clients: usize,
    /// The faults of one list take turns; those of different lists overlap.
    pub faults: Vec<Vec<Fault>>,
    pub bug: Option<Bug>,
}

pub struct Stage {
    pub plan: Plan,
    pub site: Site,
    pub postgres: Option<Postgres>,
    pub receiver: Arc<Receiver>,
    pub nodes: Vec<Node>,
    pub requests: AtomicU64,
    /// How many answers were a 503.
    pub unavailable: AtomicU64,
    pub is_closed: AtomicBool,
    kills: AtomicU64,
    struck: Mutex<BTreeMap<Fault, u64>>,
}

/// A place for one server process after another. Both parts are empty between two of them.
#[derive(Default)]
pub struct Node {
    pub address: RwLock<Option<SocketAddr>>,
    pub server: tokio::sync::Mutex<Option<Server>>,
}

/// Runs on `cluster`, or else on SQLite.
pub async fn run(plan: Plan, cluster: Option<Cluster>) -> History {
    let (started, mut seeds) = (Instant::now(), SmallRng::seed_from_u64(plan.seed));
    let mut random = || SmallRng::from_rng(&mut seeds);
    let stage = Arc::new(Stage::new(plan, cluster).await);
    join_all(stage.nodes.iter().map(|node| stage.start(node))).await;
    stage.prepare_faults().await;

    let closing = Closing(&stage);
    let clients = try_join_all((0..stage.plan.clients).map(|_| {
        let (stage, random) = (stage.clone(), random());
        tokio::task::spawn_blocking(move || Client::run(&stage, random))
    }));
    let killing = join_all(stage.nodes.iter().map(|node| stage.keep_killing(node, random())));
    let striking = join_all(stage.plan.faults.iter().map(|faults| stage.keep_striking(faults.clone(), random())));
    tokio::join!(killing, striking);
    drop(closing);
    let fillings = clients.await.unwrap().into_iter().flatten().collect();

    stage.finish_deliveries(started.elapsed() < LONG_RUN).await;
    let (stored, arrivals) = (program::export(&stage.site).await, stage.receiver.take_arrivals());
    let struck = stage.struck.lock().clone();
    History { fillings, stored, arrivals, kills: stage.kills.load(Relaxed), struck }
}

impl Stage {
    async fn new(plan: Plan, cluster: Option<Cluster>) -> Self {
        let receiver = Receiver::start(plan.bug);
        let config = config(receiver.address);
        let (site, postgres) = match cluster {
            Some(cluster) => (cluster.site(&config).await, Some(Postgres::new(cluster).await)),
            None => (Site::on_sqlite(&config), None),
        };
        Self {
            nodes: (0..plan.nodes).map(|_| Node::default()).collect(),
            requests: 0.into(),
            unavailable: 0.into(),
            is_closed: false.into(),
            kills: 0.into(),
            struck: Mutex::default(),
            plan,
            site,
            postgres,
            receiver,
        }
    }

    fn is_done(&self) -> bool {
        self.kills.load(Relaxed) >= self.plan.kills
            && self.requests.load(Relaxed) >= self.plan.requests
            && self.plan.faults.iter().flatten().all(|fault| self.struck.lock().contains_key(fault))
    }

    /// A node's life is measured in requests, so that kills and requests reach their goals together.
    async fn keep_killing(&self, node: &Node, mut random: SmallRng) {
        let usual_life = self.plan.requests * self.plan.nodes as u64 / self.plan.kills;
        while !self.is_done() {
            let end = self.requests.load(Relaxed) + random.random_range(0..=2 * usual_life);
            let has_ended = async || (self.requests.load(Relaxed) >= end).then_some(());
            eventually("the clients get on", has_ended).await;
            self.kill(node).await;
            self.kills.fetch_add(1, Relaxed);
            if let Some(damage) = self.plan.bug.and_then(Bug::damage_at_a_kill) {
                self.site.execute(&damage).await;
            }
            self.start(node).await;
        }
    }

    async fn keep_striking(&self, mut faults: Vec<Fault>, mut random: SmallRng) {
        // The first round is brisk, which keeps a short run short.
        let mut longest_calm = Duration::from_millis(500);
        while !self.is_done() {
            faults.shuffle(&mut random);
            for &fault in faults.iter().take_while(|_| !self.is_done()) {
                sleep(longest_calm.mul_f64(random.random())).await;
                self.strike(fault, &mut random).await;
                *self.struck.lock().entry(fault).or_default() += 1;
            }
            longest_calm = Duration::from_secs(5);
        }
    }

    /// Tries again while the database is out of reach, as a service manager would.
    async fn start(&self, node: &Node) {
        let site = self.postgres.as_ref().map_or(self.site.clone(), |postgres| postgres.through_proxy(&self.site));
        let server = eventually("a node starts", async || {
            let started = Server::try_spawn(site.clone(), program::command(&site, &SURVIVING_FULL_DISKS)).await;
            started.inspect_err(|log| assert!(log.contains("error: ") && !log.contains("panicked"), "{log}")).ok()
        })
        .await;
        *node.address.write() = Some(server.address);
        *node.server.lock().await = Some(server);
    }

    async fn kill(&self, node: &Node) {
        *node.address.write() = None;
        let server = node.server.lock().await.take().unwrap();
        program::kill(server).await;
    }

    /// Waits for as long as the backlog keeps shrinking. What is left then is for the audit to report.
    async fn finish_deliveries(&self, skips_leases: bool) {
        if skips_leases {
            join_all(self.nodes.iter().map(|node| self.kill(node))).await;
            self.site.make_deliveries_due().await;
            join_all(self.nodes.iter().map(|node| self.start(node))).await;
        }
        let count = "SELECT CAST(count(*) AS TEXT) FROM onceform_deliveries WHERE state = 'pending'";
        let (mut pending, mut since) = (String::new(), Instant::now());
        while pending != "0" && since.elapsed() < Duration::from_secs(90) {
            sleep(Duration::from_millis(250)).await;
            let now_pending = self.site.texts(count).await.remove(0);
            if now_pending != pending {
                (pending, since) = (now_pending, Instant::now());
            }
        }
        join_all(self.nodes.iter().map(|node| self.kill(node))).await;
    }
}

/// Retries are quick, and so many that no delivery is given up.
fn config(receiver: SocketAddr) -> String {
    let webhook =
        format!("type = 'webhook'\nsecret = '{WEBHOOK_SECRET}'\ntimeout = '1s'\nretry = {:?}", ["500ms"; 200]);
    let mut config = String::new();
    for (form, follow_ups) in FORMS {
        config += &format!("[forms.{form}]\nrate_limit = 'off'\n");
        config += "fields = [{ name = 'name' }, { name = 'message', required = true }]\n";
        for name in follow_ups {
            config += &format!("[forms.{form}.follow_ups.{name}]\nurl = 'http://{receiver}/{name}'\n{webhook}\n");
        }
    }
    config
}

/// Stops the clients, also when the campaign ends in a panic.
struct Closing<'a>(&'a Stage);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.is_closed.store(true, Relaxed);
    }
}
