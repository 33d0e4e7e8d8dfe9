//! exec, attach and port-forward: checks the request, upgrades its connection and hands that to the node.

use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::StatusCode;
use http::request::Parts;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use k8s_openapi::api::core::v1::Pod;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{Call, PodLogs};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::node_name;
use crate::model::kube::stream::forward::{self, MOST_PORTS};
use crate::model::kube::stream::process::{self, Outcome, Wanted};
use crate::model::kube::stream::{Connection, Protocol, Purpose, Stdio, handshake};
use crate::plane::apiserver::access::Attributes;
use crate::plane::apiserver::admission::{self, Operation, Request};
use crate::plane::apiserver::registry::{Subresource, Write, stored};
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(crate) type Process = Box<dyn FnOnce(Stdio) -> BoxFuture<'static, Outcome> + Send>;
pub(crate) type Dialer = Box<dyn Fn(u16) -> BoxFuture<'static, Result<Connection, String>> + Send + Sync>;

/// What the API server asks of a node. The pod has a node and such a container.
pub(crate) trait NodeAccess: PodLogs {
    /// A new command or, without one, the container's own.
    fn process<'a>(
        &'a self,
        pod: &'a Pod,
        container: &'a str,
        command: Vec<String>,
    ) -> BoxFuture<'a, ApiResult<Process>>;
    fn dialer(&self, pod: &Pod) -> ApiResult<Dialer>;
}

/// The work on an upgraded connection. It rides in the 101's extensions, for the filters to start.
#[derive(Clone)]
pub(crate) struct Upgraded(Arc<Mutex<Option<BoxFuture<'static, ()>>>>);

impl Upgraded {
    pub(crate) fn take(response: &mut Response) -> Option<BoxFuture<'static, ()>> {
        response.extensions_mut().remove::<Self>()?.0.lock().take()
    }
}

type Work = Box<dyn FnOnce(Connection, Protocol) -> BoxFuture<'static, ()> + Send>;

pub(super) async fn serve(
    call: &Call<'_>,
    part: Subresource,
    head: &Parts,
    node: &dyn NodeAccess,
) -> ApiResult<Response> {
    let (subresource, kind, purpose) = match part {
        Subresource::Exec => ("exec", "PodExecOptions", Purpose::Process),
        Subresource::Attach => ("attach", "PodAttachOptions", Purpose::Process),
        _ => ("portforward", "PodPortForwardOptions", Purpose::Forward),
    };
    // A WebSocket begins with a GET, and permission to read must not be enough to run a command.
    let (namespace, name) = (call.namespace, call.name);
    let create = Attributes { verb: "create", resource: "pods", subresource, namespace, name, ..Attributes::default() };
    let decision = call.registry.authorize(call.user, &create);
    if !decision.allowed() {
        return Err(create.refusal(call.user, &decision));
    }

    let mut options = options(call, part)?;
    options.set("kind", kind);
    let mut write = Write { user: Some(call.user.clone()), ..Write::default() };
    let (registry, target, operation) = (call.registry, call.target(), Operation::Connect);
    let mut request = Request { registry, target, operation, subresource, old: None, write: &mut write };
    admission::mutate(&mut request, &mut options).await?;
    admission::validate(&mut request, &options).await?;

    let pod = stored::typed::<Pod>(&*registry.get(target)?)?;
    let container = if purpose == Purpose::Process { container_of(&pod, name, options.text("container"))? } else { "" };
    if node_name(&pod).is_none() {
        return Err(ApiError::bad_request(format_args!("pod {name} does not have a host assigned")));
    }
    let (protocol, headers) = handshake::accept(purpose, &head.headers).map_err(ApiError::bad_request)?;
    let upgrade = head.extensions.get::<OnUpgrade>().cloned();
    let upgrade = upgrade.ok_or_else(|| ApiError::bad_request("Upgrade request required"))?;
    let work = match purpose {
        Purpose::Process => process_work(node, &pod, container, part, &options).await?,
        Purpose::Forward => forward_work(node, &pod, protocol, &options)?,
    };
    let session = async move {
        if let Ok(connection) = upgrade.await {
            work(Box::new(TokioIo::new(connection)), protocol).await;
        }
    };
    let mut response = (StatusCode::SWITCHING_PROTOCOLS, headers).into_response();
    response.extensions_mut().insert(Upgraded(Arc::new(Mutex::new(Some(session.boxed())))));
    Ok(reply::with_warnings(response, &write.warnings))
}

