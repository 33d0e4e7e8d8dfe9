//! Glance's images and Keystone's projects, users and role assignments, as rows like any other.

use std::sync::Arc;

use jiff::Timestamp;
use reqwest::Method;
use serde_json::Value;

use crate::client::identity::{Call, Cloud, Kind, id_of};
use crate::client::image::Image;
use crate::client::kube::RowMeta;
use crate::error::{Reason, Result};
use crate::model::disk::size;
use crate::model::kube::loose::Loose;
use crate::tui::item::{Item, Shape};
use crate::tui::kinds;

/// Each column's heading, and how its cell is made.
type Columns<'a, T> = &'a [(&'static str, &'a dyn Fn(&T) -> String)];

/// In the order of their names.
pub(super) fn items<T>(kind: &str, objects: &[T], columns: Columns<T>, meta: impl Fn(&T) -> RowMeta) -> Vec<Item> {
    let headings: Vec<_> = columns.iter().map(|(heading, _)| *heading).collect();
    let shape = Arc::new(Shape { kind: kinds::exactly(kind), resource: None, columns: Shape::columns(&headings) });
    let cells = |object| columns.iter().map(|(_, cell)| cell(object)).collect::<Vec<_>>();
    let item = |object| Item::new(&shape, meta(object), &cells(object), Timestamp::UNIX_EPOCH);
    let mut items: Vec<_> = objects.iter().map(item).collect();
    items.sort_by(|a, b| (a.name(), a.id()).cmp(&(b.name(), b.id())));
    items
}

pub(super) async fn images(cloud: &Cloud) -> Result<Vec<Item>> {
    let columns: Columns<Image> = &[
        ("Name", &|image| image.label().to_owned()),
        ("Status", &|image| image.status().to_owned()),
        ("Format", &|image| image.text("disk_format").to_owned()),
        ("Size", &|image| image.size().map(size::human).unwrap_or_default()),
        ("Visibility", &|image| image.text("visibility").to_owned()),
        ("Stores", &|image| image.text("stores").to_owned()),
        ("Age", &|_| String::new()),
        ("Import!", &import),
        ("ID?", &|image| image.id().to_owned()),
    ];
    Ok(items(kinds::IMAGES, &cloud.images().list(&Vec::new(), None).await?, columns, |image| {
        let properties = image.0.entries().filter(|(_, value)| value.as_str().is_some_and(|text| text.len() < 64));
        RowMeta {
            name: image.label().to_owned(),
            uid: image.id().to_owned(),
            creation_timestamp: image.0["created_at"].time(),
            labels: properties.map(|(name, value)| (name.to_owned(), value.shown())).collect(),
            ..RowMeta::default()
        }
    }))
}

/// Glance counts an import in stores, not in bytes.
fn import(image: &Image) -> String {
    let (waiting, failed) = (image.text("os_glance_importing_to_stores"), image.text("os_glance_failed_import"));
    let done = image.listed("stores").count();
    match image.listed("os_glance_importing_to_stores").count() {
        0 if image.status() == "importing" => "0/1 stores".to_owned(),
        0 if failed.is_empty() => String::new(),
        0 => format!("failed in {failed}"),
        left => format!("{done}/{} stores, next {waiting}", done + left),
    }
}

pub(in crate::tui) async fn own_projects(cloud: &Cloud) -> Result<Vec<Value>> {
    cloud.list(Kind::PROJECT, &Call::identity(Method::GET, &["auth", "projects"])).await
}

/// All of them, or for a user who may not list those, their own.
pub(super) async fn projects(cloud: &Cloud) -> Result<Vec<Item>> {
    let projects = match cloud.list(Kind::PROJECT, &Call::identity(Method::GET, &["projects"])).await {
        Err(error) if error.reason == Reason::Forbidden => own_projects(cloud).await?,
        outcome => outcome?,
    };
    let current = cloud.token().await?.details.project.as_ref().map(|project| project.id.clone());
    let columns: Columns<Value> = &[
        ("Name", &|project| project["name"].shown()),
        ("Current", &|project| if current.as_deref() == Some(id_of(project)) { "✓" } else { "" }.to_owned()),
        ("Status", &status),
        ("Domain", &|project| project["domain_id"].shown()),
        ("ID?", &|project| project["id"].shown()),
        ("Description?", &|project| project["description"].shown()),
    ];
    Ok(items("projects", &projects, columns, named))
}

