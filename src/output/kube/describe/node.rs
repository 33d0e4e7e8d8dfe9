//! A node, and what its pods ask of it.

use serde_json::Value;

use super::sheet::{Sheet, joined};
use super::{Subject, conditions, identity, marks, pod};
use crate::client::kube::age;
use crate::model::kube::loose::Loose;
use crate::model::kube::quantity::Quantity;

const SYSTEM_INFO: [(&str, &str); 9] = [
    ("Machine ID", "machineID"),
    ("System UUID", "systemUUID"),
    ("Boot ID", "bootID"),
    ("Kernel Version", "kernelVersion"),
    ("OS Image", "osImage"),
    ("Operating System", "operatingSystem"),
    ("Architecture", "architecture"),
    ("Container Runtime Version", "containerRuntimeVersion"),
    ("Kubelet Version", "kubeletVersion"),
];

pub(super) fn node(sheet: &mut Sheet, Subject { object, related, now, .. }: &Subject) {
    let (spec, status) = (&object["spec"], &object["status"]);
    identity(sheet, object);
    let roles =
        object["metadata"]["labels"].entries().filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/"));
    sheet.field("Roles", joined(roles.map(str::to_owned), ","));
    marks(sheet, object);
    sheet.time("CreationTimestamp", &object["metadata"]["creationTimestamp"]);
    sheet.values("Taints", spec["taints"].list().iter().map(pod::taint));
    sheet.field_or("Unschedulable", &spec["unschedulable"], "false");
    conditions(sheet, object, &["type", "status", "lastHeartbeatTime", "lastTransitionTime", "reason", "message"]);
    sheet.each("Addresses", status["addresses"].list(), |sheet, at| {
        sheet.field(at["type"].text(), at["address"].text())
    });
    sheet.map("Capacity", &status["capacity"]);
    sheet.map("Allocatable", &status["allocatable"]);
    sheet.section("System Info", |sheet| sheet.those_set(&status["nodeInfo"], &SYSTEM_INFO));
    sheet.those_set(spec, &[("PodCIDR", "podCIDR"), ("ProviderID", "providerID")]);

    let Some(pods) = related else { return };
    let share = |pods: &[Value], resource: &str, side: &str| {
        let amount: i128 = pods.iter().map(|pod| demand(&pod["spec"], side, resource)).sum();
        let percent = (amount * 100).checked_div(millis(&status["allocatable"][resource])).unwrap_or(0);
        format!("{} ({percent}%)", shown(amount, resource))
    };
    let rows = pods.iter().map(|pod| {
        let shares = [("cpu", "requests"), ("cpu", "limits"), ("memory", "requests"), ("memory", "limits")]
            .map(|(resource, side)| share(std::slice::from_ref(pod), resource, side));
        let age = age(pod["metadata"]["creationTimestamp"].time(), *now);
        [pod.namespace().to_owned(), pod.name().to_owned()].into_iter().chain(shares).chain([age]).collect()
    });
    let headings = ["Namespace", "Name", "CPU Requests", "CPU Limits", "Memory Requests", "Memory Limits", "Age"];
    sheet.table(&format!("Non-terminated Pods ({} in total)", pods.len()), &headings, rows);
    let resources = status["allocatable"].entries().map(|(name, _)| name).filter(|name| *name != "pods");
    let totals =
        resources.map(|name| vec![name.to_owned(), share(pods, name, "requests"), share(pods, name, "limits")]);
    sheet.table("Allocated resources", &["Resource", "Requests", "Limits"], totals);
}

fn millis(amount: &Value) -> i128 {
    amount.text().parse().map_or(0, |amount: Quantity| amount.millis().into())
}

/// The most that a pod asks for at any one time: while an init container runs, or afterwards.
fn demand(spec: &Value, side: &str, resource: &str) -> i128 {
    let of = |holder: &Value| millis(&holder["resources"][side][resource]);
    let (mut sidecars, mut starting) = (0, 0);
    for init in spec["initContainers"].list() {
        starting = starting.max(sidecars + of(init));
        sidecars += if init["restartPolicy"] == "Always" { of(init) } else { 0 };
    }
    let running = sidecars + spec["containers"].list().iter().map(of).sum::<i128>();
    let own = if of(spec) > 0 { of(spec) } else { starting.max(running) };
    own + if own > 0 || side == "requests" { millis(&spec["overhead"][resource]) } else { 0 }
}

fn shown(millis: i128, resource: &str) -> String {
    let in_kibibytes = resource != "cpu" && millis % 1_024_000 == 0;
    let text = if in_kibibytes { format!("{}Ki", millis / 1_024_000) } else { format!("{millis}m") };
    text.parse::<Quantity>().map_or(text, |amount| amount.to_string())
}
