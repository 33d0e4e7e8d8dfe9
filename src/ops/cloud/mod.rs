//! OpenStack's objects under kubectl's verbs, in the shape of Kubernetes objects.

mod apply;
mod assignment;
mod image;
mod kinds;
mod object;
mod plan;
mod schema;
mod target;
mod wanted;

use std::sync::Arc;

pub(crate) use apply::Batch;
pub(crate) use kinds::Kind;
use kinds::{Api, KINDS, Shape};
pub(crate) use schema::schema_of;
pub(crate) use target::{Choice, Target};
pub(crate) use wanted::{Wanted, is_for_the_cloud};

use crate::client::Session;
use crate::client::kube::Resource;
use crate::error::{Error, Reason, Result};

/// Every cluster has kinds of these names, so a missing kubeconfig must not turn them into Keystone's.
const ALWAYS_KUBERNETES: [&str; 3] = ["Role", "Service", "Endpoint"];

impl Kind {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        KINDS.iter()
    }

    /// By its singular or plural, with no group.
    pub(crate) fn called(word: &str) -> Option<&'static Self> {
        let word = word.to_lowercase();
        Self::all().find(|kind| kind.name.eq_ignore_ascii_case(word.strip_suffix('s').unwrap_or(&word)))
    }

    /// By a name such as `images.image` or `projects.v3.identity`.
    pub(crate) fn of_full_name(word: &str) -> Option<&'static Self> {
        let (name, place) = word.split_once('.')?;
        Self::called(name).filter(|kind| {
            let Resource { group, version, .. } = &*kind.resource();
            place == group || place.split_once('.') == Some((version, group))
        })
    }

    /// A group of Kubernetes' needs a dot in its name, or is built in, so these can never be one.
    pub(crate) fn api_version(&self) -> &'static str {
        if self.api == Api::Image { "image/v2" } else { "identity/v3" }
    }

    pub(crate) fn resource(&self) -> Arc<Resource> {
        Resource::builtin(self.api_version(), self.name, false)
    }

    /// Its place in the order of creation.
    pub(crate) fn rank(&self) -> usize {
        Self::all().position(|kind| kind.name == self.name).unwrap_or_default()
    }
}

/// The OpenStack kind that a verb's type names, if it names one. A full name always does. For a verb that only `reads`,
/// so does a short one that the cluster is known to lack.
pub(crate) async fn kind_for(session: &Session, word: &str, reads: bool) -> Result<Option<&'static Kind>> {
    let short = Kind::called(word).filter(|kind| !ALWAYS_KUBERNETES.contains(&kind.name));
    let Some(kind) = short else { return Ok(Kind::of_full_name(word)) };
    let resource = kind.resource();
    let full_name = resource.qualified(&resource.plural);
    if session.has_cluster() {
        let kube = session.kube()?;
        let missing = match kube.resource(word).await {
            Err(error) if error.reason == Reason::NotFound && error.code.is_none() => error,
            found => return found.map(|_| None),
        };
        if !kube.catalog(&|_| true).await?.is_complete() || !reads || session.cloud().is_err() {
            return Err(missing.hint(format!("for OpenStack's, write {full_name}")));
        }
    } else if !reads {
        return Err(Error::usage("a write to OpenStack needs the kind's full name").hint(format!("write {full_name}")));
    }
    Ok(Some(kind))
}
