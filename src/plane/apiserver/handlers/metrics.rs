//! `metrics.k8s.io`, served for as long as its APIService exists and names no other server.

use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use futures_util::future::{BoxFuture, join_all};
use http::request::Parts;
use k8s_openapi::api::core::v1::{Node, Pod};
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use serde_json::{Value, json};

use super::Call;
use super::selection::Selection;
use super::view::View;
use crate::model::kube::edit::Edit;
use crate::model::kube::metrics::{API_VERSION, GROUP, SIMULATED, VERSION};
use crate::model::kube::pod::node_name;
use crate::model::kube::pod::resources::{self, MEMORY};
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::api_groups::GroupVersion;
use crate::plane::apiserver::filters::{Resource, User, Verb};
use crate::plane::apiserver::registry::{Api, Facets, Registry, stored};
use crate::plane::apiserver::status::{Why, details};
use crate::plane::apiserver::{ApiError, ApiResult, ApiServer, reply};
use crate::plane::node::fleet;
use crate::plane::store::{Entry, Reader};

pub(super) const API_SERVICE: &str = "v1beta1.metrics.k8s.io";
const PRIORITY: i64 = 100;
/// CPU use is what was spent over this long, which a request for real pods waits.
pub(crate) const WINDOW: Duration = Duration::from_millis(500);

/// What the node can tell of its pods.
pub(crate) trait Meter: Send + Sync {
    /// Whether the node's own runtime runs nothing.
    fn is_simulated(&self) -> bool;

    /// The running containers, by name; none for a pod that is not this node's.
    fn measure<'a>(&'a self, pod: &'a Pod) -> BoxFuture<'a, Vec<(String, Load)>>;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) nanocores: u64,
    pub(crate) bytes: u64,
}

impl Load {
    fn total(loads: impl IntoIterator<Item = Self>) -> Self {
        loads.into_iter().fold(Self::default(), |sum, load| Self {
            nanocores: sum.nanocores.saturating_add(load.nanocores),
            bytes: sum.bytes.saturating_add(load.bytes),
        })
    }

    fn shown(self) -> Value {
        let memory = resources::quantity(MEMORY, self.bytes.try_into().unwrap_or(i64::MAX));
        json!({"cpu": Quantity::count(0).with_nanos(self.nanocores.into()).to_string(),
            "memory": memory.map(|memory| memory.to_string())})
    }
}

/// Only at the start, so that whoever deletes it has room for their own.
pub(crate) async fn register(registry: &Arc<Registry>) -> ApiResult<()> {
    let services = Api::<APIService>::new(registry);
    if !services.exists("", API_SERVICE) {
        let spec =
            json!({"group": GROUP, "version": VERSION, "groupPriorityMinimum": PRIORITY, "versionPriority": PRIORITY});
        services.create("", json!({"metadata": {"name": API_SERVICE}, "spec": spec})).await?;
    }
    Ok(())
}

impl Registry {
    /// The metrics APIService, while it leads here.
    fn own_metrics(&self) -> Option<Arc<Entry>> {
        let entry = self.store.get(&self.built_in::<APIService>().key("", API_SERVICE))?;
        self.remote(GROUP, VERSION).is_none().then_some(entry)
    }

    pub(in crate::plane::apiserver) fn metrics_version(&self) -> Option<GroupVersion> {
        let listed = |name: &str, kind: &str| json!({"name": name, "singularName": "", "namespaced": name == "pods", "kind": kind, "verbs": ["get", "list"]});
        self.own_metrics().map(|_| GroupVersion {
            group: GROUP.to_owned(),
            version: VERSION.to_owned(),
            priority: (PRIORITY, PRIORITY),
            resources: Some(vec![listed("nodes", "NodeMetrics"), listed("pods", "PodMetrics")]),
        })
    }
}

/// The plane's own APIService, if `new` is a metrics server's that is to take its place.
pub(super) fn displaced_by(call: &Call<'_>, new: &Value) -> Option<Arc<Entry>> {
    let is_rival = new["metadata"]["name"] == API_SERVICE && new["spec"]["service"].is_object();
    (is_rival && Arc::ptr_eq(call.kind, call.registry.built_in::<APIService>())).then(|| call.registry.own_metrics())?
}

