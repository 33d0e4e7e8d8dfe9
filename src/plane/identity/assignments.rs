//! Who holds which role where: directly, through a group, by inheritance or by implication.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::records::{Group, Project};
use crate::plane::store::{Reader, Record};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Actor {
    User(String),
    Group(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Target {
    System,
    Domain(String),
    Project(String),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Grant {
    pub(super) actor: Actor,
    pub(super) target: Target,
    /// It holds on every project below the target, and not on the target itself.
    pub(super) inherited: bool,
    pub(super) role_id: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Implication {
    pub(super) prior_id: String,
    pub(super) implied_id: String,
}

impl Actor {
    pub(super) fn id(&self) -> &str {
        let (Self::User(id) | Self::Group(id)) = self;
        id
    }
}

impl Target {
    pub(super) fn id(&self) -> Option<&str> {
        match self {
            Self::System => None,
            Self::Domain(id) | Self::Project(id) => Some(id),
        }
    }

    /// Its part of a URL.
    pub(super) fn path(&self) -> String {
        match self {
            Self::System => "system".to_owned(),
            Self::Domain(id) => format!("domains/{id}"),
            Self::Project(id) => format!("projects/{id}"),
        }
    }
}

impl Record for Grant {
    const PREFIX: &'static str = "/identity/grants/";

    /// The actor leads, so that a user's grants are found without reading the others.
    fn id(&self) -> String {
        format!("{}/{}/{}/{}", self.actor.id(), self.target.path(), self.inherited, self.role_id)
    }
}

impl Record for Implication {
    const PREFIX: &'static str = "/identity/implications/";

    fn id(&self) -> String {
        format!("{}/{}", self.prior_id, self.implied_id)
    }
}

impl Grant {
    pub(super) fn to_actor(reader: &impl Reader, actor_id: &str) -> Vec<Arc<Self>> {
        reader.records_under(&format!("{actor_id}/"))
    }

    /// The user's own and those of the user's groups.
    pub(super) fn held_by(reader: &impl Reader, user_id: &str) -> Vec<Arc<Self>> {
        let mut grants = Self::to_actor(reader, user_id);
        grants.extend(Group::of_user(reader, user_id).iter().flat_map(|group| Self::to_actor(reader, &group.id)));
        grants
    }

    /// Where it takes effect.
    pub(super) fn reach(&self, reader: &impl Reader) -> Vec<Target> {
        match self.target.id().filter(|_| self.inherited) {
            Some(id) => {
                Project::descendants(reader, id).iter().map(|below| Target::Project(below.id.clone())).collect()
            }
            None => vec![self.target.clone()],
        }
    }
}

impl Implication {
    pub(super) fn from_prior(reader: &impl Reader, prior_id: &str) -> Vec<Arc<Self>> {
        reader.records_under(&format!("{prior_id}/"))
    }
}

/// The ids of every role that the user has on `target`, domain-specific ones included.
pub(super) fn role_ids(reader: &impl Reader, user_id: &str, target: &Target) -> BTreeSet<String> {
    let above = match target {
        Target::Project(id) => {
            reader.record::<Project>(id).map(|project| project.ancestors(reader)).unwrap_or_default()
        }
        Target::Domain(_) | Target::System => Vec::new(),
    };
    let applies = |grant: &&Arc<Grant>| match grant.inherited {
        true => above.iter().any(|ancestor| grant.target.id() == Some(&ancestor.id)),
        false => grant.target == *target,
    };
    let grants = Grant::held_by(reader, user_id);
    with_implied(reader, grants.iter().filter(applies).map(|grant| grant.role_id.clone()).collect())
}

/// These roles and all that they imply. Implications may form a loop.
pub(super) fn with_implied(reader: &impl Reader, mut waiting: Vec<String>) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if !found.contains(&id) {
            waiting.extend(Implication::from_prior(reader, &id).iter().map(|rule| rule.implied_id.clone()));
            found.insert(id);
        }
    }
    found
}

/// Everywhere that the user has some role.
pub(super) fn targets(reader: &impl Reader, user_id: &str) -> BTreeSet<Target> {
    Grant::held_by(reader, user_id).iter().flat_map(|grant| grant.reach(reader)).collect()
}

/// The projects on which the user has some role, disabled ones too.
pub(super) fn projects(reader: &impl Reader, user_id: &str) -> Vec<Arc<Project>> {
    let on_projects = targets(reader, user_id).into_iter().filter(|target| matches!(target, Target::Project(_)));
    on_projects.filter_map(|target| reader.record(target.id()?)).collect()
}
