//! Gives each LoadBalancer Service an address from the documentation ranges, where nothing answers.

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Service;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio::task::JoinSet;

use super::{Cluster, Collection, Controller, Next, Note, Recorder, spawn};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;

const RANGES: [&str; 3] = ["192.0.2", "198.51.100", "203.0.113"];

struct LoadBalancers {
    services: Collection<Service>,
    recorder: Recorder,
    /// Held from choosing an address until the cache shows it as taken.
    choosing: Mutex<()>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (services, recorder) = (Collection::new(cluster), Recorder::new(&cluster.registry, LoadBalancers::NAME));
    let (queue, known) = (services.queue(), services.cache.clone());
    // An address that comes free may be the one that another is waiting for.
    services.feed(&queue, move |delta| {
        let frees = delta.states().any(|service| address(service).is_some()) && delta.alters(address);
        let all = if frees { known.under("") } else { Vec::new() };
        all.into_iter().filter(|service| is_ours(service) && address(service).is_none()).map(|service| service.key())
    });
    spawn(Arc::new(LoadBalancers { services, recorder, choosing: Mutex::new(()) }), queue, cluster, tasks);
}

/// One with a class belongs to that class's controller.
fn is_ours(service: &Service) -> bool {
    let spec = service.spec.as_ref();
    spec.is_some_and(|spec| spec.type_.as_deref() == Some("LoadBalancer") && spec.load_balancer_class.is_none())
}

/// An entry with only a host name reads as `""`.
fn address(service: &Service) -> Option<&str> {
    let first = service.status.as_ref()?.load_balancer.as_ref()?.ingress.as_ref()?.first()?;
    Some(first.ip.as_deref().unwrap_or_default())
}

impl Controller for LoadBalancers {
    const NAME: &'static str = "service-controller";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let Some(service) = self.services.fresh(key)?.filter(|service| is_ours(service)) else { return Ok(None) };
        let asked = service.spec.as_ref().and_then(|spec| spec.load_balancer_ip.clone());
        let asked = asked.filter(|text| text.parse::<IpAddr>().is_ok());
        if address(&service).is_some_and(|given| asked.as_ref().is_none_or(|asked| asked == given)) {
            return Ok(None);
        }
        let _choosing = self.choosing.lock().await;
        let all = self.services.under("");
        let taken: HashSet<_> = all.iter().filter_map(|other| address(other)).collect();
        let free = || {
            let mut pool = RANGES.iter().flat_map(|range| (1..255).map(move |host| format!("{range}.{host}")));
            pool.find(|candidate| !taken.contains(candidate.as_str()))
        };
        let note = match asked.or_else(free) {
            Some(chosen) => {
                let status = json!({"ingress": [{"ip": chosen, "ipMode": "VIP"}]});
                let give = |object: &mut Value| object["status"]["loadBalancer"] = status.clone();
                self.services.edit_seen(&service, Part::Status, give).await?;
                Note::normal(
                    "EnsuredLoadBalancer",
                    format!("Ensured a simulated load balancer: nothing answers at {chosen}"),
                )
            }
            None => Note::warning("SyncLoadBalancerFailed", "Error syncing load balancer: no address is free"),
        };
        self.recorder.record(&*service, note).await;
        Ok(None)
    }
}
