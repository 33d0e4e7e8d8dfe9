//! Says where on this machine the API server finds a Service.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, Parts, Refusal};
use crate::error::{Error, Reason};
pub(crate) use crate::plane::apiserver::outbound::{Route, ServicePort};
use crate::plane::store::{Reader, Store, Transaction};

pub(crate) const PATH: &str = "/cairn/v1/routes";

pub(super) fn router(parts: &Parts) -> Router {
    Router::new().route(PATH, get(list).post(add).delete(remove)).with_state(parts.ground.store.clone())
}

async fn list(State(store): State<Store>) -> Json<Vec<Arc<Route>>> {
    Json(store.records())
}

async fn add(store: State<Store>, Json(route): Json<Route>) -> Answer<Vec<Arc<Route>>> {
    if !route.to.ip().is_loopback() || route.to.port() == 0 {
        let refusal = Error::invalid(format!("{} is not a loopback address with a port", route.to));
        return Err(Refusal(refusal.hint("a route leads to a process on this machine, as in 127.0.0.1:9443")));
    }
    let save = |transaction: &mut Transaction<'_>| {
        transaction.save(&route);
        Ok(())
    };
    store.transact(save).await.map_err(Refusal)?;
    Ok(list(store).await)
}

async fn remove(store: State<Store>, Json(from): Json<ServicePort>) -> Answer<Vec<Arc<Route>>> {
    let remove = |transaction: &mut Transaction<'_>| match transaction.remove::<Route>(&from.to_string()) {
        true => Ok(()),
        false => Err(Error::new(Reason::NotFound, format!("{from} has no route")).hint("see `cairn local route`")),
    };
    store.transact(remove).await.map_err(Refusal)?;
    Ok(list(store).await)
}
