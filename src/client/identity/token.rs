//! A token and what Keystone says about it. The token itself is opaque.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use reqwest::header::HeaderValue;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::model::secret::Secret;

const RENEWAL_MARGIN: SignedDuration = SignedDuration::from_mins(2);

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) id: Secret,
    pub(crate) details: Details,
    /// When it expires by this machine's clock, which need not agree with the server's.
    pub(crate) good_until: Timestamp,
    /// It came from the configuration, so others may be using it and `logout` leaves it valid.
    pub(super) borrowed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) user: Named,
    pub(crate) project: Option<Named>,
    pub(crate) domain: Option<Named>,
    pub(crate) system: Option<System>,
    #[serde(default)]
    pub(crate) roles: Vec<Named>,
    #[serde(default)]
    pub(crate) methods: Vec<String>,
    pub(crate) issued_at: Option<Timestamp>,
    pub(crate) expires_at: Timestamp,
    #[serde(default)]
    pub(crate) catalog: Vec<CatalogEntry>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Named {
    pub(crate) id: String,
    pub(crate) name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) domain: Option<Box<Named>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct System {
    pub(crate) all: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CatalogEntry {
    pub(crate) id: Option<String>,
    pub(crate) name: Option<String>,
    #[serde(rename = "type")]
    pub(crate) kind: String,
    #[serde(default)]
    pub(crate) endpoints: Vec<Endpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Endpoint {
    pub(crate) id: Option<String>,
    pub(crate) interface: String,
    pub(crate) region_id: Option<String>,
    pub(crate) url: String,
    pub(crate) region: Option<String>,
}

impl Details {
    /// The domains that it names: its scope, its project's and its user's.
    pub(super) fn domains(&self) -> impl Iterator<Item = &Named> {
        let owners = self.project.iter().chain([&self.user]);
        self.domain.iter().chain(owners.filter_map(|owned| owned.domain.as_deref()))
    }
}

impl Endpoint {
    pub(crate) fn region(&self) -> Option<&str> {
        self.region_id.as_deref().or(self.region.as_deref()).filter(|region| !region.is_empty())
    }
}

impl Token {
    /// `server_time` is the answer's `Date`. Only spans of the server's time are trusted, never its instants.
    pub(super) fn received(id: Secret, details: Details, server_time: Option<Timestamp>) -> Self {
        let now = Timestamp::now();
        let left = details.expires_at.duration_since(details.issued_at.max(server_time).unwrap_or(now));
        Self { id, details, good_until: now.checked_add(left).unwrap_or(Timestamp::MAX), borrowed: false }
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.good_until.duration_since(Timestamp::now()).try_into().unwrap_or_default()
    }

    /// Whether it is far enough from its expiry to start a request with.
    pub(super) fn is_fresh(&self) -> bool {
        let life = self.details.issued_at.map(|issued| self.details.expires_at.duration_since(issued));
        let margin = life.map_or(RENEWAL_MARGIN, |life| RENEWAL_MARGIN.min(life / 4));
        self.time_left() > margin.unsigned_abs()
    }

    pub(super) fn took_a_passcode(&self) -> bool {
        self.details.methods.iter().any(|method| method == "totp")
    }

    /// What it is scoped to, for people.
    pub(crate) fn scope_name(&self) -> String {
        match (&self.details.project, &self.details.domain, &self.details.system) {
            (Some(project), ..) => format!("project {}", project.name),
            (_, Some(domain), _) => format!("domain {}", domain.name),
            (.., Some(_)) => "the system".to_owned(),
            _ => "no project".to_owned(),
        }
    }

    /// The catalog's address for a service. An endpoint with no region serves every region that has none of its own.
    pub(super) fn address(&self, service: &str, interfaces: &[&str], region: Option<&str>) -> Option<&str> {
        interfaces.iter().find_map(|interface| {
            let offered = || self.endpoints(service).filter(|endpoint| endpoint.interface == *interface);
            let found = offered().find(|endpoint| region.is_none() || endpoint.region() == region);
            found.or_else(|| offered().find(|endpoint| endpoint.region().is_none())).map(|found| found.url.as_str())
        })
    }

    pub(super) fn endpoints(&self, service: &str) -> impl Iterator<Item = &Endpoint> {
        self.details.catalog.iter().filter(move |entry| entry.kind == service).flat_map(|entry| &entry.endpoints)
    }
}

pub(super) fn header_value(secret: &str) -> Result<HeaderValue> {
    let mut value = HeaderValue::from_str(secret).map_err(|_| {
        Error::invalid("the token holds a line break or another control character").hint("copy it again")
    })?;
    value.set_sensitive(true);
    Ok(value)
}
