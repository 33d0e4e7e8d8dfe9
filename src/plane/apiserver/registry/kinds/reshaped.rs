//! A built-in kind that is another's objects in a second shape, and lives by that one's rules.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::Strategy;
use crate::plane::apiserver::registry::{Kind, Problems, stored};
use crate::plane::store::Entry;

type Validate = fn(&Value, Option<&Value>, &mut Problems);

pub(super) struct Shape {
    pub(super) to_stored: fn(&mut Value),
    pub(super) to_shown: fn(&mut Value),
    pub(super) defaults: fn(&mut Value),
    /// In place of the other's rules. It gets the objects in the stored shape.
    pub(super) validate: Option<Validate>,
}

pub(super) fn kind<T: k8s_openapi::Resource>(stored_as: Kind, shape: Shape) -> Kind {
    let stored_as = Arc::new(stored_as);
    Kind {
        short_names: stored_as.short_names.clone(),
        categories: stored_as.categories.clone(),
        subresources: stored_as.subresources.clone(),
        columns: stored_as.columns.clone(),
        name_check: stored_as.name_check,
        counts_generations: stored_as.counts_generations,
        stored_as: Some(stored_as.clone()),
        ..Kind::built_in::<T>(Reshaped { stored_as, shape })
    }
}

/// Moves a member to another name.
pub(super) fn rename(object: &mut Value, from: &str, to: &str) {
    if let Some(member) = object.as_object_mut().and_then(|members| members.remove(from)) {
        object.set(to, member);
    }
}

struct Reshaped {
    stored_as: Arc<Kind>,
    shape: Shape,
}

impl Reshaped {
    fn stored(&self, object: &Value) -> Value {
        let mut copy = object.clone();
        self.to_stored(&mut copy);
        self.stored_as.strategy.defaults(&mut copy);
        copy
    }
}

impl Strategy for Reshaped {
    fn to_stored(&self, object: &mut Value) {
        (self.shape.to_stored)(object);
    }

    fn to_shown(&self, object: &mut Value) {
        (self.shape.to_shown)(object);
    }

    fn defaults(&self, object: &mut Value) {
        (self.shape.defaults)(object);
    }

    fn on_create(&self, object: &mut Value) -> ApiResult<()> {
        self.to_stored(object);
        let outcome = self.stored_as.strategy.on_create(object);
        self.to_shown(object);
        outcome
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        let (new, old) = (self.stored(new), old.map(|old| self.stored(old)));
        match self.shape.validate {
            Some(validate) => validate(&new, old.as_ref(), problems),
            None => self.stored_as.strategy.validate(&new, old.as_ref(), problems)?,
        }
        Ok(())
    }

    fn warnings(&self, object: &Value) -> Vec<String> {
        self.stored_as.strategy.warnings(&self.stored(object))
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let bytes = stored::encode(&self.stored(&stored::json(entry)?), &self.stored_as)?;
        self.stored_as.strategy.cells(&entry.with_bytes(bytes), now)
    }
}
