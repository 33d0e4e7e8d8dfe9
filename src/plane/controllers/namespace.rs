//! Empties a namespace that is being deleted, and then lets it go.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::api::core::v1::{Namespace, Pod};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::cluster::Object;
use super::{Cluster, Controller, Next, spawn};
use crate::informer::{Watched, WorkQueue};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::apiserver::{ApiError, ApiResult, CONTENT_FINALIZER};
use crate::plane::store::Reader;

struct Namespaces {
    registry: Arc<Registry>,
    namespaces: Api<Namespace>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| match delta.object() {
        namespace if namespace.is::<Namespace>() => for_handler.add(namespace.facets.name.clone()),
        content if content.kind.namespaced && (delta.is_gone() || content.facets.deletion_timestamp.is_some()) => {
            for_handler.add(content.facets.namespace.clone())
        }
        _ => {}
    });
    let controller = Namespaces { registry: cluster.registry.clone(), namespaces: Api::new(&cluster.registry) };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for Namespaces {
    const NAME: &'static str = "namespace-controller";

    async fn sync(&self, name: &str) -> ApiResult<Next> {
        let Some(namespace) =
            self.namespaces.get("", name)?.filter(|found| found.metadata.deletion_timestamp.is_some())
        else {
            return Ok(None);
        };
        let (registry, kinds) = (&self.registry, self.registry.kinds());
        let entries =
            kinds.stored().filter(|kind| kind.namespaced).flat_map(|kind| registry.store.list(&kind.prefix(name)));
        let mut content = entries.map(|entry| Object::of(registry, &entry)).collect::<ApiResult<Vec<_>>>()?;
        // Pods go first, so that none runs on without what protected it, such as a network policy.
        if content.iter().any(Object::is::<Pod>) {
            content.retain(Object::is::<Pod>);
        }
        // What is already marked goes in its own time, and brings the namespace back here when it does.
        let unmarked = content.iter().filter(|object| object.facets.deletion_timestamp.is_none());
        let deletions = unmarked.map(|object| {
            let options =
                DeleteOptions { propagation_policy: Some("Background".to_owned()), ..DeleteOptions::default() };
            registry.delete_exactly(object.target(), (object.uid(), None), options)
        });
        let outcomes = join_all(deletions).await;
        let is_settled = outcomes.is_empty();
        let failure = outcomes.into_iter().filter_map(Result::err).find(|failure| !failure.is_stale());
        if is_settled || failure.is_some() {
            let (conditions, now) = (conditions(&content, failure.as_ref()), registry.clock.now());
            let report = |object: &mut Value| {
                conditions
                    .iter()
                    .for_each(|condition| edit::set_condition(&mut object["status"], condition.clone(), now));
            };
            self.namespaces.edit(&namespace, Part::Status, report).await?;
        }
        if content.is_empty() {
            let release =
                |object: &mut Value| object["spec"].keep("finalizers", |finalizer| finalizer != CONTENT_FINALIZER);
            self.namespaces.edit(&namespace, Part::Finalize, release).await?;
        }
        failure.map_or(Ok(None), Err)
    }
}

/// What holds the namespace, for whoever wonders why it is still there.
fn conditions(content: &[Object], failure: Option<&ApiError>) -> [Value; 5] {
    let tally = |names: &mut dyn Iterator<Item = String>, link: &str| {
        let mut counts = BTreeMap::<_, usize>::new();
        names.for_each(|name| *counts.entry(name).or_default() += 1);
        let parts: Vec<_> =
            counts.iter().map(|(name, count)| format!("{name} {link} {count} resource instances")).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    };
    let resources =
        tally(&mut content.iter().map(|object| format!("{}.{}", object.kind.plural, object.kind.group)), "has");
    let finalizers = tally(&mut content.iter().flat_map(|object| object.facets.finalizers.clone()), "in");
    let condition = |name: &str, sound: (&str, &str), trouble: Option<(&str, String)>| {
        let (reason, message) = trouble.as_ref().map_or(sound, |(reason, message)| (reason, message));
        json!({"type": name, "status": edit::truth(trouble.is_some()), "reason": reason, "message": message})
    };
    [
        condition(
            "NamespaceDeletionDiscoveryFailure",
            ("ResourcesDiscovered", "All resources successfully discovered"),
            None,
        ),
        condition(
            "NamespaceDeletionGroupVersionParsingFailure",
            ("ParsedGroupVersions", "All legacy kube types successfully parsed"),
            None,
        ),
        condition(
            "NamespaceDeletionContentFailure",
            ("ContentDeleted", "All content successfully deleted, may be waiting on finalization"),
            failure.map(|cause| ("ContentDeletionFailed", format!("Failed to delete all resource types: {cause}"))),
        ),
        condition(
            "NamespaceContentRemaining",
            ("ContentRemoved", "All content successfully removed"),
            resources.map(|list| ("SomeResourcesRemain", format!("Some resources are remaining: {list}"))),
        ),
        condition(
            "NamespaceFinalizersRemaining",
            ("ContentHasNoFinalizers", "All content-preserving finalizers finished"),
            finalizers.map(|list| {
                ("SomeFinalizersRemain", format!("Some content in the namespace has finalizers remaining: {list}"))
            }),
        ),
    ]
}
