//! Gives each Keystone project a namespace, and deletes it with the project.
//!
//! The only tie between the two is a label that nobody else can write, so no second record can fall out of step.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::{join, join_all};
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::json;
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::WorkQueue;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::access::keystone::{PROJECT_LABEL, project_of};
use crate::plane::apiserver::registry::{Facets, Registry, Target, Write, generate_name};
use crate::plane::identity::{self, Named};
use crate::plane::store::Reader;

/// Projects compete for names, so all are looked at together, under this one key.
const ALL: &str = "projects";

pub(super) struct ProjectNamespaces(Arc<Registry>);

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let (for_namespaces, for_projects) = (queue.clone(), queue.clone());
    cluster.objects.on_change(move |delta| {
        if delta.is_gone() && delta.object().is::<Namespace>() {
            for_namespaces.add(ALL.to_owned());
        }
    });
    cluster.follow(identity::PROJECTS, tasks, move || for_projects.add(ALL.to_owned()));
    spawn(Arc::new(ProjectNamespaces(cluster.registry.clone())), queue, cluster, tasks);
}

/// A first pass before the API opens. What fails here, the controller tries again and reports.
pub(crate) async fn ensure(cluster: &Cluster) {
    if cluster.runs(ProjectNamespaces::NAME) {
        let _ = ProjectNamespaces(cluster.registry.clone()).sync(ALL).await;
    }
}

impl Controller for ProjectNamespaces {
    const NAME: &'static str = "project-namespaces";

    async fn sync(&self, _: &str) -> ApiResult<Next> {
        let (registry, kind) = (&self.0, self.0.built_in::<Namespace>());
        let entries = registry.store.list(&kind.prefix(""));
        let namespaces = entries.iter().map(|entry| Facets::of(entry, kind)).collect::<ApiResult<Vec<_>>>()?;
        let projects = identity::projects(&registry.store);
        let alive: HashSet<_> = projects.iter().map(|project| project.id.as_str()).collect();
        let is_orphan = |namespace: &Facets| project_of(namespace).is_some_and(|id| !alive.contains(id));

        let orphans = namespaces.iter().filter(|found| is_orphan(found) && found.deletion_timestamp.is_none());
        let deletions = join_all(orphans.map(|orphan| {
            let target = Target { kind, namespace: "", name: &orphan.name };
            registry.delete_exactly(target, (&orphan.uid, None), DeleteOptions::default())
        }));

        let housed: HashSet<_> = namespaces.iter().filter_map(|found| project_of(found)).collect();
        let holder = |found: &Facets| if is_orphan(found) { Holder::Leaving } else { Holder::Staying };
        let mut taken = namespaces.iter().map(|found| (found.name.clone(), holder(found))).collect();
        let homeless = projects.iter().filter(|project| !housed.contains(project.id.as_str()));
        let creations =
            join_all(
                homeless.filter_map(|project| {
                    let metadata =
                        json!({"name": claim_name(project, &mut taken)?, "labels": {PROJECT_LABEL: project.id}});
                    Some(async move {
                        registry.create(kind, "", json!({"metadata": metadata}), &mut Write::default()).await
                    })
                }),
            );

        let (deleted, created) = join(deletions, creations).await;
        deleted.into_iter().chain(created).find_map(Result::err).map_or(Ok(None), Err)
    }
}

#[derive(PartialEq)]
enum Holder {
    Staying,
    /// Its project was deleted.
    Leaving,
}

/// `None` while the name is about to fall free: a project that is deleted and made again gets the same name.
fn claim_name(project: &Named, taken: &mut HashMap<String, Holder>) -> Option<String> {
    if taken.get(&project.name) == Some(&Holder::Leaving) {
        return None;
    }
    let usable = |name: &String| {
        names::dns_label(name).is_ok() && name != "default" && !name.starts_with("kube-") && !taken.contains_key(name)
    };
    let chosen = [project.name.clone(), format!("project-{}", project.id)].into_iter().find(usable);
    let name = chosen.unwrap_or_else(|| generate_name("project-"));
    taken.insert(name.clone(), Holder::Staying);
    Some(name)
}