/// The query as the object that admission is shown.
fn options(call: &Call<'_>, part: Subresource) -> ApiResult<Value> {
    let (mut options, query) = (json!({"apiVersion": "v1"}), call.query);
    if part == Subresource::PortForward {
        for port in query.all("ports").flat_map(|ports| ports.split(',')).filter(|port| !port.is_empty()) {
            let invalid = || ApiError::bad_request(format_args!("ports: Invalid value: {port:?}"));
            options.append("ports", port.parse::<u16>().ok().filter(|port| *port > 0).ok_or_else(invalid)?);
        }
        return Ok(options);
    }
    for stream in ["stdin", "stdout", "stderr", "tty"] {
        options.set(stream, query.flag(stream).then_some(true));
    }
    options.set("container", query.get("container"));
    query.all("command").filter(|_| part == Subresource::Exec).for_each(|word| options.append("command", word));
    Ok(options)
}

fn container_of<'a>(pod: &'a Pod, name: &str, wanted: &'a str) -> ApiResult<&'a str> {
    let spec = pod.spec.iter();
    let main: Vec<_> = spec.clone().flat_map(|spec| &spec.containers).map(|each| each.name.as_str()).collect();
    let init = spec.clone().flat_map(|spec| spec.init_containers.iter().flatten()).map(|each| each.name.as_str());
    let ephemeral = spec.flat_map(|spec| spec.ephemeral_containers.iter().flatten()).map(|each| each.name.as_str());
    let all: Vec<_> = init.chain(main.iter().copied()).chain(ephemeral).collect();
    let problem = match (wanted, &main[..]) {
        ("", [only]) => return Ok(only),
        ("", _) => format!("a container name must be specified for pod {name}, choose one of: [{}]", all.join(" ")),
        _ if all.contains(&wanted) => return Ok(wanted),
        _ => format!("container {wanted} is not valid for pod {name}"),
    };
    Err(ApiError::bad_request(problem))
}

async fn process_work(
    node: &dyn NodeAccess,
    pod: &Pod,
    container: &str,
    part: Subresource,
    options: &Value,
) -> ApiResult<Work> {
    let [stdin, stdout, stderr, tty] = ["stdin", "stdout", "stderr", "tty"].map(|stream| options[stream] == true);
    if !stdin && !stdout && (tty || !stderr) {
        return Err(ApiError::bad_request("you must specify at least 1 of stdin, stdout, stderr"));
    }
    let command: Vec<_> = options.items("command").iter().filter_map(Value::as_str).map(str::to_owned).collect();
    if command.is_empty() == (part == Subresource::Exec) {
        return Err(ApiError::bad_request("you must specify at least one command for the container"));
    }
    let (process, wanted) = (node.process(pod, container, command).await?, Wanted { stdin, stdout, stderr, tty });
    Ok(Box::new(move |connection, protocol| process::serve(connection, protocol, wanted, process).boxed()))
}

fn forward_work(node: &dyn NodeAccess, pod: &Pod, protocol: Protocol, options: &Value) -> ApiResult<Work> {
    let ports: Vec<_> = options.items("ports").iter().filter_map(|port| u16::try_from(port.as_u64()?).ok()).collect();
    if protocol == Protocol::ChannelsV4 && !(1..=MOST_PORTS).contains(&ports.len()) {
        return Err(ApiError::bad_request(format_args!("query parameter \"ports\" must name 1 to {MOST_PORTS} ports")));
    }
    let dial = node.dialer(pod)?;
    Ok(Box::new(move |connection, protocol| {
        async move { forward::serve(connection, protocol, &ports, dial).await }.boxed()
    }))
}
