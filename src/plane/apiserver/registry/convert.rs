//! A kind with several shapes is stored in one of them, and converted on the way in and out.

use std::sync::Arc;

use serde_json::Value;

use super::{Facets, Kind, Registry, Written, stored};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::store::Entry;

impl Kind {
    /// The shape in which its objects are stored.
    pub(crate) fn stored(&self) -> &Self {
        self.stored_as.as_deref().unwrap_or(self)
    }

    /// Ends when a custom kind's definition has changed or gone.
    pub(crate) async fn retired(&self) {
        match &self.custom {
            Some(custom) => custom.retired().await,
            None => std::future::pending().await,
        }
    }

    fn shows_as_it_is(&self, entry: &Entry) -> bool {
        self.stored_as.is_none() && self.custom.as_ref().is_none_or(|custom| custom.is_current(entry))
    }

    /// Whether even a write that changes nothing must store the object again, which is how it is migrated.
    pub(super) fn migrates(&self, entry: &Entry) -> bool {
        self.custom.as_ref().is_some_and(|custom| !custom.is_in_storage_version(entry))
    }
}

impl Registry {
    /// Brings objects in any shape of `to`'s resource to that one.
    pub(crate) async fn convert(&self, objects: &mut [Value], to: &Kind) -> ApiResult<()> {
        if let Some(custom) = &to.custom {
            return custom.convert(self, objects).await;
        }
        for object in objects.iter_mut().filter(|object| object["apiVersion"] != to.api_version) {
            if let Some(from) = self.built_in.named(object.text("apiVersion"), &to.name) {
                from.strategy.to_stored(object);
            }
            to.strategy.to_shown(object);
            object.set("apiVersion", to.api_version.as_str());
        }
        Ok(())
    }

    /// The entries as a client of `kind` sees them. Those that had to change are copies, which the store knows nothing of.
    pub(crate) async fn show_all(&self, kind: &Kind, mut entries: Vec<Arc<Entry>>) -> ApiResult<Vec<Arc<Entry>>> {
        let others: Vec<_> = entries.iter_mut().filter(|entry| !kind.shows_as_it_is(entry)).collect();
        let mut objects = others.iter().map(|entry| stored::json(entry)).collect::<ApiResult<Vec<_>>>()?;
        kind.custom.iter().for_each(|custom| objects.iter_mut().for_each(|object| custom.refresh(object)));
        self.convert(&mut objects, kind).await?;
        for (entry, object) in others.into_iter().zip(objects) {
            *entry = entry.with_bytes(stored::encode(&object, kind)?);
            entry.view(|_| Facets::read(&object, kind))?;
        }
        Ok(entries)
    }

    pub(crate) async fn show(&self, kind: &Kind, entry: &Arc<Entry>) -> ApiResult<Arc<Entry>> {
        if kind.shows_as_it_is(entry) {
            return Ok(entry.clone());
        }
        Ok(self.show_all(kind, vec![entry.clone()]).await?.swap_remove(0))
    }

    /// Brings an object that is about to be written to the stored shape.
    pub(super) async fn prepare(&self, kind: &Kind, object: &mut Value) -> ApiResult<()> {
        if let Some(stored_as) = &kind.stored_as {
            self.convert(std::slice::from_mut(object), stored_as).await?;
        }
        if kind.stored_as.is_some() || kind.custom.is_some() {
            kind.stored().strategy.defaults(object);
        }
        Ok(())
    }

    /// What was stored, as its writer sees it.
    pub(super) async fn show_written(&self, kind: &Kind, written: Written) -> ApiResult<Written> {
        if kind.stored_as.is_none() {
            return Ok(written);
        }
        let mut object = serde_json::from_slice(&written.bytes)?;
        self.convert(std::slice::from_mut(&mut object), kind).await?;
        Ok(Written { bytes: stored::encode(&object, kind)?.into(), ..written })
    }
}
