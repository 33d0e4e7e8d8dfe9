//! Projects, and the rules of their tree.

use std::sync::Arc;

use serde_json::{Value, json};

use super::call::truth;
use super::schema::Shape::{Flag, Matching, Name, Nullable, Open};
use super::schema::{DESCRIPTION, DOMAIN_ID, ENABLED, Field, ID, PROTECTION, YES_OR_NO, optional, required};
use super::{Answer, Call, created, edit, no_content, ok, tags};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Project};
use crate::plane::identity::{assignments, removal};
use crate::plane::store::{Reader, Store, Transaction};

/// Levels of projects under a domain.
const DEEPEST: usize = 5;

const FIELDS: &[Field] = &[
    required("name", Name(64)),
    optional("domain_id", Nullable(&ID)),
    optional("parent_id", Nullable(&ID)),
    optional("is_domain", Flag),
    DESCRIPTION,
    ENABLED,
    PROTECTION,
    tags::FIELD,
];
const QUERY: &[Field] = &[
    optional("name", Name(64)),
    optional("enabled", YES_OR_NO),
    optional("is_domain", YES_OR_NO),
    optional("parent_id", Matching(|id| uuid::Uuid::try_parse(id).is_ok(), "it must be a UUID")),
    DOMAIN_ID,
];

/// The project in the URL, if the caller may read it.
pub(super) fn readable(call: &Call, reader: &impl Reader, action: &str) -> Outcome<Arc<Project>> {
    let found = Project::find(reader, call.id());
    let domain_id = found.as_ref().ok().and_then(|project| project.domain_id.as_deref());
    allow(action, call.token.reads_in(domain_id) || call.token.project_id() == Some(call.id()))?;
    found
}

pub(super) fn managed(call: &Call, tx: &Transaction<'_>, action: &str) -> Outcome<Arc<Project>> {
    let found = Project::find(tx, call.id());
    allow(action, call.token.manages_in(found.as_ref().ok().and_then(|project| project.domain_id.as_deref())))?;
    found
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    allow("list_projects", call.token.reads_in(call.token.domain_id()))?;
    let domains = call.query("is_domain").is_some_and(|word| truth(word).unwrap_or(true));
    let mut projects = store.records::<Project>();
    projects.retain(|found| {
        found.is_domain == domains && call.token.sees(found.domain_id.as_deref()) && tags::selected(call, &found.tags)
    });
    call.list("projects", call.views(&projects), &["domain_id", "enabled", "name", "parent_id"])
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("project", Open(FIELDS))?;
    allow("create_project", call.token.manages_in(given["domain_id"].as_str()))?;
    let mut project: Project = edit::build(json!({"enabled": true, "description": ""}), &given)?;
    if !project.is_domain {
        project.domain_id = Some(call.domain_for(&given).to_owned());
    }
    project.parent_id = project.parent_id.or_else(|| project.domain_id.clone());
    created(&call.member(&insert(tx, project)?))
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    let project = readable(call, store, "get_project")?;
    let mut body = call.member(&*project);
    for (relation, upwards) in [("parents", true), ("subtree", false)] {
        let related = || if upwards { project.ancestors(store) } else { Project::descendants(store, &project.id) };
        let (as_list, as_ids) = (format!("{relation}_as_list"), format!("{relation}_as_ids"));
        body["project"][relation] = match (call.switch(&as_list), call.switch(&as_ids)) {
            (true, true) => return Err(Fault::invalid(format!("Ask for {as_list} or {as_ids}, not both."))),
            (true, false) => {
                let own = assignments::projects(store, &call.token.caller.user_id);
                let visible = related().into_iter().filter(|found| own.iter().any(|own| own.id == found.id));
                visible.map(|found| call.member(&*found)).collect()
            }
            (false, true) if upwards => related().iter().rfold(Value::Null, |above, parent| json!({&parent.id: above})),
            (false, true) => ids_below(&project.id, &related()),
            (false, false) => continue,
        };
    }
    ok(&body)
}

