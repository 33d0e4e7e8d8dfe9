//! `create`: from manifests, or from a generator that makes one object out of flags.

mod access;
mod data;
mod network;
mod policy;
mod token;
mod workload;

pub(super) use network::{Port, service};
use reqwest::Method;
use serde_json::{Value, json};

use super::change::{Changes, ValidateFlag, WriteFlags};
use super::raw;
use super::select::{FileFlags, given};
use crate::cli::Invocation;
use crate::client::kube::Collection;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;
use crate::ops::kube::apply::recording_itself;
use crate::ops::kube::placed::{Placed, place_all};

/// The flags that only manifests take. All others may stand before or after a generator's name.
const FOR_MANIFESTS: [&str; 5] = ["filename", "kustomize", "recursive", "selector", "raw"];
const CLUSTER_WIDE: [&str; 4] = ["Namespace", "ClusterRole", "ClusterRoleBinding", "PriorityClass"];

/// Create objects from manifests, or one object from flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create -f examples/web.yaml --dry-run=client
  cairn create deployment api --image=nginx --replicas=2
  cairn create configmap settings --from-literal=mode=fast --dry-run=client -o yaml")]
#[command(mut_args = share)]
pub(crate) struct Create {
    #[command(subcommand)]
    generator: Option<Generator>,

    #[command(flatten)]
    files: FileFlags,

    /// Only the manifests with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    /// POST the file to this path, and print the answer
    #[arg(long, value_name = "PATH", conflicts_with_all = ["dry_run", "output", "selector", "save_config"])]
    raw: Option<String>,

    /// Record the object as it was given, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    #[command(flatten)]
    validate: ValidateFlag,

    #[command(flatten)]
    write: WriteFlags,
}

fn share(flag: clap::Arg) -> clap::Arg {
    let is_shared = !FOR_MANIFESTS.contains(&flag.get_id().as_str());
    flag.global(is_shared)
}

#[derive(clap::Subcommand)]
enum Generator {
    /// Create a namespace
    #[command(alias = "ns", after_help = "Examples:\n  cairn create namespace staging")]
    Namespace(Named),
    #[command(alias = "cm")]
    Configmap(data::ConfigMap),
    #[command(subcommand)]
    Secret(data::Secret),
    #[command(alias = "deploy")]
    Deployment(workload::Deployment),
    Job(workload::Job),
    #[command(alias = "cj")]
    Cronjob(workload::CronJob),
    #[command(subcommand, alias = "svc")]
    Service(network::Service),
    #[command(alias = "ing")]
    Ingress(network::Ingress),
    /// Create a service account
    #[command(alias = "sa", after_help = "Examples:\n  cairn create serviceaccount robot")]
    Serviceaccount(Named),
    Token(token::Token),
    Role(access::Role),
    Clusterrole(access::ClusterRole),
    Rolebinding(access::RoleBinding),
    Clusterrolebinding(access::ClusterRoleBinding),
    #[command(alias = "resourcequota")]
    Quota(policy::Quota),
    #[command(alias = "pdb")]
    Poddisruptionbudget(policy::Budget),
    #[command(alias = "pc")]
    Priorityclass(policy::PriorityClass),
}

#[derive(clap::Args)]
struct Named {
    /// Its name
    name: String,
}

