//! The one registry of what the dashboard knows about a kind. A kind that is not here still works, in the server's
//! columns and with the keys that every kind has.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Cluster,
    Images,
}

/// Where Enter leads from an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inside {
    Description,
    Logs,
    Pods,
    /// The namespace becomes the dashboard's.
    Namespace,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Kind {
    /// Its plural, with its group.
    pub(super) name: &'static str,
    /// What else may be typed for it, without asking the cluster.
    aliases: &'static [&'static str],
    pub(super) origin: Origin,
    pub(super) inside: Inside,
    pub(super) has_logs: bool,
    /// Of the server's wide columns, those that get room first.
    pub(super) favourites: &'static [&'static str],
}

const OTHER: Kind = Kind {
    name: "",
    aliases: &[],
    origin: Origin::Cluster,
    inside: Inside::Description,
    has_logs: false,
    favourites: &[],
};

const fn workload(name: &'static str) -> Kind {
    Kind { name, inside: Inside::Pods, has_logs: true, ..OTHER }
}

const KINDS: &[Kind] = &[
    Kind {
        name: "pods",
        aliases: &["pod", "po"],
        inside: Inside::Logs,
        has_logs: true,
        favourites: &["Node"],
        ..OTHER
    },
    Kind { name: "nodes", aliases: &["node", "no"], inside: Inside::Pods, favourites: &["Container-Runtime"], ..OTHER },
    Kind { name: "images", aliases: &["image", "images.image"], origin: Origin::Images, ..OTHER },
    Kind { name: "namespaces", inside: Inside::Namespace, ..OTHER },
    workload("deployments.apps"),
    workload("replicasets.apps"),
    workload("statefulsets.apps"),
    workload("daemonsets.apps"),
    workload("jobs.batch"),
    workload("services"),
];

/// The tabs that are always there.
pub(super) const HOME: [&str; 3] = ["pods", "nodes", "images"];

pub(super) fn named(word: &str) -> &'static Kind {
    let word = word.to_lowercase();
    KINDS.iter().find(|kind| kind.name == word || kind.aliases.contains(&&*word)).unwrap_or(&OTHER)
}
