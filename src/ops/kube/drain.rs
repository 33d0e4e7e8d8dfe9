//! Takes a node out of service: no new pods, and its own evicted within their disruption budgets.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};

use super::write::{Found, Patch, Write};
use super::{DryRun, delete, wait};
use crate::client::kube::{Call, Collection, JSON, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;

/// How long an eviction that a budget refused waits for its next try.
pub(crate) const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Cordons or uncordons a node. `None` if it already was so.
pub(crate) async fn cordon(kube: &Kube, node: &Found, cordoned: bool, write: &Write) -> Result<Option<Value>> {
    if (node.object["spec"]["unschedulable"] == true) == cordoned {
        return Ok(None);
    }
    let patch = Patch::merge(json!({"spec": {"unschedulable": cordoned.then_some(true)}}));
    write.patch(kube, node, &patch).await.map(Some)
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// Also remove pods that nothing will make again.
    pub(crate) force: bool,
    pub(crate) ignore_daemonsets: bool,
    pub(crate) delete_emptydir_data: bool,
    /// Delete pods, which no budget can hold back.
    pub(crate) disable_eviction: bool,
    pub(crate) grace_seconds: Option<i64>,
    pub(crate) pod_selector: Option<String>,
    /// Leave alone the pods whose deletion is overdue by this many seconds.
    pub(crate) skip_deleted_after: Option<i64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) dry_run: DryRun,
}

/// What happened to one pod.
pub(crate) enum Progress<'a> {
    Removing(&'a Value),
    /// It is tried again after [`RETRY_AFTER`].
    Refused(&'a Value, &'a Error),
    Gone(&'a Value),
}

/// The pods that a drain will remove.
pub(crate) struct Drain {
    pub(crate) pods: Vec<Value>,
    /// Each names the pods that it is about.
    pub(crate) warnings: Vec<String>,
    options: Options,
}

/// Why a pod does not simply go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    DaemonSet,
    LocalStorage,
    Unmanaged,
}

impl Concern {
    /// The pods that it is about, the flag that overrides it, and whether that was given.
    fn terms(self, options: &Options) -> (&'static str, &'static str, bool) {
        match self {
            Self::DaemonSet => ("DaemonSet-managed Pods", "--ignore-daemonsets to ignore", options.ignore_daemonsets),
            Self::LocalStorage => {
                ("Pods with local storage", "--delete-emptydir-data to override", options.delete_emptydir_data)
            }
            Self::Unmanaged => ("Pods that declare no controller", "--force to override", options.force),
        }
    }
}

impl Drain {
    /// Changes nothing. Fails if a pod may not go, naming each such pod and the flag that would let it.
    pub(crate) async fn plan(kube: &Arc<Kube>, node: &str, options: Options) -> Result<Self> {
        let all = Collection { labels: options.pod_selector.clone(), ..Collection::new(Resource::pods(), None) };
        let (mut pods, mut concerned) = (Vec::new(), BTreeMap::<Concern, Vec<String>>::new());
        for pod in kube.list(&all.with_field("spec.nodeName", node)).await? {
            let overdue = pod["metadata"]["deletionTimestamp"].time().map(|at| kube.now().duration_since(at).as_secs());
            let is_stuck = overdue.zip(options.skip_deleted_after).is_some_and(|(overdue, limit)| overdue > limit);
            if is_stuck || !pod["metadata"]["annotations"]["kubernetes.io/config.mirror"].is_null() {
                continue;
            }
            let concerns = concerns(kube, &pod).await?;
            for concern in &concerns {
                concerned.entry(*concern).or_default().push(format!("{}/{}", pod.namespace(), pod.name()));
            }
            pods.extend((!concerns.contains(&Concern::DaemonSet)).then_some(pod));
        }
        let (mut warnings, mut obstacles) = (Vec::new(), Vec::new());
        for (concern, names) in concerned {
            match (concern.terms(&options), names.join(", ")) {
                ((what, flag, false), names) => obstacles.push(format!("cannot delete {what} (use {flag}): {names}")),
                ((what, ..), names) if concern == Concern::DaemonSet => {
                    warnings.push(format!("ignoring {what}: {names}"))
                }
                ((what, ..), names) => warnings.push(format!("deleting {what}: {names}")),
            }
        }
        match obstacles.is_empty() {
            true => Ok(Self { pods, warnings, options }),
            false => Err(Error::new(Reason::Failed, obstacles.join("; "))),
        }
    }

