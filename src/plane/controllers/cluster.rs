//! The informers that the controllers and the kubelet share.

use std::path::Path;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Node, Pod};
use tokio::task::JoinSet;

use super::Typed;
use crate::informer::{Activity, Indexer, Informer, Informers, Watched};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::custom::stray_kind;
use crate::plane::apiserver::registry::{Api, Facets, KEY_ROOT, Kind, Registry, StoreSource, Target};
use crate::plane::image::ImageRegistry;
use crate::plane::node::csi::Volumes;
use crate::plane::store::Entry;
use crate::plane::{ClusterOptions, journal};

/// Files any object under the uid of each of its owners.
pub(super) const BY_OWNER: &str = "owner";

pub(crate) struct Cluster {
    pub(crate) registry: Arc<Registry>,
    pub(crate) pods: Arc<Informer<Pod>>,
    pub(crate) nodes: Arc<Informer<Node>>,
    /// Every object of every kind, by its key in the store.
    pub(crate) objects: Arc<Informer<Object>>,
    pub(in crate::plane) glance: Arc<ImageRegistry>,
    pub(crate) options: ClusterOptions,
    pub(in crate::plane) volumes: Volumes,
    /// The PEM certificate that every namespace gets a copy of.
    pub(super) authority: String,
    informers: Informers,
}

pub(crate) struct Object {
    key: Arc<str>,
    pub(crate) kind: Arc<Kind>,
    pub(crate) facets: Arc<Facets>,
}

impl Cluster {
    pub(in crate::plane) fn new(
        registry: &Arc<Registry>,
        glance: Arc<ImageRegistry>,
        options: &ClusterOptions,
        authority: &str,
        state_dir: &Path,
    ) -> Arc<Self> {
        let (informers, for_decoding) = (Informers::default(), registry.clone());
        let decode = move |entry: &Entry| Object::of(&for_decoding, entry).map(Arc::new);
        let cluster = Self {
            pods: informers.get(|| Api::new(registry).source()),
            nodes: informers.get(|| Api::new(registry).source()),
            objects: informers.get(|| StoreSource::new(&registry.store, KEY_ROOT.to_owned(), decode)),
            registry: registry.clone(),
            glance,
            options: options.clone(),
            volumes: Volumes::new(registry, state_dir),
            authority: authority.to_owned(),
            informers,
        };
        let owners = |object: &Object| object.facets.owner_references.iter().map(|owner| owner.uid.clone()).collect();
        cluster.objects.index(Indexer { name: BY_OWNER, values: owners });
        Arc::new(cluster)
    }

    /// The one informer of a built-in type. It runs only if somebody asks for it.
    pub(crate) fn informer<T: Typed>(&self) -> Arc<Informer<T>> {
        self.informers.get(|| Api::<T>::new(&self.registry).source())
    }

    /// Whether the controller of this name was left on.
    pub(crate) fn runs(&self, controller: &str) -> bool {
        self.options.disable.iter().all(|name| name != controller)
    }

    /// Runs the informers, those that are asked for later too.
    pub(crate) fn start(self: &Arc<Self>, tasks: &mut JoinSet<()>) {
        let cluster = self.clone();
        let report = |error| journal::error(format_args!("informer: {error}"));
        tasks.spawn(async move { cluster.informers.run(report).await });
    }

    /// All that works for the cluster is among its workers, so that `local settle` can wait for it.
    pub(crate) fn activity(&self) -> &Activity {
        &self.informers.activity
    }

    /// Calls `react` now, and whenever a record under `prefix` may have changed.
    pub(crate) fn follow(&self, prefix: &'static str, tasks: &mut JoinSet<()>, react: impl Fn() + Send + 'static) {
        let store = self.registry.store.clone();
        let mut worker = self.activity().worker(move || format!("the watch of {prefix}"));
        tasks.spawn(async move {
            loop {
                let mut changes = store.watch(prefix, store.revision());
                react();
                loop {
                    tokio::select! {
                        biased;
                        // Having fallen behind is as good a reason to look as a change.
                        _ = changes.next() => break,
                        () = worker.rest() => {}
                    }
                }
            }
        });
    }

    /// A controller that acted on half-filled caches would make every pod again.
    pub(super) async fn synced(&self) {
        self.informers.synced().await;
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
        let kind = registry.kind_holding(&entry.key).map_or_else(|| stray_kind(entry).map(Arc::new), Ok)?;
        Ok(Self { key: entry.key.clone(), facets: Facets::of(entry, &kind)?, kind })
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
