//! What every request passes, in this order: where it is going, who sent it, whom they act as, whether they may, and
//! the audit log.

mod address;
pub(crate) mod audit;
mod authentication;
mod impersonation;

use std::sync::Arc;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use http::request::Parts;

pub(super) use super::access::User;
use super::{ApiResult, ApiServer};
pub(super) use address::{Address, Query, Resource, Verb};
use audit::Exchange;
use authentication::Authenticated;

pub(super) async fn run(server: &ApiServer, head: &Parts, body: Body) -> Response {
    let address = Address::of(head);
    let mut exchange = Exchange::begin(server, head, &address);
    let response = guarded(server, head, &address, body, &mut exchange).await;
    exchange.finish(response.into_response()).await
}

async fn guarded(
    server: &ApiServer,
    head: &Parts,
    address: &Address,
    body: Body,
    exchange: &mut Exchange<'_>,
) -> ApiResult<Response> {
    let Authenticated { user: sender, keystone_token } = authentication::authenticate(server, head)?;
    let sender = Arc::new(sender);
    exchange.sender = Some(sender.clone());
    exchange.impersonated = impersonation::target(&server.registry, &sender, &head.headers)?.map(Arc::new);
    let user = exchange.impersonated.clone().unwrap_or_else(|| sender.clone());

    let attributes = address.attributes();
    let decision = exchange.decision.insert(server.registry.authorize(&user, &attributes));
    if !decision.allowed() {
        return Err(attributes.refusal(&user, decision));
    }
    let response = exchange.annotated(server.serve(address, &user, head, body)).await?;
    Ok(match keystone_token.filter(|_| address.streams() && response.status().is_success()) {
        Some(token) => {
            let lapse = authentication::lapse(server.identity.clone(), token.to_owned(), sender);
            response.map(|body| Body::from_stream(body.into_data_stream().take_until(lapse)))
        }
        None => response,
    })
}
