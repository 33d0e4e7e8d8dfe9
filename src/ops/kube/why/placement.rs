//! Runs the scheduler on one pod, against every node.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use super::Inquiry;
use crate::client::kube::decode;
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::survey::{Survey, gaps_for};
use crate::output::kube::why::{Cause, NodeVerdict, Placement, PluginFailure, Preemption, Remedy, Scorer};
use crate::scheduler::{Cache, Examined, Nomination, Outcome, PodInfo, Rescue};

impl Inquiry<'_> {
    /// Fills in the report's placement, and returns whether the nodes could be read.
    pub(super) async fn place(&mut self, object: &Value) -> Result<bool> {
        let said = object.condition("PodScheduled").filter(|condition| condition["status"] == "False");
        let said =
            said.filter(|condition| condition["reason"] != "SchedulingGated").map(|said| said["message"].shown());
        let bound_to = object["spec"]["nodeName"].as_str().map(str::to_owned);
        self.report.placement =
            Placement { pod: Some(object.label()), bound_to, cluster_message: said, ..Placement::default() };
        match Survey::take(self.kube, Some(object.namespace()), self.config).await {
            Ok(survey) => self.judge(object, survey).map(|()| true),
            Err(error) if error.reason == Reason::Forbidden => {
                self.report.not_considered.push("nodes: you may not list them".to_owned());
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    fn judge(&mut self, object: &Value, survey: Survey) -> Result<()> {
        let mut pod: Pod = decode(object.to_string().as_bytes())?;
        let spec = pod.spec.get_or_insert_default();
        spec.node_name = None;
        spec.volumes.take_if(|_| !survey.knows_storage);
        let (pod, mut cache) = (PodInfo::new(Arc::new(pod)), Cache::default());
        survey.objects.into_iter().for_each(|each| cache.hear(each, false));
        let nominated = cache.nomination(&pod).map(str::to_owned);
        cache.remove_pod(pod.uid());
        self.report.not_considered.extend(survey.gaps.into_iter().chain(gaps_for(&pod, &survey.config)));

        let (profile, snapshot) = (survey.config.nearest(pod.scheduler_name()), cache.snapshot());
        let examination = profile.examine(&pod, snapshot);
        let placement = &mut self.report.placement;
        placement.scorers = examination.scorers.iter().map(|&(plugin, weight)| Scorer { plugin, weight }).collect();
        placement.nodes = examination.nodes.iter().map(|each| verdict(each, &placement.scorers)).collect();
        if placement.bound_to.is_some() {
            return Ok(());
        }
        match profile.decide(&pod, snapshot, nominated.as_deref(), None) {
            Outcome::Fits(_) => {}
            Outcome::Broke(message) => self.report.causes.push(Cause::new(object.label(), "SchedulerError", message)),
            Outcome::Unfit(unfit) => {
                let preemption = |choice: &Nomination| Preemption {
                    node: choice.node.clone(),
                    victims: choice.victims_in(snapshot).iter().map(|victim| victim.key()).collect(),
                };
                if let Rescue::Nominate(first) = &unfit.rescue {
                    placement.preemptions = [first].into_iter().chain(&first.equals).map(preemption).collect();
                }
                placement.smallest_change = examination.smallest_change().map(|(node, steps)| Remedy { node, steps });
                // What follows the counts is about preemption, and is worded differently in each version.
                let counts = unfit.message.split_once(". ").map_or(&*unfit.message, |(counts, _)| counts);
                placement.cluster_message.take_if(|said| said.starts_with(counts));
                placement.message = Some(unfit.message);
            }
        }
        Ok(())
    }
}

fn verdict(examined: &Examined<'_>, scorers: &[Scorer]) -> NodeVerdict {
    let failures: Vec<_> = (examined.findings.iter())
        .map(|(plugin, found)| PluginFailure { plugin, reason: found.reason.clone(), detail: found.detail.clone() })
        .collect();
    let line =
        |each: &PluginFailure| each.detail.iter().fold(each.reason.clone(), |reason, detail| reason + ": " + detail);
    NodeVerdict {
        name: examined.node.name().to_owned(),
        fits: failures.is_empty(),
        reasons: failures.iter().map(line).collect(),
        score: failures.is_empty().then(|| examined.scores.iter().sum()),
        scores: scorers.iter().map(|each| each.plugin).zip(examined.scores.iter().copied()).collect(),
        failures,
    }
}
