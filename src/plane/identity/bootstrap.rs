//! What a fresh plane starts with, and the two things that follow the plane afterwards: its ports and its password file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::assignments::{Actor, Grant, Implication, Target};
use super::fault::Outcome;
use super::passwords::{Hasher, Origin};
use super::records::*;
use super::revocation::{self, Subject};
use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;
use crate::plane::store::{Reader, Record, Transaction};
use crate::plane::{ADMIN_PROJECT, ADMIN_USER, DEFAULT_DOMAIN, Ground, REGION};

/// Each implies the next.
const ROLE_LADDER: [&str; 4] = ["admin", "manager", "member", "reader"];

/// What the plane itself last wrote, so that it can tell its own values from a user's.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Seed {
    admin_id: String,
    /// Of the password file, whatever the admin's password has become since.
    password_hash: String,
    /// By service type.
    urls: BTreeMap<String, String>,
}

impl Record for Seed {
    const PREFIX: &'static str = "/identity/seed";

    fn id(&self) -> String {
        String::new()
    }
}

pub(super) async fn run(ground: &Ground, hasher: &Hasher, admin_password: &Secret) -> Result<()> {
    let outcome = update(ground, hasher, admin_password.expose()).await;
    outcome.map_err(|fault| Error::new(Reason::Failed, format!("cannot set up Keystone: {}", fault.message)))
}

async fn update(ground: &Ground, hasher: &Hasher, password: &str) -> Outcome {
    let last = ground.store.record::<Seed>("");
    let password_hash = match &last {
        Some(last) if hasher.matches(password, Some(&last.password_hash)).await? => last.password_hash.clone(),
        _ => hasher.hash(password, Origin::Random).await?,
    };
    let services = [
        ("identity", "keystone", format!("{}/v3", ground.endpoints.identity)),
        ("image", "glance", ground.endpoints.image.clone()),
    ];
    let work = |tx: &mut Transaction<'_>| {
        let old = last.as_deref().cloned().unwrap_or_else(|| Seed { admin_id: populate(tx), ..Seed::default() });
        let mut seed = Seed { password_hash, ..old.clone() };
        if seed.password_hash != old.password_hash && tx.record::<User>(&seed.admin_id).is_some() {
            tx.save(&Password { id: seed.admin_id.clone(), hash: seed.password_hash.clone() });
            if last.is_some() {
                revocation::revoke(tx, Subject::User, &seed.admin_id, ground.clock.now());
            }
        }
        for (kind, name, url) in services {
            if !old.urls.contains_key(kind) {
                add_service(tx, kind, name, &url);
            }
            seed.urls.insert(kind.to_owned(), url);
        }
        if seed != old {
            move_endpoints(tx, &old, &seed);
            tx.save(&seed);
        }
        Ok(())
    };
    ground.store.transact(work).await
}

/// Returns the admin's id.
fn populate(tx: &mut Transaction<'_>) -> String {
    let (admin_id, project_id, domain_id) = (new_id(), new_id(), DEFAULT_DOMAIN_ID.to_owned());
    let project = |id: &str, name: &str, description: &str| Project {
        id: id.to_owned(),
        name: name.to_owned(),
        description: Some(description.to_owned()),
        enabled: true,
        ..Project::default()
    };
    tx.save(&Project { is_domain: true, ..project(&domain_id, DEFAULT_DOMAIN, "The default domain") });
    tx.save(&Project {
        domain_id: Some(domain_id.clone()),
        parent_id: Some(domain_id.clone()),
        ..project(&project_id, ADMIN_PROJECT, "The project of the plane's admin")
    });
    tx.save(&User { id: admin_id.clone(), name: ADMIN_USER.to_owned(), domain_id, enabled: true, ..User::default() });
    tx.save(&Region { id: REGION.to_owned(), ..Region::default() });

    add_role(tx, "service");
    let ladder = ROLE_LADDER.map(|name| add_role(tx, name));
    for [prior, implied] in ladder.array_windows() {
        tx.save(&Implication { prior_id: prior.clone(), implied_id: implied.clone() });
    }
    for target in [Target::Project(project_id), Target::System] {
        tx.save(&Grant { actor: Actor::User(admin_id.clone()), target, inherited: false, role_id: ladder[0].clone() });
    }
    admin_id
}

fn add_role(tx: &mut Transaction<'_>, name: &str) -> String {
    let options = Attributes::from_iter([(IMMUTABLE.to_owned(), true.into())]);
    let role = Role { id: new_id(), name: name.to_owned(), options, ..Role::default() };
    tx.save(&role);
    role.id
}

fn add_service(tx: &mut Transaction<'_>, kind: &str, name: &str, url: &str) {
    let service = Service { id: new_id(), name: name.into(), r#type: kind.into(), enabled: true, ..Service::default() };
    tx.save(&service);
    for interface in INTERFACES {
        tx.save(&Endpoint {
            id: new_id(),
            service_id: service.id.clone(),
            interface: interface.to_owned(),
            region_id: Some(REGION.to_owned()),
            url: url.to_owned(),
            enabled: true,
            extra: Attributes::new(),
        });
    }
}

/// Endpoints that still point where the plane was follow it. Those that a user pointed elsewhere, or deleted, stay so.
fn move_endpoints(tx: &mut Transaction<'_>, old: &Seed, new: &Seed) {
    for endpoint in tx.records::<Endpoint>() {
        let kind = old.urls.iter().find_map(|(kind, url)| (*url == endpoint.url).then_some(kind));
        if let Some(url) = kind.and_then(|kind| new.urls.get(kind)).filter(|url| **url != endpoint.url) {
            tx.save(&Endpoint { url: url.clone(), ..Endpoint::clone(&endpoint) });
        }
    }
}