fn ids_below(id: &str, subtree: &[Arc<Project>]) -> Value {
    let children = subtree.iter().filter(|project| project.parent_id.as_deref() == Some(id));
    let ids: serde_json::Map<_, _> = children.map(|child| (child.id.clone(), ids_below(&child.id, subtree))).collect();
    if ids.is_empty() { Value::Null } else { ids.into() }
}

pub(super) fn update(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("project", FIELDS)?;
    let old = managed(call, tx, "update_project")?;
    let project = change(call, tx, &old, &changes)?;
    let mut body = call.member(&project);
    body["project"]["extra"] = project.extra.into();
    ok(&body)
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let project = managed(call, tx, "delete_project")?;
    remove(call, tx, &project)?;
    no_content()
}

pub(super) fn insert(tx: &mut Transaction<'_>, project: Project) -> Outcome<Project> {
    if let Some(parent_id) = &project.parent_id {
        require(!project.is_domain, || Fault::invalid("A domain can have no parent."))?;
        let unknown = |fault: Fault| Fault::invalid(fault.message);
        let domain = Project::find_domain(tx, project.domain_id.as_deref().unwrap_or_default()).map_err(unknown)?;
        Project::find(tx, parent_id).map_err(unknown)?;
        let above = project.ancestors(tx);
        require(above.last().is_some_and(|root| root.id == domain.id), || {
            Fault::invalid(format!("The parent {parent_id} is not in the domain {}.", domain.id))
        })?;
        require(above.iter().all(|ancestor| ancestor.enabled), || {
            Fault::invalid("A project cannot be made below a disabled project or domain.")
        })?;
        require(above.len() <= DEEPEST, || Fault::forbidden(format!("Projects nest at most {DEEPEST} deep.")))?;
    }
    require(tx.record::<Project>(&project.id).is_none(), || Fault::duplicate(project.noun(), &project.id))?;
    save(tx, project)
}

pub(super) fn change(call: &Call, tx: &mut Transaction<'_>, old: &Project, changes: &Value) -> Outcome<Project> {
    let new = edit::revise(old, changes, &["domain_id", "is_domain"])?;
    require(new.parent_id == old.parent_id, || Fault::forbidden("A project cannot move to another parent."))?;
    // Keystone takes any change to a disabled project that does not say `enabled: false` for a try at enabling it.
    if !old.enabled && changes["enabled"] != false {
        require(new.ancestors(tx).iter().all(|ancestor| ancestor.enabled), || {
            Fault::forbidden(format!("Cannot enable or change project {}; enable those above it first.", new.id))
        })?;
    }
    if old.enabled && !new.enabled {
        require(new.is_domain || Project::descendants(tx, &new.id).iter().all(|below| !below.enabled), || {
            Fault::forbidden(format!("Cannot disable project {}; disable those below it first.", new.id))
        })?;
        removal::end_tokens_on(tx, &new, call.now());
    }
    save(tx, new)
}

fn save(tx: &mut Transaction<'_>, project: Project) -> Outcome<Project> {
    require(!(project.is_domain && project.name.eq_ignore_ascii_case("federated")), || {
        Fault::invalid("The domain name Federated is reserved.")
    })?;
    let namesake = Project::named(tx, project.domain_id.as_deref(), &project.name);
    require(namesake.is_none_or(|other| other.id == project.id), || Fault::duplicate(project.noun(), &project.name))?;
    tx.save(&project);
    Ok(project)
}

pub(super) fn remove(call: &Call, tx: &mut Transaction<'_>, project: &Project) -> Outcome {
    if project.is_domain {
        require(!project.enabled, || Fault::forbidden("Cannot delete a domain that is enabled; disable it first."))?;
        return removal::domain(tx, project, call.now());
    }
    require(Project::descendants(tx, &project.id).is_empty(), || {
        Fault::forbidden(format!("Cannot delete the project {}; delete those below it first.", project.id))
    })?;
    removal::project(tx, project, call.now())
}
