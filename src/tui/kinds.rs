//! The one registry of what the dashboard knows about a kind. A kind that is not here still works, in the server's
//! columns and with the actions that every object of a cluster has.

use super::keys::Action::{self, *};
use crate::client::kube::Resource;

pub(super) const PODS: &str = "pods";
pub(super) const NODES: &str = "nodes";
pub(super) const IMAGES: &str = "images";
pub(super) const CONTAINERS: &str = "containers";
pub(super) const FORWARDS: &str = "forwards";
pub(super) const VERDICTS: &str = "verdicts";

/// Where a kind's rows come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Cluster,
    /// The dashboard makes them from objects of the cluster, so `:name` cannot list them.
    Derived,
    Images,
    Projects,
    Users,
    Assignments,
    Contexts,
    /// The dashboard's own jobs.
    Forwards,
}

/// Where Enter leads from an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inside {
    Nothing,
    Description,
    Logs,
    Pods,
    Containers,
    Tree,
    /// The objects that a CRD defines.
    Instances,
    Assignments,
    /// The dashboard switches to it.
    Namespace,
    Context,
    Project,
}

#[derive(Debug)]
pub(super) struct Kind {
    /// Its plural, with its group.
    pub(super) name: &'static str,
    /// What else may be typed for it, without asking the cluster.
    aliases: &'static [&'static str],
    pub(super) origin: Origin,
    pub(super) inside: Inside,
    /// Besides those of every object of the cluster, if it is one.
    actions: &'static [Action],
    /// Of the wide columns, those that get room first.
    pub(super) favourites: &'static [&'static str],
    /// The column that it is sorted by at first.
    pub(super) order: Option<&'static str>,
    /// A long column, shown in full for the selected row.
    pub(super) detail: Option<&'static str>,
}

impl Kind {
    pub(super) fn has(&self, action: Action) -> bool {
        const OF_EVERY_OBJECT: [Action; 7] = [Describe, Yaml, Events, Tree, Why, Edit, Delete];
        self.actions.contains(&action) || (self.origin == Origin::Cluster && OF_EVERY_OBJECT.contains(&action))
    }

    pub(super) fn is_of_cloud(&self) -> bool {
        matches!(self.origin, Origin::Images | Origin::Projects | Origin::Users | Origin::Assignments)
    }
}

const fn kind(name: &'static str, aliases: &'static [&str], inside: Inside, actions: &'static [Action]) -> Kind {
    Kind { name, aliases, origin: Origin::Cluster, inside, actions, favourites: &[], order: None, detail: None }
}

const fn from(origin: Origin, kind: Kind) -> Kind {
    Kind { origin, ..kind }
}

const OTHER: Kind = kind("", &[], Inside::Description, &[]);
const EVENTS: Kind = Kind { order: Some("Last Seen"), detail: Some("Message"), ..OTHER };
const SCALABLE: &[Action] = &[Logs, Previous, Forward, Scale];
const ROLLING: &[Action] = &[Logs, Previous, Forward, Scale, Restart];
const READABLE: &[Action] = &[Describe, Yaml];
const DELETABLE: &[Action] = &[Describe, Yaml, Delete];

const KINDS: &[Kind] = &[
    Kind {
        favourites: &["Node", "IP"],
        ..kind(PODS, &["pod", "po"], Inside::Containers, &[Logs, Previous, Shell, Attach, Forward, Kill])
    },
    Kind { favourites: &["Internal-IP"], ..kind(NODES, &["node", "no"], Inside::Pods, &[Cordon, Uncordon, Drain]) },
    kind("namespaces", &["namespace", "ns"], Inside::Namespace, &[]),
    Kind {
        favourites: &["Images"],
        ..kind("deployments.apps", &["deployment", "deploy", "dp"], Inside::Pods, ROLLING)
    },
    kind("statefulsets.apps", &["statefulset", "sts"], Inside::Pods, ROLLING),
    kind("daemonsets.apps", &["daemonset", "ds"], Inside::Pods, &[Logs, Previous, Forward, Restart]),
    kind("replicasets.apps", &["replicaset", "rs"], Inside::Pods, SCALABLE),
    kind("replicationcontrollers", &["rc"], Inside::Pods, SCALABLE),
    kind("jobs.batch", &["job"], Inside::Pods, &[Logs, Previous, Forward]),
    kind("cronjobs.batch", &["cronjob", "cj"], Inside::Tree, &[]),
    kind("services", &["service", "svc"], Inside::Pods, &[Logs, Previous, Forward]),
    kind("secrets", &["secret", "sec"], Inside::Description, &[Reveal]),
    kind("customresourcedefinitions.apiextensions.k8s.io", &["crd", "crds"], Inside::Instances, &[]),
    Kind { name: "events", aliases: &["event", "ev"], ..EVENTS },
    Kind { name: "events.events.k8s.io", ..EVENTS },
    from(
        Origin::Derived,
        kind(CONTAINERS, &[], Inside::Logs, &[Describe, Yaml, Logs, Previous, Shell, Attach, Forward]),
    ),
    Kind { detail: Some("Reason"), ..from(Origin::Derived, kind(VERDICTS, &[], Inside::Description, READABLE)) },
    from(
        Origin::Images,
        kind(IMAGES, &["image", "img", "images.image"], Inside::Pods, &[Describe, Yaml, Delete, Download, Share, Copy]),
    ),
    from(Origin::Projects, kind("projects", &["project", "projects.identity"], Inside::Project, DELETABLE)),
    from(Origin::Users, kind("users", &["user", "users.identity"], Inside::Assignments, DELETABLE)),
    from(
        Origin::Assignments,
        kind("assignments", &["assignment", "roleassignments", "role-assignments"], Inside::Description, DELETABLE),
    ),
    from(Origin::Contexts, kind("contexts", &["context", "ctx"], Inside::Context, &[])),
    Kind {
        detail: Some("Last Failure"),
        ..from(Origin::Forwards, kind(FORWARDS, &["pf", "portforwards"], Inside::Nothing, &[Stop]))
    },
];

/// The lists that always have a tab.
pub(super) const HOME: [&str; 3] = [PODS, NODES, IMAGES];
/// The kinds that the overview counts by health.
pub(super) const WORKLOADS: [&str; 5] =
    ["deployments.apps", "statefulsets.apps", "daemonsets.apps", "jobs.batch", PODS];

/// A kind's name without its group.
pub(super) fn short(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The kind that a user's word means, as far as we know without the cluster.
pub(super) fn named(word: &str) -> &'static Kind {
    let means = |kind: &&Kind| kind.name == word || short(kind.name) == word || kind.aliases.contains(&word);
    listable().find(means).unwrap_or(&OTHER)
}

pub(super) fn exactly(name: &str) -> &'static Kind {
    KINDS.iter().find(|kind| kind.name == name).unwrap_or(&OTHER)
}

pub(super) fn of_resource(resource: &Resource) -> &'static Kind {
    Some(exactly(&resource.qualified(&resource.plural))).filter(|kind| kind.origin == Origin::Cluster).unwrap_or(&OTHER)
}

pub(super) fn listable() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().filter(|kind| kind.origin != Origin::Derived)
}
