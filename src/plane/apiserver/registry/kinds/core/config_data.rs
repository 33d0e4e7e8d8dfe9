//! The rules that ConfigMaps and Secrets share.

use serde_json::Value;

use crate::model::kube::names;
use crate::plane::apiserver::registry::{Path, Problems};

const LARGEST: usize = 1 << 20;

/// A map of files in the object, and whether its values are base64.
pub(super) struct Files {
    pub(super) field: &'static str,
    pub(super) encoded: bool,
}

pub(super) fn validate(new: &Value, old: Option<&Value>, maps: &[Files], total: Path<'_>, problems: &mut Problems) {
    let mut size = 0;
    for Files { field, encoded } in maps {
        for (key, value) in new[field].as_object().into_iter().flatten() {
            problems.check(Path::Root(field).key(key), key.as_str(), names::config_key);
            let text = value.as_str().unwrap_or_default();
            size += if *encoded { text.trim_end_matches('=').len() * 3 / 4 } else { text.len() };
        }
    }
    problems.at_most(total, size, LARGEST);

    if let Some(old) = old.filter(|old| old["immutable"] == true) {
        for field in ["immutable"].into_iter().chain(maps.iter().map(|map| map.field)) {
            if new[field] != old[field] {
                problems.forbidden(Path::Root(field), "field is immutable when `immutable` is set");
            }
        }
    }
}
