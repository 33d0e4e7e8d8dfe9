//! All that the dashboard reads: one task for each topic that a screen wants, which ends when none does.

mod cloud;
mod containers;
mod facts;
mod load;
mod logs;
mod rows;
mod text;
mod tree;
mod usage;
mod why;
mod words;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::sleep;

pub(super) use cloud::own_projects;
pub(super) use facts::{now, whereabouts};

use super::item::Item;
use super::kinds::{self, Origin};
use super::state::{Feeds, Form, News, Source, Topic};
use super::worker::{Task, Worker};
use crate::client::Session;
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::informer::{Delta, Update};
use crate::ops::kube::wait::is_passing;

/// A feed that is this far ahead of the screen waits.
const BACKLOG: usize = 64;
const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// What cannot be watched is asked for again after this many times what it took, so that no server is kept busy.
const IDLE_FACTOR: u32 = 10;

pub(super) struct Readers {
    tasks: HashMap<u64, Task>,
    sender: mpsc::Sender<(u64, News)>,
    /// Each with its feed's serial.
    pub(super) news: mpsc::Receiver<(u64, News)>,
}

impl Readers {
    pub(super) fn new() -> Self {
        let (sender, news) = mpsc::channel(BACKLOG);
        Self { tasks: HashMap::new(), sender, news }
    }

    /// Starts a task for each feed that has none, and stops those of feeds that are gone.
    pub(super) fn serve(&mut self, feeds: &Feeds, session: &Arc<Session>, worker: &Worker) {
        self.tasks.retain(|serial, _| feeds.all.iter().any(|feed| feed.serial == *serial));
        for feed in &feeds.all {
            self.tasks.entry(feed.serial).or_insert_with(|| {
                let (session, topic) = (session.clone(), feed.topic.clone());
                let out = Outlet { serial: feed.serial, sender: self.sender.clone() };
                worker.run(async move || persist(&session, &topic, &out).await)
            });
        }
    }
}

/// Ends at a failure that waiting will not cure. Above all, refused credentials are not offered again.
async fn persist(session: &Session, topic: &Topic, out: &Outlet) {
    while let Err(error) = read(session, topic, out).await {
        if out.bear(error.clone()).await.is_err() {
            return out.send(News::Failed { error, retrying: false }).await;
        }
        sleep(SHORTEST_PAUSE).await;
    }
}

async fn read(session: &Session, topic: &Topic, out: &Outlet) -> Result<()> {
    match topic {
        Topic::Place => facts::place(session, out).await,
        Topic::Cluster => facts::cluster(session, out).await,
        Topic::Cloud => facts::cloud(session, out).await,
        Topic::Load => load::feed(&session.kube()?, out).await,
        Topic::Usage(source, namespace) => usage::feed(&session.kube()?, source, namespace.as_deref(), out).await,
        Topic::Words => words::feed(session, out).await,
        Topic::Text(content) => match content.form {
            Form::Logs { turn, previous } => logs::feed(&session.kube()?, &content.of, turn, previous, out).await,
            _ => text::feed(session, content, out).await,
        },
        Topic::Rows(source, namespace) => match source {
            Source::Kind(name) => match kinds::exactly(name).origin {
                Origin::Images => out.poll(async || cloud::images(&*session.cloud()?).await).await,
                Origin::Projects => out.poll(async || cloud::projects(&*session.cloud()?).await).await,
                Origin::Users => out.poll(async || cloud::users(&*session.cloud()?).await).await,
                Origin::Assignments => out.poll(async || cloud::assignments(&*session.cloud()?, None).await).await,
                Origin::Contexts => out.poll(async || facts::contexts(session)).await,
                // The state has them already.
                Origin::Forwards => Ok(()),
                Origin::Cluster | Origin::Derived => rows::of_kind(session, name, namespace.as_deref(), out).await,
            },
            Source::Warnings => rows::warnings(&session.kube()?, namespace.as_deref(), out).await,
            Source::Pods(of) => rows::pods(&session.kube()?, of, namespace.as_deref(), out).await,
            Source::Events(of) => rows::events(&session.kube()?, of, out).await,
            Source::Containers(pod) => containers::feed(&session.kube()?, pod, out).await,
            Source::Tree(of) => out.poll(async || tree::rows(&session.kube()?, of).await).await,
            Source::Why(pod) => out.poll(async || why::rows(&session.kube()?, pod, out).await).await,
            Source::Assignments(user) => {
                out.poll(async || cloud::assignments(&*session.cloud()?, Some(user.id())).await).await
            }
        },
    }
}

#[derive(Clone)]
struct Outlet {
    serial: u64,
    sender: mpsc::Sender<(u64, News)>,
}

impl Outlet {
    async fn send(&self, news: News) {
        // Nobody listens only when the dashboard is ending.
        let _ = self.sender.send((self.serial, news)).await;
    }

    /// Reports a failure that may pass, and returns any other.
    async fn bear(&self, error: Error) -> Result<()> {
        if !is_passing(&error) {
            return Err(error);
        }
        self.send(News::Failed { error, retrying: true }).await;
        Ok(())
    }

    /// A watch's next changes. What it says of its own state goes straight to the screen.
    async fn changes<T>(&self, updates: &mut BoxStream<'static, Update<T>>) -> Result<Vec<Delta<T>>> {
        match updates.next().await {
            Some(Update::Changed(deltas)) => return Ok(deltas),
            Some(Update::Synced) => self.send(News::Loaded).await,
            Some(Update::Failed(error)) => self.bear(error).await?,
            None => return Err(Error::new(Reason::Failed, "the watch has ended")),
        }
        Ok(Vec::new())
    }

    /// For rows that no server will watch.
    async fn poll(&self, rows: impl AsyncFn() -> Result<Vec<Item>>) -> Result<()> {
        loop {
            let start = Instant::now();
            self.send(News::Rows(rows().await?.into_iter().map(Arc::new).collect())).await;
            self.send(News::Loaded).await;
            sleep((start.elapsed() * IDLE_FACTOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
        }
    }

    /// Shows an object now and after each change. One that is deleted ends it with an error.
    async fn follow(&self, kube: &Arc<Kube>, of: &Item, show: impl AsyncFn(Value) -> News) -> Result<()> {
        /// What is shown may hold ages and events, which change while the object does not.
        const REFRESH: Duration = Duration::from_secs(10);
        let mut latest = object(kube, of).await?;
        let mut updates = kube.watch_objects(&of.collection()?.only(of.name()))?;
        self.send(show(latest.clone()).await).await;
        self.send(News::Loaded).await;
        loop {
            let deltas = match tokio::time::timeout(REFRESH, self.changes(&mut updates)).await {
                // Who may read an object but not watch it keeps what they have.
                Ok(Err(error)) if error.reason == Reason::Forbidden => return Ok(()),
                Ok(Ok(deltas)) if deltas.is_empty() => continue,
                Ok(deltas) => deltas?,
                Err(_) => Vec::new(),
            };
            match deltas.last() {
                Some(last) if last.is_gone() => return Err(Error::http(404, format!("{} was deleted", of.label()))),
                Some(last) if last.object().0 == latest => continue,
                Some(last) => latest = last.object().0.clone(),
                None => {}
            }
            self.send(show(latest.clone()).await).await;
        }
    }
}

async fn object(kube: &Kube, of: &Item) -> Result<Value> {
    kube.get(&of.collection()?, of.name()).await
}
