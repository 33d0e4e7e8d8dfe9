//! Glance as a container registry: an image whose bytes are a `docker save` or OCI archive is served as what it holds.
//!
//! An archive is read through once, when it is first asked for. That checks every digest and notes where each blob
//! lies, so that blobs are then served straight from the image's store.

mod api;
mod layout;
mod login;
mod lookup;
mod scan;
mod shelf;

use std::sync::{Arc, OnceLock};

use aws_lc_rs::hmac;
use axum::Router;

pub(super) use api::RESOURCES;
pub(super) use shelf::Shelf;

use super::Glance;
use crate::model::oci::logins::Login;
use crate::model::oci::{GLANCE_HOST, Reference};
use crate::sys::network::is_loopback;
use lookup::Viewer;

pub(in crate::plane) struct ImageRegistry {
    glance: Arc<Glance>,
    /// Signs the logins that the node gives its runtime. They end with this process.
    key: OnceLock<hmac::Key>,
}

impl ImageRegistry {
    pub(super) fn new(glance: Arc<Glance>) -> Arc<Self> {
        Arc::new(Self { glance, key: OnceLock::new() })
    }

    pub(in crate::plane) fn router(self: &Arc<Self>) -> Router {
        Router::new().fallback(api::serve).with_state(self.clone())
    }

    /// The name in Glance that `image` means, if it means one. Every name under which a runtime may have cached one
    /// of Glance's images does, so that none reaches the runtime unchecked.
    pub(in crate::plane) fn repository_of<'a>(&self, image: &'a Reference) -> Option<&'a str> {
        let port = || self.address().rsplit(':').next()?.parse().ok();
        let is_here = || image.registry_url().is_some_and(|url| is_loopback(&url) && url.port() == port());
        let is_named = image.registry.eq_ignore_ascii_case(GLANCE_HOST);
        image.relayed_repository().or_else(|| (is_named || is_here()).then_some(&image.repository))
    }

    /// What a pod of `project` gets by that name: this node's manifest by its digest, and a login for that image alone.
    pub(in crate::plane) async fn grant(
        &self,
        project: Option<&str>,
        repository: &str,
        version: &str,
    ) -> Result<(String, Login), String> {
        let found = self.manifest(&Viewer::Pod { project }, repository, version).await;
        let (image, layout, digest) = found.map_err(|fault| fault.message)?;
        let digest = layout.for_this_node(&digest).map_err(|cause| lookup::unusable(&image, &cause).message)?;
        Ok((format!("{}/{GLANCE_HOST}/{repository}@{digest}", self.address()), self.node_login(&image.id)))
    }

    /// `HOST:PORT`.
    fn address(&self) -> &str {
        self.glance.ground.endpoints.registry.trim_start_matches("http://")
    }
}
