//! Fits endpoints into EndpointSlices, and moves none that can stay where it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Port;
use crate::informer::{Indexer, WorkQueue};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::{Cluster, Collection, Typed, split_key};

const SERVICE_NAME: &str = "kubernetes.io/service-name";
const MANAGED_BY: &str = "endpointslice.kubernetes.io/managed-by";
const BY_SERVICE: &str = "service";
const SLICE_SIZE: usize = 100;

/// Endpoints that can share a slice.
pub(super) struct Group {
    pub(super) address_type: String,
    pub(super) ports: Vec<Port>,
    pub(super) endpoints: Vec<Value>,
}

pub(super) struct SliceWriter {
    slices: Collection<EndpointSlice>,
    manager: &'static str,
}

fn service_key(slice: &EndpointSlice) -> Option<String> {
    slice.label(SERVICE_NAME).map(|name| slice.key_beside(name))
}

/// Pods on one host's network share an address.
fn identity(endpoint: &Value) -> String {
    format!("{} {}", endpoint["addresses"], endpoint["targetRef"].text("name"))
}

impl SliceWriter {
    /// A slice of this manager's that changes brings its Service back to `queue`.
    pub(super) fn new(cluster: &Cluster, queue: &Arc<WorkQueue>, manager: &'static str) -> Self {
        let slices = Collection::<EndpointSlice>::new(cluster);
        slices.index(Indexer { name: BY_SERVICE, values: |slice| service_key(slice).into_iter().collect() });
        slices.feed(queue, move |delta| {
            let ours = delta.states().filter(|slice| slice.label(MANAGED_BY) == Some(manager));
            ours.filter_map(|slice| service_key(slice)).collect::<Vec<_>>()
        });
        Self { slices, manager }
    }

    /// Leaves the Service of `key` with just these groups. An empty group keeps one empty slice.
    pub(super) async fn write(&self, key: &str, mut metadata: Value, groups: Vec<Group>) -> ApiResult<()> {
        let ((namespace, name), mut unused) = (split_key(key), self.slices.find(BY_SERVICE, key));
        unused.retain(|slice| slice.label(MANAGED_BY) == Some(self.manager) && !slice.is_deleting());
        metadata["labels"].set(SERVICE_NAME, name);
        metadata["labels"].set(MANAGED_BY, self.manager);
        metadata.set("generateName", format!("{name}-"));

        let mut wanted = Vec::new();
        for group in groups {
            let ports = json!(group.ports);
            let shape = json!({"metadata": metadata, "addressType": group.address_type, "ports": ports});
            let fits = |slice: &mut Arc<EndpointSlice>| {
                slice.address_type == group.address_type && json!(slice.ports.clone().unwrap_or_default()) == ports
            };
            let own = unused.extract_if(.., fits).collect();
            wanted
                .extend(distribute(group.endpoints, own, &mut unused).into_iter().map(|slice| (slice, shape.clone())));
        }
        for ((old, endpoints), mut new) in wanted {
            new.set("endpoints", endpoints);
            // A slice that is no longer needed is filled anew, so that a placeholder keeps its name.
            let spare = || unused.extract_if(.., |slice| new["addressType"] == slice.address_type).next();
            match old.or_else(spare) {
                Some(old) => self.update(&old, &new).await?,
                None => drop(self.slices.create(namespace, new).await?),
            }
        }
        for slice in unused {
            self.slices.delete(&slice).await?;
        }
        Ok(())
    }

    async fn update(&self, old: &EndpointSlice, new: &Value) -> ApiResult<()> {
        let read = EndpointSlice::deserialize(new)?;
        let aspects = |slice: &EndpointSlice| {
            let metadata = slice.metadata.clone();
            (metadata.labels, metadata.owner_references, slice.ports.clone().unwrap_or_default())
        };
        if old.endpoints == read.endpoints && aspects(old) == aspects(&read) {
            return Ok(());
        }
        let fill = |slice: &mut Value| {
            ["endpoints", "ports"].iter().for_each(|field| slice.set(field, new[field].clone()));
            ["labels", "ownerReferences"].iter().for_each(|it| slice["metadata"].set(it, new["metadata"][it].clone()));
        };
        self.slices.edit(old, Part::Main, fill).await.map(drop)
    }
}

/// Each slice that is needed, as it is now if it exists, with its endpoints. Those left empty go to `unused`.
fn distribute(
    endpoints: Vec<Value>,
    existing: Vec<Arc<EndpointSlice>>,
    unused: &mut Vec<Arc<EndpointSlice>>,
) -> Vec<(Option<Arc<EndpointSlice>>, Vec<Value>)> {
    let mut homeless: BTreeMap<_, _> = endpoints.into_iter().map(|endpoint| (identity(&endpoint), endpoint)).collect();
    let mut slices = Vec::new();
    for slice in existing {
        let staying: Vec<_> =
            slice.endpoints.iter().filter_map(|old| homeless.remove(&identity(&json!(old)))).collect();
        if staying.is_empty() { unused.push(slice) } else { slices.push((Some(slice), staying)) }
    }
    let mut homeless = homeless.into_values();
    for (_, held) in &mut slices {
        held.extend(homeless.by_ref().take(SLICE_SIZE.saturating_sub(held.len())));
    }
    while homeless.len() > 0 || slices.is_empty() {
        slices.push((None, homeless.by_ref().take(SLICE_SIZE).collect()));
    }
    slices
}
