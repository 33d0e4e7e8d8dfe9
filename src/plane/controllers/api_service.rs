//! Keeps an APIService for each version that the plane serves itself, and says of each other whether its server answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::try_join_all;
use jiff::SignedDuration;
use k8s_openapi::api::core::v1::Service;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::WorkQueue;
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::aggregator::{Availability, Remote};
use crate::plane::apiserver::outbound::Route;
use crate::plane::apiserver::registry::{Api, Facets, Part, Registry, Target};
use crate::plane::apiserver::{ApiResult, api_groups};
use crate::plane::store::{Reader, Record};

const AUTOMANAGED: &str = "kube-aggregator.kubernetes.io/automanaged";
/// The key for the local ones. No object has this name.
const LOCAL: &str = "/";
const RECHECK: SignedDuration = SignedDuration::from_secs(30);
/// Its process is probably just starting.
const RECHECK_FAILED: SignedDuration = SignedDuration::from_secs(2);

struct ApiServices(Arc<Registry>);

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (queue, registry) = (Arc::<WorkQueue>::default(), cluster.registry.clone());
    let check_remotes = {
        let (queue, registry) = (queue.clone(), registry.clone());
        move || {
            registry.remotes().iter().for_each(|remote| queue.add(format!("{}.{}", remote.version(), remote.group())))
        }
    };
    let (for_handler, check_again) = (queue.clone(), check_remotes.clone());
    queue.add(LOCAL.to_owned());
    cluster.objects.on_change(move |delta| match delta.object() {
        object if object.is::<APIService>() => {
            [LOCAL, &object.facets.name].map(str::to_owned).into_iter().for_each(|key| for_handler.add(key))
        }
        object if object.is::<CustomResourceDefinition>() => for_handler.add(LOCAL.to_owned()),
        object if object.is::<Service>() => check_again(),
        _ => {}
    });
    cluster.follow(Route::PREFIX, tasks, check_remotes);
    spawn(Arc::new(ApiServices(registry)), queue, cluster, tasks);
}

impl Controller for ApiServices {
    const NAME: &'static str = "apiservice";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (registry, Some((version, group))) = (&self.0, key.split_once('.')) else {
            return self.register_local().await.map(|()| None);
        };
        let target = Target { kind: registry.built_in::<APIService>(), namespace: "", name: key };
        let Ok(entry) = registry.get(target) else { return Ok(None) };
        let (availability, pause) = match registry.remote(group, version) {
            None => (Availability::Local, None),
            Some(remote) => self.check(&remote).await,
        };
        let now = registry.clock.now();
        let mut report =
            |service: &mut Value| edit::set_condition(&mut service["status"], availability.condition(), now);
        registry.edit(target, &Facets::of(&entry, target.kind)?.uid, Part::Status, &mut report).await?;
        Ok(pause.map(|pause| now + pause))
    }
}

impl ApiServices {
    async fn check(&self, remote: &Remote) -> (Availability, Option<SignedDuration>) {
        let [namespace, name] = ["namespace", "name"].map(|member| remote.spec()["service"].text(member));
        let (reason, message) = match remote.discover(&self.0).await {
            Ok(_) => return (Availability::Passed, Some(RECHECK)),
            Err(cause) if Api::<Service>::new(&self.0).exists(namespace, name) => {
                ("FailedDiscoveryCheck", format!("failing or missing response: {cause}"))
            }
            Err(cause) => ("ServiceNotFound", format!("service/{name} in {namespace:?} is not present, and {cause}")),
        };
        (Availability::Failed { reason, message }, Some(RECHECK_FAILED))
    }

    async fn register_local(&self) -> ApiResult<()> {
        let (registry, services) = (&self.0, Api::<APIService>::new(&self.0));
        let (kinds, kind) = (registry.kinds(), registry.built_in::<APIService>());
        let served = kinds.iter().filter(|served| served.group != kind.group);
        let mut missing: BTreeMap<_, _> =
            served.map(|served| (format!("{}.{}", served.version, served.group), served)).collect();
        for entry in registry.store.list(&kind.prefix("")) {
            let facets = Facets::of(&entry, kind)?;
            let follows_a_definition =
                facets.labels.iter().any(|labels| labels.get(AUTOMANAGED).is_some_and(|how| how == "true"));
            if missing.remove(&facets.name).is_none() && follows_a_definition {
                let target = Target { kind, namespace: "", name: &facets.name };
                registry.delete_exactly(target, (&facets.uid, None), DeleteOptions::default()).await?;
            }
        }
        let creations = missing.into_iter().map(|(name, served)| {
            let (of_group, of_version) = api_groups::priority(served);
            let labels = json!({AUTOMANAGED: if served.custom.is_some() { "true" } else { "onstart" }});
            let spec = json!({"group": served.group, "version": served.version, "groupPriorityMinimum": of_group, "versionPriority": of_version});
            services.create("", json!({"metadata": {"name": name, "labels": labels}, "spec": spec}))
        });
        try_join_all(creations.collect::<Vec<_>>()).await.map(drop)
    }
}
