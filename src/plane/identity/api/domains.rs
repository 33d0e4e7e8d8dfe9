//! Domains. They are stored as projects, and `projects` holds the rules that the two share.

use serde_json::json;

use super::schema::Shape::{Name, Nullable, Open, Sized};
use super::schema::{ENABLED, Field, ID, PROTECTION, YES_OR_NO, invalid, optional, required};
use super::{Answer, Call, created, edit, no_content, ok, projects, tags};
use crate::plane::identity::fault::require;
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::Project;
use crate::plane::store::{Reader, Store, Transaction};

const FIELDS: &[Field] = &[
    required("name", Name(64)),
    optional("description", Nullable(&Sized(0, 255))),
    optional("explicit_domain_id", ID),
    ENABLED,
    PROTECTION,
    tags::FIELD,
];
const QUERY: &[Field] = &[optional("name", Name(64)), optional("enabled", YES_OR_NO)];

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    allow("list_domains", call.token.reads_in(call.token.domain_id()))?;
    let mut domains = store.records::<Project>();
    domains.retain(|found| found.is_domain && call.token.sees(Some(&found.id)));
    call.list("domains", domains.iter().map(|domain| call.domain_view(domain)).collect(), &["name", "enabled"])
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let mut given = call.creation("domain", Open(FIELDS))?;
    allow("create_domain", call.token.runs_cloud())?;
    let id = given.as_object_mut().and_then(|given| given.remove("explicit_domain_id")).unwrap_or_default();
    let is_uuid = |id: &str| uuid::Uuid::try_parse(id).is_ok_and(|uuid| uuid.simple().to_string() == id);
    require(id.as_str().is_none_or(is_uuid), || invalid("explicit_domain_id", "it must be 32 lower-case hex digits"))?;
    let built = edit::build(json!({"id": id, "enabled": true, "description": ""}), &given)?;
    let domain = projects::insert(tx, Project { is_domain: true, domain_id: None, parent_id: None, ..built })?;
    created(&json!({"domain": call.domain_view(&domain)}))
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    let own = call.token.scope_domain.as_ref().is_some_and(|domain| domain.id == call.id());
    allow("get_domain", own || call.token.reads_all())?;
    ok(&json!({"domain": call.domain_view(&*Project::find_domain(store, call.id())?)}))
}

pub(super) fn update(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("domain", FIELDS)?;
    let old = Project::find_domain(tx, call.id())?;
    allow("update_domain", call.token.runs_cloud())?;
    let domain = projects::change(call, tx, &old, &changes)?;
    ok(&json!({"domain": call.domain_view(&domain)}))
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let domain = Project::find_domain(tx, call.id())?;
    allow("delete_domain", call.token.runs_cloud())?;
    projects::remove(call, tx, &domain)?;
    no_content()
}
