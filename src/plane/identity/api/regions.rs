//! Regions, which form a tree.

use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::Shape::{Closed, Nullable, Open, Sized};
use super::schema::{Field, optional};
use super::{Answer, Call, created, edit, no_content, ok};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Endpoint, Entity, Region};
use crate::plane::store::{Reader, Store, Transaction};

const PARENT: Field = optional("parent_region_id", Nullable(&Sized(1, 255)));
const FIELDS: &[Field] =
    &[optional("id", Nullable(&Sized(0, 255))), optional("description", Nullable(&Sized(0, 255))), PARENT];

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Closed(&[PARENT]))?;
    call.list("regions", call.views(&store.records::<Region>()), &["parent_region_id"])
}

/// The id may come in the body, in the URL of a PUT, or not at all.
pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = described(call.creation("region", Open(FIELDS))?);
    allow("create_region", call.token.runs_cloud())?;
    let (in_body, in_url) = (given["id"].as_str().filter(|id| !id.is_empty()), call.parameters.first());
    require(in_body.zip(in_url).is_none_or(|(one, other)| one == other), || {
        Fault::invalid("The body and the URL name different regions.")
    })?;
    let region: Region = edit::build(json!({"id": in_body.or(in_url.map(String::as_str))}), &given)?;
    require(tx.record::<Region>(&region.id).is_none(), || Fault::duplicate("region", &region.id))?;
    save(tx, &region)?;
    created(&call.member(&region))
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    ok(&call.member(&*Region::find(store, call.id())?))
}

pub(super) fn update(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = described(call.changes("region", FIELDS)?);
    allow("update_region", call.token.runs_cloud())?;
    let region = edit::revise(&*Region::find(tx, call.id())?, &changes, &[])?;
    save(tx, &region)?;
    ok(&call.member(&region))
}

/// A region's description is never null.
fn described(mut given: Value) -> Value {
    if let Some(description @ Value::Null) = given.get_mut("description") {
        *description = "".into();
    }
    given
}

fn save(tx: &mut Transaction<'_>, region: &Region) -> Outcome {
    if let Some(parent_id) = &region.parent_region_id {
        let parent = Region::find(tx, parent_id)?;
        require(!lies_within(tx, parent, &region.id), || Fault::invalid("A region cannot lie within itself."))?;
    }
    tx.save(region);
    Ok(())
}

/// Whether `region` is the region `id`, or below it.
fn lies_within(tx: &Transaction<'_>, region: Arc<Region>, id: &str) -> bool {
    std::iter::successors(Some(region), |region| tx.record(region.parent_region_id.as_ref()?))
        .any(|above| above.id == id)
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow("delete_region", call.token.runs_cloud())?;
    Region::find(tx, call.id())?;
    let mut doomed = tx.records::<Region>();
    doomed.retain(|region| lies_within(tx, region.clone(), call.id()));
    let endpoints = tx.records::<Endpoint>();
    for region in doomed {
        require(endpoints.iter().all(|endpoint| endpoint.region_id.as_ref() != Some(&region.id)), || {
            Fault::forbidden(format!("The region {} still has endpoints; delete them first.", region.id))
        })?;
        tx.remove::<Region>(&region.id);
    }
    no_content()
}
