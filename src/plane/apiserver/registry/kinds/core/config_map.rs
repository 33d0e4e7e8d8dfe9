use jiff::Timestamp;
use k8s_openapi::api::core::v1::ConfigMap;
use serde_json::Value;

use super::config_data::{self, Files};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Column, Kind, Strategy, age, column};
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::store::Entry;

const MAPS: [Files; 2] = [Files { field: "data", encoded: false }, Files { field: "binaryData", encoded: true }];
const COLUMNS: &[Column] = &[column("Name"), column("Data"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<ConfigMap>(ConfigMaps).short_names(&["cm"]).columns(COLUMNS)
}

struct ConfigMaps;

impl Strategy for ConfigMaps {
    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        config_data::validate(new, old, &MAPS, Path::Root("[]"), problems);
        for (key, _) in new["binaryData"].as_object().into_iter().flatten() {
            if new["data"].get(key).is_some() {
                problems.invalid(Path::Root("data").key(key), key.as_str(), "duplicate of key present in binaryData");
            }
        }
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let map = stored::typed::<ConfigMap>(entry)?;
        let files = map.data.iter().flatten().count() + map.binary_data.iter().flatten().count();
        Ok(row![map.metadata.name, files, age(&map.metadata, now)])
    }
}
