//! From a workload to the pods that its controller would make.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde::Deserialize;
use serde_json::{Value, json};

use super::admit::bypass_scheduler;
use super::{World, typed, uid_of};
use crate::error::{Error, Result};
use crate::model::kube::daemon::{self, Welcome};
use crate::model::kube::edit::Edit;
use crate::model::kube::share::Share;
use crate::scheduler::Object;

/// The most that a cluster is meant to hold.
const MOST_PODS: usize = 150_000;
/// Stands for the hash by which a controller tells a new template's pods from the old.
const REVISION: &str = "planned";

pub(super) struct Planned {
    /// As in `deployment/web`.
    pub(super) workload: String,
    pub(super) pod: Pod,
    /// The lost node that it is on now.
    pub(super) from: Option<String>,
    /// No quota has counted it yet.
    pub(super) is_new: bool,
    /// Why the server would not even create it.
    pub(super) refusal: Option<String>,
    /// Its rollout stops no old pod until this one runs.
    pub(super) must_surge: bool,
}

impl Planned {
    pub(super) fn is_daemon(&self) -> bool {
        self.workload.starts_with("daemonset/")
    }
}

pub(super) enum Expansion<'a> {
    /// In place of any pods that it has now.
    Whole,
    /// A running DaemonSet, on these new nodes.
    OnNodes(&'a [String]),
}

impl World {
    /// Does nothing for a kind that makes no pods.
    pub(super) fn expand(&mut self, workload: &Value, how: Expansion<'_>) -> Result<()> {
        let (kind, metadata) = (workload.text("kind"), &workload["metadata"]);
        let (name, namespace) = (metadata.text("name"), metadata.text("namespace"));
        let spec = if kind == "CronJob" { &workload["spec"]["jobTemplate"]["spec"] } else { &workload["spec"] };
        let template = match (workload.text("apiVersion"), kind) {
            ("v1", "Pod") => workload,
            ("v1", "ReplicationController")
            | ("apps/v1", "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet")
            | ("batch/v1", "Job" | "CronJob") => &spec["template"],
            _ => return Ok(()),
        };
        let label = format!("{}/{name}", kind.to_lowercase());
        if template["spec"].items("containers").is_empty() {
            return Err(Error::invalid(format!("{label} has no containers")));
        }
        let running = if matches!(how, Expansion::Whole) { self.replace(kind, namespace, name) } else { 0 };

        let mut pod = json!({"kind": "Pod", "metadata": template["metadata"], "spec": template["spec"]});
        pod["metadata"].set("namespace", namespace);
        self.adopt(workload, &mut pod)?;
        let refusal = self.rules.admit(namespace, &mut pod["spec"]).err();
        let count = match kind {
            "Job" | "CronJob" if spec["suspend"] == true => 0,
            "Job" | "CronJob" => number(&spec["parallelism"], 1)?.min(number(&spec["completions"], usize::MAX)?),
            // With no number given, whatever scales it now keeps its say.
            _ => number(&spec["replicas"], running.max(1))?,
        };
        if self.planned.len().saturating_add(count) > MOST_PODS {
            return Err(Error::invalid(format!("{label} brings the plan to more than {MOST_PODS} pods")));
        }
        let first = number(&spec["ordinals"]["start"], 0)?;
        let numbered = (first..first + count).map(|index| member(workload, spec, pod.clone(), index));
        let pods: Vec<_> = match kind {
            "Pod" => vec![named(pod.clone(), name.to_owned())],
            "DaemonSet" => self.daemons(pod.clone(), name, &how)?,
            _ => numbered.collect(),
        };
        let must_surge = kind == "Deployment" && running > 0 && keeps_every_pod(&spec["strategy"], count);
        for (index, mut pod) in pods.into_iter().enumerate() {
            bypass_scheduler(&mut pod["spec"]);
            self.storage.plan_claims_of(&pod, spec.items("volumeClaimTemplates"))?;
            let (workload, refusal, must_surge) = (label.clone(), refusal.clone(), must_surge && index == 0);
            self.planned.push(Planned { workload, pod: typed(pod)?, from: None, is_new: true, refusal, must_surge });
        }
        Ok(())
    }

    /// Sets aside the pods that the workload has now, or was given earlier in the files, and counts the former.
    fn replace(&mut self, kind: &str, namespace: &str, name: &str) -> usize {
        let (label, namespace) = (format!("{}/{name}", kind.to_lowercase()), Some(namespace.to_owned()));
        self.planned.retain(|earlier| earlier.workload != label || earlier.pod.metadata.namespace != namespace);
        let is_its = |pod: &Arc<Pod>| {
            let is_namesake = kind == "Pod" && pod.metadata.name.as_deref() == Some(name);
            pod.metadata.namespace == namespace && (is_namesake || self.workload_of(pod) == (kind, name))
        };
        let (old, others): (Vec<_>, _) = self.pods.iter().cloned().partition(is_its);
        let running = old.iter().filter(|pod| pod.metadata.deletion_timestamp.is_none()).count();
        if running > 0 {
            self.report.notes.push(format!("{label} already runs, and the room of its old pods counts as free"));
        }
        self.pods = others;
        self.replaced.extend(old);
        running
    }

