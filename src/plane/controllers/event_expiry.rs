//! Deletes an event an hour after it last happened.

use std::sync::Arc;

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::Event;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn, split_key};
use crate::informer::{WorkQueue, object_key};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Api;
use crate::plane::clock::Clock;

const LIFETIME: SignedDuration = SignedDuration::from_hours(1);

struct EventExpiry {
    events: Api<Event>,
    clock: Clock,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| {
        if let Some(event) = Some(delta.object()).filter(|object| object.is::<Event>()) {
            for_handler.add(object_key(Some(&event.facets.namespace), &event.facets.name));
        }
    });
    let controller = EventExpiry { events: Api::new(&cluster.registry), clock: cluster.registry.clock.clone() };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for EventExpiry {
    const NAME: &'static str = "event-expiry";

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (namespace, name) = split_key(key);
        let Some(event) = self.events.get(namespace, name)? else { return Ok(None) };
        let times = [&event.metadata.creation_timestamp, &event.last_timestamp].into_iter().flatten();
        match times.filter_map(|time| time.0.checked_add(LIFETIME).ok()).max() {
            Some(end) if end <= self.clock.now() => self.events.delete(&event, None).await.map(|_| None),
            later => Ok(later),
        }
    }
}
