//! What Keystone stores. Field names are those of the wire, and `extra` holds the attributes that Keystone keeps unread.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::fault::{Fault, Outcome, require};
use crate::plane::store::{Reader, Record};

pub(super) const ROOT: &str = "/identity/";
pub(super) const DEFAULT_DOMAIN_ID: &str = "default";

pub(super) type Attributes = Map<String, Value>;

pub(super) fn new_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// The option that protects a project, domain or role from every change but being unprotected.
pub(super) const IMMUTABLE: &str = "immutable";

pub(super) fn require_mutable(what: &str, id: &str, options: &Attributes) -> Outcome {
    require(options.get(IMMUTABLE).is_none_or(|immutable| *immutable != true), || {
        Fault::forbidden(format!("The {what} {id} is immutable; set its `immutable` option to false first."))
    })
}

/// A record that has a URL of its own.
pub(super) trait Entity: Record {
    /// Its key in a body, such as `user`.
    const MEMBER: &'static str;

    fn find(reader: &impl Reader, id: &str) -> Outcome<Arc<Self>> {
        reader.record(id).ok_or_else(|| Fault::not_found(&Self::MEMBER.replace('_', " "), id))
    }
}

macro_rules! entities {
    ($($record:ident $member:literal,)*) => {$(
        impl Record for $record {
            const PREFIX: &'static str = concat!("/identity/", $member, "s/");

            fn id(&self) -> String {
                self.id.clone()
            }
        }

        impl Entity for $record {
            const MEMBER: &'static str = $member;
        }
    )*};
}

entities! {
    Project "project",
    User "user",
    Group "group",
    Role "role",
    Region "region",
    Service "service",
    Endpoint "endpoint",
    ApplicationCredential "application_credential",
    AccessRule "access_rule",
    Trust "trust",
    Password "password",
}

/// A domain is a project too: one at the root, with `is_domain` set.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) description: Option<String>,
    pub(super) domain_id: Option<String>,
    pub(super) parent_id: Option<String>,
    pub(super) is_domain: bool,
    pub(super) enabled: bool,
    pub(super) tags: Vec<String>,
    pub(super) options: Attributes,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

impl Project {
    /// What messages call it.
    pub(super) fn noun(&self) -> &'static str {
        if self.is_domain { "domain" } else { "project" }
    }

    pub(super) fn find_domain(reader: &impl Reader, id: &str) -> Outcome<Arc<Self>> {
        reader.record::<Self>(id).filter(|found| found.is_domain).ok_or_else(|| Fault::not_found("domain", id))
    }

    /// The project of that name in a domain, or with no domain the domain of that name.
    pub(super) fn named(reader: &impl Reader, domain_id: Option<&str>, name: &str) -> Option<Arc<Self>> {
        reader.records::<Self>().into_iter().find(|found| found.name == name && found.domain_id.as_deref() == domain_id)
    }

    /// The parent first and the domain last.
    pub(super) fn ancestors(&self, reader: &impl Reader) -> Vec<Arc<Self>> {
        let parent = |project: &Self| reader.record::<Self>(project.parent_id.as_ref()?);
        std::iter::successors(parent(self), |project| parent(project)).collect()
    }

    /// Everything below the project or domain `id`, parents before their children.
    pub(super) fn descendants(reader: &impl Reader, id: &str) -> Vec<Arc<Self>> {
        let mut rest = reader.records::<Self>();
        let mut found: Vec<Arc<Self>> = Vec::new();
        let mut level = std::collections::HashSet::from([id.to_owned()]);
        while !level.is_empty() {
            let start = found.len();
            found
                .extend(rest.extract_if(.., |project| project.parent_id.as_ref().is_some_and(|id| level.contains(id))));
            level = found[start..].iter().map(|project| project.id.clone()).collect();
        }
        found
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct User {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) domain_id: String,
    pub(super) enabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) default_project_id: Option<String>,
    pub(super) options: Attributes,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