/// All of them, or for a user who may not list those, themselves.
pub(super) async fn users(cloud: &Cloud) -> Result<Vec<Item>> {
    let users = match cloud.list(Kind::USER, &Call::identity(Method::GET, &["users"])).await {
        Err(error) if error.reason == Reason::Forbidden => {
            vec![cloud.find(Kind::USER, &cloud.token().await?.details.user.id, None).await?]
        }
        outcome => outcome?,
    };
    let columns: Columns<Value> = &[
        ("Name", &|user| user["name"].shown()),
        ("Status", &status),
        ("Domain", &|user| user["domain_id"].shown()),
        ("Email?", &|user| user["email"].shown()),
        ("ID?", &|user| user["id"].shown()),
        ("Description?", &|user| user["description"].shown()),
    ];
    Ok(items("users", &users, columns, named))
}

fn status(object: &Value) -> String {
    if object["enabled"] == false { "disabled" } else { "enabled" }.to_owned()
}

fn named(object: &Value) -> RowMeta {
    RowMeta { name: object["name"].shown(), uid: object["id"].shown(), ..RowMeta::default() }
}

pub(super) async fn grants(cloud: &Cloud, user: Option<&str>) -> Result<Vec<Value>> {
    let call = Call::identity(Method::GET, &[Kind::ASSIGNMENT.many]).query("include_names", "true");
    cloud.list(Kind::ASSIGNMENT, &user.into_iter().fold(call, |call, id| call.query("user.id", id))).await
}

pub(super) async fn assignments(cloud: &Cloud, user: Option<&str>) -> Result<Vec<Item>> {
    let party = |party: &Value| match (party["name"].as_str(), party["domain"]["name"].as_str()) {
        (Some(name), Some(domain)) => format!("{name}@{domain}"),
        (name, _) => name.unwrap_or(id_of(party)).to_owned(),
    };
    let actor = |grant: &Value| match &grant["group"] {
        Value::Null => party(&grant["user"]),
        group => format!("group {}", party(group)),
    };
    let scope = |grant: &Value| match ["project", "domain"].into_iter().find(|key| grant["scope"][key].is_object()) {
        Some(key) => format!("{key} {}", party(&grant["scope"][key])),
        None => "system".to_owned(),
    };
    let columns: Columns<Value> = &[
        ("Name", &actor),
        ("Role", &|grant| party(&grant["role"])),
        ("Scope", &scope),
        ("Inherited?", &|grant| if is_inherited(grant) { "✓" } else { "" }.to_owned()),
    ];
    Ok(items("assignments", &grants(cloud, user).await?, columns, |grant| RowMeta {
        name: format!("{} as {} on {}", actor(grant), party(&grant["role"]), scope(grant)),
        uid: path_of(grant),
        ..RowMeta::default()
    }))
}

fn is_inherited(grant: &Value) -> bool {
    grant["scope"]["OS-INHERIT:inherited_to"] == "projects"
}

/// An assignment has no ID but the path that grants it. Its segments are a line each, since an ID may hold a slash.
pub(super) fn path_of(grant: &Value) -> String {
    let scope = &grant["scope"];
    let parties = [
        (Kind::PROJECT, &scope["project"]),
        (Kind::DOMAIN, &scope["domain"]),
        (Kind::USER, &grant["user"]),
        (Kind::GROUP, &grant["group"]),
        (Kind::ROLE, &grant["role"]),
    ];
    let present = parties.into_iter().filter(|(_, party)| party.is_object());
    let path = present.flat_map(|(kind, party)| [kind.many, id_of(party)]).collect::<Vec<_>>().join("\n");
    match scope["system"].is_null() {
        false => format!("system\n{path}"),
        true if is_inherited(grant) => format!("OS-INHERIT\n{path}\ninherited_to_projects"),
        true => path,
    }
}
