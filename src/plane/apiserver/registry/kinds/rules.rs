//! A kind's rules as plain functions on its JSON, for the many kinds that need nothing else.

use serde_json::Value;

use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::Strategy;

pub(super) struct Rules {
    pub(super) defaults: fn(&mut Value),
    pub(super) on_create: fn(&mut Value),
    pub(super) on_update: fn(&mut Value, &Value),
}

impl Rules {
    pub(super) const NONE: Self = Self { defaults: |_| {}, on_create: |_| {}, on_update: |_, _| {} };
}

impl Strategy for Rules {
    fn defaults(&self, object: &mut Value) {
        (self.defaults)(object);
    }

    fn on_create(&self, object: &mut Value) -> ApiResult<()> {
        (self.on_create)(object);
        Ok(())
    }

    fn on_update(&self, new: &mut Value, old: &Value) {
        (self.on_update)(new, old);
    }
}
