//! `list`, with the filters that Keystone applies and those that choose another collection.

use std::collections::{BTreeMap, BTreeSet};

use clap::ArgMatches;
use reqwest::Method;
use serde_json::Value;

use super::field::{is_set, optional};
use super::parsed;
use super::table::{Noun, PROJECT};
use super::verbs::name_services;
use crate::cli::Invocation;
use crate::client::identity::{Call, Cloud, Kind};
use crate::error::{Error, Result};
use crate::output::noun::{Cell, ListOutput};

const ENDPOINT_FILTER: &str = "OS-EP-FILTER";
/// Filters that some of Keystone's lists ignore, so that they are applied here again.
const FIELD_FILTERS: [&str; 5] = ["domain_id", "enabled", "interface", "region_id", "service_id"];

pub(super) async fn run(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<()> {
    let cloud = cx.session.cloud()?;
    let (mut query, mut others) = (BTreeMap::new(), BTreeMap::new());
    for filter in noun.filters {
        match filter.value(cx, given, &Value::Null).await? {
            Some(value) if filter.key.is_empty() => others.insert(filter.flag, value),
            Some(value) => query.insert(filter.key, value),
            None => None,
        };
    }
    let get = |path: &[&str]| {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        query.iter().fold(Call::identity(Method::GET, path), |call, (key, value)| call.query(key, text(value)))
    };
    let id = |flag| others.get(flag).and_then(Value::as_str);
    let kind = noun.kind;
    let mine = async || cloud.list(kind, &get(&["users", &cloud.token().await?.details.user.id, kind.many])).await;
    let mut objects = match (kind, id("user"), id("group"), id("project"), id("endpoint")) {
        (.., Some(endpoint)) => {
            let call = Call::identity(Method::GET, &[ENDPOINT_FILTER, "endpoints", endpoint, "projects"]);
            return print(cx, given, PROJECT.listed, &cloud.list(Kind::PROJECT, &call).await?);
        }
        (_, Some(user), ..) => cloud.list(kind, &get(&["users", user, kind.many])).await?,
        (_, _, Some(group), ..) => cloud.list(kind, &get(&["groups", group, kind.many])).await?,
        (Kind::USER, _, _, Some(project), _) => {
            // Here the domain is only that of the project.
            query.remove("domain_id");
            users_on(&cloud, project).await?
        }
        (.., Some(project), _) => cloud.list(kind, &get(&[ENDPOINT_FILTER, "projects", project, kind.many])).await?,
        _ if others.contains_key("my-projects") => mine().await?,
        _ => match cloud.list(kind, &get(&[kind.many])).await {
            Err(error) if error.code == Some(403) && kind == Kind::PROJECT && query.is_empty() => mine().await?,
            listed => listed?,
        },
    };
    let wanted =
        |object: &Value| FIELD_FILTERS.iter().all(|key| query.get(key).is_none_or(|value| object[key] == *value));
    objects.retain(wanted);
    if let Some(most) = given.try_get_one::<u32>("max-items").ok().flatten() {
        objects.truncate(*most as usize);
    }
    if let Some(keys) = optional(given, "sort") {
        sort(&mut objects, keys)?;
    }

    let mut columns = [noun.listed, if is_set(given, "long") { noun.long } else { &[] }].concat();
    match (kind, query.get("domain_id").and_then(Value::as_str)) {
        (Kind::ENDPOINT, _) => name_services(&cloud, &mut objects).await?,
        (Kind::ROLE, Some(domain)) => {
            let domain = cloud.find(Kind::DOMAIN, domain, None).await?;
            objects.iter_mut().for_each(|role| role["domain_name"] = domain["name"].clone());
            columns.push(("Domain", "domain_name"));
        }
        _ => {}
    }
    print(cx, given, &columns, &objects)
}

fn print(cx: &Invocation, given: &ArgMatches, columns: &[(&str, &str)], objects: &[Value]) -> Result<()> {
    let row = |object: &Value| columns.iter().map(|(_, key)| object[key].clone().into()).collect();
    let headings: Vec<_> = columns.iter().map(|(heading, _)| *heading).collect();
    parsed::<ListOutput>(given)?.print(cx.console, &headings, objects.iter().map(row).collect())
}

async fn users_on(cloud: &Cloud, project: &str) -> Result<Vec<Value>> {
    let call = Call::identity(Method::GET, &[Kind::ASSIGNMENT.many]).query("scope.project.id", project);
    let assignments = cloud.list(Kind::ASSIGNMENT, &call).await?;
    let mut users = Vec::new();
    for id in assignments.iter().filter_map(|assignment| assignment["user"]["id"].as_str()).collect::<BTreeSet<_>>() {
        users.push(cloud.object(Kind::USER, &Call::identity(Method::GET, &["users", id])).await?);
    }
    Ok(users)
}

fn sort(objects: &mut [Value], keys: &str) -> Result<()> {
    for entry in keys.rsplit(',') {
        let (key, direction) = entry.trim().split_once(':').unwrap_or((entry.trim(), "asc"));
        let key = key.to_lowercase().replace(' ', "_");
        let known = objects.is_empty() || objects.iter().any(|object| object.get(&key).is_some());
        if !known || !["asc", "desc"].contains(&direction) {
            return Err(
                Error::invalid(format!("cannot sort by {entry:?}")).hint("write it like name or domain_id:desc")
            );
        }
        let cell = |object: &Value| Cell::from(object[&key].clone());
        objects.sort_by(|a, b| if direction == "asc" { cell(a).order(&cell(b)) } else { cell(b).order(&cell(a)) });
    }
    Ok(())
}
