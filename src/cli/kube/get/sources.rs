//! Where `get`'s objects come from: one cluster or several, or the cloud.

use std::sync::Arc;

use futures_util::future::join_all;

use crate::cli::Invocation;
use crate::cli::kube::report::Failures;
use crate::cli::kube::select::{Chosen, Objects};
use crate::client::config::contexts::Files;
use crate::client::identity::Cloud;
use crate::client::kube::{Collection, Kube, Resource};
use crate::client::{Selection, Session};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::cloud;
use crate::ops::kube::targets::{Scope, Target};

pub(super) struct Source {
    /// Set when there are several.
    pub(super) context: Option<String>,
    pub(super) resource: Arc<Resource>,
    pub(super) place: Place,
}

pub(super) enum Place {
    Cluster { kube: Arc<Kube>, target: Target, subresource: Option<String> },
    Cloud(Arc<Cloud>, cloud::Target),
}

impl Source {
    pub(super) fn in_cluster(&self) -> Option<&Target> {
        if let Place::Cluster { target, .. } = &self.place { Some(target) } else { None }
    }

    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        self.resource.is(&other.resource.group, &other.resource.kind)
    }
}

pub(super) struct Request<'a> {
    /// `None` is every kind in the namespace.
    pub(super) objects: Option<&'a Objects>,
    pub(super) scope: Scope,
    pub(super) subresource: Option<&'a str>,
}

impl Request<'_> {
    /// Also says whether exactly one object was named.
    pub(super) async fn sources(&self, cx: &Invocation, failures: &mut Failures) -> Result<(Vec<Source>, bool)> {
        let chosen = match self.objects {
            Some(objects) => objects.chosen(cx, &self.scope, failures, true).await?,
            None => Chosen { cluster: everything(&*cx.session.kube()?, &self.scope).await?, cloud: Vec::new() },
        };
        if self.subresource.is_some() && !chosen.cloud.is_empty() {
            return Err(Error::usage("OpenStack's objects have no subresources").hint("leave out --subresource"));
        }
        let (is_single, mut sources) = (chosen.is_single(), Vec::new());
        for whole in chosen.cluster {
            let (kube, resource) = (cx.session.kube()?, whole.resource().clone());
            let targets = if self.subresource.is_some() && whole.name.is_none() {
                let named = |object| Target::named(resource.clone(), Loose::namespace(object), Loose::name(object));
                whole.objects(&kube).await?.iter().map(named).collect()
            } else {
                vec![whole]
            };
            sources.extend(targets.into_iter().map(|target| {
                let place =
                    Place::Cluster { kube: kube.clone(), target, subresource: self.subresource.map(str::to_owned) };
                Source { context: None, resource: resource.clone(), place }
            }));
        }
        for target in chosen.cloud {
            let resource = target.kind.resource();
            sources.push(Source { context: None, resource, place: Place::Cloud(cx.session.cloud()?, target) });
        }
        Ok((sources, is_single))
    }

    /// Kind by kind. A context that fails goes to `failures`, and costs only its own objects.
    pub(super) async fn sources_in(
        &self,
        cx: &Invocation,
        patterns: &[String],
        failures: &mut Failures,
    ) -> Result<Vec<Source>> {
        let Selection { context, os_cloud, overrides, .. } = &cx.session.selection;
        let reads_stdin = self.objects.is_some_and(|objects| objects.files.filename.iter().any(|name| name == "-"));
        if context.is_some() || os_cloud.is_some() || overrides.rule_out_keystone() || reads_stdin {
            return Err(Error::usage(
                "--contexts cannot go with -f -, or with a flag that names one target or its login",
            )
            .hint("leave that out"));
        }
        let asked = matching(&cx.session, patterns)?.into_iter().map(async |name| {
            let own = Invocation { console: cx.console, session: Arc::new(cx.session.for_context(&name)) };
            let mut failures = Failures::default();
            let found = match own.session.contexts().cluster_of(&name) {
                // Its rows would be those of whichever cluster is the default.
                Ok(None) => Err(Error::config("it has no cluster").hint("leave it out")),
                _ => self.sources(&own, &mut failures).await,
            };
            (name, found, failures)
        });
        let mut all: Vec<Source> = Vec::new();
        for (name, found, own) in join_all(asked).await {
            own.into_errors().into_iter().for_each(|error| failures.add_of_context(&name, error));
            match found {
                Ok((sources, _)) => {
                    for source in sources {
                        let after = all.iter().rposition(|earlier| earlier.is_same_kind(&source));
                        all.insert(
                            after.map_or(all.len(), |at| at + 1),
                            Source { context: Some(name.clone()), ..source },
                        );
                    }
                }
                Err(error) if error.reason == Reason::Usage => return Err(error),
                Err(error) => failures.add_of_context(&name, error),
            }
        }
        Ok(all)
    }
}

async fn everything(kube: &Kube, scope: &Scope) -> Result<Vec<Target>> {
    // A kept list of kinds would lack a new CRD.
    let kinds = kube.catalog(&|_| false).await?.preferred().into_iter().filter(|kind| {
        kind.namespaced && kind.verbs.iter().any(|verb| verb == "list") && !kind.is("events.k8s.io", "Event")
    });
    let target = |kind| {
        let whole = Collection::new(kind, (!scope.all_namespaces).then_some(&kube.namespace));
        Target {
            collection: Collection { labels: scope.labels.clone(), fields: scope.fields.clone(), ..whole },
            name: None,
        }
    };
    Ok(kinds.map(target).collect())
}

/// A name must exist. A pattern stands for the contexts that have a cluster, and the plane only while it runs.
fn matching(session: &Session, patterns: &[String]) -> Result<Vec<String>> {
    let (contexts, mut names) = (session.contexts(), Vec::new());
    let has_cluster = |name: &String| {
        let cluster = contexts.cluster_of(name).ok().flatten();
        cluster.is_some_and(|cluster| cluster.files != Files::Plane || session.home.require_plane().is_ok())
    };
    for pattern in patterns {
        let found: Vec<_> = if pattern.contains('*') {
            contexts.names()?.into_iter().filter(|name| fits(pattern, name) && has_cluster(name)).collect()
        } else {
            contexts.cluster_of(pattern).map(|_| vec![pattern.clone()])?
        };
        if found.is_empty() {
            return Err(Error::config(format!("no context matches {pattern:?}"))
                .hint("`cairn context list` shows those there are"));
        }
        names.extend(found.into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>());
    }
    Ok(names)
}

fn fits(pattern: &str, name: &str) -> bool {
    let pieces: Vec<_> = pattern.split('*').map(regex::escape).collect();
    regex::Regex::new(&format!("^{}$", pieces.join(".*"))).is_ok_and(|pattern| pattern.is_match(name))
}
