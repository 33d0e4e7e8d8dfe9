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
    let (first, second) = related_to(&object).unzip();
    let (mut events, mut related, more) =
        tokio::join!(list(with_events.then(|| events_of(&object))), list(first), list(second.flatten()));
    related.iter_mut().zip(more).for_each(|(related, more)| related.extend(more));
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

/// The one or two collections that its description draws on.
fn related_to(object: &Value) -> Option<(Collection, Option<Collection>)> {
    let within = |version, kind, namespace| Collection::new(Resource::builtin(version, kind, true), Some(namespace));
    let beside = |version, kind| within(version, kind, object.namespace());
    let (pods, slices) = (beside("v1", "Pod"), beside("discovery.k8s.io/v1", "EndpointSlice"));
    let only = match (object["apiVersion"].text(), object["kind"].text()) {
        ("apps/v1", "Deployment") => beside("apps/v1", "ReplicaSet").with_labels(selector::of_pods(object)?),
        ("apps/v1", "ReplicaSet" | "StatefulSet" | "DaemonSet") | ("v1", "ReplicationController") => {
            pods.with_labels(selector::of_pods(object)?)
        }
        ("v1", "Service") => slices.with_labels(format!("kubernetes.io/service-name={}", object.name())),
        ("v1", "PersistentVolumeClaim") => pods,
        ("v1", "Node") => {
            let fields = Some("status.phase!=Succeeded,status.phase!=Failed".to_owned());
            Collection { fields, ..pods }.with_field("spec.nodeName", object.name())
        }
        ("v1", "Namespace") => {
            return Some((
                within("v1", "ResourceQuota", object.name()),
                Some(within("v1", "LimitRange", object.name())),
            ));
        }
        ("networking.k8s.io/v1", "Ingress") => return Some((beside("v1", "Service"), Some(slices))),
        _ => return None,
    };
    Some((only, None))
}
