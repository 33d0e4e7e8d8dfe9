use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Node;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Selectable, Strategy, age, column, or_none, selectable_at, wide};

use crate::plane::apiserver::registry::kinds::{common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Problems, Subresource, stored};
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
const NODE_INFO: [&str; 10] = [
    "machineID",
    "systemUUID",
    "bootID",
    "kernelVersion",
    "osImage",
    "containerRuntimeVersion",
    "kubeletVersion",
    "kubeProxyVersion",
    "operatingSystem",
    "architecture",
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
        let spec = &mut node["spec"];
        spec.default_to("podCIDR", spec.items("podCIDRs").first().cloned());
        if spec.get("podCIDR") != spec.items("podCIDRs").first() {
            spec.set("podCIDRs", json!([spec["podCIDR"]]));
        }
        node.default_to("status", json!({}));
        let status = &mut node["status"];
        status.default_to("allocatable", status["capacity"].clone());
        status["daemonEndpoints"]["kubeletEndpoint"].default_to("Port", 0);
        NODE_INFO.iter().for_each(|fact| status["nodeInfo"].default_to(fact, ""));
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, old, problems, validate);
        Ok(())
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, Some(old), problems, validate);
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

fn validate(node: Field) {
    let (spec, mut seen) = (node.at("spec"), HashSet::new());
    // Upstream really reports these under metadata.
    let taints = spec.shown_as(node.at("metadata"));
    for taint in taints.each("taints") {
        taint.at("key").must_pass(names::qualified_name);
        taint.at("value").check(names::label_value);
        taint.at("effect").require_one_of(common::TAINT_EFFECTS);
        if !seen.insert((taint.text_at("key"), taint.text_at("effect"))) {
            taint.duplicate();
        }
    }
    spec.each("podCIDRs").for_each(|range| range.check(common::cidr));
    for field in [spec.at("podCIDRs"), spec.at("providerID")] {
        field.forbidden_if(!field.old.is_null() && field.changed(), "node updates may not change this once it is set");
    }
    for list in node.find_all(&["status.capacity", "status.allocatable"]) {
        list.entries().for_each(|(name, amount)| amount.shown_as(list.at(name)).not_negative_amount());
    }
}
