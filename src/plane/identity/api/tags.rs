//! A project's tags.

use http::StatusCode;
use http::header::LOCATION;
use serde_json::json;

use super::schema::Shape::{self, Matching, Set};
use super::schema::{Field, optional};
use super::{Answer, Call, empty, no_content, ok, projects, with_header};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::records::Project;
use crate::plane::store::{Store, Transaction};

const TAG: Shape = Matching(
    |tag| (1..=255).contains(&tag.chars().count()) && !tag.contains([',', '/']),
    "a tag has 1 to 255 characters, and no comma or slash",
);
const TAGS: Shape = Set(&TAG, 0, 80);
pub(super) const FIELD: Field = optional("tags", TAGS);

/// Whether a project with `tags` passes the four tag filters.
pub(super) fn selected(call: &Call, tags: &[String]) -> bool {
    let has = |wanted: &str| tags.iter().any(|tag| tag == wanted);
    let (all, any) = (|list: &str| list.split(',').all(has), |list: &str| list.split(',').any(has));
    call.query("tags").is_none_or(all)
        && call.query("tags-any").is_none_or(any)
        && !call.query("not-tags").is_some_and(all)
        && !call.query("not-tags-any").is_some_and(any)
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    show(call, &projects::readable(call, store, "list_project_tags")?.tags)
}

pub(super) fn replace(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    TAGS.check("tags", &call.body["tags"])?;
    let project = projects::managed(call, tx, "update_project_tags")?;
    let tags = call.body["tags"].as_array().into_iter().flatten().filter_map(|tag| Some(tag.as_str()?.trim()));
    show(call, &set(call, tx, &project, tags.collect())?.tags)
}

pub(super) fn clear(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let project = projects::managed(call, tx, "delete_project_tags")?;
    set(call, tx, &project, Vec::new())?;
    no_content()
}

pub(super) fn check(call: &Call, store: &Store) -> Answer {
    require_tag(call, &*projects::readable(call, store, "get_project_tag")?)?;
    no_content()
}

pub(super) fn add(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let project = projects::managed(call, tx, "create_project_tag")?;
    set(call, tx, &project, project.tags.iter().map(String::as_str).chain([call.parameters[1].trim()]).collect())?;
    Ok(with_header(empty(StatusCode::CREATED), LOCATION, call.own_url()))
}

pub(super) fn remove(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let project = projects::managed(call, tx, "delete_project_tag")?;
    require_tag(call, &project)?;
    set(
        call,
        tx,
        &project,
        project.tags.iter().map(String::as_str).filter(|tag| *tag != call.parameters[1]).collect(),
    )?;
    no_content()
}

fn require_tag(call: &Call, project: &Project) -> Outcome {
    require(project.tags.contains(&call.parameters[1]), || Fault::not_found("project tag", &call.parameters[1]))
}

fn set(call: &Call, tx: &mut Transaction<'_>, project: &Project, tags: Vec<&str>) -> Outcome<Project> {
    let changes = json!({"tags": tags});
    TAGS.check("tags", &changes["tags"])?;
    projects::change(call, tx, project, &changes)
}

fn show(call: &Call, tags: &[String]) -> Answer {
    ok(&json!({"tags": tags, "links": {"self": call.url("").trim_end_matches('/')}}))
}
