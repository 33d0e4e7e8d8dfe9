//! Picks the run whose log was asked for, and cuts the log as asked.

mod file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use k8s_openapi::api::core::v1::{ContainerState, Pod};

pub(super) use file::ending;

use super::kubelet::{Kubelet, status_of};
use super::runtime::sim::{self, Log, LogLine};
use crate::error::plain;
use crate::informer::Watched;
use crate::plane::apiserver::{ApiError, ApiResult, LogOptions, PodLogs};
use crate::plane::controllers::Typed;

/// In a pod's folder.
pub(super) fn path(pod: &Path, container: &str, attempt: i32) -> PathBuf {
    pod.join("logs").join(container).join(format!("{attempt}.log"))
}

impl PodLogs for Kubelet {
    fn logs(&self, pod: &Pod, options: LogOptions) -> ApiResult<BoxStream<'static, Bytes>> {
        self.require_served(pod)?;
        let (id, attempt) = chosen_run(pod, &options).map_err(ApiError::bad_request)?;
        let lost =
            |cause: String| ApiError::bad_request(format_args!("unable to retrieve container logs for {id}{cause}"));
        if let Some((sim::NAME, run)) = id.split_once("://") {
            return Ok(simulated(self.sim.log(pod.uid(), run).ok_or_else(|| lost(String::new()))?, options));
        }
        let path = path(&self.pods_dir.join(pod.uid()), &options.container, attempt);
        let (pods, alive, follow) = (self.pods.clone(), Arc::downgrade(&self.alive), options.follow);
        let (namespace, name) = (pod.namespace().to_owned(), pod.name().to_owned());
        let (container, run) = (options.container.clone(), id.to_owned());
        let may_grow = move || {
            let pod = pods.get(&namespace, &name).ok().flatten().filter(|_| follow && alive.strong_count() > 0);
            let status = pod.as_ref().and_then(|pod| status_of(pod, &container));
            let status = status.filter(|status| status.container_id.as_ref() == Some(&run));
            status.and_then(|status| status.state.as_ref()).is_some_and(|state| state.running.is_some())
        };
        let lines = file::read(&path, &options, self.clock.offset(), may_grow);
        lines.map_err(|cause| lost(format!(": {}", plain(&cause))))
    }
}

/// Its id, and how many runs came before it.
fn chosen_run<'a>(pod: &'a Pod, options: &LogOptions) -> Result<(&'a str, i32), String> {
    let subject = format!("container {:?} in pod {:?}", options.container, pod.name());
    let status = status_of(pod, &options.container);
    let latest = status.and_then(|status| status.container_id.as_deref());
    let attempt = status.map_or(0, |status| status.restart_count);
    if options.previous {
        let last = status.and_then(|status| status.last_state.as_ref()?.terminated.as_ref()?.container_id.as_deref());
        let id = last.ok_or_else(|| format!("previous terminated {subject} not found"))?;
        // While a container waits to run again, its last state is its latest run.
        return Ok((id, if last == latest { attempt } else { attempt.saturating_sub(1) }));
    }
    let reason = |state: &'a ContainerState| state.waiting.as_ref()?.reason.as_deref();
    latest.map(|id| (id, attempt)).ok_or_else(|| {
        let reason = match status.and_then(|status| status.state.as_ref()).and_then(reason) {
            Some("ErrImagePull") => "image can't be pulled",
            Some("ImagePullBackOff") => "trying and failing to pull image",
            other => other.unwrap_or("ContainerCreating"),
        };
        format!("{subject} is waiting to start: {reason}")
    })
}

fn simulated(Log { mut so_far, to_come }: Log, options: LogOptions) -> BoxStream<'static, Bytes> {
    so_far.retain(|line| options.since.is_none_or(|since| line.at >= since));
    so_far.drain(..options.tail.map_or(0, |tail| so_far.len().saturating_sub(tail)));
    let lines = stream::iter(so_far).chain(if options.follow { to_come } else { stream::empty().boxed() });
    let render = move |LogLine { at, text }| if options.timestamps { format!("{at:.9} {text}\n") } else { text + "\n" };
    lines.map(render).map(Bytes::from).boxed()
}
