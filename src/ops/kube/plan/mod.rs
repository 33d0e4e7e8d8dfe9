//! Works out where pods would land, without making any. It only reads, and works on any cluster.

mod admit;
mod expand;
mod nodes;
mod quotas;
mod simulate;
mod storage;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use admit::Rules;
use expand::{Expansion, Planned};
use k8s_openapi::api::apps::v1::DaemonSet;
use k8s_openapi::api::core::v1::{LimitRange, Node, Pod, ResourceQuota};
use k8s_openapi::api::node::v1::RuntimeClass;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
pub(crate) use nodes::NewNodes;
use quotas::Quotas;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use storage::Storage;

use super::survey::{Reader, Survey, collection_of};
use crate::client::kube::{Collection, Kube};
use crate::error::{Error, Result};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::model::kube::manifest::Manifest;
use crate::model::kube::pod::node_name;
use crate::model::kube::schema::{self, Fault};
use crate::output::kube::page::counted;
use crate::output::kube::plan::Plan;
use crate::scheduler::{Cache, ConfigFile, Object};

pub(crate) struct Question {
    pub(crate) manifests: Vec<Manifest>,
    pub(crate) without: Vec<String>,
    pub(crate) added: Vec<NewNodes>,
    pub(crate) config: Option<ConfigFile>,
}

/// The cluster as it would be, but for the planned pods.
struct World {
    /// All that the fields below do not hold.
    cache: Cache,
    nodes: BTreeMap<String, Arc<Node>>,
    pods: Vec<Arc<Pod>>,
    /// From a ReplicaSet's uid to its Deployment's name.
    deployments: HashMap<String, String>,
    storage: Storage,
    rules: Rules,
    quotas: Quotas,
    planned: Vec<Planned>,
    /// The pods that planned ones take the place of.
    replaced: Vec<Arc<Pod>>,
    report: Plan,
}

pub(crate) async fn plan(kube: &Arc<Kube>, mut question: Question) -> Result<Plan> {
    let mut gaps = Vec::new();
    for manifest in &mut question.manifests {
        gaps.extend(check(manifest, &kube.namespace)?);
    }
    let reader = Reader::new(kube);
    let list = async |collection: Collection| reader.allowed(&collection, kube.list(&collection).await);
    let (survey, priorities, runtimes, ranges, quotas, daemon_sets) = tokio::try_join!(
        Survey::take(kube, None, question.config.as_ref()),
        list(collection_of::<PriorityClass>(None)),
        list(collection_of::<RuntimeClass>(None)),
        list(collection_of::<LimitRange>(None)),
        list(collection_of::<ResourceQuota>(None)),
        list(collection_of::<DaemonSet>(None)),
    )?;
    let Survey { objects, config, knows_storage, gaps: unread } = survey;
    let mut world = World::new(objects, Rules::new([priorities, runtimes, ranges, quotas]), knows_storage);
    world.report.not_considered = [gaps, unread, reader.into_gaps()].concat();

    let had: Vec<_> = world.nodes.keys().cloned().collect();
    for manifest in &question.manifests {
        world.take_in(&manifest.object).map_err(|error| error.context(manifest.origin("")))?;
    }
    world.quotas = Quotas::new(world.rules.quotas().map(typed).collect::<Result<_>>()?, &world.pods);
    world.change_nodes(&question.added, &question.without)?;
    let gained: Vec<_> = world.nodes.keys().filter(|name| !had.contains(name)).cloned().collect();
    let is_redefined = |set: &Value| question.manifests.iter().any(|manifest| is_same(&manifest.object, set));
    for set in daemon_sets.iter().flatten().filter(|set| !gained.is_empty() && !is_redefined(set)) {
        world.expand(set, Expansion::OnNodes(&gained))?;
    }
    for manifest in &question.manifests {
        world.expand(&manifest.object, Expansion::Whole).map_err(|error| error.context(manifest.origin("")))?;
    }
    let asks_about_pending = !gained.is_empty() && world.planned.iter().all(Planned::is_daemon);
    world.replan(&question.without, asks_about_pending);
    Ok(world.simulate(&config, &gained))
}

/// Gives the object its namespace and its canonical form. A misspelt field would make any answer wrong.
fn check(manifest: &mut Manifest, namespace: &str) -> Result<Vec<String>> {
    let Some(of) = schema::of_kind(manifest.api_version(), manifest.kind()) else {
        let (kind, api_version) = (manifest.kind(), manifest.api_version());
        if WORKLOAD_GROUPS.contains(&api_version.split_once('/').map_or("", |(group, _)| group)) {
            let error = manifest.fault("kind", format!("there is no kind {kind} in {api_version}"));
            return Err(error.hint("correct its kind or its apiVersion"));
        }
        return Ok(vec![format!("{kind} of {api_version}: any pods that its controller would make")]);
    };
    let mut unknown = Vec::new();
    for finding in schema::conform(&mut manifest.object, of) {
        let error = manifest.fault(&finding.field(), finding.to_string());
        match finding.fault {
            Fault::Unknown { nearest: None } => unknown.push(error.message),
            Fault::Unknown { nearest: Some(name) } => return Err(error.hint(format!("did you mean {name:?}?"))),
            Fault::Mismatch { .. } => return Err(error.hint("correct its value")),
        }
    }
    let metadata = &manifest.object["metadata"];
    let name = [metadata.text("name"), metadata.text("generateName")].into_iter().find(|name| !name.is_empty());
    let name =
        name.ok_or_else(|| manifest.fault("metadata", format!("this {} has no name", manifest.kind())))?.to_owned();
    let is_global = GLOBAL_KINDS.contains(&manifest.kind());
    let metadata = &mut manifest.object["metadata"];
    metadata.set("name", name);
    if is_global {
        metadata.set("namespace", Value::Null)
    } else {
        metadata.default_to("namespace", namespace)
    }
    Ok(unknown)
}

