//! Runs one campaign: starts the nodes, clients, staff and admins, lets the faults strike, and collects the history.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use futures_util::future::{OptionFuture, join_all, try_join_all};
use parking_lot::Mutex;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

use super::admin::Admin;
use super::bug::Bug;
use super::client::Client;
use super::fakes::Fakes;
use super::fault::{Fault, Postgres};
use super::history::History;
use super::mail_server::MailServer;
use super::node::Node;
use super::plan::{ORDER_FORMS, Plan};
use super::press::{Button, Credentials};
use super::receiver::Receiver;
use super::service::Service;
use super::staff::Staff;
use super::{journal, program, team};
use crate::support::{Cluster, Site, eventually};

/// Orders come by the clock, at a rate with which the paced services keep up however fast the clients are.
const BETWEEN_ORDERS: Duration = Duration::from_millis(250);
/// On a slow machine they stay a small share.
const REQUESTS_FOR_AN_ORDER: u64 = 10;
/// That rush at once. Each waits for its answers, which a fault can hold up.
const TEAMS: usize = 4;
const BETWEEN_REPORTS: Duration = Duration::from_secs(60);

pub struct Stage {
    pub plan: Plan,
    pub site: Site,
    pub config: String,
    pub postgres: Option<Postgres>,
    pub receiver: Arc<Receiver>,
    pub fakes: Fakes,
    pub credentials: Credentials,
    pub colleagues: Vec<Credentials>,
    pub nodes: Vec<Node>,
    pub requests: AtomicU64,
    pub actions: AtomicU64,
    pub rushes: AtomicU64,
    pub edits: AtomicU64,
    pub kills: AtomicU64,
    /// How many answers were a 503.
    pub unavailable: AtomicU64,
    pub buttons_that_worked: Mutex<BTreeSet<Button>>,
    /// The goals are reached, and no new fault begins.
    pub is_over: AtomicBool,
    /// The last fault has ended, and clients and staff go home.
    pub is_closed: AtomicBool,
    struck: Mutex<BTreeMap<Fault, u64>>,
    /// How many there were, and when the last came.
    orders: Mutex<(u64, Instant)>,
    _mail_server: Option<MailServer>,
}

/// Runs on `cluster`, or else on SQLite.
pub async fn run(plan: Plan, cluster: Option<Cluster>) -> History {
    let (started, mut seeds) = (Instant::now(), SmallRng::seed_from_u64(plan.seed));
    let mut random = || SmallRng::from_rng(&mut seeds);
    let stage = Arc::new(Stage::open(plan, cluster, random()).await);

    let closing = Closing(&stage);
    let clients = try_join_all((0..stage.plan.clients).map(|_| {
        let (stage, random) = (stage.clone(), random());
        tokio::task::spawn_blocking(move || Client::run(&stage, random))
    }));
    let staff = try_join_all((0..stage.plan.staff).map(|_| {
        let (stage, random) = (stage.clone(), random());
        tokio::task::spawn_blocking(move || Staff::run(&stage, random))
    }));
    let admins = try_join_all((0..stage.plan.admins).map(|_| {
        let (stage, random) = (stage.clone(), random());
        tokio::task::spawn_blocking(move || Admin::run(&stage, random))
    }));
    let teams = try_join_all((0..TEAMS).map(|_| {
        let (stage, random) = (stage.clone(), random());
        tokio::task::spawn_blocking(move || team::run(&stage, random))
    }));
    let killing = join_all(stage.nodes.iter().map(|node| stage.keep_killing(node, random())));
    let striking = join_all(stage.plan.faults.iter().map(|faults| stage.keep_striking(faults.clone(), random())));
    // Awaited together, so that a thread that panics ends the run, whose goals might never be reached without it.
    let (fillings, all_presses, changes, rushes, ..) = tokio::join!(
        async { clients.await.unwrap() },
        async { staff.await.unwrap() },
        async { admins.await.unwrap() },
        async { teams.await.unwrap() },
        async {
            tokio::join!(killing, striking, stage.reach_goals());
            drop(closing);
        }
    );
    let mut presses = HashMap::<_, Vec<_>>::new();
    all_presses.into_iter().flatten().for_each(|press| presses.entry(press.receipt_id).or_default().push(press));

    stage.finish_deliveries(started.elapsed()).await;
    let journal = journal::read(&stage.site).await;
    let stored = stage.take_stock(&journal).await;
    let struck = stage.struck.lock().clone();
    History {
        fillings: fillings.into_iter().flatten().collect(),
        arrivals: stage.receiver.take_arrivals().into_iter().chain(stage.fakes.take_arrivals()).collect(),
        services: ORDER_FORMS.map(|form| (form, stage.plan.services_of(form))).into(),
        backups: stage.restore_backups().await,
        screens: stage.plan.screens,
        kills: stage.kills.load(Relaxed),
        changes: changes.into_iter().flatten().collect(),
        versions: stage.read_versions().await,
        places_taken: stage.read_places_taken().await,
        stored,
        presses,
        rushes: rushes.into_iter().flatten().collect(),
        journal,
        struck,
    }
}

