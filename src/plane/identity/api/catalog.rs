//! The services and endpoints that the catalog is made from.

use serde_json::{Value, json};

use super::schema::Shape::{Matching, Nullable, OneOf, Open, Sized, Text};
use super::schema::{DESCRIPTION, ENABLED, Field, invalid, optional, required};
use super::token_body::fill_in;
use super::view::without;
use super::{Answer, Call, created, edit, no_content, ok};
use crate::plane::identity::fault::{Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Endpoint, Entity, INTERFACES, Region, Service};
use crate::plane::identity::removal;
use crate::plane::store::{Reader, Store, Transaction};

const SERVICE: &[Field] = &[required("type", Sized(1, 255)), optional("name", Sized(1, 255)), ENABLED];
const ENDPOINT: &[Field] = &[
    required("interface", OneOf(&INTERFACES)),
    required("service_id", Text),
    required("url", Matching(is_url, "it must be a URL of at most 225 characters")),
    optional("region_id", Nullable(&Text)),
    optional("region", Nullable(&Text)),
    optional("name", Text),
    DESCRIPTION,
    ENABLED,
];
const ENDPOINT_QUERY: &[Field] = &[optional("interface", OneOf(&INTERFACES))];

fn is_url(text: &str) -> bool {
    let in_scheme = |c: char| c.is_ascii_alphanumeric() || "+.-".contains(c);
    let (scheme, rest) = text.split_once(':').unwrap_or_default();
    text.chars().count() <= 225 && !scheme.is_empty() && scheme.chars().all(in_scheme) && !rest.is_empty()
}

pub(super) fn list_services(call: &Call, store: &Store) -> Answer {
    allow("list_services", call.token.reads_cloud())?;
    call.list("services", call.views(&store.records::<Service>()), &["type", "name"])
}

pub(super) fn create_service(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("service", Open(SERVICE))?;
    allow("create_service", call.token.runs_cloud())?;
    let service: Service = edit::build(json!({"enabled": true}), &given)?;
    tx.save(&service);
    created(&call.member(&service))
}

pub(super) fn show_service(call: &Call, store: &Store) -> Answer {
    allow("get_service", call.token.reads_cloud())?;
    ok(&call.member(&*Service::find(store, call.id())?))
}

pub(super) fn update_service(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("service", SERVICE)?;
    allow("update_service", call.token.runs_cloud())?;
    let service = edit::revise(&*Service::find(tx, call.id())?, &changes, &[])?;
    tx.save(&service);
    ok(&call.member(&service))
}

pub(super) fn delete_service(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow("delete_service", call.token.runs_cloud())?;
    tx.remove::<Service>(&Service::find(tx, call.id())?.id);
    removal::all(tx, &|endpoint: &Endpoint| endpoint.service_id == call.id());
    no_content()
}

fn endpoint_view(call: &Call, endpoint: &Endpoint) -> Value {
    let mut view = call.view(endpoint);
    view["region"] = json!(endpoint.region_id);
    view
}

pub(super) fn list_endpoints(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(ENDPOINT_QUERY))?;
    allow("list_endpoints", call.token.reads_cloud())?;
    let views = store.records().iter().map(|endpoint| endpoint_view(call, endpoint)).collect();
    call.list("endpoints", views, &["interface", "service_id", "region_id"])
}

pub(super) fn create_endpoint(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("endpoint", Open(ENDPOINT))?;
    allow("create_endpoint", call.token.runs_cloud())?;
    let endpoint: Endpoint = edit::build(json!({"enabled": true}), &with_region(tx, given))?;
    require(fill_in(&endpoint.url, "", Some("")).is_some(), || {
        invalid("url", "a % must begin %(project_id)s or %(user_id)s, or be doubled")
    })?;
    save_endpoint(tx, &endpoint)?;
    created(&json!({"endpoint": endpoint_view(call, &endpoint)}))
}

pub(super) fn show_endpoint(call: &Call, store: &Store) -> Answer {
    allow("get_endpoint", call.token.reads_cloud())?;
    ok(&json!({"endpoint": endpoint_view(call, &*Endpoint::find(store, call.id())?)}))
}

pub(super) fn update_endpoint(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("endpoint", ENDPOINT)?;
    allow("update_endpoint", call.token.runs_cloud())?;
    let endpoint = edit::revise(&*Endpoint::find(tx, call.id())?, &with_region(tx, changes), &[])?;
    save_endpoint(tx, &endpoint)?;
    ok(&json!({"endpoint": endpoint_view(call, &endpoint)}))
}

pub(super) fn delete_endpoint(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow("delete_endpoint", call.token.runs_cloud())?;
    tx.remove::<Endpoint>(&Endpoint::find(tx, call.id())?.id);
    no_content()
}

/// The older field `region` stands in for `region_id`, and makes the region if there is none.
fn with_region(tx: &mut Transaction<'_>, mut given: Value) -> Value {
    if let Some(id) = given["region"].as_str().filter(|id| !id.is_empty() && given["region_id"].is_null()) {
        if tx.record::<Region>(id).is_none() {
            tx.save(&Region { id: id.to_owned(), ..Region::default() });
        }
        given["region_id"] = id.into();
    }
    without(given, &["region"])
}

fn save_endpoint(tx: &mut Transaction<'_>, endpoint: &Endpoint) -> Outcome {
    let region_exists = endpoint.region_id.as_ref().is_none_or(|id| tx.record::<Region>(id).is_some());
    require(region_exists, || invalid("region_id", "there is no such region"))?;
    require(tx.record::<Service>(&endpoint.service_id).is_some(), || {
        invalid("service_id", "there is no such service")
    })?;
    tx.save(endpoint);
    Ok(())
}
