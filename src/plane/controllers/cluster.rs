//! The informers that the controllers and the kubelet share.

use std::sync::Arc;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::{Node, Pod};
use tokio::task::JoinSet;

use super::claim;
use crate::informer::{Indexer, Informer, Source, Watched};
use crate::plane::apiserver::registry::{Api, Facets, KEY_ROOT, Kind, Registry, StoreSource, Target};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::journal;
use crate::plane::store::Entry;

/// Files any object under the uid of each of its owners.
pub(super) const BY_OWNER: &str = "owner";

pub(crate) struct Cluster {
    pub(crate) registry: Arc<Registry>,
    pub(crate) pods: Arc<Informer<Pod>>,
    pub(crate) nodes: Arc<Informer<Node>>,
    pub(crate) replica_sets: Arc<Informer<ReplicaSet>>,
    pub(crate) deployments: Arc<Informer<Deployment>>,
    /// Every object of every kind, by its key in the store.
    pub(crate) objects: Arc<Informer<Object>>,
}

pub(crate) struct Object {
    key: Arc<str>,
    pub(crate) kind: Arc<Kind>,
    pub(crate) facets: Arc<Facets>,
}

impl Cluster {
    pub(crate) fn new(registry: &Arc<Registry>) -> Arc<Self> {
        let owners = |object: &Object| object.facets.owner_references.iter().map(|owner| owner.uid.clone()).collect();
        Arc::new(Self {
            registry: registry.clone(),
            pods: Informer::new(vec![claim::indexer()]),
            nodes: Informer::new(Vec::new()),
            replica_sets: Informer::new(vec![claim::indexer()]),
            deployments: Informer::new(Vec::new()),
            objects: Informer::new(vec![Indexer { name: BY_OWNER, values: owners }]),
        })
    }

    /// Call once every handler is registered.
    pub(crate) fn start(&self, tasks: &mut JoinSet<()>) {
        fn run<S: Source>(informer: &Arc<Informer<S::Object>>, source: S, tasks: &mut JoinSet<()>) {
            tasks.spawn(informer.clone().run(source, |error| journal::error(format_args!("informer: {error}"))));
        }
        let registry = self.registry.clone();
        run(&self.pods, Api::<Pod>::new(&registry).source(), tasks);
        run(&self.nodes, Api::<Node>::new(&registry).source(), tasks);
        run(&self.replica_sets, Api::<ReplicaSet>::new(&registry).source(), tasks);
        run(&self.deployments, Api::<Deployment>::new(&registry).source(), tasks);
        let decode = move |entry: &Entry| Object::of(&registry, entry).map(Arc::new);
        run(&self.objects, StoreSource::new(&self.registry.store, KEY_ROOT.to_owned(), decode), tasks);
    }

    /// A controller that acted on half-filled caches would make every pod again.
    pub(super) async fn synced(&self) {
        caught_up(&self.pods, 0).await;
        caught_up(&self.nodes, 0).await;
        caught_up(&self.replica_sets, 0).await;
        caught_up(&self.deployments, 0).await;
        caught_up(&self.objects, 0).await;
    }
}

/// Waits until `informer` shows the write of `revision`, so that a controller never misses its own work.
pub(super) async fn caught_up<T: Watched>(informer: &Informer<T>, revision: u64) {
    informer.reached(|version| version.parse().is_ok_and(|reached: u64| reached >= revision)).await;
}

/// The namespace and name in an informer's key.
pub(crate) fn split_key(key: &str) -> (&str, &str) {
    key.split_once('/').unwrap_or(("", key))
}

impl Object {
    pub(super) fn of(registry: &Registry, entry: &Entry) -> ApiResult<Self> {
        let kind = registry.kinds().iter().find(|kind| kind.holds(&entry.key));
        let kind = kind.ok_or_else(|| ApiError::internal(format_args!("{} is of no known kind", entry.key)))?;
        Ok(Self { key: entry.key.clone(), facets: Facets::of(entry, kind)?, kind: kind.clone() })
    }

    pub(crate) fn is<T: k8s_openapi::Resource>(&self) -> bool {
        self.kind.name == T::KIND && self.kind.group == T::GROUP
    }

    pub(super) fn target(&self) -> Target<'_> {
        Target { kind: &self.kind, namespace: &self.facets.namespace, name: &self.facets.name }
    }
}

impl Watched for Object {
    fn key(&self) -> String {
        self.key.to_string()
    }

    fn uid(&self) -> &str {
        &self.facets.uid
    }

    fn version(&self) -> &str {
        &self.facets.resource_version
    }
}
