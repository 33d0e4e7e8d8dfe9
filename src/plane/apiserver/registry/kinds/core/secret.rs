use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Map, Value, json};

use super::config_data::{self, Files};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Selectable, Strategy, age, column, selectable};
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::{Column, Field, Kind, Path, Problems, stored};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[column("Name"), column("Type"), column("Data"), column("Age")];
const SELECTABLE: &[Selectable] = &[selectable("type")];
const REQUIRED_KEYS: [(&str, &[&str]); 3] = [
    ("kubernetes.io/tls", &["tls.crt", "tls.key"]),
    ("kubernetes.io/dockerconfigjson", &[".dockerconfigjson"]),
    ("kubernetes.io/dockercfg", &[".dockercfg"]),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Secret>(Secrets).columns(COLUMNS).selectable(SELECTABLE)
}

struct Secrets;

impl Strategy for Secrets {
    fn defaults(&self, secret: &mut Value) {
        secret.default_to("type", "Opaque");
        for (key, text) in secret.get("stringData").and_then(Value::as_object).cloned().unwrap_or_default() {
            secret["data"].set(&key, text.as_str().map(|text| STANDARD.encode(text)));
        }
        secret.set("stringData", Value::Null);
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        if let Some(old) = old {
            problems.immutable(Path::Root("type"), &new["type"], &old["type"]);
        }
        let data = Path::Root("data");
        config_data::validate(new, old, &[Files { field: "data", encoded: true }], data, problems);
        let required = REQUIRED_KEYS.iter().filter(|(name, _)| new["type"] == *name).flat_map(|(_, keys)| *keys);
        for key in required.filter(|key| new["data"].get(key).is_none()) {
            problems.required(data.key(key), "");
        }
        Field::judge(new, old, problems, validate_contents);
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let secret = stored::typed::<Secret>(entry)?;
        Ok(row![secret.metadata.name, secret.type_, secret.data.iter().flatten().count(), age(&secret.metadata, now)])
    }
}

fn validate_contents(secret: Field) {
    let (data, annotations) = (secret.at("data"), secret.at("metadata.annotations"));
    let account = annotations.key("kubernetes.io/service-account.name");
    let json = match secret.text_at("type") {
        "kubernetes.io/dockerconfigjson" => data.key(".dockerconfigjson"),
        "kubernetes.io/dockercfg" => data.key(".dockercfg"),
        "kubernetes.io/service-account-token" => return account.required_if(account.text().is_empty(), ""),
        "kubernetes.io/ssh-auth" => {
            return data.key("ssh-privatekey").required_if(data.key("ssh-privatekey").text().is_empty(), "");
        }
        "kubernetes.io/basic-auth" => {
            let parts = ["username", "password"].map(|key| data.key(key));
            return parts.iter().for_each(|part| part.required_if(!parts.iter().any(Field::given), ""));
        }
        _ => return,
    };
    let bytes = STANDARD.decode(json.text()).unwrap_or_default();
    let unreadable = json.given() && serde_json::from_slice::<Map<String, Value>>(&bytes).is_err();
    json.holding(&json!("<secret contents redacted>")).invalid_if(unreadable, "must be a JSON object");
}
