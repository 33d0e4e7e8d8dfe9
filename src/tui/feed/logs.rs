//! The logs of a container, a pod or a whole workload, followed through restarts, new pods and lost connections.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::{FutureExt, StreamExt};
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::containers::status_of;
use super::{Outlet, SHORTEST_PAUSE, object};
use crate::client::kube::Kube;
use crate::error::{Reason, Result};
use crate::informer::{Update, Watched};
use crate::model::kube::loose::Loose;
use crate::model::text::printable;
use crate::ops::kube::logs::{self, Log, Options};
use crate::ops::kube::wait::is_passing;
use crate::tui::item::Item;
use crate::tui::state::{Line, News};

const TAIL: i64 = 1000;
const LARGEST_BATCH: usize = 256;
/// Each is a connection to a kubelet.
const MOST_STREAMS: usize = 40;

pub(super) async fn feed(kube: &Arc<Kube>, of: &Item, turn: usize, previous: bool, out: &Outlet) -> Result<()> {
    let owner = object(kube, of).await?;
    let is_pod = owner["kind"] == "Pod";
    let collection = if is_pod { of.collection()?.only(of.name()) } else { logs::pods_selected_by(&owner)? };
    let mut updates = kube.watch_objects(&collection)?;
    let mut pods = BTreeMap::from_iter(is_pod.then(|| (owner["metadata"]["uid"].shown(), wanted(&owner, of, turn))));
    // What each open stream is told of its container's state, by pod uid and container.
    let mut states = BTreeMap::<(String, String), watch::Sender<Value>>::new();
    let mut streams = JoinSet::new();
    loop {
        let all = || {
            pods.iter().flat_map(|(uid, logs)| logs.iter().map(move |it| ((uid.clone(), it.log.container.clone()), it)))
        };
        while streams.try_join_next().is_some() {}
        states.retain(|(uid, _), _| pods.contains_key(uid));
        for (key, wanted) in all() {
            if let Some(state) = states.get(&key) {
                state.send_if_modified(|state| std::mem::replace(state, wanted.state.clone()) != *state);
            } else if states.len() < MOST_STREAMS {
                let (sender, state) = watch::channel(wanted.state.clone());
                let (log, source) = (wanted.log.clone(), wanted.source.clone());
                let (kube, out) = (kube.clone(), out.clone());
                streams.spawn_local(Stream { kube, out, log, source, previous, last: None }.run(state));
                states.insert(key, sender);
            }
        }
        out.send(News::Caption(caption(&pods, states.len(), is_pod, previous))).await;
        match updates.next().await {
            Some(Update::Synced) => out.send(News::Loaded).await,
            // A pod's log can be read without the right to watch the pod.
            Some(Update::Failed(error)) if is_pod && error.reason == Reason::Forbidden => {
                out.send(News::Loaded).await;
                return std::future::pending().await;
            }
            Some(Update::Failed(error)) => out.bear(error).await?,
            Some(Update::Changed(deltas)) => deltas.iter().for_each(|delta| {
                let (uid, pod) = (delta.object().uid().to_owned(), &delta.object().0);
                drop(if delta.is_gone() { pods.remove(&uid) } else { pods.insert(uid, wanted(pod, of, turn)) });
            }),
            None => return Ok(()),
        }
    }
}

struct Wanted {
    log: Log,
    source: Option<Arc<str>>,
    state: Value,
}

fn wanted(pod: &Value, of: &Item, turn: usize) -> Vec<Wanted> {
    let mut names: Vec<_> = logs::containers(pod).into_iter().map(|(_, name)| name).collect();
    match (of.container(), (turn % (names.len() + 1)).checked_sub(1)) {
        (Some(only), _) => names = vec![only],
        (None, Some(at)) => names = vec![names[at]],
        (None, None) => {}
    }
    // The pods of a workload differ only in how their names end.
    let own = (!of.shape.resource.as_ref().is_some_and(|resource| resource.is("", "Pod")))
        .then(|| pod.name().strip_prefix(of.name()).and_then(|end| end.strip_prefix('-')).unwrap_or(pod.name()));
    let one = |name: &&str| {
        let parts: Vec<_> = own.into_iter().chain((names.len() > 1).then_some(*name)).collect();
        let source = (!parts.is_empty()).then(|| printable(&format!("[{}] ", parts.join("/"))).into());
        Wanted { log: Log::of(pod, name), source, state: status_of(pod, name)["state"].clone() }
    };
    names.iter().map(one).collect()
}

fn caption(pods: &BTreeMap<String, Vec<Wanted>>, open: usize, is_pod: bool, previous: bool) -> String {
    let all = pods.values().map(Vec::len).sum::<usize>();
    let mut parts = vec![match pods.values().next().map(Vec::as_slice) {
        Some([only]) => only.log.container.clone(),
        Some(_) => "all containers".to_owned(),
        None => if is_pod { "deleted" } else { "no pods" }.to_owned(),
    }];
    parts.extend(
        (!is_pod && !pods.is_empty()).then(|| format!("{} pod{}", pods.len(), if pods.len() > 1 { "s" } else { "" })),
    );
    parts.extend((open < all).then(|| format!("{open} of {all} logs")));
    parts.extend(previous.then(|| "previous run".to_owned()));
    parts.join(" · ")
}

struct Stream {
    kube: Arc<Kube>,
    out: Outlet,
    log: Log,
    source: Option<Arc<str>>,
    previous: bool,
    /// The time of the last line that was passed on.
    last: Option<Timestamp>,
}

impl Stream {
    /// Reads again whenever there may be more. Ends once the pod is gone.
    async fn run(mut self, mut state: watch::Receiver<Value>) {
        let mut said = String::new();
        loop {
            let is_running = !state.borrow_and_update()["running"].is_null();
            let is_broken = match self.read().await {
                Ok(()) => is_running && !self.previous,
                Err(error) => {
                    let is_news = std::mem::replace(&mut said, error.message.clone()) != said;
                    if is_news && (self.last.is_none() || !is_passing(&error)) && error.code != Some(404) {
                        let line = Line::logged(&format!("({said})"), self.source.clone(), None);
                        self.out.send(News::Logged(vec![line])).await;
                    }
                    is_passing(&error)
                }
            };
            tokio::select! {
                changed = state.changed() => if changed.is_err() { return },
                () = sleep(SHORTEST_PAUSE), if is_broken => {}
            }
        }
    }

    async fn read(&mut self) -> Result<()> {
        let (since, previous) = (self.last, self.previous);
        let (tail, since_time) = (Some(TAIL), since.and_then(|time| Timestamp::from_second(time.as_second()).ok()));
        let tail = tail.filter(|_| since.is_none());
        let options = Options { follow: !previous, previous, timestamps: true, tail, since_time, ..Options::default() };
        let mut lines = self.log.open(&self.kube, &options).await?;
        while let Some(first) = lines.next().await? {
            let mut batch = vec![first];
            while batch.len() < LARGEST_BATCH
                && let Some(Ok(Some(line))) = lines.next().now_or_never()
            {
                batch.push(line);
            }
            let line = |bytes: &bytes::Bytes| {
                let whole = String::from_utf8_lossy(bytes);
                let stamped = whole.split_once(' ').and_then(|(time, text)| Some((time.parse().ok()?, text)));
                let (time, text) = stamped.map_or((None, &*whole), |(time, text)| (Some(time), text));
                self.last = self.last.max(time);
                (time.is_none() || time > since).then(|| Line::logged(text, self.source.clone(), time))
            };
            let logged = batch.iter().filter_map(line).collect();
            self.out.send(News::Logged(logged)).await;
        }
        Ok(())
    }
}
