//! A kind's rules as plain functions on its JSON, for the many kinds that need nothing else.

use jiff::Timestamp;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::Strategy;
use crate::plane::apiserver::registry::{Field, Problems, stored};
use crate::plane::store::Entry;

pub(super) struct Rules {
    pub(super) defaults: fn(&mut Value),
    pub(super) on_create: fn(&mut Value),
    pub(super) on_update: fn(&mut Value, &Value),
    pub(super) validate: fn(Field),
    pub(super) validate_status: fn(Field),
    pub(super) warnings: fn(Field),
    pub(super) cells: fn(&Value, Timestamp) -> Vec<Value>,
    /// What a real cluster would do with such an object and the plane does not: "enforces no network policy".
    pub(super) idle: &'static str,
    pub(super) orphans_by_default: bool,
    pub(super) deprecation: Option<&'static str>,
}

impl Rules {
    pub(super) const NONE: Self = Self {
        defaults: |_| {},
        on_create: |_| {},
        on_update: |_, _| {},
        validate: |_| {},
        validate_status: |_| {},
        warnings: |_| {},
        cells: |_, _| Vec::new(),
        idle: "",
        orphans_by_default: false,
        deprecation: None,
    };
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

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, old, problems, self.validate);
        Ok(())
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, Some(old), problems, self.validate_status);

        Ok(())
    }

    fn warnings(&self, object: &Value) -> Vec<String> {
        let mut warnings = Field::advise(object, self.warnings);
        if !self.idle.is_empty() {
            warnings.push(format!("this {} is only stored: the local plane {}", object.text("kind"), self.idle));
        }
        warnings
    }

    fn deprecation(&self) -> Option<&'static str> {
        self.deprecation
    }

    fn orphans_by_default(&self) -> bool {
        self.orphans_by_default
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        Ok((self.cells)(&stored::json(entry)?, now))
    }
}
