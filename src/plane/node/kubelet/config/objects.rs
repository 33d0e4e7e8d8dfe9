//! The ConfigMaps and Secrets that variables and volumes draw on.

use std::collections::BTreeMap;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{ConfigMap, Secret};

use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::Typed;
use crate::plane::node::kubelet::turn::Turn;

#[derive(Clone, Copy, Debug)]
pub(in crate::plane::node::kubelet) enum Holder {
    ConfigMap,
    Secret,
}

type Entries = BTreeMap<String, Vec<u8>>;

impl Turn<'_> {
    /// An optional one that is missing has none.
    pub(in crate::plane::node::kubelet) fn entries(
        &self,
        holder: Holder,
        name: &str,
        optional: Option<bool>,
    ) -> Result<Entries, String> {
        let (registry, namespace) = (&self.kubelet.cluster.registry, self.pod.namespace());
        let binary = |data: &Option<BTreeMap<String, ByteString>>| -> Entries {
            data.iter().flatten().map(|(key, value)| (key.clone(), value.0.clone())).collect()
        };
        let found = match holder {
            Holder::Secret => Api::<Secret>::new(registry).get(namespace, name).map(|it| it.map(|it| binary(&it.data))),
            Holder::ConfigMap => Api::<ConfigMap>::new(registry).get(namespace, name).map(|map| {
                let map = map?;
                let text = map.data.iter().flatten().map(|(key, value)| (key.clone(), value.clone().into_bytes()));
                Some(text.chain(binary(&map.binary_data)).collect())
            }),
        };
        let found = found.map_err(|cause| cause.to_string())?.or((optional == Some(true)).then(Entries::new));
        found.ok_or_else(|| format!("{} {name:?} not found", format!("{holder:?}").to_lowercase()))
    }

    pub(in crate::plane::node::kubelet) fn missing_key(&self, holder: Holder, name: &str, key: &str) -> String {
        format!("couldn't find key {key} in {holder:?} {}/{name}", self.pod.namespace())
    }
}
