//! Leaves the scheduler's configuration where `why` and `plan` look for it.

use k8s_openapi::api::core::v1::ConfigMap;
use serde_json::json;

use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::Cluster;
use crate::scheduler::{ConfigFile, PUBLISHED};

pub(super) async fn publish(cluster: &Cluster, file: Option<&ConfigFile>) -> ApiResult<()> {
    let (maps, (namespace, name, key)) = (Api::<ConfigMap>::new(&cluster.registry), PUBLISHED);
    if let Some(earlier) = maps.get(namespace, name)? {
        maps.delete(&earlier, None).await?;
    }
    if let Some(file) = file {
        maps.create(namespace, json!({"metadata": {"name": name}, "data": {key: file.text}})).await?;
    }
    Ok(())
}