impl Stage {
    async fn open(plan: Plan, cluster: Option<Cluster>, random: SmallRng) -> Self {
        let ((receiver, webhooks), fakes) = (Receiver::start(plan.bug), Fakes::start(&plan, random));
        let has_mail = plan.services.iter().any(|service| service.is_mail());
        let mail_server = OptionFuture::from(has_mail.then(|| MailServer::start(fakes.accounts[0]))).await;
        let [config, stored_forms] =
            plan.config(webhooks, &fakes.accounts, mail_server.as_ref().map(|server| server.port));
        let (site, postgres) = match cluster {
            Some(cluster) => (cluster.site(&config).await, Some(Postgres::new(cluster).await)),
            None => (Site::on_sqlite(&config), None),
        };
        // This also makes the tables.
        let token = program::stdout(&site, &["token", "add", "campaign", "--role", "admin"]).await.trim().to_owned();
        std::fs::write(site.path("forms.toml"), stored_forms).unwrap();
        program::stdout(&site, &["forms", "import", "forms.toml"]).await;
        journal::install(&site).await;
        if let Some(triggers) = plan.bug.and_then(Bug::triggers) {
            site.execute(&triggers).await;
        }
        let mut stage = Self {
            nodes: (0..plan.nodes).map(|_| Node::default()).collect(),
            credentials: Credentials { token, cookie: String::new() },
            colleagues: if plan.rushes > 0 { team::hire(&site).await } else { Vec::new() },
            rushes: 0.into(),
            requests: 0.into(),
            actions: 0.into(),
            edits: 0.into(),
            kills: 0.into(),
            unavailable: 0.into(),
            buttons_that_worked: Mutex::default(),
            is_over: false.into(),
            is_closed: false.into(),
            struck: Mutex::default(),
            orders: Mutex::new((0, Instant::now())),
            _mail_server: mail_server,
            plan,
            site,
            config,
            postgres,
            receiver,
            fakes,
        };
        stage.prepare_faults().await;
        join_all(stage.nodes.iter().map(|node| stage.start(node))).await;
        if stage.plan.staff > 0 {
            stage.credentials.cookie = stage.sign_in().await;
        }
        stage
    }

    /// The form for a new filling, if it is time for an order.
    pub fn next_order(&self) -> Option<&'static str> {
        let mut orders = self.orders.lock();
        let (count, last) = *orders;
        let is_due = last.elapsed() >= BETWEEN_ORDERS && count * REQUESTS_FOR_AN_ORDER <= self.requests.load(Relaxed);
        (is_due && !self.plan.services.is_empty()).then(|| {
            *orders = (count + 1, Instant::now());
            ORDER_FORMS[count as usize % ORDER_FORMS.len()]
        })
    }

    async fn reach_goals(&self) {
        let Plan { kills, requests, actions, edits, rushes, calls, faults, services, buttons, .. } = &self.plan;
        let counts = [
            ("kills", &self.kills, kills),
            ("requests", &self.requests, requests),
            ("actions", &self.actions, actions),
            ("edits", &self.edits, edits),
            ("rushes", &self.rushes, rushes),
        ];
        let mut reported = Instant::now();
        while counts.iter().any(|(_, count, goal)| count.load(Relaxed) < **goal)
            || faults.iter().flatten().any(|fault| !self.struck.lock().contains_key(fault))
        {
            sleep(Duration::from_millis(50)).await;
            if reported.elapsed() >= BETWEEN_REPORTS {
                let reached = counts.map(|(name, count, goal)| format!("{} of {goal} {name}", count.load(Relaxed)));
                println!("{}: {}", if self.postgres.is_some() { "PostgreSQL" } else { "SQLite" }, reached.join(", "));
                reported = Instant::now();
            }
        }
        let built_in = || Service::BUILT_IN.iter().filter(|_| *rushes > 0);
        let are_called = || services.iter().chain(built_in()).all(|service| self.fakes.calls(*service) >= *calls);
        eventually("every service has had its calls", async || are_called().then_some(())).await;
        let have_worked = || buttons.iter().all(|(button, _)| self.buttons_that_worked.lock().contains(button));
        eventually("every button has worked", async || have_worked().then_some(())).await;
        self.is_over.store(true, Relaxed);
    }

    async fn keep_striking(&self, mut faults: Vec<Fault>, mut random: SmallRng) {
        // The first round is brisk, which keeps a short run short.
        let mut longest_calm = Duration::from_millis(500);
        while !self.is_over.load(Relaxed) {
            faults.shuffle(&mut random);
            for &fault in faults.iter().take_while(|_| !self.is_over.load(Relaxed)) {
                sleep(longest_calm.mul_f64(random.random())).await;
                self.strike(fault, &mut random).await;
                *self.struck.lock().entry(fault).or_default() += 1;
            }
            longest_calm = Duration::from_secs(5);
        }
    }
}

/// Stops the clients and staff, also when the campaign ends in a panic.
struct Closing<'a>(&'a Stage);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.is_closed.store(true, Relaxed);
    }
}
