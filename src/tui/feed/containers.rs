//! A pod's containers, as rows.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::Value;

use super::Outlet;
use crate::client::kube::{Kube, Resource, RowMeta};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::logs::{self, Role};
use crate::tui::item::{Item, Shape};
use crate::tui::kinds;
use crate::tui::state::News;

const HEADINGS: [&str; 10] =
    ["Name", "Ready", "Status", "Restarts", "Image", "Age", "Role?", "CPU Asked?", "Memory Asked?", "Ports?"];

pub(super) async fn feed(kube: &Arc<Kube>, pod: &Item, out: &Outlet) -> Result<()> {
    out.follow(kube, pod, async |pod| News::Rows(rows(&pod, kube.now()))).await
}

fn entry<'a>(lists: [&'a Value; 3], name: &str) -> &'a Value {
    lists.into_iter().flat_map(Loose::list).find(|entry| entry["name"] == name).unwrap_or(&Value::Null)
}

fn rows(pod: &Value, now: Timestamp) -> Vec<Arc<Item>> {
    let (kind, resource) = (kinds::exactly(kinds::CONTAINERS), Some(Resource::pods()));
    let shape = Arc::new(Shape { kind, resource, columns: Shape::with_usage(&Shape::columns(&HEADINGS)) });
    let row = |(role, name): (Role, &str)| {
        let spec = entry(["containers", "initContainers", "ephemeralContainers"].map(|key| &pod["spec"][key]), name);
        let status = logs::status_of(pod, name);
        let (state, details) = status["state"].entries().next().unwrap_or(("", &Value::Null));
        let state = match state {
            "running" => "Running",
            "terminated" => details["reason"].as_str().unwrap_or("Terminated"),
            _ => details["reason"].as_str().unwrap_or("Waiting"),
        };
        let asked = |resource| match ["requests", "limits"].map(|key| spec["resources"][key][resource].shown()) {
            [request, limit] if limit.is_empty() => request,
            [request, limit] => format!("{request}, up to {limit}"),
        };
        let ports: Vec<_> = spec["ports"].list().iter().map(|port| port["containerPort"].shown()).collect();
        let cells = [
            name.to_owned(),
            (status["ready"] == true).to_string(),
            state.to_owned(),
            status["restartCount"].number().to_string(),
            spec["image"].shown(),
            String::new(),
            if role == Role::Main { String::new() } else { format!("{role:?}").to_lowercase() },
            asked("cpu"),
            asked("memory"),
            ports.join(","),
        ];
        let meta = RowMeta {
            name: pod.name().to_owned(),
            namespace: pod.namespace().to_owned(),
            uid: format!("{} {name}", pod["metadata"]["uid"].text()),
            creation_timestamp: details["startedAt"].time(),
            ..RowMeta::default()
        };
        Arc::new(Item::new(&shape, meta, &cells, now))
    };
    logs::containers(pod).into_iter().map(row).collect()
}
