//! Turns the image that a pod names into what a runtime pulls. Nothing is remembered between two container starts.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{Namespace, Pod, Secret};

use crate::model::oci::Reference;
use crate::model::oci::logins::Keyring;
use crate::plane::apiserver::access::keystone::PROJECT_LABEL;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::{Cluster, Typed};
use crate::plane::image::ImageRegistry;
use crate::plane::node::runtime::ImageSource;

/// The types of Secret that hold logins, each with its key.
const PULL_SECRETS: [(&str, &str); 2] =
    [("kubernetes.io/dockerconfigjson", ".dockerconfigjson"), ("kubernetes.io/dockercfg", ".dockercfg")];

pub(in crate::plane::node) struct Resolver {
    glance: Arc<ImageRegistry>,
    namespaces: Api<Namespace>,
    secrets: Api<Secret>,
}

pub(in crate::plane::node) enum ImageFailure {
    /// The container waits with `InvalidImageName`.
    InvalidName(String),
    /// As if a pull had failed.
    Pull(String),
}

impl Resolver {
    pub(in crate::plane::node) fn new(cluster: &Cluster) -> Self {
        let registry = &cluster.registry;
        Self { glance: cluster.glance.clone(), namespaces: Api::new(registry), secrets: Api::new(registry) }
    }

    /// The name is given in full, since a runtime would take a short one for the id of any image that it has.
    pub(in crate::plane::node) async fn resolve(&self, pod: &Pod, image: &str) -> Result<ImageSource, ImageFailure> {
        let reference: Reference = image.parse().map_err(|cause| {
            ImageFailure::InvalidName(format!(
                "Failed to apply default image tag {image:?}: couldn't parse image name {image:?}: {cause}"
            ))
        })?;
        let Some(repository) = self.glance.repository_of(&reference) else {
            return Ok(ImageSource { login: self.keyring(pod).best_for(&reference), reference: reference.to_string() });
        };
        let namespace = self.namespaces.get("", pod.namespace()).ok().flatten();
        let project = namespace.as_ref().and_then(|namespace| namespace.metadata.labels.as_ref()?.get(PROJECT_LABEL));
        let version = reference.version();
        let granted = Box::pin(self.glance.grant(project.map(String::as_str), repository, &version)).await;
        let (reference, login) = granted.map_err(ImageFailure::Pull)?;
        Ok(ImageSource { reference, login: Some(login) })
    }

    /// A secret that is missing is passed over, since the image may not need it.
    fn keyring(&self, pod: &Pod) -> Keyring {
        let mut keyring = Keyring::default();
        let named = pod.spec.iter().flat_map(|spec| spec.image_pull_secrets.iter().flatten());
        for secret in named.filter_map(|named| self.secrets.get(pod.namespace(), &named.name).ok()?) {
            let key = PULL_SECRETS.iter().find(|(kind, _)| secret.type_.as_deref() == Some(kind));
            if let Some(file) = key.and_then(|(_, key)| secret.data.as_ref()?.get(*key)) {
                keyring.add(&file.0);
            }
        }
        keyring
    }
}
