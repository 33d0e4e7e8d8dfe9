//! A workload: what stops it making pods, and what is wrong with those that it has.

use std::collections::BTreeMap;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::batch::v1::Job;
use serde_json::Value;

use super::pod::is_well;
use super::{Inquiry, is_owned_by, is_terminating, last_warning, quoted};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::logs::pods_selected_by;
use crate::ops::kube::survey::collection_of;
use crate::output::kube::page::counted;
use crate::output::kube::why::Cause;

/// Of pods that are unwell in different ways, this many are looked into.
const MOST_GROUPS: usize = 5;

impl Inquiry<'_> {
    pub(super) async fn workload(&mut self, workload: &Value) -> Result<String> {
        let (selected, kind) = (pods_selected_by(workload)?, workload["kind"].text());
        let mut makers = vec![workload.clone()];
        if kind == "Deployment" {
            let sets = collection_of::<ReplicaSet>(Some(workload.namespace()));
            makers =
                self.list(sets.with_labels(selected.labels.clone().unwrap_or_default())).await?.unwrap_or_default();
            makers.retain(|set| is_owned_by(set, workload));
        }
        let listed = self.list(selected).await?;
        let (sees_pods, mut pods) = (listed.is_some(), listed.unwrap_or_default());
        pods.retain(|pod| makers.is_empty() || makers.iter().any(|maker| is_owned_by(pod, maker)));

        self.held_back(workload);
        for maker in &makers {
            self.creation_failure(maker, pods.iter().filter(|pod| is_owned_by(pod, maker)).count()).await;
        }
        if workload.holds("Complete") {
            return Ok("is complete".to_owned());
        }
        self.pods(&pods).await?;
        let ready = match sees_pods {
            true => pods.iter().filter(|pod| pod.holds("Ready") && !is_terminating(pod)).count(),
            false => reported(workload, ["readyReplicas", "numberReady"]),
        };
        let updated = reported(workload, ["updatedReplicas", "updatedNumberScheduled"]);
        let is_rolling = ["Deployment", "StatefulSet", "DaemonSet"].contains(&kind)
            && updated < reported(workload, ["replicas", "currentNumberScheduled"]);
        Ok(match (kind, wanted(workload)) {
            ("Job", _) if workload.holds("Failed") => "has failed".to_owned(),
            ("Job", _) => {
                let [active, succeeded, failed] =
                    ["active", "succeeded", "failed"].map(|n| workload["status"][n].number());
                format!("is not complete: {active} active, {succeeded} succeeded, {failed} failed")
            }
            ("DaemonSet", 0) => "wants no pods: no node suits its node selector, affinity and tolerations".to_owned(),
            (_, 0) => "is scaled to 0".to_owned(),
            (_, wanted) if is_rolling => {
                format!(
                    "is part way through a rollout: {updated} of {} updated, and {ready} ready",
                    counted(wanted, "pod")
                )
            }
            (_, wanted) => format!("has {ready} of {} ready", counted(wanted, "pod")),
        })
    }

    pub(super) async fn cron_job(&mut self, cron_job: &Value) -> Result<String> {
        self.held_back(cron_job);
        let events = self.events(cron_job).await;
        self.report
            .causes
            .extend(events.last().filter(|last| last["type"] == "Warning").map(|last| quoted(cron_job, last)));
        let jobs = self.list(collection_of::<Job>(Some(cron_job.namespace()))).await?.unwrap_or_default();
        let own = jobs.iter().filter(|job| is_owned_by(job, cron_job));
        Ok(match own.max_by_key(|job| (job["metadata"]["creationTimestamp"].time(), job.name())) {
            Some(job) => format!("last made {}, which {}", job.label(), self.workload(job).await?),
            None => format!("has no Job; its schedule is {}", cron_job["spec"]["schedule"]),
        })
    }

    fn held_back(&mut self, workload: &Value) {
        let (label, spec) = (workload.label(), &workload["spec"]);
        if spec["paused"] == true {
            let cause = Cause::new(&label, "Paused", "changes to its template are not rolled out");
            self.add(cause.remedy(format!("cairn rollout resume {label} -n {}", workload.namespace())));
        }
        if spec["suspend"] == true {
            self.add(Cause::new(&label, "Suspended", "it starts nothing").remedy("set spec.suspend to false"));
        }
        for (name, status) in [("Progressing", "False"), ("Failed", "True")] {
            let condition = workload.condition(name).filter(|condition| condition["status"] == status);
            self.report.causes.extend(condition.map(|condition| quoted(workload, condition)));
        }
    }

    /// A quota, a limit range, a policy or a missing account refuses its pods.
    async fn creation_failure(&mut self, maker: &Value, pods: usize) {
        let mut said = maker.condition("ReplicaFailure").filter(|condition| condition["status"] == "True").cloned();
        if said.is_none() && pods < wanted(maker) {
            let events = self.events(maker).await;
            let last = events.iter().rposition(|event| event["reason"] == "SuccessfulCreate");
            said = last_warning(&events[last.unwrap_or(0)..], &["FailedCreate"]).cloned();
        }
        let Some(mut cause) = said.map(|said| quoted(maker, &said)) else { return };
        // The name of a pod that never came to be tells nothing.
        if let Some((_, refusal)) = cause.message.split_once(" is forbidden: ") {
            cause.message = format!("its pods are forbidden: {refusal}");
        }
        let quota = |phrase| Some(cause.message.split_once(phrase)?.1.split([',', ':']).next()?.to_owned());
        cause.remedy =
            (quota("exceeded quota: ").map(|name| format!("raise the quota {name}, or ask for less")))
                .or(quota("failed quota: ")
                    .map(|name| format!("set the requests and limits that the quota {name} counts")));
        self.add(cause);
    }

    /// Looks into one pod of each group that is unwell in the same way, or else into any one.
    pub(super) async fn pods(&mut self, pods: &[Value]) -> Result<()> {
        let mut groups = BTreeMap::<_, Vec<&Value>>::new();
        for pod in pods.iter().filter(|pod| !is_well(pod) || is_terminating(pod)) {
            groups.entry(symptoms(pod)).or_default().push(pod);
        }
        if let Some(pod) = pods.first().filter(|_| groups.is_empty()) {
            self.pod(pod).await?;
        }
        for group in groups.into_values().take(MOST_GROUPS) {
            let (pod, known) = (group[0], self.report.causes.len());
            let summary = if is_terminating(pod) { self.terminating(pod).await? } else { self.pod(pod).await? };
            if self.report.causes.len() == known || pod["spec"]["nodeName"].is_null() {
                let (reason, rest) = (pod["status"]["phase"].text(), summary.trim_start_matches("is Pending: "));
                let message = if rest == summary { format!("it {summary}") } else { rest.to_owned() };
                self.add(Cause::new(pod.label(), reason, message));
            }
            let own = self.report.causes[known..].iter_mut().filter(|cause| cause.object == pod.label());
            own.for_each(|cause| cause.alike = group.len() - 1);
        }
        Ok(())
    }
}

