use std::collections::BTreeSet;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Node;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{
    Column, Kind, Selectable, Strategy, Subresource, age, column, or_none, selectable_at, wide,
};
use crate::plane::apiserver::registry::kinds::pod_spec::TAINT_EFFECTS;
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Status"),
    column("Roles"),
    column("Age"),
    column("Version"),
    wide("Internal-IP"),
    wide("External-IP"),
    wide("OS-Image"),
    wide("Kernel-Version"),
    wide("Container-Runtime"),
];
const SELECTABLE: &[Selectable] = &[selectable_at("spec.unschedulable", "spec.unschedulable", "false")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Node>(Nodes)
        .cluster_scoped()
        .short_names(&["no"])
        .subresources(&[Subresource::Status])
        .selectable(SELECTABLE)
        .columns(COLUMNS)
}

struct Nodes;

impl Strategy for Nodes {
    fn defaults(&self, node: &mut Value) {
        node.default_to("spec", json!({}));
        node.default_to("status", json!({}));
        let status = &mut node["status"];
        status.default_to("allocatable", status["capacity"].clone());
    }

    fn validate(&self, new: &Value, _: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        // Upstream really reports these under metadata.
        for (path, taint) in Path::Root("metadata").each("taints", new["spec"].items("taints")) {
            problems.check(path.at("key"), taint.text("key"), names::qualified_name);
            problems.check(path.at("value"), taint.text("value"), names::label_value);
            match taint.text("effect") {
                "" => problems.required(path.at("effect"), ""),
                effect => problems.one_of(path.at("effect"), Some(effect), TAINT_EFFECTS),
            }
        }
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let node = stored::typed::<Node>(entry)?;
        let status = node.status.clone().unwrap_or_default();
        let mut state = match status.conditions.iter().flatten().find(|condition| condition.type_ == "Ready") {
            Some(ready) if ready.status == "True" => "Ready",
            Some(_) => "NotReady",
            None => "Unknown",
        }
        .to_owned();
        if node.spec.as_ref().is_some_and(|spec| spec.unschedulable == Some(true)) {
            state += ",SchedulingDisabled";
        }
        let labels = node.metadata.labels.iter().flatten();
        let roles: BTreeSet<_> = labels
            .filter_map(|(key, value)| {
                key.strip_prefix("node-role.kubernetes.io/").or((key == "kubernetes.io/role").then_some(value))
            })
            .collect();
        let address = |kind: &str| {
            or_none(
                status.addresses.iter().flatten().find(|found| found.type_ == kind).map(|found| found.address.as_str()),
            )
        };
        let info = status.node_info.clone().unwrap_or_default();
        let known = |text: String| if text.is_empty() { "<unknown>".to_owned() } else { text };
        Ok(row![
            node.metadata.name,
            state,
            or_none(Some(&Vec::from_iter(roles).join(","))),
            age(&node.metadata, now),
            info.kubelet_version,
            address("InternalIP"),
            address("ExternalIP"),
            known(info.os_image),
            known(info.kernel_version),
            known(info.container_runtime_version),
        ])
    }
}
