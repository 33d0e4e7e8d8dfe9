//! What a new pod gets from its surroundings.

use std::sync::Arc;

use k8s_openapi::api::core::v1::ServiceAccount;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults::CONTAINER_LISTS;
use crate::plane::apiserver::registry::{generate_name, stored};
use crate::plane::apiserver::{ApiResult, DEFAULT_ACCOUNT, ROOT_CA, TOKEN_VOLUME_PREFIX};
use crate::plane::store::Reader;

const TOKEN_MOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// Only a kubelet makes these, for its static pods.
fn is_mirror(pod: &Value) -> bool {
    pod["metadata"]["annotations"].get("kubernetes.io/config.mirror").is_some()
}

fn account_of(request: &Request<'_>, pod: &Value) -> ApiResult<Arc<ServiceAccount>> {
    let (registry, namespace, name) =
        (request.registry, request.target.namespace, pod["spec"].text("serviceAccountName"));
    match registry.store.get(&registry.built_in::<ServiceAccount>().key(namespace, name)) {
        Some(entry) => stored::typed(&entry),
        // It is on its way in a new namespace, and is empty when it comes.
        None if name == DEFAULT_ACCOUNT => Ok(Arc::default()),
        None => Err(request.refuse(
            pod,
            format_args!("error looking up service account {namespace}/{name}: serviceaccount {name:?} not found"),
        )),
    }
}

pub(super) fn service_account(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    if is_mirror(pod) {
        return Ok(());
    }
    pod["spec"].default_to("serviceAccountName", DEFAULT_ACCOUNT);
    let (account, spec) = (account_of(request, pod)?, &mut pod["spec"]);
    spec.set("serviceAccount", spec["serviceAccountName"].clone());
    spec.default_to("imagePullSecrets", json!(account.image_pull_secrets));
    if spec.get("automountServiceAccountToken").and_then(Value::as_bool).or(account.automount_service_account_token)
        != Some(false)
    {
        mount_token(spec);
    }
    Ok(())
}

/// An account may confine its pods to the secrets that it lists, and a mirror pod has neither.
pub(super) fn limit_secrets(request: &mut Request<'_>, pod: &Value) -> ApiResult<()> {
    let spec = &pod["spec"];
    let pulled = || spec.items("imagePullSecrets").iter().map(|secret| secret.text("name"));
    if is_mirror(pod) {
        let refers = spec.get("serviceAccountName").is_some() || mounted_secrets(spec).chain(pulled()).next().is_some();
        return if refers {
            Err(request.refuse(pod, "a mirror pod may not reference service accounts or secrets"))
        } else {
            Ok(())
        };
    }
    let account = account_of(request, pod)?;
    let enforced =
        account.metadata.annotations.as_ref().and_then(|all| all.get("kubernetes.io/enforce-mountable-secrets"));
    if !enforced.is_some_and(|flag| matches!(flag.as_str(), "1" | "t" | "T" | "true" | "True" | "TRUE")) {
        return Ok(());
    }
    let unlisted = mounted_secrets(spec)
        .find(|name| !account.secrets.iter().flatten().any(|listed| listed.name.as_deref() == Some(name)));
    match unlisted.or_else(|| {
        pulled().find(|name| !account.image_pull_secrets.iter().flatten().any(|listed| listed.name == *name))
    }) {
        Some(name) => Err(request.refuse(
            pod,
            format_args!(
                "secret {name:?} is not allowed because service account {} does not reference that secret",
                spec.text("serviceAccountName")
            ),
        )),
        None => Ok(()),
    }
}

fn mounted_secrets(spec: &Value) -> impl Iterator<Item = &str> {
    let containers = CONTAINER_LISTS.into_iter().chain(["ephemeralContainers"]).flat_map(|list| spec.items(list));
    let variables = containers.flat_map(|container| {
        let single = container.items("env").iter().map(|variable| &variable["valueFrom"]["secretKeyRef"]["name"]);
        single.chain(container.items("envFrom").iter().map(|source| &source["secretRef"]["name"]))
    });
    spec.items("volumes")
        .iter()
        .map(|volume| &volume["secret"]["secretName"])
        .chain(variables)
        .filter_map(Value::as_str)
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