fn wanted(workload: &Value) -> usize {
    let count = match workload["kind"].text() {
        "DaemonSet" => &workload["status"]["desiredNumberScheduled"],
        "Job" => &workload["spec"]["parallelism"],
        _ => &workload["spec"]["replicas"],
    };
    count.number().try_into().unwrap_or(0)
}

/// A count in the status, which a DaemonSet names differently.
fn reported(workload: &Value, [usual, of_daemon_set]: [&str; 2]) -> usize {
    let field = if workload["kind"] == "DaemonSet" { of_daemon_set } else { usual };
    workload["status"][field].number().try_into().unwrap_or(0)
}

/// Pods without a node sort first, so that the placement is about one of them.
fn symptoms(pod: &Value) -> (bool, bool, &str, Vec<String>) {
    let containers =
        ["initContainerStatuses", "containerStatuses"].into_iter().flat_map(|list| pod["status"][list].list());
    // A container in a crash loop goes round its states, so its last end stands for them.
    let state = |each: &Value| {
        let end = each["state"].get("terminated").or(each["lastState"].get("terminated"));
        end.map_or(&each["state"]["waiting"]["reason"], |end| &end["exitCode"])
            .shown()
            .replace("ErrImagePull", "ImagePullBackOff")
    };
    (
        is_terminating(pod),
        !pod["spec"]["nodeName"].is_null(),
        pod["status"]["phase"].text(),
        containers.map(state).collect(),
    )
}
