//! What every request passes, in this order: where it is going, who sent it, whom they act as, the faults, whether
//! they may, and the audit log.

mod address;
pub(crate) mod audit;
mod authentication;
mod impersonation;

use std::sync::Arc;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, future};
use http::request::Parts;

pub(super) use super::access::User;
use super::handlers::Upgraded;
use super::{ApiError, ApiResult, ApiServer};
use crate::plane::reception::Visit;
pub(super) use address::{Address, Query, Resource, Verb};
use audit::Exchange;
use authentication::Authenticated;

pub(super) async fn run(server: &ApiServer, head: &Parts, body: Body) -> Response {
    let address = Address::of(head);
    let mut exchange = Exchange::begin(server, head, &address);
    let mut visit = Visit::begin(&server.ground, &address.asked(head));
    let response = guarded(server, head, &address, body, &mut exchange, &mut visit).await;
    let response = exchange.finish(response.into_response()).await;
    if address.streams() { visit.end_streaming(response) } else { visit.end(response) }
}

async fn guarded(
    server: &ApiServer,
    head: &Parts,
    address: &Address,
    body: Body,
    exchange: &mut Exchange<'_>,
    visit: &mut Visit<'_>,
) -> ApiResult<Response> {
    let Authenticated { user: sender, keystone_token } = authentication::authenticate(server, head)?;
    let sender = Arc::new(sender);
    exchange.sender = Some(sender.clone());
    visit.by(&sender.name);
    exchange.impersonated = impersonation::target(&server.registry, &sender, &head.headers)?.map(Arc::new);
    let user = exchange.impersonated.clone().unwrap_or_else(|| sender.clone());
    visit.by(&user.name);
    if let Some(response) = visit.fault(|status, message| ApiError::of_status(status, message).into_response()).await {
        return Ok(response);
    }

    let attributes = address.attributes();
    let decision = exchange.decision.insert(server.registry.authorize(&user, &attributes));
    if !decision.allowed() {
        return Err(attributes.refusal(&user, decision));
    }
    let mut response = exchange.annotated(server.serve(address, &user, head, body)).await?;
    let lapse = |token: &str| authentication::lapse(server.identity.clone(), token.to_owned(), sender.clone());
    if let Some(session) = Upgraded::take(&mut response) {
        match keystone_token {
            Some(token) => drop(server.ground.era.spawn(future::select(session, Box::pin(lapse(token))).map(drop))),
            None => drop(server.ground.era.spawn(session)),
        }
    }
    Ok(match keystone_token.filter(|_| address.streams() && response.status().is_success()) {
        Some(token) => response.map(|body| Body::from_stream(body.into_data_stream().take_until(lapse(token)))),
        None => response,
    })
}
