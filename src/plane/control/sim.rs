//! Adds, lists and clears the rules that script simulated pods.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Json, Router};

use super::{Answer, Parts};
use crate::error::{Error, Reason};
pub(crate) use crate::plane::node::SimRule;
use crate::plane::store::{Reader, Record, Store, Transaction};

pub(crate) const PATH: &str = "/cairn/v1/sim";

pub(super) fn router(parts: &Parts) -> Router {
    Router::new().route(PATH, get(list).post(add).delete(clear)).with_state(parts.ground.store.clone())
}

async fn list(State(store): State<Store>) -> Json<Vec<Arc<SimRule>>> {
    Json(store.records())
}

async fn add(State(store): State<Store>, Json(rule): Json<SimRule>) -> Answer<SimRule> {
    rule.check().map_err(Error::invalid)?;
    let save = |transaction: &mut Transaction<'_>| {
        let id = transaction.records::<SimRule>().last().map_or(1, |newest| newest.id.saturating_add(1));
        let rule = SimRule { id, ..rule };
        transaction.save(&rule);
        Ok::<_, Error>(rule)
    };
    Ok(Json(store.transact(save).await?))
}

async fn clear(State(store): State<Store>, Json(id): Json<Option<u32>>) -> Answer<()> {
    let remove = |transaction: &mut Transaction<'_>| {
        let mut rules = transaction.records::<SimRule>();
        rules.retain(|rule| id.is_none_or(|id| rule.id == id));
        if let Some(id) = id.filter(|_| rules.is_empty()) {
            return Err(
                Error::new(Reason::NotFound, format!("there is no rule {id}")).hint("see `cairn local sim list`")
            );
        }
        for rule in rules {
            transaction.remove::<SimRule>(&Record::id(&*rule));
        }
        Ok(())
    };
    Ok(Json(store.transact(remove).await?))
}
