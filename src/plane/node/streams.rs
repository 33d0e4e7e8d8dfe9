//! Joins the API server's exec, attach and port-forward to a pod's runtime.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use k8s_openapi::api::core::v1::Pod;

use super::kubelet::Kubelet;
use crate::informer::Watched;
use crate::plane::apiserver::{ApiError, ApiResult, Dialer, NodeAccess, Process};

impl NodeAccess for Kubelet {
    fn process<'a>(
        &'a self,
        pod: &'a Pod,
        container: &'a str,
        command: Vec<String>,
    ) -> BoxFuture<'a, ApiResult<Process>> {
        Box::pin(async move {
            self.require_served(pod)?;
            let (runtime, uid) = (self.runtime_of(pod), pod.uid().to_owned());
            let mut runs = runtime.sandbox(&uid).await.map_err(ApiError::internal)?.into_iter().flat_map(|it| it.runs);
            let running = runs.rfind(|run| run.container == container && run.exit.is_none()).map(|run| run.id);
            let missing = format!("unable to upgrade connection: container not found ({container:?})");
            let id = running.ok_or_else(|| ApiError::internal(missing))?;
            let process: Process = Box::new(move |io| {
                Box::pin(async move {
                    if command.is_empty() {
                        let attached = runtime.attach(&uid, &id, io).await;
                        return attached.map(|()| 0).map_err(|cause| format!("error attaching to container: {cause}"));
                    }
                    let ended = runtime.exec(&uid, &id, &command, io).await;
                    ended.map_err(|cause| format!("error executing command in container: {cause}"))
                })
            });
            Ok(process)
        })
    }

    fn dialer(&self, pod: &Pod) -> ApiResult<Dialer> {
        self.require_served(pod)?;
        let (runtime, uid) = (self.runtime_of(pod), pod.uid().to_owned());
        let name = pod.metadata.name.clone().unwrap_or_default();
        Ok(Box::new(move |port| {
            let (runtime, uid, failed) =
                (runtime.clone(), uid.clone(), format!("error forwarding port {port} to pod {name}"));
            async move { runtime.connect(&uid, port).await.map_err(|cause| format!("{failed}: {cause}")) }.boxed()
        }))
    }
}
