//! The three ways to debug: a container added to a pod, a changed copy of a pod, and a pod on a node.

use serde_json::{Value, json};

use super::profile::Profile;
use super::{LISTS, collection_of};
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::model::kube::names::random_suffix;
use crate::ops::kube::logs::containers;
use crate::ops::kube::write::{Found, Patch, PatchKind, Write};

pub(crate) const MANAGER: &str = "kubectl-debug";
/// What flags decide, and so `--custom` may not.
const NOT_CUSTOM: [&str; 5] = ["name", "command", "image", "lifecycle", "volumeDevices"];

/// The container to debug with.
pub(crate) struct Debugger {
    pub(crate) name: String,
    /// The fields that flags gave; a null one is removed.
    pub(crate) fields: Value,
    pub(crate) profile: Profile,
    /// A partial container, merged in last.
    pub(crate) custom: Option<Value>,
}

/// How a copy differs from its pod.
#[derive(clap::Args)]
pub(crate) struct CopyOptions {
    /// Change the copy's images; * stands for every container
    #[arg(long, value_name = "CONTAINER=IMAGE,...", value_delimiter = ',', requires = "copy_to")]
    #[arg(value_parser = crate::model::text::key_value)]
    pub(crate) set_image: Vec<(String, String)>,

    /// Put the copy on the pod's node
    #[arg(long, requires = "copy_to")]
    same_node: bool,

    /// Let the copy's containers see one another's processes [default: true, but not under the legacy profile]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    share_processes: Option<bool>,

    /// Give the copy the pod's labels
    #[arg(long)]
    keep_labels: bool,

    /// Give the copy the pod's annotations
    #[arg(long)]
    keep_annotations: bool,

    /// Give the copy the pod's liveness probes
    #[arg(long)]
    keep_liveness: bool,

    /// Give the copy the pod's readiness probes
    #[arg(long)]
    keep_readiness: bool,

    /// Give the copy the pod's startup probes
    #[arg(long)]
    keep_startup: bool,

    /// Give the copy the pod's init containers [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_init_containers: Option<bool>,
}

/// A container name that the pod does not have yet.
pub(crate) fn fresh_name(pod: &Value) -> String {
    loop {
        let name = format!("debugger-{}", random_suffix());
        if !has_container(pod, &name) {
            return name;
        }
    }
}

pub(crate) fn has_container(pod: &Value, name: &str) -> bool {
    containers(pod).iter().any(|(_, own)| *own == name)
}

impl Debugger {
    /// Adds it to a running pod, and returns the pod.
    pub(crate) async fn add_to(&self, kube: &Kube, pod: Value, target: Option<&str>) -> Result<Value> {
        let mut container = self.shaped(self.blank(), false)?;
        container.set("targetContainerName", target);
        let body = json!({"spec": {"ephemeralContainers": [container]}});
        let found = Found { subresource: Some("ephemeralcontainers".to_owned()), ..Found::new(Resource::pods(), pod) };
        Write::by(MANAGER).patch(kube, &found, &Patch { kind: PatchKind::Strategic, body }).await
    }

    /// A copy of `pod` that has it, in place of the container of its name if there is one.
    pub(crate) fn in_copy(&self, pod: &Value, name: &str, options: &CopyOptions) -> Result<Value> {
        let mut spec = pod["spec"].clone();
        spec.set("ephemeralContainers", Value::Null);
        let kept = [("nodeName", options.same_node), ("initContainers", options.keep_init_containers != Some(false))];
        kept.into_iter().filter(|(_, is_kept)| !is_kept).for_each(|(field, _)| spec.set(field, Value::Null));
        let image_of = |name: &str| options.set_image.iter().rfind(|(named, _)| named == name).map(|(_, image)| image);
        if let Some((unknown, _)) = options.set_image.iter().find(|(name, _)| name != "*" && !has_container(pod, name))
        {
            let message = format!("--set-image: container {unknown} is not valid for pod {}", pod.name());
            return Err(Error::new(Reason::NotFound, message));
        }
        for container in spec.items_mut("initContainers") {
            image_of(container["name"].as_str().unwrap_or_default()).into_iter().for_each(|image| {
                container.set("image", image.as_str());
            });
        }
        for container in spec.items_mut("containers") {
            if let Some(image) = image_of(container["name"].as_str().unwrap_or_default()).or(image_of("*")) {
                container.set("image", image.as_str());
            }
            let probes = [
                ("livenessProbe", options.keep_liveness),
                ("readinessProbe", options.keep_readiness),
                ("startupProbe", options.keep_startup),
            ];
            probes.into_iter().filter(|(_, is_kept)| !is_kept).for_each(|(probe, _)| container.set(probe, Value::Null));
        }
        let place = LISTS.iter().find_map(|(list, _)| {
            Some((*list, spec[list].list().iter().position(|container| container["name"] == self.name)?))
        });
        match place {
            Some((list, at)) => spec[list][at] = self.shaped(spec[list][at].take(), false)?,
            None if self.fields["image"].is_string() => spec.append("containers", self.shaped(self.blank(), false)?),
            None if options.set_image.is_empty() => {
                return Err(Error::usage("you must specify image when creating new container").hint("pass --image"));
            }
            None => {}
        }
        match options.share_processes {
            Some(shares) => spec.set("shareProcessNamespace", shares),
            None if self.profile != Profile::Legacy => spec.default_to("shareProcessNamespace", true),
            None => {}
        }
        let mut metadata = json!({"name": name, "namespace": pod.namespace()});
        for (field, is_kept) in [("labels", options.keep_labels), ("annotations", options.keep_annotations)] {
            metadata.set(field, is_kept.then(|| pod["metadata"][field].clone()));
        }
        Ok(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}))
    }

    /// A pod of its own on a node.
    pub(crate) fn on_node(&self, node: &str, namespace: &str) -> Result<Value> {
        let mut spec = json!({"nodeName": node, "restartPolicy": "Never", "tolerations": [{"operator": "Exists"}]});
        let mut container = self.blank();
        self.profile.open_node(&mut spec, &mut container);
        spec.append("containers", self.shaped(container, true)?);
        let metadata = json!({"name": format!("node-debugger-{node}-{}", random_suffix()), "namespace": namespace,
            "labels": {"app.kubernetes.io/managed-by": MANAGER}});
        Ok(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}))
    }

    fn blank(&self) -> Value {
        json!({"name": self.name, "terminationMessagePolicy": "File"})
    }

    fn shaped(&self, mut container: Value, on_node: bool) -> Result<Value> {
        json_patch::merge(&mut container, &self.fields);
        self.profile.grant(&mut container, on_node);
        let Some(custom) = &self.custom else { return Ok(container) };
        if !custom.is_object() || NOT_CUSTOM.iter().any(|field| custom.get(field).is_some()) {
            let hint = format!("give the fields of a container, without {}", NOT_CUSTOM.join(", "));
            return Err(Error::invalid("--custom is not a partial container").hint(hint));
        }
        // As part of a pod, its lists have their merge keys.
        let in_pod = |container| json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [container]}});
        let mut custom = custom.clone();
        custom.set("name", self.name.as_str());
        let patch = Patch { kind: PatchKind::Strategic, body: in_pod(custom) };
        Ok(Found::new(Resource::pods(), in_pod(container)).patched(&patch)?["spec"]["containers"][0].take())
    }
}

pub(crate) async fn create(kube: &Kube, pod: &Value) -> Result<Value> {
    Write::by(MANAGER).create(kube, &collection_of(pod), pod).await
}
