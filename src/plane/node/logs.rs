//! Cuts a container's log to what was asked for.

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use k8s_openapi::api::core::v1::Pod;

use super::is_ours;
use super::kubelet::Kubelet;
use super::runtime::sim::{Log, LogLine};
use crate::informer::Watched;
use crate::model::kube::pod::node_name;
use crate::plane::apiserver::{ApiError, ApiResult, LogOptions, PodLogs};

impl PodLogs for Kubelet {
    fn logs(&self, pod: &Pod, options: LogOptions) -> ApiResult<BoxStream<'static, Bytes>> {
        if !is_ours(pod) {
            return Err(ApiError::bad_request(format_args!(
                "node {:?} has no kubelet",
                node_name(pod).unwrap_or_default()
            )));
        }
        let subject =
            format!("container {:?} in pod {:?}", options.container, pod.metadata.name.as_deref().unwrap_or_default());
        if options.previous {
            return Err(ApiError::bad_request(format_args!("previous terminated {subject} not found")));
        }
        let Log { mut so_far, to_come } =
            run_id(pod, &options.container).and_then(|id| self.sim.log(pod.uid(), id)).ok_or_else(|| {
                let reason = waiting_reason(pod, &options.container).unwrap_or("ContainerCreating");
                ApiError::bad_request(format_args!("{subject} is waiting to start: {reason}"))
            })?;
        so_far.retain(|line| options.since.is_none_or(|since| line.at >= since));
        so_far.drain(..options.tail.map_or(0, |tail| so_far.len().saturating_sub(tail)));

        let lines = stream::iter(so_far).chain(if options.follow { to_come } else { stream::empty().boxed() });
        let render =
            move |LogLine { at, text }| if options.timestamps { format!("{at:.9} {text}\n") } else { text + "\n" };
        Ok(lines.map(render).map(Bytes::from).boxed())
    }
}

fn run_id<'a>(pod: &'a Pod, container: &str) -> Option<&'a str> {
    let status = pod.status.as_ref()?;
    let mut all = status.init_container_statuses.iter().chain(&status.container_statuses).flatten();
    all.find(|each| each.name == container)?.container_id.as_ref()?.strip_prefix("sim://")
}

fn waiting_reason<'a>(pod: &'a Pod, container: &str) -> Option<&'a str> {
    let status = pod.status.as_ref()?;
    let found = status
        .init_container_statuses
        .iter()
        .chain(&status.container_statuses)
        .flatten()
        .find(|each| each.name == container)?;
    found.state.as_ref()?.waiting.as_ref()?.reason.as_deref()
}
