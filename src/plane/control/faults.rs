//! Adds, lists and clears faults.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, Parts};
use crate::error::{Error, Result};
use crate::plane::apiserver::registry::Kind;
use crate::plane::reception::Service;
pub(crate) use crate::plane::reception::{Fault, FaultRule, Matcher};

pub(crate) const PATH: &str = "/cairn/v1/faults";

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(list).post(add).delete(clear)).with_state(parts.clone())
}

async fn list(State(parts): State<Arc<Parts>>) -> Json<Vec<Fault>> {
    Json(parts.ground.reception.faults.list())
}

async fn add(State(parts): State<Arc<Parts>>, Json(rule): Json<FaultRule>) -> Answer<Fault> {
    check_resource(&parts, &rule.matcher)?;
    let stores = parts.images.store_names();
    if let Some(store) = rule.store.as_ref().filter(|store| !stores.contains(&store.as_str())) {
        let refusal = Error::invalid(format!("there is no image store {store:?}"));
        return Err(refusal.hint(format!("the plane has {}", stores.join(", "))).into());
    }
    Ok(Json(parts.ground.reception.faults.add(rule)?))
}

async fn clear(State(parts): State<Arc<Parts>>, Json(id): Json<Option<u32>>) -> Answer<Vec<Fault>> {
    Ok(Json(parts.ground.reception.faults.clear(id)?))
}

/// Any plural will do, since its kind may be defined later. Another name of a kind would silently match nothing.
fn check_resource(parts: &Parts, matcher: &Matcher) -> Result<()> {
    let is_kubernetes = matcher.service.is_none_or(|service| service == Service::Kubernetes);
    let Some((given, ..)) = matcher.resource_parts().filter(|_| is_kubernetes) else { return Ok(()) };
    let (kinds, lower) = (parts.cluster.registry.kinds(), given.to_lowercase());
    let answers_to =
        |kind: &&Arc<Kind>| kind.plural == lower || kind.singular == lower || kind.short_names.contains(&lower);
    let meant = kinds.iter().find(answers_to).filter(|_| kinds.iter().all(|kind| kind.plural != given));
    meant.map_or(Ok(()), |kind| {
        Err(Error::invalid(format!("no URL has the resource {given:?}")).hint(format!("write {}", kind.plural)))
    })
}
