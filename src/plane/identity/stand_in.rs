//! Credentials with which the plane's admin acts as another user, without knowing or changing that user's password.
//!
//! They are signatures made with the admin's password file, so nothing is stored and the clock does not end them.
//! What they stand for is worked out at each use, as a token's roles are.

use std::sync::Arc;

use aws_lc_rs::hmac;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::records::{DEFAULT_DOMAIN_ID, Project, User};
use super::token::{Token, enabled_user};
use super::{Identity, assignments};
use crate::error::{Error, Reason, Result};
use crate::model::fernet::{Claims, Payload};
use crate::model::secret::Secret;
use crate::plane::store::{Reader, Store};

/// Tells these from passwords and Fernet tokens, and on whose behalf a signature was made.
const PASSWORD: &str = "stand-in-password:";
const TOKEN: &str = "stand-in-token:";

/// Each is a name, `NAME@DOMAIN` or an id.
#[derive(Serialize, Deserialize)]
pub(crate) struct Wanted {
    pub(crate) user: String,
    pub(crate) project: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StandIn {
    pub(crate) user: Party,
    pub(crate) project: Option<Party>,
    /// Keystone takes it beside the user's own.
    pub(crate) password: Secret,
    /// For a kubeconfig, whose readers cannot log in to Keystone.
    pub(crate) token: Secret,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) domain: String,
}

pub(super) struct Signer(hmac::Key);

impl Signer {
    pub(super) fn new(admin_password: &Secret) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, admin_password.expose().as_bytes()))
    }

    fn sign(&self, purpose: &str, subject: &str) -> Secret {
        let text = format!("{purpose}{subject}");
        Secret::new(format!("{text}:{}", hex::encode(hmac::sign(&self.0, text.as_bytes()))))
    }

    fn subject<'a>(&self, purpose: &str, signed: &'a str) -> Option<&'a str> {
        let (text, signature) = signed.rsplit_once(':')?;
        let subject = text.strip_prefix(purpose)?;
        hmac::verify(&self.0, text.as_bytes(), &hex::decode(signature).ok()?).ok().map(|()| subject)
    }

    pub(super) fn is_password_of(&self, user_id: &str, password: &str) -> bool {
        self.subject(PASSWORD, password) == Some(user_id)
    }

    pub(super) fn open(&self, store: &Store, token: &str) -> Option<Arc<Token>> {
        let (user_id, project_id) = self.subject(TOKEN, token)?.split_once(':')?;
        let claims =
            Claims { project_id: (!project_id.is_empty()).then(|| project_id.to_owned()), ..Claims::default() };
        let payload = Payload { user_id: user_id.to_owned(), expires_at: Timestamp::MAX, claims, ..Payload::default() };
        Token::resolve(store, payload, Timestamp::UNIX_EPOCH).ok().map(Arc::new)
    }
}

impl Identity {
    pub(in crate::plane) fn stand_in(&self, wanted: &Wanted) -> Result<StandIn> {
        let store = &self.ground.store;
        let user = find(store, &wanted.user, DEFAULT_DOMAIN_ID, |domain, name| User::named(store, domain, name));
        let user = user.or_else(|| store.record(&wanted.user)).ok_or_else(|| missing("user", &wanted.user))?;
        enabled_user(store, &user.id).map_err(|_| Error::invalid(format!("the user {:?} is disabled", user.name)))?;
        let project = project_of(store, &user, wanted.project.as_deref())?;

        let party = |id: &str, name: &str, domain_id: &str| Party {
            id: id.to_owned(),
            name: name.to_owned(),
            domain: store.record::<Project>(domain_id).map(|domain| domain.name.clone()).unwrap_or_default(),
        };
        let project_id = project.as_ref().map_or("", |project| &project.id);
        let token = self.stand_ins.sign(TOKEN, &format!("{}:{project_id}", user.id));
        Ok(StandIn {
            user: party(&user.id, &user.name, &user.domain_id),
            project: project.map(|it| party(&it.id, &it.name, it.domain_id.as_deref().unwrap_or_default())),
            password: self.stand_ins.sign(PASSWORD, &user.id),
            token,
        })
    }
}

/// `None` for a user who has no role on any.
fn project_of(store: &Store, user: &User, wanted: Option<&str>) -> Result<Option<Arc<Project>>> {
    let mut usable = assignments::projects(store, &user.id);
    usable.retain(|project| project.enabled);
    let Some(wanted) = wanted else {
        let default = usable.iter().find(|project| user.default_project_id.as_ref() == Some(&project.id));
        if default.is_some() || usable.len() < 2 {
            return Ok(default.or(usable.first()).cloned());
        }
        let mut names: Vec<_> = usable.iter().map(|project| project.name.as_str()).collect();
        names.sort_unstable();
        return Err(Error::invalid(format!("the user {:?} has several projects", user.name))
            .hint(format!("choose with --project: {}", names.join(", "))));
    };
    let project = find(store, wanted, &user.domain_id, |domain, name| Project::named(store, Some(domain), name));
    let project = project.or_else(|| usable.iter().find(|own| own.name == wanted).cloned());
    let project = project.or_else(|| store.record(wanted)).ok_or_else(|| missing("project", wanted))?;
    if !project.enabled {
        return Err(Error::invalid(format!("the project {wanted:?} is disabled")));
    }
    if usable.iter().all(|own| own.id != project.id) {
        return Err(Error::invalid(format!("the user {:?} has no role on the project {wanted:?}", user.name))
            .hint("Keystone gives no token without one"));
    }
    Ok(Some(project))
}

fn find<T>(store: &Store, text: &str, home_domain_id: &str, named: impl Fn(&str, &str) -> Option<T>) -> Option<T> {
    let elsewhere =
        text.rsplit_once('@').and_then(|(name, domain)| named(&Project::named(store, None, domain)?.id, name));
    elsewhere.or_else(|| named(home_domain_id, text))
}

fn missing(what: &str, name: &str) -> Error {
    Error::new(Reason::NotFound, format!("there is no {what} {name:?}"))
        .hint("make it first, for example in a file for -f; outside the default domain write NAME@DOMAIN")
}
