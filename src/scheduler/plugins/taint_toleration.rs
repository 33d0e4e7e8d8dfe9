use k8s_openapi::api::core::v1::Taint;

use crate::scheduler::framework::{
    Filter, FilterPlugin, MAX_SCORE, ScorePlugin, Scorer, refuse_when, scale_to_highest,
};
use crate::scheduler::snapshot::{PodInfo, Snapshot};

const SOFT: &str = "PreferNoSchedule";

/// Keeps pods off nodes whose taints they do not tolerate.
pub(super) struct TaintToleration;

pub(super) fn tolerates(pod: &PodInfo, taint: &Taint) -> bool {
    pod.spec().tolerations.iter().flatten().any(|toleration| {
        toleration.effect.as_ref().is_none_or(|effect| *effect == taint.effect)
            && toleration.key.as_ref().is_none_or(|key| *key == taint.key)
            && (toleration.operator.as_deref() == Some("Exists") || toleration.value == taint.value)
    })
}

impl FilterPlugin for TaintToleration {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Filter<'a>> {
        Some(refuse_when("node(s) had untolerated taint(s)", |node| {
            node.taints().iter().any(|taint| taint.effect != SOFT && !tolerates(pod, taint))
        }))
    }
}

impl ScorePlugin for TaintToleration {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Scorer<'a>> {
        Some(Box::new(|node| {
            node.taints().iter().map(|taint| i64::from(taint.effect == SOFT && !tolerates(pod, taint))).sum()
        }))
    }

    fn normalize(&self, scores: &mut [i64]) {
        scale_to_highest(scores);
        scores.iter_mut().for_each(|score| *score = MAX_SCORE - *score);
    }
}