impl Create {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Some(generator) = &self.generator else { return self.create_manifests(cx).await };
        if !self.files.is_empty() || self.raw.is_some() || self.selector.is_some() {
            return Err(Error::usage("-f, -l and --raw do not go with a kind's name").hint("give one or the other"));
        }
        let object = match generator {
            Generator::Token(token) => return token.run(cx, &self.write).await,
            Generator::Namespace(Named { name }) => object("v1", "Namespace", name, json!({"spec": {}, "status": {}})),
            Generator::Serviceaccount(Named { name }) => object("v1", "ServiceAccount", name, json!({})),
            Generator::Configmap(flags) => flags.object(cx)?,
            Generator::Secret(flags) => flags.object(cx)?,
            Generator::Deployment(flags) => flags.object()?,
            Generator::Job(flags) => flags.object(cx).await?,
            Generator::Cronjob(flags) => flags.object(),
            Generator::Service(flags) => flags.object()?,
            Generator::Ingress(flags) => flags.object(),
            Generator::Role(flags) => flags.object(cx).await?,
            Generator::Clusterrole(flags) => flags.object(cx).await?,
            Generator::Rolebinding(flags) => flags.object(),
            Generator::Clusterrolebinding(flags) => flags.object(),
            Generator::Quota(flags) => flags.object(),
            Generator::Poddisruptionbudget(flags) => flags.object()?,
            Generator::Priorityclass(flags) => flags.object(),
        };
        let mut changes = self.begin(cx)?;
        let created = submit(cx, &changes, object, self.save_config).await;
        changes.tell(created.map(|object| (object, "created")))?;
        changes.finish()
    }

    fn begin<'a>(&self, cx: &'a Invocation) -> Result<Changes<'a>> {
        let mut changes = self.write.begin(cx, "kubectl-create")?;
        changes.write.validation = Some(self.validate.validate);
        Ok(changes)
    }

    async fn create_manifests(&self, cx: &Invocation) -> Result<()> {
        if let Some(path) = &self.raw {
            return raw::send(cx, Method::POST, path, &self.files).await;
        }
        let (mut changes, labels) = (self.begin(cx)?, given(&self.selector));
        for placed in checked(cx, &mut changes, &self.files, labels.as_deref(), self.save_config, "create").await? {
            changes.tell(placed.create(&cx.session, &changes.write).await.map(|object| (object, "created")))?;
        }
        changes.finish()
    }
}

/// The objects of `-f`, in the order to write them in, once none is seen to be misspelt.
pub(super) async fn checked(
    cx: &Invocation,
    changes: &mut Changes<'_>,
    files: &FileFlags,
    labels: Option<&str>,
    record: bool,
    verb: &str,
) -> Result<Vec<Placed>> {
    if files.is_empty() {
        return Err(Error::usage(format!("there is nothing to {verb}")).hint("name a file or a folder with -f"));
    }
    let manifests = files.manifests(cx, labels).await?;
    if manifests.is_empty() {
        return Err(Error::invalid(format!("no objects passed to {verb}")).hint("check the files"));
    }
    let mut all = Vec::new();
    for placed in place_all(&cx.session, &manifests, record).await? {
        let Some(placed) = changes.failures.keep(placed)? else { continue };
        placed.check(&*changes.kube()?, &changes.write).await?;
        all.push(placed);
    }
    Ok(all)
}

/// Creates an object that flags have made. On the client alone it needs no cluster.
pub(super) async fn submit(cx: &Invocation, changes: &Changes<'_>, mut object: Value, record: bool) -> Result<Value> {
    let is_namespaced = !CLUSTER_WIDE.contains(&object["kind"].text());
    if let Some(namespace) = cx.session.selection.namespace.as_deref().filter(|name| is_namespaced && !name.is_empty())
    {
        json_patch::merge(&mut object, &json!({"metadata": {"namespace": namespace}}));
    }
    if record {
        object = recording_itself(object);
    }
    if changes.write.dry_run == DryRun::Client {
        return Ok(object);
    }
    let kube = changes.kube()?;
    let resource = kube.resource_of(object["apiVersion"].text(), object["kind"].text()).await?;
    let namespace = Some(object.namespace()).filter(|own| !own.is_empty()).unwrap_or(&kube.namespace);
    let explain = |error: Error| if error.hint.is_none() { error.hint("correct the arguments") } else { error };
    changes.write.create(&kube, &Collection::new(resource, Some(namespace)), &object).await.map_err(explain)
}

/// A whole object from the rest of its fields, of which the unset are left out.
pub(super) fn object(api_version: &str, kind: &str, name: &str, rest: Value) -> Value {
    let mut object = without_unset(rest);
    json_patch::merge(&mut object, &json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}}));
    object
}

/// Drops the members that are null or an empty list, at any depth.
fn without_unset(value: Value) -> Value {
    let is_set = |value: &Value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty());
    match value {
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, value)| is_set(value))
            .map(|(key, value)| (key, without_unset(value)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_unset).collect(),
        scalar => scalar,
    }
}

/// Null for no pairs.
pub(super) fn mapping(pairs: &[(String, String)]) -> Value {
    if pairs.is_empty() { Value::Null } else { pairs.iter().cloned().collect() }
}

/// A port or a count, which may be a number or text.
pub(super) fn number_or_text(text: &str) -> Value {
    text.parse::<i32>().map_or_else(|_| text.into(), Value::from)
}
