//! Counts what each ResourceQuota's namespace holds. Admission charges what comes; this gives back what goes.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, ResourceQuota, Service};
use serde::Deserialize;
use serde_json::Value;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn, split_key};
use crate::informer::{Delta, Watched, WorkQueue};
use crate::model::kube::pod::has_finished;
use crate::plane::apiserver::registry::{Part, Registry, Target, Write};
use crate::plane::apiserver::{ApiResult, quota};

/// For what no event shows: a pod that outstays its grace period, or a status that someone else wrote.
const RECOUNT: Duration = Duration::from_secs(300);

struct Quotas {
    registry: Arc<Registry>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (quotas, queue) = (cluster.informer::<ResourceQuota>(), Arc::<WorkQueue>::default());
    let for_quotas = queue.clone();
    quotas.on_change_and_every(RECOUNT, move |delta| {
        // Each charge changes `used`, and needs no count.
        let is_resync = !delta.alters(Watched::version);
        if is_resync || delta.alters(|quota| (&quota.spec, quota.status.as_ref().map(|status| &status.hard))) {
            for_quotas.add(delta.object().key());
        }
    });
    let within = move |namespace: Option<&str>| {
        let found = namespace.map(|namespace| quotas.under(&format!("{namespace}/")));
        found.into_iter().flatten().map(|quota| quota.key()).collect::<Vec<_>>()
    };
    let for_pods = within.clone();
    cluster.pods.feed(&queue, move |delta| {
        let is_update = matches!(delta, Delta::Updated { .. });
        let may_shrink = is_update && delta.alters(|pod| (has_finished(pod), pod.metadata.generation));
        for_pods(delta.object().metadata.namespace.as_deref().filter(|_| may_shrink))
    });
    cluster.objects.feed(&queue, move |delta| {
        let object = delta.object();
        let may_shrink = delta.is_gone() || object.is::<Service>() || object.is::<PersistentVolumeClaim>();
        within(may_shrink.then_some(&object.facets.namespace))
    });
    spawn(Arc::new(Quotas { registry: cluster.registry.clone() }), queue, cluster, tasks);
}

impl Controller for Quotas {
    const NAME: &'static str = "resourcequota-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (registry, (namespace, name)) = (&self.registry, split_key(key));
        let target = Target { kind: registry.built_in::<ResourceQuota>(), namespace, name };
        // Counted within the update: a charge that comes between changes the quota, and so has it counted again.
        let mut count = |object: &mut Value| {
            let used = quota::measure(&registry.store, &ResourceQuota::deserialize(&*object)?, registry.clock.now())?;
            quota::write_status(object, &used);
            Ok(())
        };
        if registry.get(target).is_ok() {
            registry.update(target, Part::Status, &mut Write::default(), &mut count).await?;
        }
        Ok(None)
    }
}
