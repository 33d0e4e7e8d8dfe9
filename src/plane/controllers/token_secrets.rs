//! Fills in the Secrets that ask for a service account's token, and deletes those whose account is not there.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use k8s_openapi::api::core::v1::{Secret, ServiceAccount};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::Value;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn, split_key};
use crate::informer::WorkQueue;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::tokens::Tokens;
use crate::plane::apiserver::registry::{Facets, Part, Registry, Target, stored};
use crate::plane::apiserver::{ApiResult, DEFAULT_ACCOUNT};
use crate::plane::store::Reader;

const TYPE: &str = "kubernetes.io/service-account-token";
const ACCOUNT_NAME: &str = "kubernetes.io/service-account.name";
const ACCOUNT_UID: &str = "kubernetes.io/service-account.uid";

struct TokenSecrets {
    registry: Arc<Registry>,
    tokens: Arc<Tokens>,
    authority: String,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let (for_handler, registry) = (queue.clone(), cluster.registry.clone());
    cluster.objects.on_change(move |delta| {
        // A Secret's type is its one selectable field.
        let enqueue = |secret: &Facets| {
            if secret.fields().any(|field| field == TYPE) {
                for_handler.add(format!("{}/{}", secret.namespace, secret.name));
            }
        };
        let object = delta.object();
        if object.is::<Secret>() {
            enqueue(&object.facets);
        } else if object.is::<ServiceAccount>() && delta.is_gone() {
            let secrets = registry.built_in::<Secret>();
            let entries = registry.store.list(&secrets.prefix(&object.facets.namespace));
            entries.iter().flat_map(|entry| Facets::of(entry, secrets)).for_each(|secret| enqueue(&secret));
        }
    });
    let (registry, authority) = (cluster.registry.clone(), cluster.authority.clone());
    spawn(Arc::new(TokenSecrets { tokens: Tokens::new(&registry), registry, authority }), queue, cluster, tasks);
}

impl Controller for TokenSecrets {
    const NAME: &'static str = "serviceaccount-token";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (registry, (namespace, name)) = (&self.registry, split_key(key));
        let read = |target| registry.get(target).ok().map(|entry| stored::json(&entry)).transpose();
        let target = Target { kind: registry.built_in::<Secret>(), namespace, name };
        let Some(secret) = read(target)?.filter(|secret| secret["type"] == TYPE) else { return Ok(None) };
        let (uid, wanted) = (secret["metadata"].text("uid"), &secret["metadata"]["annotations"]);

        let account =
            Target { kind: registry.built_in::<ServiceAccount>(), namespace, name: wanted.text(ACCOUNT_NAME) };
        if account.name == DEFAULT_ACCOUNT && wanted.text(ACCOUNT_UID).is_empty() {
            // In a new namespace it is on its way, so this is a failure to try again after.
            registry.get(account)?;
        }
        let is_meant = |account: &Value| ["", account["metadata"].text("uid")].contains(&wanted.text(ACCOUNT_UID));
        let Some(account) = read(account)?.filter(is_meant) else {
            let version = secret["metadata"]["resourceVersion"].as_str();
            return registry.delete_exactly(target, (uid, version), DeleteOptions::default()).await.map(|_| None);
        };
        let token = match secret["data"].text("token") {
            "" => Some(STANDARD.encode(self.tokens.for_secret(name, &account).await?)),
            _ => None,
        };
        let mut fill = |secret: &mut Value| {
            secret["metadata"]["annotations"].set(ACCOUNT_UID, account["metadata"].text("uid"));
            secret["data"].set("ca.crt", STANDARD.encode(&self.authority));
            secret["data"].set("namespace", STANDARD.encode(namespace));
            if let Some(token) = token.as_deref().filter(|_| secret["data"].text("token").is_empty()) {
                secret["data"].set("token", token);
            }
        };
        registry.edit(target, uid, Part::Main, &mut fill).await.map(|_| None)
    }
}
