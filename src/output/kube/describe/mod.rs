//! An object for people to read, with its events. Labels follow kubectl's where scripts are known to search for them.

mod access;
mod container;
mod generic;
mod network;
mod node;
mod pod;
mod policy;
mod sheet;
mod small;
mod storage;
mod workload;

pub(crate) use access::{RULE_HEADINGS, rule_rows};
use jiff::Timestamp;
use serde_json::Value;
pub(crate) use sheet::bracketed;
use sheet::{NONE, Sheet, date, pairs};

use crate::client::kube::age;
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;
use crate::model::kube::three_way::LAST_APPLIED;

const LONGEST_ANNOTATION: usize = 140;

pub(crate) struct Subject {
    pub(crate) object: Value,
    /// `None` where they could not be listed.
    pub(crate) events: Option<Vec<Value>>,
    /// What its kind's description draws on: a workload's pods, a service's endpoint slices.
    pub(crate) related: Option<Vec<Value>>,
    pub(crate) now: Timestamp,
}

type Describer = fn(&mut Sheet, &Subject);

/// Kinds that nothing reports on, so that the lack of events is not worth a line.
const UNEVENTFUL: [&str; 9] = [
    "Namespace",
    "Secret",
    "ResourceQuota",
    "LimitRange",
    "NetworkPolicy",
    "Role",
    "ClusterRole",
    "RoleBinding",
    "ClusterRoleBinding",
];
const RBAC: &str = "rbac.authorization.k8s.io/v1";

const DESCRIBERS: &[(&str, &str, Describer)] = &[
    ("v1", "Pod", pod::pod),
    ("v1", "Node", node::node),
    ("v1", "Service", small::service),
    ("v1", "Namespace", small::namespace),
    ("v1", "ConfigMap", small::config_map),
    ("v1", "Secret", small::secret),
    ("apps/v1", "Deployment", workload::deployment),
    ("apps/v1", "ReplicaSet", workload::replica_set),
    ("apps/v1", "StatefulSet", workload::stateful_set),
    ("apps/v1", "DaemonSet", workload::daemon_set),
    ("batch/v1", "Job", workload::job),
    ("batch/v1", "CronJob", workload::cron_job),
    ("v1", "ReplicationController", workload::replica_set),
    ("v1", "ServiceAccount", access::service_account),
    (RBAC, "Role", access::role),
    (RBAC, "ClusterRole", access::role),
    (RBAC, "RoleBinding", access::binding),
    (RBAC, "ClusterRoleBinding", access::binding),
    ("v1", "Endpoints", network::endpoints),
    ("discovery.k8s.io/v1", "EndpointSlice", network::endpoint_slice),
    ("networking.k8s.io/v1", "Ingress", network::ingress),
    ("networking.k8s.io/v1", "NetworkPolicy", network::policy),
    ("v1", "PersistentVolumeClaim", storage::claim),
    ("v1", "PersistentVolume", storage::volume),
    ("storage.k8s.io/v1", "StorageClass", storage::class),
    ("v1", "ResourceQuota", policy::quota),
    ("v1", "LimitRange", policy::limit_range),
    ("policy/v1", "PodDisruptionBudget", policy::budget),
    ("scheduling.k8s.io/v1", "PriorityClass", policy::priority_class),
    ("autoscaling/v2", "HorizontalPodAutoscaler", policy::autoscaler),
];

impl Subject {
    pub(crate) fn text(&self) -> String {
        let (mut sheet, object) = (Sheet::default(), &self.object);
        let known =
            DESCRIBERS.iter().find(|(version, kind, _)| object["apiVersion"] == *version && object["kind"] == *kind);
        known.map_or(generic::any as Describer, |(.., describer)| *describer)(&mut sheet, self);
        match self.events.as_deref() {
            None => {}
            Some([]) if known.is_some_and(|(_, kind, _)| UNEVENTFUL.contains(kind)) => {}
            Some([]) => sheet.field("Events", NONE),
            Some(events) => {
                let rows = events.iter().map(|event| event_row(event, self.now));
                sheet.table("Events", &["Type", "Reason", "Age", "From", "Message"], rows);
            }
        }
        sheet.finish()
    }

    /// The object, with its events as one more field.
    pub(crate) fn data(self) -> Value {
        let mut object = self.object;
        if let Some(mut events) = self.events {
            events.iter_mut().for_each(super::hide_managed_fields);
            object["events"] = events.into();
        }
        object
    }
}