pub(super) fn is_for(registry: &Registry, resource: &Resource) -> bool {
    resource.group == GROUP && resource.version == VERSION && registry.own_metrics().is_some()
}

pub(super) async fn serve(
    server: &ApiServer,
    resource: &Resource,
    user: &Arc<User>,
    head: &Parts,
) -> ApiResult<Response> {
    let (Resource { verb, namespace, plural, name, query, .. }, registry) = (resource, &server.registry);
    let kind = match plural.as_str() {
        _ if !resource.subresource.is_empty() => return Err(ApiError::no_such_route()),
        "nodes" if namespace.is_empty() => registry.built_in::<Node>(),
        "pods" if !namespace.is_empty() || name.is_empty() => registry.built_in::<Pod>(),
        _ => return Err(ApiError::no_such_route()),
    };
    let call = &Call { registry, user, kind, namespace, name, query, headers: &head.headers };
    let (selection, view) = (Selection::of(call)?, View::of(call)?);
    let mut measuring = Vec::new();
    for entry in match verb {
        Verb::Get => vec![registry.get(call.target())?],
        Verb::List => registry.store.list(&kind.prefix(namespace)),
        _ => return Err(ApiError::no_such_method()),
    } {
        measuring.extend(selection.matches(&entry)?.then(|| measure(call, &*server.node, entry)));
    }
    let rows: Vec<_> = join_all(measuring).await.into_iter().filter_map(Result::transpose).collect::<ApiResult<_>>()?;
    if *verb == Verb::Get && rows.is_empty() {
        let missing = ApiError::new(Why::NotFound, format_args!("{plural}.{GROUP} {name:?} not found"));
        return Err(missing.with_details(details(GROUP, plural, name)));
    }
    let list = (*verb == Verb::List).then(|| format!("{}MetricsList", kind.name));
    Ok(reply::json(&view.unstored(list.as_deref(), API_VERSION, &["Name", "cpu", "memory", "Window"], rows)))
}

/// The metrics of a node or a pod, and their cells, unless nothing of it runs here.
async fn measure(call: &Call<'_>, meter: &dyn Meter, entry: Arc<Entry>) -> ApiResult<Option<(Value, Value)>> {
    let facets = Facets::of(&entry, call.kind)?;
    let mut object = json!({"kind": format!("{}Metrics", call.kind.name), "apiVersion": API_VERSION,
        "metadata": {"name": facets.name}, "window": format!("{WINDOW:?}")});
    let total = if call.kind.namespaced {
        let containers = meter.measure(&*stored::typed::<Pod>(&entry)?).await;
        if containers.is_empty() {
            return Ok(None);
        }
        object["metadata"].set("namespace", facets.namespace.as_str());
        object["containers"] =
            containers.iter().map(|(name, load)| json!({"name": name, "usage": load.shown()})).collect();
        Load::total(containers.into_iter().map(|(_, load)| load))
    } else {
        let node = stored::typed::<Node>(&entry)?;
        if !fleet::is_served(&node) {
            return Ok(None);
        }
        let pods = call.registry.store.list(&call.registry.built_in::<Pod>().prefix(""));
        let mut pods = pods.iter().map(|pod| stored::typed::<Pod>(pod)).collect::<ApiResult<Vec<_>>>()?;
        pods.retain(|pod| node_name(pod) == Some(facets.name.as_str()));
        let measured = join_all(pods.iter().map(|pod| meter.measure(pod)).collect::<Vec<_>>()).await;
        let total = Load::total(measured.into_iter().flatten().map(|(_, load)| load));
        let is_simulated = meter.is_simulated() || fleet::is_simulated(&node);
        object["metadata"].set("annotations", is_simulated.then(|| json!({SIMULATED: "true"})));
        object["usage"] = total.shown();
        total
    };
    let (now, total) = (format!("{:.0}", call.registry.clock.now()), total.shown());
    object["metadata"].set("labels", json!(facets.labels.as_deref()));
    object["metadata"].set("creationTimestamp", now.as_str());
    object.set("timestamp", now);
    let cells = json!([facets.name, total["cpu"], total["memory"], object["window"]]);
    Ok(Some((object, cells)))
}
