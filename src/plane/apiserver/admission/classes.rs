//! What objects get from their StorageClass or IngressClass.

use std::sync::Arc;

use k8s_openapi::api::networking::v1::IngressClass;
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::Value;

use super::Request;
use crate::model::kube::edit::Edit;
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::is_default_storage_class;

const STORAGE_CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

/// Among several defaults the newest wins, and among those the first by name.
fn default_of(classes: &[Arc<Value>], is_default: fn(&Value) -> bool) -> Option<&str> {
    let newest = classes
        .iter()
        .rev()
        .filter(|class| is_default(class))
        .max_by_key(|class| class["metadata"].text("creationTimestamp"));
    newest.map(|class| class["metadata"].text("name"))
}

pub(super) fn default_storage(request: &mut Request<'_>, claim: &mut Value) -> ApiResult<()> {
    if claim
        .pointer("/metadata/annotations")
        .is_none_or(|annotations| annotations.get(STORAGE_CLASS_ANNOTATION).is_none())
    {
        claim["spec"]
            .default_to("storageClassName", default_of(&request.all::<StorageClass>("")?, is_default_storage_class));
    }
    Ok(())
}

pub(super) fn default_ingress(request: &mut Request<'_>, ingress: &mut Value) -> ApiResult<()> {
    let is_default =
        |class: &Value| class["metadata"]["annotations"]["ingressclass.kubernetes.io/is-default-class"] == "true";
    if ingress.pointer("/metadata/annotations/kubernetes.io~1ingress.class").is_none() {
        ingress["spec"].default_to("ingressClassName", default_of(&request.all::<IngressClass>("")?, is_default));
    }
    Ok(())
}

/// A claim or a volume stays until the controller has seen that nothing uses it.
pub(super) fn protect_in_use(request: &mut Request<'_>, object: &mut Value) -> ApiResult<()> {
    let finalizer =
        if request.target.kind.namespaced { "kubernetes.io/pvc-protection" } else { "kubernetes.io/pv-protection" };
    if !object["metadata"].items("finalizers").iter().any(|found| found == finalizer) {
        object["metadata"].append("finalizers", finalizer);
    }
    Ok(())
}

pub(super) fn allow_expansion(request: &mut Request<'_>, claim: &Value) -> ApiResult<()> {
    let size =
        |claim: &Value| claim["spec"]["resources"]["requests"].text("storage").parse().map_or(0, Quantity::nanos);
    if request.old.is_none_or(|old| size(claim) <= size(old)) {
        return Ok(());
    }
    if claim["status"]["phase"] != "Bound" {
        return Err(request.refuse(claim, "only bound persistent volume claims can be expanded"));
    }
    match request.find::<StorageClass>("", claim["spec"].text("storageClassName"))? {
        Some(class) if class["allowVolumeExpansion"] == true => Ok(()),
        _ => {
            Err(request.refuse(claim, "only dynamically provisioned pvc can be resized: its class must support resize"))
        }
    }
}
