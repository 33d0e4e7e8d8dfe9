//! Brings the pods of the plane's nodes to what their specs ask, and reports what the runtimes show.
//!
//! Whenever something concerns a pod, its `worker` takes a `turn`: it reads the pod and its sandbox, does what is due and
//! writes the status. What takes long is an `errand`, whose end brings on the next turn. A pod at rest costs no task.

mod action;
mod config;
mod errand;
mod image;
mod observe;
mod placement;
mod probes;
mod sandbox;
mod slot;
mod start;
mod status;
mod stop;
mod turn;
mod volumes;
mod worker;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::join_all;
use k8s_openapi::api::core::v1::{ConfigMap, Node, PersistentVolumeClaim, Pod, Secret};
use parking_lot::Mutex;
use tokio::task::JoinSet;

use super::images::Resolver;
use super::runtime::Runtime;
use super::runtime::sim::Sim;
use super::{RuntimeKind, fleet};
use crate::informer::{Watched, WorkQueue};
use crate::model::kube::pod::node_name;
use crate::plane::apiserver::access::tokens::Tokens;
use crate::plane::apiserver::registry::Api;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::clock::Clock;
use crate::plane::controllers::{BY_NODE, Cluster, Recorder, Typed, by_node, spawn};
use crate::plane::journal;
use crate::sys::files;
pub(super) use slot::status_of;
use worker::Workers;

const NAME: &str = "kubelet";
/// How long a runtime or a CSI driver that hangs can keep the plane from stopping.
const VACATE_PATIENCE: Duration = Duration::from_secs(20);

pub(in crate::plane) struct Kubelet {
    cluster: Arc<Cluster>,
    pub(super) sim: Arc<Sim>,
    real: Vec<(RuntimeKind, Arc<dyn Runtime>)>,
    pub(super) pods_dir: PathBuf,
    pub(super) pods: Arc<Api<Pod>>,
    nodes: Api<Node>,
    pub(super) clock: Clock,
    /// For a followed log, which must end when the kubelet does.
    pub(super) alive: Arc<()>,
    resolver: Resolver,
    tokens: Arc<Tokens>,
    recorder: Recorder,
    prober: OnceLock<Result<reqwest::Client, String>>,
    inbox: Arc<Inbox>,
}

/// The pods that are due a turn, as `namespace/name/uid`. With the uid, one that is replaced is still cleaned up.
#[derive(Default)]
struct Inbox {
    queue: Arc<WorkQueue>,
    /// By uid, which is all that a runtime knows.
    keys: Mutex<HashMap<Box<str>, Box<str>>>,
    /// Those that mount or wait for a ConfigMap, Secret or claim.
    readers: Mutex<BTreeSet<String>>,
}

fn key_of(pod: &Pod) -> String {
    format!("{}/{}/{}", pod.namespace(), pod.name(), pod.uid())
}

fn served_node(nodes: &Api<Node>, pod: &Pod) -> Option<Arc<Node>> {
    nodes.get("", node_name(pod)?).ok()?.filter(|node| fleet::is_served(node))
}

fn remove_folder(folder: &Path) -> ApiResult<()> {
    if !folder.exists() {
        return Ok(());
    }
    tokio::task::block_in_place(|| files::remove(folder)).map_err(ApiError::internal)
}

impl Kubelet {
    /// `known` are the pods in the store.
    pub(super) async fn start(
        cluster: &Arc<Cluster>,
        sim: Arc<Sim>,
        real: Vec<(RuntimeKind, Arc<dyn Runtime>)>,
        known: &[Arc<Pod>],
        pods_dir: PathBuf,
        tasks: &mut JoinSet<()>,
    ) -> ApiResult<Arc<Self>> {
        let registry = &cluster.registry;
        let kubelet = Arc::new(Self {
            cluster: cluster.clone(),
            sim,
            real,
            pods_dir,
            pods: Arc::new(Api::new(registry).managed_by(NAME)),
            nodes: Api::new(registry),
            clock: registry.clock.clone(),
            alive: Arc::default(),
            resolver: Resolver::new(cluster),
            tokens: Tokens::new(registry),
            recorder: Recorder::new(registry, NAME),
            prober: OnceLock::new(),
            inbox: Arc::default(),
        });
        kubelet.listen();
        kubelet.find_orphans(known).await?;
        spawn(Arc::new(Workers::new(&kubelet)), kubelet.inbox.queue.clone(), cluster, tasks);
        Ok(kubelet)
    }

    /// Whether the pod's node is one of the plane's, and has not been failed.
    pub(super) fn serves(&self, pod: &Pod) -> bool {
        served_node(&self.nodes, pod).is_some()
    }

