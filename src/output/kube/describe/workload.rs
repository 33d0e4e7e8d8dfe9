//! The kinds that make pods.

use serde_json::Value;

use super::sheet::{Sheet, bracketed, date, joined, pairs};
use super::{Subject, conditions, controller, identity, marks, pod};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;

const REVISION: &str = "deployment.kubernetes.io/revision";

fn created(sheet: &mut Sheet, object: &Value) {
    identity(sheet, object);
    sheet.time("CreationTimestamp", &object["metadata"]["creationTimestamp"]);
}

fn selects(sheet: &mut Sheet, object: &Value) {
    sheet.values("Selector", selector::of_pods(object));
}

fn head(sheet: &mut Sheet, object: &Value) {
    identity(sheet, object);
    selects(sheet, object);
    marks(sheet, object);
    controller(sheet, object);
}

/// `2 desired | 1 available`.
fn counts(sheet: &mut Sheet, label: &str, desired: &Value, status: &Value, fields: &[(&str, &str)]) {
    let counted = fields.iter().map(|(word, key)| format!(" | {} {word}", status[key].number()));
    sheet.field(label, format!("{} desired{}", desired.number(), counted.collect::<String>()));
}

fn tail(sheet: &mut Sheet, object: &Value) {
    pod::template(sheet, &object["spec"]["template"]);
    conditions(sheet, object, &["type", "status", "reason"]);
}

fn pod_phases(sheet: &mut Sheet, subject: &Subject) {
    let Some(pods) = &subject.related else { return };
    let count = |phase: &str| pods.iter().filter(|pod| pod["status"]["phase"] == phase).count();
    let [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"].map(count);
    sheet.field(
        "Pods Status",
        format!("{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"),
    );
}

pub(super) fn deployment(sheet: &mut Sheet, Subject { object, related, .. }: &Subject) {
    let spec = &object["spec"];
    created(sheet, object);
    marks(sheet, object);
    selects(sheet, object);
    let fields = [
        ("updated", "updatedReplicas"),
        ("total", "replicas"),
        ("available", "availableReplicas"),
        ("unavailable", "unavailableReplicas"),
    ];
    counts(sheet, "Replicas", &spec["replicas"], &object["status"], &fields);
    sheet.field("StrategyType", spec["strategy"]["type"].text());
    sheet.field("MinReadySeconds", spec["minReadySeconds"].number().to_string());
    if let Some(rolling) = spec["strategy"].get("rollingUpdate") {
        let (unavailable, surge) = (rolling["maxUnavailable"].shown(), rolling["maxSurge"].shown());
        sheet.field("RollingUpdateStrategy", format!("{unavailable} max unavailable, {surge} max surge"));
    }
    tail(sheet, object);
    let Some(sets) = related else { return };
    let revision = |object: &Value| object["metadata"]["annotations"][REVISION].shown();
    for (label, is_new) in [("OldReplicaSets", false), ("NewReplicaSet", true)] {
        let shown = sets.iter().filter(|set| (revision(set) == revision(object)) == is_new).map(|set| {
            let (created, wanted) = (set["status"]["replicas"].number(), set["spec"]["replicas"].number());
            format!("{} ({created}/{wanted} replicas created)", set.name())
        });
        sheet.field(label, joined(shown, ", "));
    }
}

pub(super) fn replica_set(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    head(sheet, object);
    let (current, desired) = (object["status"]["replicas"].number(), object["spec"]["replicas"].number());
    sheet.field("Replicas", format!("{current} current / {desired} desired"));
    pod_phases(sheet, subject);
    tail(sheet, object);
}

pub(super) fn stateful_set(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    let spec = &object["spec"];
    created(sheet, object);
    selects(sheet, object);
    marks(sheet, object);
    counts(sheet, "Replicas", &spec["replicas"], &object["status"], &[("total", "replicas")]);
    sheet.field("Update Strategy", spec["updateStrategy"]["type"].text());
    sheet.indented(|sheet| sheet.those_set(&spec["updateStrategy"]["rollingUpdate"], &[("Partition", "partition")]));
    pod_phases(sheet, subject);
    tail(sheet, object);
    sheet.each("Volume Claims", spec["volumeClaimTemplates"].list(), |sheet, claim| {
        sheet.field("Name", claim.name());
        sheet.field("StorageClass", claim["spec"]["storageClassName"].text());
        marks(sheet, claim);
        sheet.field("Capacity", claim["spec"]["resources"]["requests"]["storage"].text());
        sheet.field("Access Modes", bracketed(&claim["spec"]["accessModes"]));
    });
}

pub(super) fn daemon_set(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    identity(sheet, object);
    selects(sheet, object);
    sheet.field("Node-Selector", joined(pairs(&object["spec"]["template"]["spec"]["nodeSelector"]), ","));
    marks(sheet, object);
    for (label, key) in [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ] {
        sheet.text(&format!("{label}: {}", object["status"][key].number()));
    }
    pod_phases(sheet, subject);
    tail(sheet, object);
}

pub(super) fn job(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let status = &object["status"];
    head(sheet, object);
    let fields = [
        ("Parallelism", "parallelism"),
        ("Completions", "completions"),
        ("Completion Mode", "completionMode"),
        ("Suspend", "suspend"),
        ("Backoff Limit", "backoffLimit"),
        ("TTL Seconds After Finished", "ttlSecondsAfterFinished"),
    ];
    sheet.those_set(&object["spec"], &fields);
    sheet.time("Start Time", &status["startTime"]);
    sheet.time("Completed At", &status["completionTime"]);
    if let Some((start, end)) = status["startTime"].time().zip(status["completionTime"].time()) {
        sheet.field("Duration", crate::model::duration::human(end.duration_since(start).as_secs()));
    }
    deadline(sheet, &object["spec"]);
    let [active, ready, succeeded, failed] = ["active", "ready", "succeeded", "failed"].map(|key| status[key].number());
    sheet.field("Pods Statuses", format!("{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"));
    tail(sheet, object);
}

fn deadline(sheet: &mut Sheet, job: &Value) {
    if let Some(seconds) = job.get("activeDeadlineSeconds") {
        sheet.field("Active Deadline Seconds", format!("{seconds}s"));
    }
}

pub(super) fn cron_job(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    const UNSET: &str = "<unset>";
    let (spec, status, job) = (&object["spec"], &object["status"], &object["spec"]["jobTemplate"]["spec"]);
    super::head(sheet, object);
    let times = [("Schedule", "schedule"), ("Time Zone", "timeZone"), ("Concurrency Policy", "concurrencyPolicy")];
    sheet.those_set(spec, &times);
    sheet.truth("Suspend", &spec["suspend"]);
    sheet.field_or("Successful Job History Limit", &spec["successfulJobsHistoryLimit"], UNSET);
    sheet.field_or("Failed Job History Limit", &spec["failedJobsHistoryLimit"], UNSET);
    let patience = spec.get("startingDeadlineSeconds").map(|seconds| format!("{seconds}s"));
    sheet.field("Starting Deadline Seconds", patience.as_deref().unwrap_or(UNSET));
    sheet.field("Selector", job.get("selector").map_or(UNSET.to_owned(), super::selection));
    sheet.all_of(job, &[("Parallelism", "parallelism"), ("Completions", "completions")], UNSET);
    deadline(sheet, job);
    pod::template(sheet, &job["template"]);
    sheet.field("Last Schedule Time", status.get("lastScheduleTime").map_or(UNSET.to_owned(), date));
    sheet.field("Active Jobs", joined(status["active"].list().iter().map(|job| job["name"].shown()), ", "));
}
