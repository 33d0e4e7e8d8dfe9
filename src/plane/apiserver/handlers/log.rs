//! A container's log, which the node serves.

use std::convert::Infallible;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use http::StatusCode;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Pod;

use super::Call;
use crate::plane::apiserver::registry::stored;
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(crate) struct LogOptions {
    pub(crate) container: String,
    pub(crate) follow: bool,
    pub(crate) previous: bool,
    pub(crate) timestamps: bool,
    pub(crate) since: Option<Timestamp>,
    pub(crate) tail: Option<usize>,
}

pub(crate) trait PodLogs: super::metrics::Meter {
    /// The pod has a node and such a container.
    fn logs(&self, pod: &Pod, options: LogOptions) -> ApiResult<BoxStream<'static, Bytes>>;
}

pub(super) fn serve(call: &Call<'_>, node: &dyn PodLogs) -> ApiResult<Response> {
    let (pod, query) = (stored::typed::<Pod>(&*call.registry.get(call.target())?)?, call.query);
    let spec = pod.spec.clone().unwrap_or_default();
    let lasting = spec.init_containers.iter().flatten().chain(&spec.containers).map(|each| each.name.as_str());
    let names: Vec<_> = lasting.chain(spec.ephemeral_containers.iter().flatten().map(|it| it.name.as_str())).collect();
    let container = match (query.get("container"), &spec.containers[..]) {
        (Some(name), _) if names.contains(&name) => name,
        (Some(name), _) => {
            return Err(ApiError::bad_request(format_args!("container {name} is not valid for pod {}", call.name)));
        }
        (None, [only]) => &only.name,
        (None, _) => {
            let message = format!(
                "a container name must be specified for pod {}, choose one of: [{}]",
                call.name,
                names.join(" ")
            );
            return Err(ApiError::bad_request(message));
        }
    };
    let ago = |seconds: u32| call.registry.clock.now() - SignedDuration::from_secs(seconds.into());
    let options = LogOptions {
        container: container.to_owned(),
        follow: query.flag("follow"),
        previous: query.flag("previous"),
        timestamps: query.flag("timestamps"),
        since: query.parsed("sinceTime")?.or(query.parsed("sinceSeconds")?.map(ago)),
        tail: query.parsed("tailLines")?,
    };
    let limit = query.parsed("limitBytes")?.unwrap_or(usize::MAX);
    if spec.node_name.is_none() {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let chunks = node.logs(&pod, options)?;
    let limited = stream::unfold((chunks, limit), |(mut chunks, left)| async move {
        let mut chunk = if left == 0 { None } else { chunks.next().await }?;
        chunk.truncate(left);
        let left = left - chunk.len();
        Some((Ok::<_, Infallible>(chunk), (chunks, left)))
    });
    Ok(reply::typed("text/plain", Body::from_stream(limited)))
}
