//! The objects that every cluster starts with.

use std::sync::Arc;

use futures_util::future::try_join_all;
use k8s_openapi::api::core::v1::{Namespace, Service};
use k8s_openapi::api::networking::v1::ServiceCIDR;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::json;

use super::ApiResult;
use super::registry::{API_SERVICE_ADDRESS, Api, Registry, SYSTEM_CLASSES};

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// Makes whichever are missing.
pub(crate) async fn ensure(registry: &Arc<Registry>, port: Option<u16>) -> ApiResult<()> {
    let (namespaces, services) = (Api::<Namespace>::new(registry), Api::<Service>::new(registry));
    let missing = NAMESPACES.into_iter().filter(|name| !namespaces.exists("", name));
    try_join_all(missing.map(|name| namespaces.create("", json!({"metadata": {"name": name}})))).await?;
    let classes = Api::<PriorityClass>::new(registry);
    let missing = SYSTEM_CLASSES.into_iter().filter(|(name, _)| !classes.exists("", name));
    try_join_all(missing.map(|(name, value)| classes.create("", json!({"metadata": {"name": name}, "value": value}))))
        .await?;
    let ranges = Api::<ServiceCIDR>::new(registry);
    if !ranges.exists("", "kubernetes") {
        ranges.create("", json!({"metadata": {"name": "kubernetes"}, "spec": {"cidrs": ["10.96.0.0/16"]}})).await?;
    }
    if !services.exists("default", "kubernetes") {
        let service = json!({
            "metadata": {"name": "kubernetes", "labels": {"component": "apiserver", "provider": "kubernetes"}},
            "spec": {"clusterIP": API_SERVICE_ADDRESS, "ports": [{"name": "https", "port": 443, "targetPort": port}]},
        });
        services.create("default", service).await?;
    }
    Ok(())
}
