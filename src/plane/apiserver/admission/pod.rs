//! What a new pod gets from its surroundings.

use k8s_openapi::api::core::v1::ServiceAccount;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults::CONTAINER_LISTS;
use crate::plane::apiserver::registry::{generate_name, stored};
use crate::plane::apiserver::{ApiError, ApiResult, DEFAULT_ACCOUNT, ROOT_CA};
use crate::plane::store::Reader;

const TOKEN_MOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";

pub(super) fn service_account(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    let (registry, kind) = (request.registry, request.target.kind);
    pod["spec"].default_to("serviceAccountName", DEFAULT_ACCOUNT);
    let (namespace, name) = (pod["metadata"].text("namespace"), pod["spec"].text("serviceAccountName"));
    let account = match registry.store.get(&registry.built_in::<ServiceAccount>().key(namespace, name)) {
        Some(entry) => stored::typed::<ServiceAccount>(&entry)?,
        // It is on its way in a new namespace, and is empty when it comes.
        None if name == DEFAULT_ACCOUNT => Default::default(),
        None => {
            let cause =
                format!("error looking up service account {namespace}/{name}: serviceaccount {name:?} not found");
            return Err(ApiError::forbidden(kind, pod["metadata"].text("name"), cause));
        }
    };
    let spec = &mut pod["spec"];
    spec.set("serviceAccount", spec["serviceAccountName"].clone());
    spec.default_to("imagePullSecrets", json!(account.image_pull_secrets));
    if spec.get("automountServiceAccountToken").and_then(Value::as_bool).or(account.automount_service_account_token)
        != Some(false)
    {
        mount_token(spec);
    }
    Ok(())
}

fn mount_token(spec: &mut Value) {
    let existing = spec
        .items("volumes")
        .iter()
        .map(|volume| volume.text("name"))
        .find(|name| name.starts_with(TOKEN_VOLUME_PREFIX));
    let (name, is_new) =
        existing.map_or_else(|| (generate_name(TOKEN_VOLUME_PREFIX), true), |name| (name.to_owned(), false));
    let mut mounted = false;
    for list in CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            if container.items("volumeMounts").iter().all(|mount| mount["mountPath"] != TOKEN_MOUNT) {
                container.append("volumeMounts", json!({"name": name, "readOnly": true, "mountPath": TOKEN_MOUNT}));
                mounted = true;
            }
        }
    }
    if mounted && is_new {
        let namespace =
            json!({"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}});
        let sources = json!([
            {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
            {"configMap": {"name": ROOT_CA, "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
            {"downwardAPI": {"items": [namespace]}},
        ]);
        spec.append("volumes", json!({"name": name, "projected": {"defaultMode": 0o644, "sources": sources}}));
    }
}

pub(super) fn default_tolerations(_: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    let spec = &mut pod["spec"];
    for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers =
            |own: &Value| ["", key].contains(&own.text("key")) && ["", "NoExecute"].contains(&own.text("effect"));
        if !spec.items("tolerations").iter().any(covers) {
            spec.append(
                "tolerations",
                json!({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}),
            );
        }
    }
    Ok(())
}