/// Replaces a Secret's values by their sizes, and drops the annotation that repeats them.
pub(crate) fn mask_secret(object: &mut Value) {
    if object["apiVersion"] != "v1" || object["kind"] != "Secret" {
        return;
    }
    for value in object.get_mut("data").and_then(Value::as_object_mut).into_iter().flat_map(|data| data.values_mut()) {
        *value = small::size(value).into();
    }
    object.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut).map(|all| all.remove(LAST_APPLIED));
}

/// When an event last happened, by whichever of its fields says so.
pub(crate) fn last_seen(event: &Value) -> Option<Timestamp> {
    let times =
        [&event["series"]["lastObservedTime"], &event["lastTimestamp"], &event["eventTime"], &event["firstTimestamp"]];
    times.into_iter().find_map(Loose::time)
}

/// As in `5s (x3 over 2m)`.
pub(crate) fn occurrences(event: &Value, now: Timestamp) -> String {
    let mut when = age(last_seen(event), now);
    let count = event["series"]["count"].number().max(event["count"].number());
    if count > 1 {
        when += &format!(" (x{count} over {})", age(event["eventTime"].time().or(event["firstTimestamp"].time()), now));
    }
    when
}

/// A pod template by itself, as the rollout commands show it.
pub(crate) fn template(template: &Value) -> String {
    let mut sheet = Sheet::default();
    pod::template(&mut sheet, template);
    sheet.tabbed()
}

/// Rows, lined up as a description's are.
pub(crate) fn columns(rows: impl Iterator<Item = [String; 2]>) -> String {
    let mut sheet = Sheet::default();
    rows.for_each(|[first, second]| sheet.row(&[&first, &second]));
    sheet.finish()
}

/// A label selector as `-l` takes it.
fn selection(spec: &Value) -> String {
    selector::of_pods(&serde_json::json!({"spec": {"selector": spec}})).unwrap_or(NONE.to_owned())
}

/// Those of the related objects that are of one kind.
fn related<'a>(subject: &'a Subject, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    subject.related.iter().flatten().filter(move |object| object["kind"] == kind)
}

fn event_row(event: &Value, now: Timestamp) -> Vec<String> {
    let when = occurrences(event, now);
    let from = event["source"].get("component").unwrap_or(&event["reportingComponent"]);
    vec![event["type"].shown(), event["reason"].shown(), when, from.shown(), event["message"].text().trim().to_owned()]
}

fn identity(sheet: &mut Sheet, object: &Value) {
    sheet.those_set(&object["metadata"], &[("Name", "name"), ("Namespace", "namespace")]);
}

fn marks(sheet: &mut Sheet, object: &Value) {
    sheet.values("Labels", pairs(&object["metadata"]["labels"]));
    annotations(sheet, object);
}

fn head(sheet: &mut Sheet, object: &Value) {
    identity(sheet, object);
    marks(sheet, object);
}

fn annotations(sheet: &mut Sheet, object: &Value) {
    let mut lines = Vec::new();
    for (key, value) in object["metadata"]["annotations"].entries().filter(|(key, _)| *key != LAST_APPLIED) {
        let value = value.text().trim_end();
        if key.len() + value.len() < LONGEST_ANNOTATION && !value.contains('\n') {
            lines.push(format!("{key}: {value}"));
            continue;
        }
        lines.push(format!("{key}:"));
        lines.extend(value.lines().map(|line| match line.char_indices().nth(LONGEST_ANNOTATION) {
            Some((end, _)) => format!("  {}...", &line[..end]),
            None => format!("  {line}"),
        }));
    }
    sheet.values("Annotations", lines);
}

fn controller(sheet: &mut Sheet, object: &Value) {
    if let Some(owner) = object["metadata"]["ownerReferences"].list().iter().find(|owner| owner["controller"] == true) {
        sheet.field("Controlled By", format!("{}/{}", owner["kind"].text(), owner["name"].text()));
    }
}

fn conditions(sheet: &mut Sheet, object: &Value, keys: &[&str]) {
    let conditions = object["status"]["conditions"].list();
    if conditions.is_empty() {
        return;
    }
    let headings: Vec<_> = keys.iter().map(|key| generic::label(key).replace(' ', "")).collect();
    let cell = |condition: &Value, key: &str| {
        if key.ends_with("Time") { date(&condition[key]) } else { condition[key].shown() }
    };
    let rows = conditions.iter().map(|condition| keys.iter().map(|key| cell(condition, key)).collect());
    sheet.table("Conditions", &headings.iter().map(String::as_str).collect::<Vec<_>>(), rows);
}