    /// Gives the pod its controller's labels and reference, and shows the scheduler that controller's selector.
    fn adopt(&mut self, workload: &Value, pod: &mut Value) -> Result<()> {
        let (kind, name) = (workload.text("kind"), workload["metadata"].text("name"));
        let (mut metadata, mut selector) = (workload["metadata"].clone(), workload["spec"]["selector"].clone());
        let labels = &mut pod["metadata"]["labels"];
        match kind {
            "Pod" => return Ok(()),
            "Deployment" => {
                labels.set("pod-template-hash", REVISION);
                selector["matchLabels"].set("pod-template-hash", REVISION);
                metadata.set("name", format!("{name}-{REVISION}"));
            }
            "ReplicationController" if selector.is_null() => selector = labels.clone(),
            "StatefulSet" | "DaemonSet" => labels.set("controller-revision-hash", REVISION),
            "Job" | "CronJob" => {
                ["job-name", "batch.kubernetes.io/job-name"].iter().for_each(|key| labels.set(key, name))
            }
            _ => {}
        }
        let (api_version, kind) = (&workload["apiVersion"], if kind == "Deployment" { "ReplicaSet" } else { kind });
        let owner = json!({"kind": kind, "metadata": metadata, "spec": {"selector": selector}});
        let reference = json!({"apiVersion": api_version, "kind": kind, "name": metadata["name"], "uid": uid_of(&owner),
            "controller": true});
        pod["metadata"].set("ownerReferences", json!([reference]));
        match kind {
            "ReplicaSet" => self.cache.hear(Object::ReplicaSet(typed(owner)?), false),
            "StatefulSet" => self.cache.hear(Object::StatefulSet(typed(owner)?), false),
            "ReplicationController" => self.cache.hear(Object::ReplicationController(typed(owner)?), false),
            _ => {}
        }
        Ok(())
    }

    fn daemons(&self, mut pod: Value, name: &str, how: &Expansion<'_>) -> Result<Vec<Value>> {
        let template = daemon::tolerant(&typed(json!({"spec": pod["spec"]}))?);
        let spec = template.spec.unwrap_or_default();
        pod["spec"].set("tolerations", json!(spec.tolerations));
        let (judge, is_asked) = (daemon::judge(&spec), |node: &String| match how {
            Expansion::Whole => true,
            Expansion::OnNodes(nodes) => nodes.contains(node),
        });
        let welcoming = self.nodes.iter().filter(|(name, node)| is_asked(name) && judge(node) == Welcome::Run);
        Ok(welcoming.map(|(node, _)| named(daemon::pinned(pod.clone(), node), format!("{name}-{node}"))).collect())
    }
}

fn number(given: &Value, default: usize) -> Result<usize> {
    let negative = || Error::invalid(format!("{given} is not a number of pods"));
    given.as_i64().map_or(Ok(default), |number| usize::try_from(number).map_err(|_| negative()))
}

fn named(mut pod: Value, name: String) -> Value {
    pod["metadata"].set("name", name);
    pod
}

/// Only a StatefulSet's pods get the names that they will have; the others' are random.
fn member(workload: &Value, spec: &Value, mut pod: Value, index: usize) -> Value {
    let name = format!("{}-{index}", workload["metadata"].text("name"));
    if workload["kind"] == "StatefulSet" {
        pod["metadata"]["labels"].set("statefulset.kubernetes.io/pod-name", &*name);
        pod["metadata"]["labels"].set("apps.kubernetes.io/pod-index", index.to_string());
        for volume in spec.items("volumeClaimTemplates").iter().map(|template| template["metadata"].text("name")) {
            pod["spec"].keep("volumes", |own| own["name"] != volume);
            let source = json!({"claimName": format!("{volume}-{name}")});
            pod["spec"].append("volumes", json!({"name": volume, "persistentVolumeClaim": source}));
        }
    }
    named(pod, name)
}

/// Whether a Deployment's rollout may take no pod down before a new one is up.
fn keeps_every_pod(strategy: &Value, replicas: usize) -> bool {
    let share = |field| {
        let given = IntOrString::deserialize(&strategy["rollingUpdate"][field]).ok();
        given.as_ref().and_then(Share::of).unwrap_or(Share::Percent(25))
    };
    let (surge, unavailable) =
        (share("maxSurge").rounded_up(replicas as i64), share("maxUnavailable").rounded_down(replicas as i64));
    strategy["type"] != "Recreate" && unavailable == 0 && surge > 0
}
