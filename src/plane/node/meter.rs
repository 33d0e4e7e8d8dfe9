//! What pods use, measured only when somebody asks.

use std::time::Instant;

use futures_util::future::BoxFuture;
use k8s_openapi::api::core::v1::Pod;

use super::kubelet::Kubelet;
use super::runtime::Runtime;
use super::runtime::sim::{self, Sim};
use crate::informer::Watched;
use crate::model::kube::pod::resources::{Amounts, CPU, MEMORY};
use crate::plane::apiserver::metrics::{Load, Meter, WINDOW};

impl Meter for Kubelet {
    fn is_simulated(&self) -> bool {
        self.runtime_of(&Pod::default()).name() == sim::NAME
    }

    fn measure<'a>(&'a self, pod: &'a Pod) -> BoxFuture<'a, Vec<(String, Load)>> {
        Box::pin(async move {
            let mut loads = match self.serves(pod).then(|| self.runtime_of(pod)) {
                None => Vec::new(),
                Some(runtime) if runtime.name() == sim::NAME => simulated(&self.sim, pod),
                Some(runtime) => measured(&*runtime, pod.uid()).await.unwrap_or_default(),
            };
            loads.sort_by(|one, other| one.0.cmp(&other.0));
            loads
        })
    }
}

/// A container that ends or restarts between the two readings is left out.
async fn measured(runtime: &dyn Runtime, uid: &str) -> Option<Vec<(String, Load)>> {
    let before = runtime.usage(uid).await.ok().filter(|running| !running.is_empty())?;
    let start = Instant::now();
    tokio::time::sleep(WINDOW).await;
    let after = runtime.usage(uid).await.ok()?;
    let seconds = start.elapsed().as_secs_f64();
    let loads = after.into_iter().filter_map(|now| {
        let earlier = before.iter().find(|earlier| earlier.container == now.container)?;
        let spent = now.cpu_nanoseconds.checked_sub(earlier.cpu_nanoseconds)?;
        Some((now.container, Load { nanocores: (spent as f64 / seconds) as u64, bytes: now.memory_bytes }))
    });
    Some(loads.collect())
}

/// A simulated container uses what its script says, or else just what it requests.
fn simulated(sim: &Sim, pod: &Pod) -> Vec<(String, Load)> {
    let Some((spec, status)) = pod.spec.as_ref().zip(pod.status.as_ref()) else { return Vec::new() };
    let is_running = |name: &str| {
        let mut statuses = status.container_statuses.iter().chain(&status.init_container_statuses).flatten();
        statuses.any(|it| it.name == name && it.state.as_ref().is_some_and(|state| state.running.is_some()))
    };
    let containers = spec.containers.iter().chain(spec.init_containers.iter().flatten());
    let loads = containers.filter(|container| is_running(&container.name)).map(|container| {
        let asked = Amounts::of(container.resources.as_ref().and_then(|all| all.requests.as_ref()));
        let script = sim.script(pod, &container.name).unwrap_or_default();
        let [millis, bytes] = [(script.cpu_millis, CPU), (script.memory_bytes, MEMORY)]
            .map(|(scripted, name)| u64::try_from(scripted.unwrap_or_else(|| asked.get(name))).unwrap_or(0));
        (container.name.clone(), Load { nanocores: millis.saturating_mul(1_000_000), bytes })
    });
    loads.collect()
}
