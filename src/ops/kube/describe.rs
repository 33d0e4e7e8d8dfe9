//! Gathers what a description of an object shows.

use std::sync::Arc;

use serde_json::Value;

use crate::client::kube::{Collection, Kube, Resource};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;
use crate::output::kube::describe::{Subject, last_seen, mask_secret};

/// What the user may not list is left out; the object itself is what was asked for.
pub(crate) async fn gather(kube: &Arc<Kube>, mut object: Value, with_events: bool) -> Subject {
    mask_secret(&mut object);
    let list = |collection: Option<Collection>| async move {
        kube.list(&collection?).await.inspect_err(|error| kube.user.debug(error)).ok()
    };
    let (mut events, mut related) =
        tokio::join!(list(with_events.then(|| events_of(&object))), list(related_to(&object)));
    events.iter_mut().for_each(|events| events.sort_by_key(last_seen));
    if let Some(related) = related.as_mut().filter(|_| object["apiVersion"] == "apps/v1") {
        let uid = &object["metadata"]["uid"];
        related.retain(|child| child["metadata"]["ownerReferences"].list().iter().any(|owner| owner["uid"] == *uid));
    }
    Subject { object, events, related, now: kube.now() }
}

pub(crate) fn events_of(object: &Value) -> Collection {
    let events = Collection::new(Resource::builtin("v1", "Event", true), Some(object.namespace()))
        .with_field("involvedObject.name", object.name())
        .with_field("involvedObject.kind", object["kind"].text());
    // A kubelet's events give the node's name as its uid.
    if object["kind"] == "Node" {
        events
    } else {
        events.with_field("involvedObject.uid", object["metadata"]["uid"].text())
    }
}

fn related_to(object: &Value) -> Option<Collection> {
    let beside = |resource| Collection::new(resource, Some(object.namespace()));
    Some(match (object["apiVersion"].text(), object["kind"].text()) {
        ("apps/v1", "Deployment") => {
            beside(Resource::builtin("apps/v1", "ReplicaSet", true)).with_labels(selector::of_pods(object)?)
        }
        ("apps/v1", "ReplicaSet" | "StatefulSet" | "DaemonSet") => {
            beside(Resource::pods()).with_labels(selector::of_pods(object)?)
        }
        ("v1", "Service") => beside(Resource::builtin("discovery.k8s.io/v1", "EndpointSlice", true))
            .with_labels(format!("kubernetes.io/service-name={}", object.name())),
        ("v1", "Namespace") => Collection::new(Resource::builtin("v1", "ResourceQuota", true), Some(object.name())),
        ("v1", "Node") => {
            let fields = Some("status.phase!=Succeeded,status.phase!=Failed".to_owned());
            Collection { fields, ..beside(Resource::pods()) }.with_field("spec.nodeName", object.name())
        }
        _ => return None,
    })
}