/// No cluster adds kinds to these, so an unknown one is a mistake, and passing over it would say that all fits.
const WORKLOAD_GROUPS: [&str; 4] = ["", "apps", "batch", "extensions"];

/// Of the kinds that play a part, those without a namespace.
const GLOBAL_KINDS: [&str; 6] =
    ["Namespace", "Node", "PersistentVolume", "PriorityClass", "RuntimeClass", "StorageClass"];

fn is_same(one: &Value, other: &Value) -> bool {
    one["kind"] == other["kind"]
        && ["name", "namespace"].iter().all(|key| one["metadata"][key] == other["metadata"][key])
}

/// The scheduler tells objects apart by uid, which one that is only planned does not have yet.
fn typed<T: DeserializeOwned>(mut object: Value) -> Result<T> {
    let uid = uid_of(&object);
    object["metadata"].set("uid", uid);
    serde_json::from_value(object).map_err(|cause| Error::invalid(cause.to_string()))
}

fn uid_of(object: &Value) -> String {
    let metadata = &object["metadata"];
    let owner = metadata.items("ownerReferences").first().map_or("", |owner| owner.text("uid"));
    format!("{owner}+{}/{}/{}", object.text("kind"), metadata.text("namespace"), metadata.text("name"))
}

fn controller(metadata: &ObjectMeta) -> Option<&OwnerReference> {
    metadata.owner_references.iter().flatten().find(|owner| owner.controller == Some(true))
}

impl World {
    fn new(objects: Vec<Object>, rules: Rules, knows_storage: bool) -> Self {
        let mut world = Self {
            cache: Cache::default(),
            nodes: BTreeMap::new(),
            pods: Vec::new(),
            deployments: HashMap::new(),
            storage: Storage::new(knows_storage),
            rules,
            quotas: Quotas::default(),
            planned: Vec::new(),
            replaced: Vec::new(),
            report: Plan::default(),
        };
        for object in objects {
            if let Object::ReplicaSet(set) = &object {
                let owner = controller(&set.metadata).filter(|owner| owner.kind == "Deployment");
                world.deployments.extend(owner.map(|owner| (set.uid().to_owned(), owner.name.clone())));
            }
            match object {
                Object::Node(node) => drop(world.nodes.insert(node.key(), node)),
                Object::Pod(pod) => world.pods.push(pod),
                Object::Claim(claim) => world.storage.add_claim(claim),
                Object::Volume(volume) => world.storage.add_volume(volume),
                Object::Class(class) => world.storage.set_class(&class),
                other => world.cache.hear(other, false),
            }
        }
        world
    }

    /// An object of the files that makes no pods, but bears on where they go.
    fn take_in(&mut self, object: &Value) -> Result<()> {
        let mut own = object.clone();
        match object.text("kind") {
            _ if schema::of_kind(object.text("apiVersion"), object.text("kind")).is_none() => {}
            "Namespace" => {
                own["metadata"]["labels"].set("kubernetes.io/metadata.name", object["metadata"].text("name"));
                self.cache.hear(Object::Namespace(typed(own)?), false);
            }
            "Service" => self.cache.hear(Object::Service(typed(own)?), false),
            "Node" => self.put_node(own)?,
            "StorageClass" => self.storage.set_class(&typed(own)?),
            "PersistentVolumeClaim" => self.storage.plan_claim(typed(own)?),
            "PersistentVolume" => {
                own.set("status", json!({"phase": "Available"}));
                self.storage.add_volume(typed(own)?);
            }
            _ => self.rules.take_in(object),
        }
        Ok(())
    }

    /// The kind and name of what a running pod belongs to.
    fn workload_of<'a>(&'a self, pod: &'a Pod) -> (&'a str, &'a str) {
        match controller(&pod.metadata) {
            None => ("Pod", pod.metadata.name.as_deref().unwrap_or_default()),
            Some(owner) => {
                self.deployments.get(&owner.uid).map_or((&owner.kind, &owner.name), |name| ("Deployment", name))
            }
        }
    }

    /// Plans anew the pods of lost nodes and, if asked, those that have no node.
    fn replan(&mut self, lost: &[String], pending_too: bool) {
        let mut left_pending = 0;
        for pod in std::mem::take(&mut self.pods) {
            let (kind, name) = self.workload_of(&pod);
            let (workload, node) = (format!("{}/{name}", kind.to_lowercase()), node_name(&pod));
            let is_lost = node.is_some_and(|node| lost.iter().any(|name| name == node));
            // A daemon, and a static pod, go with their node.
            if (is_lost && ["DaemonSet", "Node"].contains(&kind))
                || (pod.metadata.deletion_timestamp.is_some() && (is_lost || node.is_none()))
            {
                continue;
            }
            if is_lost && kind == "Pod" {
                self.report.notes.push(format!("{workload} has no controller, so you would have to make it again"));
            }
            if is_lost || (node.is_none() && pending_too) {
                let (from, mut pod) = (node.map(str::to_owned), Arc::unwrap_or_clone(pod));
                pod.spec.iter_mut().for_each(|spec| spec.node_name = None);
                self.planned.push(Planned { workload, pod, from, is_new: false, refusal: None, must_surge: false });
            } else {
                left_pending += usize::from(node.is_none());
                self.pods.push(pod);
            }
        }
        if left_pending > 0 {
            self.report.not_considered.push(format!("{} still waiting for a node", counted(left_pending, "other pod")));
        }
    }
}
