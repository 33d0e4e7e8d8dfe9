//! Reads from any cluster all that its scheduler would know, as far as the user may.

use std::sync::Arc;

use futures_util::future::try_join_all;
use k8s_openapi::Metadata;
use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;

use crate::client::kube::{Collection, Kube, PAGE_SIZE, RawList, Resource, decode};
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::scheduler::{Config, ConfigFile, Object, PUBLISHED, PodInfo, claim_names};

pub(crate) struct Survey {
    pub(crate) objects: Vec<Object>,
    pub(crate) config: Config,
    /// Whether claims, volumes and storage classes could all be read.
    pub(crate) knows_storage: bool,
    /// What a verdict cannot take into account.
    pub(crate) gaps: Vec<String>,
}

/// Lists collections, and notes those that the user may not see.
pub(crate) struct Reader<'a> {
    kube: &'a Arc<Kube>,
    gaps: Mutex<Vec<String>>,
}

pub(crate) fn collection_of<T: k8s_openapi::Resource>(namespace: Option<&str>) -> Collection {
    let resource = Resource::builtin(T::API_VERSION, T::KIND, true);
    Collection::new(Arc::new(Resource { plural: T::URL_PATH_SEGMENT.to_owned(), ..(*resource).clone() }), namespace)
}

impl<'a> Reader<'a> {
    pub(crate) fn new(kube: &'a Arc<Kube>) -> Self {
        Self { kube, gaps: Mutex::default() }
    }

    pub(crate) fn into_gaps(self) -> Vec<String> {
        let mut gaps = self.gaps.into_inner();
        gaps.sort();
        gaps.dedup();
        gaps
    }

    /// `None` if the user may not list it. A kind that the cluster lacks has no objects.
    pub(crate) fn allowed<T: Default>(&self, collection: &Collection, listed: Result<T>) -> Result<Option<T>> {
        match listed {
            Err(error) if error.reason == Reason::NotFound => Ok(Some(T::default())),
            Err(error) if error.reason == Reason::Forbidden => {
                let within = collection.namespace.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
                self.gaps.lock().push(format!("{}{within}: you may not list them", collection.resource.plural));
                Ok(None)
            }
            listed => listed.map(Some),
        }
    }

    async fn objects(
        &self,
        collection: &Collection,
        read: &(dyn Fn(&str) -> Result<Object> + Sync),
    ) -> Result<Vec<Object>> {
        let (mut pages, mut objects) = (self.kube.pages(collection.list()?, PAGE_SIZE), Vec::new());
        while let Some(page) = pages.next().await? {
            for item in decode::<RawList>(&page)?.items() {
                objects.push(read(item)?);
            }
        }
        Ok(objects)
    }

    async fn list(&self, (collection, read): &Source) -> Result<Option<Vec<Object>>> {
        self.allowed(collection, self.objects(collection, read).await)
    }
}

type Source = (Collection, Box<dyn Fn(&str) -> Result<Object> + Send + Sync>);

fn source<T>(namespace: Option<&str>, wrap: fn(Arc<T>) -> Object) -> Source
where
    T: Metadata<Ty = ObjectMeta> + DeserializeOwned + 'static,
{
    let read = move |item: &str| {
        let mut object: T = decode(item.as_bytes())?;
        object.metadata_mut().managed_fields = None;
        Ok(wrap(Arc::new(object)))
    };
    (collection_of::<T>(namespace), Box::new(read))
}

impl Survey {
    /// With a `namespace`, only its pods can be judged. It fails if the nodes cannot be listed.
    pub(crate) async fn take(kube: &Arc<Kube>, namespace: Option<&str>, given: Option<&ConfigFile>) -> Result<Self> {
        let reader = Reader::new(kube);
        let (nodes, read_node) = source(None, Object::Node);
        let pods_in = |namespace| {
            let (pods, read) = source(namespace, Object::Pod);
            (Collection { fields: Some("status.phase!=Succeeded,status.phase!=Failed".to_owned()), ..pods }, read)
        };
        let pods = async {
            match reader.list(&pods_in(None)).await? {
                Some(pods) => Ok(pods),
                None => {
                    let own = namespace.unwrap_or(&kube.namespace);
                    reader.gaps.lock().retain(|gap| !gap.starts_with("pods:"));
                    reader
                        .gaps
                        .lock()
                        .push(format!("pods outside {own}: you may not list them, so nodes look emptier"));
                    reader.list(&pods_in(Some(own))).await.map(Option::unwrap_or_default)
                }
            }
        };
        let storage = [source(namespace, Object::Claim), source(None, Object::Volume), source(None, Object::Class)];
        let others = [
            source(None, Object::Namespace),
            source(None, Object::Budget),
            source(namespace, Object::Service),
            source(namespace, Object::ReplicationController),
            source(namespace, Object::ReplicaSet),
            source(namespace, Object::StatefulSet),
        ];
        let (mut objects, pods, storage, others, config) = tokio::try_join!(
            reader.objects(&nodes, &*read_node),
            pods,
            try_join_all(storage.iter().map(|each| reader.list(each)).collect::<Vec<_>>()),
            try_join_all(others.iter().map(|each| reader.list(each)).collect::<Vec<_>>()),
            config(&reader, given),
        )?;
        let knows_storage = storage.iter().all(Option::is_some);
        objects.extend(pods.into_iter().chain(storage.into_iter().chain(others).flatten().flatten()));
        Ok(Self { objects, config, knows_storage, gaps: reader.into_gaps() })
    }
}

async fn config(reader: &Reader<'_>, given: Option<&ConfigFile>) -> Result<Config> {
    if given.is_some() {
        return Config::read(given);
    }
    let (namespace, name, key) = PUBLISHED;
    let map = match reader.kube.get(&collection_of::<ConfigMap>(Some(namespace)), name).await {
        Ok(map) => map,
        Err(error) => {
            if error.reason != Reason::NotFound {
                reader.gaps.lock().push(format!("any profiles in {namespace}/{name}: it could not be read"));
            }
            return Config::read(None);
        }
    };
    let file = ConfigFile { name: format!("{namespace}/{name}"), text: map["data"][key].text().to_owned() };
    Config::read(Some(&file)).or_else(|error| {
        reader.gaps.lock().push(format!("the cluster's profiles, so upstream's defaults were used: {error}"));
        Config::read(None)
    })
}

/// What the cluster's scheduler weighs for this pod, and ours does not.
pub(crate) fn gaps_for(pod: &PodInfo, config: &Config) -> Vec<String> {
    let (spec, scheduler) = (pod.spec(), pod.scheduler_name());
    let unknown = config.profile(scheduler).is_none().then(|| {
        let used = &config.nearest(scheduler).name;
        format!("the plugins of the scheduler {scheduler:?}; those of {used:?} were used (see --scheduler-config)")
    });
    let devices = spec.resource_claims.iter().flatten().next().map(|_| "resource claims (DynamicResources)".to_owned());
    let volumes = claim_names(pod.name(), spec)
        .next()
        .map(|_| "volume attach limits, storage capacity, zone labels of volumes, and ReadWriteOncePod".to_owned());
    [unknown, devices, volumes].into_iter().flatten().collect()
}
