use k8s_openapi::api::core::v1::Taint;

use super::taint_toleration::tolerates;
use crate::scheduler::framework::{Filter, FilterPlugin, refuse_when};
use crate::scheduler::snapshot::{PodInfo, Snapshot};

/// Keeps pods off cordoned nodes.
pub(super) struct NodeUnschedulable;

impl FilterPlugin for NodeUnschedulable {
    fn pre_filter<'a>(&'a self, pod: &'a PodInfo, _: &'a Snapshot) -> Option<Filter<'a>> {
        let cordon = Taint {
            key: "node.kubernetes.io/unschedulable".to_owned(),
            effect: "NoSchedule".to_owned(),
            ..Taint::default()
        };
        (!tolerates(pod, &cordon)).then(|| {
            refuse_when("node(s) were unschedulable", |node| {
                node.node.spec.as_ref().is_some_and(|spec| spec.unschedulable == Some(true))
            })
        })
    }
}
