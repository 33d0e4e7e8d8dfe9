//! Deletes an event an hour after it last happened.

use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{DeleteOptions, MicroTime, Time};
use serde::Deserialize;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::store::Reader;

const LIFETIME: SignedDuration = SignedDuration::from_hours(1);

/// Events are many, so no more of one is decoded, and none is kept.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Times {
    metadata: Option<Box<Times>>,
    series: Option<Box<Times>>,
    creation_timestamp: Option<Time>,
    last_timestamp: Option<Time>,
    last_observed_time: Option<MicroTime>,
}

impl Times {
    fn latest(&self) -> Next {
        let own = [&self.creation_timestamp, &self.last_timestamp].into_iter().flatten().map(|time| time.0);
        let within = [&self.metadata, &self.series].into_iter().flatten().filter_map(|times| times.latest());
        own.chain(self.last_observed_time.as_ref().map(|time| time.0)).chain(within).max()
    }
}

struct EventExpiry {
    cluster: Arc<Cluster>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::default();
    cluster.objects.feed(&queue, |delta| delta.object().is::<Event>().then(|| delta.object().key()));
    spawn(Arc::new(EventExpiry { cluster: cluster.clone() }), queue, cluster, tasks);
}

impl Controller for EventExpiry {
    const NAME: &'static str = "event-expiry";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let registry = &self.cluster.registry;
        let (Some(entry), Some(event)) = (registry.store.get(key), self.cluster.objects.get(key)) else {
            return Ok(None);
        };
        match serde_json::from_slice::<Times>(&entry.bytes)?.latest().and_then(|time| time.checked_add(LIFETIME).ok()) {
            Some(end) if end <= registry.clock.now() => {
                let seen = (event.uid(), Some(event.version()));
                registry.delete_exactly(event.target(), seen, DeleteOptions::default()).await.map(|_| None)
            }
            later => Ok(later),
        }
    }
}