impl User {
    pub(super) fn named(reader: &impl Reader, domain_id: &str, name: &str) -> Option<Arc<Self>> {
        reader.records::<Self>().into_iter().find(|user| user.name == name && user.domain_id == domain_id)
    }
}

/// The hash for a user or an application credential, kept apart from its owner so that no answer can include it.
#[derive(Serialize, Deserialize)]
pub(super) struct Password {
    pub(super) id: String,
    pub(super) hash: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Group {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) domain_id: String,
    pub(super) description: Option<String>,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Membership {
    pub(super) user_id: String,
    pub(super) group_id: String,
}

impl Record for Membership {
    const PREFIX: &'static str = "/identity/memberships/";

    fn id(&self) -> String {
        format!("{}/{}", self.user_id, self.group_id)
    }
}

impl Group {
    pub(super) fn member_ids(reader: &impl Reader, group_id: &str) -> Vec<String> {
        let memberships = reader.records::<Membership>();
        memberships.iter().filter(|found| found.group_id == group_id).map(|found| found.user_id.clone()).collect()
    }

    pub(super) fn of_user(reader: &impl Reader, user_id: &str) -> Vec<Arc<Self>> {
        let memberships = reader.records_under::<Membership>(&format!("{user_id}/"));
        memberships.iter().filter_map(|membership| reader.record(&membership.group_id)).collect()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Role {
    pub(super) id: String,
    pub(super) name: String,
    /// A role of one domain never shows in a token; it only implies others.
    pub(super) domain_id: Option<String>,
    pub(super) description: Option<String>,
    pub(super) options: Attributes,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Region {
    pub(super) id: String,
    pub(super) description: String,
    pub(super) parent_region_id: Option<String>,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Service {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) r#type: String,
    pub(super) enabled: bool,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

pub(super) const INTERFACES: [&str; 3] = ["public", "internal", "admin"];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Endpoint {
    pub(super) id: String,
    pub(super) service_id: String,
    pub(super) interface: String,
    pub(super) region_id: Option<String>,
    pub(super) url: String,
    pub(super) enabled: bool,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ApplicationCredential {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) description: Option<String>,
    pub(super) user_id: String,
    pub(super) project_id: String,
    pub(super) expires_at: Option<Timestamp>,
    /// It may make and delete other application credentials.
    pub(super) unrestricted: Option<bool>,
    pub(super) role_ids: Vec<String>,
    pub(super) access_rule_ids: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct AccessRule {
    pub(super) id: String,
    pub(super) user_id: String,
    pub(super) service: String,
    pub(super) method: String,
    pub(super) path: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Trust {
    pub(super) id: String,
    pub(super) trustor_user_id: String,
    pub(super) trustee_user_id: String,
    pub(super) project_id: Option<String>,
    pub(super) impersonation: bool,
    pub(super) expires_at: Option<Timestamp>,
    pub(super) remaining_uses: Option<u64>,
    /// How many more times it may be handed on.
    pub(super) redelegation_count: u64,
    pub(super) redelegated_trust_id: Option<String>,
    pub(super) role_ids: Vec<String>,
    #[serde(flatten)]
    pub(super) extra: Attributes,
}

impl Trust {
    /// The trust, unless it has expired or is used up.
    pub(super) fn find_live(reader: &impl Reader, id: &str, now: Timestamp) -> Outcome<Arc<Self>> {
        let live = |trust: &Arc<Self>| trust.remaining_uses != Some(0) && trust.expires_at.is_none_or(|end| now < end);
        reader.record(id).filter(live).ok_or_else(|| Fault::not_found(Self::MEMBER, id))
    }

    /// This trust, then those that it was redelegated from.
    pub(super) fn chain(self: &Arc<Self>, reader: &impl Reader) -> Vec<Arc<Self>> {
        std::iter::successors(Some(self.clone()), |trust| reader.record(trust.redelegated_trust_id.as_ref()?)).collect()
    }
}