    /// Removes the pods side by side and waits until they are gone. Cordon the node first.
    pub(crate) async fn run(&self, kube: &Arc<Kube>, tell: &(dyn Fn(Progress) + Sync)) -> Result<()> {
        let deadline = self.options.timeout.and_then(wait::deadline);
        let removals: Vec<_> = self.pods.iter().map(|pod| self.remove(kube, pod, deadline, tell)).collect();
        let failures = join_all(removals).await.into_iter().filter_map(Result::err);
        let joined =
            |first: Error, next: Error| Error { message: format!("{}; {}", first.message, next.message), ..first };
        failures.reduce(joined).map_or(Ok(()), Err)
    }

    async fn remove(
        &self,
        kube: &Arc<Kube>,
        pod: &Value,
        deadline: Option<Instant>,
        tell: &(dyn Fn(Progress) + Sync),
    ) -> Result<()> {
        let pods = Collection::new(Resource::pods(), Some(pod.namespace()));
        let named =
            |error: Error| error.context(format!("error when evicting pods/{:?} -n {:?}", pod.name(), pod.namespace()));
        loop {
            tell(Progress::Removing(pod));
            let refusal = match self.ask(kube, &pods, pod).await {
                Err(error) if error.code == Some(429) => error,
                // Its namespace is being deleted, which removes the pod too.
                Err(error) if error.code == Some(403) && error.message.contains("being terminated") => break,
                // A conflict is with the uid: another pod has its name by now.
                Err(error) if !matches!(error.code, Some(404 | 409)) => return Err(named(error)),
                _ => break,
            };
            tell(Progress::Refused(pod, &refusal));
            let Some(deadline) = deadline else {
                sleep(RETRY_AFTER).await;
                continue;
            };
            if timeout_at(deadline, sleep(RETRY_AFTER)).await.is_err() {
                let error = Error::new(Reason::Timeout, format!("global timeout reached: {}", refusal.message));
                return Err(named(error.hint("see `cairn get pdb -A`")));
            }
        }
        if self.options.dry_run == DryRun::None {
            let uids = HashSet::from([pod["metadata"]["uid"].text()]);
            wait::until_gone(kube, &pods.only(pod.name()), &uids, deadline).await?;
            tell(Progress::Gone(pod));
        }
        Ok(())
    }

    async fn ask(&self, kube: &Kube, pods: &Collection, pod: &Value) -> Result<()> {
        let Options { dry_run, grace_seconds, .. } = self.options;
        if dry_run == DryRun::Client {
            return Ok(());
        }
        let options = delete::Options { dry_run, grace_seconds, ..delete::Options::default() };
        let deletion = async { delete::delete(kube, pods, pod.name(), options).await.map(drop) };
        if self.options.disable_eviction {
            return deletion.await;
        }
        let eviction = json!({
            "apiVersion": "policy/v1",
            "kind": "Eviction",
            "metadata": {"name": pod.name(), "namespace": pod.namespace()},
            "deleteOptions": {
                "gracePeriodSeconds": grace_seconds,
                "dryRun": dry_run.parameter().map(|stages| [stages]),
                "preconditions": {"uid": pod["metadata"]["uid"]},
            },
        });
        let call = Call::new(Method::POST, format!("{}/eviction", pods.path_of(pod.name())?));
        match kube.send(&call.body(JSON, &eviction)).await {
            // No pod is named, so it is evictions that the server lacks. kubectl then deletes too.
            Err(error) if error.code == Some(404) && !error.message.contains('"') => deletion.await,
            answer => answer?.bytes().await.map(drop),
        }
    }
}

async fn concerns(kube: &Kube, pod: &Value) -> Result<Vec<Concern>> {
    if matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed") {
        return Ok(Vec::new());
    }
    let mut controller = pod["metadata"]["ownerReferences"].list().iter().find(|owner| owner["controller"] == true);
    if let Some(owner) = controller.filter(|owner| owner["kind"] == "DaemonSet") {
        let sets = Collection::new(Resource::builtin("apps/v1", "DaemonSet", true), Some(pod.namespace()));
        match kube.get(&sets, owner["name"].text()).await {
            Err(error) if error.reason == Reason::NotFound => controller = None,
            found => return found.map(|_| vec![Concern::DaemonSet]),
        }
    }
    let has_storage = pod["spec"]["volumes"].list().iter().any(|volume| !volume["emptyDir"].is_null());
    let concerns = [has_storage.then_some(Concern::LocalStorage), controller.is_none().then_some(Concern::Unmanaged)];
    Ok(concerns.into_iter().flatten().collect())
}
