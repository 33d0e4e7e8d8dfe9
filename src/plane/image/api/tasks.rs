//! `/v2/tasks` and an image's tasks: imports, running and recent.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Answer, Call, ok};
use crate::plane::image::catalogue::query::{self, Parameters};
use crate::plane::image::catalogue::{Task, TaskStatus, stamp};
use crate::plane::image::fault::Fault;
use crate::plane::store::Reader;

const SORT_KEYS: [&str; 6] = ["created_at", "updated_at", "expires_at", "status", "type", "id"];
pub(super) const TYPES: [&str; 3] = ["import", "api_image_import", "location_import"];

pub(super) async fn of_image(call: Call) -> Answer {
    let image = call.image()?;
    // Here alone Glance shows times as its database has them.
    let precise = |time: Timestamp| format!("{time:.6}").trim_end_matches('Z').to_owned();
    // A task holds its URL, which may be signed, so it is not for everyone who sees the image.
    let is_own = |task: &Task| call.who.is_admin || task.owner.as_ref().is_some_and(|owner| call.who.is(owner));
    let shown = tasks(&call).into_iter().filter(|task| task.image_id == image.id && is_own(task)).map(|task| {
        let mut view = detailed(&task, summary(&task, precise));
        (view["deleted"], view["deleted_at"]) = (false.into(), Value::Null);
        view["expires_at"] = task.expires_at.map(precise).into();
        view
    });
    ok(&json!({"tasks": shown.collect::<Value>()}))
}

pub(super) async fn show(call: Call) -> Answer {
    call.who.must_be_admin("read tasks")?;
    let task = tasks(&call).into_iter().find(|task| task.id == call.ids[0]);
    let task = task.ok_or_else(|| Fault::not_found(format!("No task found with ID {}", call.ids[0])))?;
    ok(&detailed(&task, linked(&task)))
}

pub(super) async fn list(call: Call) -> Answer {
    call.who.must_be_admin("list tasks")?;
    let parameters = call.parameters();
    let (key, kind) = (parameters.last("sort_key").unwrap_or(SORT_KEYS[0]), parameters.last("type"));
    if !SORT_KEYS.contains(&key) || kind.is_some_and(|kind| !TYPES.contains(&kind)) {
        return Err(Fault::bad_request(format!("sort_key is one of {SORT_KEYS:?}, and type one of {TYPES:?}")));
    }
    parameters.last("status").map(|status| Parameters::choice::<TaskStatus>("status", status)).transpose()?;

    let mut views: Vec<_> = tasks(&call).iter().map(|task| linked(task)).collect();
    views.sort_by(|a, b| a[key].as_str().cmp(&b[key].as_str()));
    if !query::ascends(parameters.last("sort_dir").unwrap_or("desc"))? {
        views.reverse();
    }
    if let Some(marker) = parameters.last("marker") {
        let index = views.iter().position(|view| view["id"] == marker);
        views.drain(..=index.ok_or_else(|| Fault::bad_request(format!("No task found with ID {marker}")))?);
    }
    views.retain(|view| ["type", "status"].iter().all(|name| parameters.last(name).is_none_or(|is| view[name] == is)));
    let limit = parameters.limit()?;
    views.truncate(limit);

    let mut page = json!({"tasks": views, "first": parameters.link("/v2/tasks", None), "schema": "/v2/schemas/tasks"});
    if let Some(last) = views.last().filter(|_| views.len() == limit) {
        page["next"] = parameters.link("/v2/tasks", last["id"].as_str()).into();
    }
    ok(&page)
}

/// Oldest first.
fn tasks(call: &Call) -> Vec<Arc<Task>> {
    let (mut tasks, now) = (call.glance.ground.store.records::<Task>(), call.glance.ground.clock.now());
    tasks.retain(|task| !task.has_expired(now));
    tasks.sort_by_key(|task| task.created_at);
    tasks
}

fn summary(task: &Task, time: fn(Timestamp) -> String) -> Value {
    json!({
        "id": task.id, "type": task.kind, "status": task.status, "owner": task.owner,
        "created_at": time(task.created_at), "updated_at": time(task.updated_at),
    })
}

fn linked(task: &Task) -> Value {
    let mut view = summary(task, stamp);
    (view["self"], view["schema"]) = (format!("/v2/tasks/{}", task.id).into(), "/v2/schemas/task".into());
    if let Some(end) = task.expires_at {
        view["expires_at"] = stamp(end).into();
    }
    view
}

fn detailed(task: &Task, mut view: Value) -> Value {
    let Task { image_id, request_id, user_id, message, .. } = task;
    for (name, text) in [("image_id", image_id), ("request_id", request_id), ("user_id", user_id), ("message", message)]
    {
        view[name] = text.as_str().into();
    }
    (view["input"], view["result"]) = (task.input.clone(), Value::Null);
    view
}
