//! A RuntimeClass for each runtime that the plane was started with.

use clap::ValueEnum;
use futures_util::future::join_all;
use k8s_openapi::api::node::v1::RuntimeClass;
use serde_json::json;

use super::RuntimeKind;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Api;
use crate::plane::controllers::{Cluster, Typed};

/// Tells the plane's own from a user's of the same name.
const BUILT_IN: &str = "cairn.local/built-in";

/// Also removes those of an earlier start, so that a pod which asks for one is refused at once.
pub(in crate::plane) async fn ensure(cluster: &Cluster) -> ApiResult<()> {
    let ensuring: Vec<_> = RuntimeKind::value_variants().iter().map(|kind| ensure_one(cluster, *kind)).collect();
    join_all(ensuring).await.into_iter().collect()
}

async fn ensure_one(cluster: &Cluster, kind: RuntimeKind) -> ApiResult<()> {
    let (classes, name) = (Api::<RuntimeClass>::new(&cluster.registry), kind.to_string());
    let is_there = cluster.options.node.kinds().any(|other| other == kind);
    match classes.get("", &name)? {
        None if is_there => {
            let class = json!({"metadata": {"name": name, "labels": {BUILT_IN: "true"}}, "handler": name});
            classes.create("", class).await.map(drop)
        }
        Some(class) if !is_there && class.label(BUILT_IN).is_some() => classes.delete(&class, None).await.map(drop),
        _ => Ok(()),
    }
}