    pub(super) fn require_served(&self, pod: &Pod) -> ApiResult<()> {
        let refusal = || format!("node {:?} has no kubelet", node_name(pod).unwrap_or_default());
        if self.serves(pod) { Ok(()) } else { Err(ApiError::bad_request(refusal())) }
    }

    fn runtimes(&self) -> Vec<Arc<dyn Runtime>> {
        let real = self.real.iter().map(|(_, runtime)| runtime.clone());
        real.chain([self.sim.clone() as Arc<dyn Runtime>]).collect()
    }

    fn listen(&self) {
        let (cluster, queue) = (&self.cluster, &self.inbox.queue);
        let nodes = Api::new(&cluster.registry);
        cluster.pods.feed(queue, move |delta| {
            let pod = delta.object();
            (node_name(pod).is_some() && (delta.is_gone() || served_node(&nodes, pod).is_some())).then(|| key_of(pod))
        });
        let pods = cluster.pods.clone();
        pods.index(by_node());
        cluster.nodes.feed(queue, move |delta| {
            let node = delta.object();
            let is_back = delta.alters(fleet::is_served) && fleet::is_served(node);
            let on_it = if is_back { pods.find(BY_NODE, node.name()) } else { Vec::new() };
            on_it.into_iter().map(|pod| key_of(&pod))
        });
        let inbox = self.inbox.clone();
        cluster.objects.on_change(move |delta| {
            let object = delta.object();
            if object.is::<ConfigMap>() || object.is::<Secret>() || object.is::<PersistentVolumeClaim>() {
                let (prefix, readers) = (format!("{}/", object.facets.namespace), inbox.readers.lock());
                let near = readers.range(prefix.clone()..).take_while(|key| key.starts_with(&prefix));
                near.for_each(|key| inbox.queue.add(key.clone()));
            }
        });
        for runtime in self.runtimes() {
            let inbox = self.inbox.clone();
            runtime.on_change(Arc::new(move |uid: &str| {
                inbox.keys.lock().get(uid).into_iter().for_each(|key| inbox.queue.add(key.to_string()));
            }));
        }
    }

    /// Looks for what pods have left that went, or changed their runtime, while the plane was not there.
    async fn find_orphans(&self, known: &[Arc<Pod>]) -> ApiResult<()> {
        let folders = std::fs::read_dir(&self.pods_dir).into_iter().flatten().flatten();
        let mut traces: HashSet<_> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        traces.extend(self.cluster.volumes.pods());
        for (_, runtime) in &self.real {
            for uid in runtime.sandboxes().await? {
                match known.iter().find(|pod| pod.uid() == uid) {
                    Some(pod) if self.runtime_of(pod).name() != runtime.name() => runtime.remove_sandbox(&uid).await?,
                    _ => drop(traces.insert(uid)),
                }
            }
        }
        for pod in known {
            traces.remove(pod.uid());
        }
        traces.iter().for_each(|uid| self.inbox.queue.add(format!("//{uid}")));
        Ok(())
    }

    /// Removes all that a pod had on the node.
    async fn clear(&self, uid: &str) -> ApiResult<()> {
        for runtime in self.runtimes() {
            runtime.remove_sandbox(uid).await?;
        }
        self.unpublish(uid).await?;
        if uid.is_empty() { Ok(()) } else { remove_folder(&self.pods_dir.join(uid)) }
    }

    async fn unpublish(&self, uid: &str) -> ApiResult<()> {
        Box::pin(self.cluster.volumes.unpublish(uid)).await.map_err(|refusal| ApiError::internal(refusal.0))
    }

    /// Ends every real container and takes back the volumes, once the workers have stopped.
    pub(in crate::plane) async fn vacate(&self) {
        let work = async {
            let mut outcomes = Vec::new();
            for (_, runtime) in &self.real {
                match runtime.sandboxes().await {
                    Ok(uids) => outcomes.extend(join_all(uids.iter().map(|uid| runtime.remove_sandbox(uid))).await),
                    Err(failure) => outcomes.push(Err(failure)),
                }
            }
            let mut failures: Vec<_> = outcomes.into_iter().filter_map(|outcome| Some(outcome.err()?.0)).collect();
            // A container that could not be ended may still be writing.
            for uid in if failures.is_empty() { self.cluster.volumes.pods() } else { Vec::new() } {
                failures.extend(self.unpublish(&uid).await.err().map(|failure| failure.to_string()));
            }
            failures
        };
        let failures = tokio::time::timeout(VACATE_PATIENCE, work).await;
        for failure in failures.unwrap_or_else(|_| vec![format!("no answer within {VACATE_PATIENCE:?}")]) {
            journal::error(format_args!("cannot clear the node: {failure}"));
        }
    }
}
