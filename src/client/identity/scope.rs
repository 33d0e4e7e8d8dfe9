//! What a token is asked to be good for.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::token::{Details, Named};
use crate::client::config::clouds::CloudSettings;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    /// Keystone chooses: the user's default project, an application credential's project, or nothing.
    Unstated,
    ProjectId(String),
    ProjectName(String, Domain),
    Domain(Domain),
    System,
    Trust(String),
}

/// Serialises as Keystone expects a domain to be named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Domain {
    Id(String),
    Name(String),
}

impl Domain {
    fn given(settings: &CloudSettings, prefix: &str) -> Option<Self> {
        let value = |suffix| settings.get(&format!("{prefix}domain_{suffix}")).map(str::to_owned);
        value("id").map(Self::Id).or_else(|| value("name").map(Self::Name))
    }

    /// The domain of the `user_` or the `project_`: its own setting, else the plain one, else the default domain.
    pub(super) fn of(settings: &CloudSettings, prefix: &str) -> Self {
        let default = || Self::Id(settings.get("default_domain").unwrap_or("default").to_owned());
        Self::given(settings, prefix).or_else(|| Self::given(settings, "")).unwrap_or_else(default)
    }

    fn is(&self, domain: &Named) -> bool {
        match self {
            Self::Id(id) => *id == domain.id,
            Self::Name(name) => *name == domain.name,
        }
    }
}

impl Scope {
    pub(super) fn configured(settings: &CloudSettings) -> Result<Self> {
        let value = |key| settings.get(key).map(str::to_owned);
        let by_name = |name| Self::ProjectName(name, Domain::of(settings, "project_"));
        let project = value("project_id").map(Self::ProjectId).or_else(|| value("project_name").map(by_name));
        let system = match settings.get("system_scope") {
            None => None,
            Some("all") => Some(Self::System),
            Some(_) => return Err(settings.malformed("system_scope", "\"all\"")),
        };
        let mut asked = [project, system, value("trust_id").map(Self::Trust)].into_iter().flatten();
        match (asked.next(), asked.next()) {
            (Some(scope), None) => Ok(scope),
            (None, _) => Ok(Domain::given(settings, "").map_or(Self::Unstated, Self::Domain)),
            _ => Err(Error::config(format!("{settings} asks for more than one scope"))
                .hint("keep one of the project, system_scope and trust_id")),
        }
    }

    pub(super) fn request(&self) -> Option<Value> {
        Some(match self {
            Self::Unstated => return None,
            Self::ProjectId(id) => json!({"project": {"id": id}}),
            Self::ProjectName(name, domain) => json!({"project": {"name": name, "domain": domain}}),
            Self::Domain(domain) => json!({"domain": domain}),
            Self::System => json!({"system": {"all": true}}),
            Self::Trust(id) => json!({"OS-TRUST:trust": {"id": id}}),
        })
    }

    /// Whether a token that was not asked for with this scope has it all the same.
    pub(super) fn is_met_by(&self, token: &Details) -> bool {
        match (self, &token.project) {
            (Self::Unstated, _) => true,
            (Self::ProjectId(id), Some(project)) => *id == project.id,
            (Self::ProjectName(name, domain), Some(project)) => {
                *name == project.name && project.domain.as_ref().is_some_and(|own| domain.is(own))
            }
            (Self::Domain(domain), _) => token.domain.as_ref().is_some_and(|own| domain.is(own)),
            (Self::System, _) => token.system.is_some(),
            _ => false,
        }
    }
}

impl std::fmt::Display for Scope {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unstated => f.write_str("the default project"),
            Self::ProjectId(id) => write!(f, "project {id}"),
            Self::ProjectName(name, domain) => write!(f, "project {name:?} of {domain}"),
            Self::Domain(domain) => domain.fmt(f),
            Self::System => f.write_str("the system"),
            Self::Trust(id) => write!(f, "trust {id}"),
        }
    }
}

impl std::fmt::Display for Domain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Id(word) | Self::Name(word)) = self;
        write!(f, "domain {word:?}")
    }
}
