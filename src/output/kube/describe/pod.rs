//! Pods, and the templates that they are made from.

use serde_json::Value;

use super::container::container;
use super::sheet::{NONE, Sheet, joined, pairs};
use super::{Subject, controller, identity, marks, storage};
use crate::model::kube::loose::Loose;

pub(super) fn pod(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let (spec, status) = (&object["spec"], &object["status"]);
    identity(sheet, object);
    let fields = [
        ("Priority", "priority"),
        ("Priority Class Name", "priorityClassName"),
        ("Runtime Class Name", "runtimeClassName"),
        ("Service Account", "serviceAccountName"),
    ];
    sheet.those_set(spec, &fields);
    sheet.values("Node", spec["nodeName"].as_str().map(|node| format!("{node}/{}", status["hostIP"].text())));
    sheet.time("Start Time", &status["startTime"]);
    marks(sheet, object);
    let ended = matches!(status["phase"].text(), "Succeeded" | "Failed");
    if object["metadata"]["deletionTimestamp"].is_null() || ended {
        sheet.field("Status", status["phase"].text());
    } else {
        sheet.field("Status", "Terminating");
        sheet.field(
            "Termination Grace Period",
            format!("{}s", object["metadata"]["deletionGracePeriodSeconds"].number()),
        );
    }
    sheet.those_set(status, &[("Reason", "reason"), ("Message", "message")]);
    sheet.field("IP", status["podIP"].text());
    sheet.each("IPs", status["podIPs"].list(), |sheet, address| sheet.field("IP", address["ip"].text()));
    controller(sheet, object);
    sheet.those_set(status, &[("NominatedNodeName", "nominatedNodeName")]);
    containers(sheet, spec, status, 2);
    if !status["conditions"].is_null() {
        sheet.section("Conditions", |sheet| {
            sheet.row(&["Type", "Status"]);
            status["conditions"]
                .list()
                .iter()
                .for_each(|one| sheet.row(&[&format!("{} ", one["type"].text()), one["status"].text()]));
        });
    }
    volumes(sheet, spec, 2);
    sheet.those_set(status, &[("QoS Class", "qosClass")]);
    placement(sheet, spec);
}

pub(super) fn template(sheet: &mut Sheet, template: &Value) {
    sheet.section("Pod Template", |sheet| {
        sheet.values("Labels", pairs(&template["metadata"]["labels"]));
        if !template["metadata"]["annotations"].is_null() {
            super::annotations(sheet, template);
        }
        sheet.those_set(&template["spec"], &[("Service Account", "serviceAccountName")]);
        containers(sheet, &template["spec"], &Value::Null, 1);
        volumes(sheet, &template["spec"], 1);
        sheet.those_set(&template["spec"], &[("Priority Class Name", "priorityClassName")]);
        placement(sheet, &template["spec"]);
    });
}

/// A section with a part for each named item. A template indents each by one space, and a pod by two.
fn parts(sheet: &mut Sheet, label: &str, items: &Value, step: usize, fill: impl Fn(&mut Sheet, &Value)) {
    if items.list().is_empty() {
        return sheet.field(label, NONE);
    }
    sheet.row(&[&format!("{label}:")]);
    for item in items.list() {
        sheet.indented_by(step, |sheet| {
            sheet.row(&[&format!("{}:", item["name"].text())]);
            sheet.indented_by(step, |sheet| fill(sheet, item));
        });
    }
}

fn containers(sheet: &mut Sheet, spec: &Value, status: &Value, step: usize) {
    for (label, specs, statuses) in [
        ("Init Containers", "initContainers", "initContainerStatuses"),
        ("Containers", "containers", "containerStatuses"),
        ("Ephemeral Containers", "ephemeralContainers", "ephemeralContainerStatuses"),
    ] {
        if !spec[specs].is_null() {
            parts(sheet, label, &spec[specs], step, |sheet, one| {
                let status = status[statuses].list().iter().find(|status| status["name"] == one["name"]);
                container(sheet, one, status.unwrap_or(&Value::Null));
            });
        }
    }
}

fn volumes(sheet: &mut Sheet, spec: &Value, step: usize) {
    parts(sheet, "Volumes", &spec["volumes"], step, |sheet, volume| {
        volume.entries().filter(|(key, _)| *key != "name").for_each(|(kind, it)| storage::source(sheet, kind, it));
    });
}

fn placement(sheet: &mut Sheet, spec: &Value) {
    sheet.values("Node-Selectors", pairs(&spec["nodeSelector"]));
    sheet.values("Tolerations", spec["tolerations"].list().iter().map(toleration));
}

/// `key=value:effect`, which is how a taint is written too.
pub(super) fn taint(taint: &Value) -> String {
    let part = |sign: char, key: &str| taint[key].as_str().map(|text| format!("{sign}{text}")).unwrap_or_default();
    format!("{}{}{}", taint["key"].text(), part('=', "value"), part(':', "effect"))
}

fn toleration(toleration: &Value) -> String {
    let words = [
        Some(taint(toleration)).filter(|text| !text.is_empty()),
        (toleration["operator"] == "Exists").then(|| "op=Exists".to_owned()),
        toleration["tolerationSeconds"].as_i64().map(|seconds| format!("for {seconds}s")),
    ];
    joined(words.into_iter().flatten(), " ")
}
