//! Follows the logs of a set of pods as they come, restart and go, with no line lost or repeated.

mod reader;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::task::JoinSet;

pub(crate) use self::reader::Line;
use self::reader::{Reader, State};
use super::follow::follow;
use super::logs::{Log, Options};
use super::wait::is_passing;
use super::write::Found;
use crate::client::kube::Object;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Result};
use crate::informer::Update;
use crate::model::kube::loose::Loose;

/// The readers wait once they are this many batches ahead of whoever listens.
const BACKLOG: usize = 16;

pub(crate) enum Heard {
    Lines(Arc<Log>, Vec<Line>),
    /// Why a log has nothing more for now.
    Delayed(Arc<Log>, String),
    /// A log waits for its turn, since as many as are allowed are open.
    Crowded,
    /// A log cannot be read, and waiting will not help.
    Unreadable(Arc<Log>, Error),
    /// The pods, or their states, have changed.
    Changed,
    /// The pods are all known, for the first time or after being `Lost`.
    Synced,
    /// The pods cannot be watched. The logs that are open go on.
    Lost(Error),
}

/// When there is nothing more to wait for.
pub(crate) enum End {
    Never,
    /// Once this workload is deleted, or as a Job has ended, and its pods are over.
    With(Found),
    /// Once there have been pods, all are over, and no controller will make another.
    WithThePods,
}

/// The containers to follow in a pod.
type Choice = Box<dyn Fn(&Value) -> Vec<String> + Send>;

struct Followed {
    log: Arc<Log>,
    /// Dropping it tells the reader that the pod is gone.
    state: watch::Sender<State>,
}

pub(crate) struct Tail {
    kube: Arc<Kube>,
    collection: Collection,
    options: Options,
    choice: Choice,
    updates: BoxStream<'static, Update<Object>>,
    is_synced: bool,
    /// By uid.
    pods: BTreeMap<String, Vec<Followed>>,
    readers: JoinSet<()>,
    turns: Arc<Semaphore>,
    sender: mpsc::Sender<Heard>,
    heard: mpsc::Receiver<Heard>,
    /// Each waits for a workload that may make more pods, and returns its pods as they then are.
    makers: JoinSet<Vec<Value>>,
    /// The uids of the Jobs among them; `None` unless the pods decide the end.
    jobs: Option<HashSet<String>>,
    may_end: bool,
}

impl Tail {
    /// `options.tail` is for what was logged before now. At most `most` logs are open at once.
    pub(crate) fn new(
        kube: &Arc<Kube>,
        collection: Collection,
        options: Options,
        most: usize,
        end: End,
        choice: impl Fn(&Value) -> Vec<String> + Send + 'static,
    ) -> Result<Self> {
        let (sender, heard) = mpsc::channel(BACKLOG);
        let mut tail = Self {
            kube: kube.clone(),
            updates: kube.watch_objects(&collection)?,
            collection,
            options,
            choice: Box::new(choice),
            is_synced: false,
            pods: BTreeMap::new(),
            readers: JoinSet::new(),
            turns: Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS))),
            sender,
            heard,
            makers: JoinSet::new(),
            jobs: matches!(end, End::WithThePods).then(HashSet::new),
            may_end: false,
        };
        if let End::With(workload) = end {
            tail.outlast(workload);
        }
        Ok(tail)
    }

    /// The logs of each pod.
    pub(crate) fn logs(&self) -> impl ExactSizeIterator<Item = Vec<&Log>> {
        self.pods.values().map(|logs| logs.iter().map(|followed| &*followed.log).collect())
    }

    /// How many of the containers run.
    pub(crate) fn running(&self) -> usize {
        self.pods.values().flatten().filter(|followed| followed.state.borrow().is_running).count()
    }

    /// `None` at the end. Dropping the wait loses nothing.
    pub(crate) async fn next(&mut self) -> Option<Heard> {
        loop {
            if self.may_end && self.is_synced && self.makers.is_empty() && self.readers.is_empty() {
                return self.heard.try_recv().ok();
            }
            tokio::select! {
                Some(update) = self.updates.next() => return Some(self.update(update)),
                Some(heard) = self.heard.recv() => return Some(heard),
                Some(_) = self.readers.join_next() => {}
                Some(pods) = self.makers.join_next() => {
                    // The watch may not have got this far. Any other pod may be gone by now, and is left to it.
                    pods.unwrap_or_default().iter().filter(|pod| reader::is_over(pod)).for_each(|pod| self.see(pod));
                }
            }
        }
    }

    fn update(&mut self, update: Update<Object>) -> Heard {
        match update {
            Update::Synced => {
                self.is_synced = true;
                Heard::Synced
            }
            Update::Failed(error) => {
                if !is_passing(&error) {
                    self.updates = stream::pending().boxed();
                }
                Heard::Lost(error)
            }
            Update::Changed(deltas) => {
                for delta in deltas {
                    let pod = &delta.object().0;
                    if delta.is_gone() { drop(self.pods.remove(pod["metadata"]["uid"].text())) } else { self.see(pod) }
                }
                Heard::Changed
            }
        }
    }

    /// Takes in a pod as it is now.
    pub(crate) fn see(&mut self, pod: &Value) {
        let logs = self.pods.entry(pod["metadata"]["uid"].shown()).or_default();
        for container in (self.choice)(pod) {
            let now = State::of(pod, &container);
            if let Some(followed) = logs.iter().find(|followed| followed.log.container == container) {
                followed.state.send_if_modified(|state| std::mem::replace(state, now) != *state);
                continue;
            }
            let (log, (state, states)) = (Arc::new(Log::of(pod, &container)), watch::channel(now));
            let (kube, out, turns) = (self.kube.clone(), self.sender.clone(), self.turns.clone());
            let reader = Reader::new(kube, log.clone(), self.options.clone(), states, out, turns);
            self.readers.spawn(reader.run(self.is_synced));
            logs.push(Followed { log, state });
        }
        let Some(jobs) = &mut self.jobs else { return };
        match pod["metadata"]["ownerReferences"].list().iter().find(|owner| owner["controller"] == true) {
            None => self.may_end = true,
            Some(owner) if owner["apiVersion"] != "batch/v1" => (self.jobs, self.may_end) = (None, false),
            Some(job) if jobs.insert(job["uid"].shown()) => {
                let metadata = serde_json::json!({"name": job["name"], "namespace": pod.namespace()});
                let job = serde_json::json!({"kind": "Job", "metadata": metadata});
                self.outlast(Found::new(Resource::builtin("batch/v1", "Job", true), job));
            }
            Some(_) => {}
        }
    }

    fn outlast(&mut self, workload: Found) {
        let (kube, pods) = (self.kube.clone(), self.collection.clone());
        self.may_end = true;
        self.makers.spawn(async move {
            let mut has_ended =
                |job: &Value| Ok(job["kind"] == "Job" && (job.holds("Complete") || job.holds("Failed")));
            // One that is deleted makes no more pods, and for one that we may not see the pods alone decide.
            let _ = follow(&kube, &workload, None, &mut has_ended).await;
            kube.list(&pods).await.unwrap_or_default()
        });
    }
}
