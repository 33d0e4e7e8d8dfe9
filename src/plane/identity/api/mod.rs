//! Keystone on the wire: one table of routes, and a file of handlers for each noun.

mod application_credentials;
mod call;
mod catalog;
mod discovery;
mod domains;
mod edit;
mod grants;
mod groups;
mod listing;
mod login;
mod projects;
mod regions;
mod role_assignments;
mod roles;
mod routes;
mod schema;
mod tags;
mod token_body;
mod tokens;
mod trusts;
mod users;
mod view;

use std::sync::Arc;

use axum::body::Body;
use axum::response::Response;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::header::{ALLOW, CONTENT_TYPE, VARY, WWW_AUTHENTICATE};
use http::{HeaderName, HeaderValue, Method, StatusCode};
use jiff::SignedDuration;
use serde_json::{Value, json};

use super::fault::{Fault, Outcome};
use super::token::Token;
use super::{Access, Identity, access_rules};
use crate::plane::reception::{Asked, Service, Visit};
use crate::plane::store::{Store, Transaction};
use call::{Call, Request};
use routes::Lookup;
pub(in crate::plane) use routes::resources;

type Answer = Outcome<Response>;

#[derive(Clone, Copy)]
enum Handler {
    /// Needs no token.
    Open(fn(&Request) -> Answer),
    /// Needs no token, because the body holds a password.
    Login(fn(Request) -> BoxFuture<'static, Answer>),
    Read(fn(&Call, &Store) -> Answer),
    /// Runs inside one transaction.
    Write(fn(&Call, &mut Transaction<'_>) -> Answer),
    /// Has work to do, such as hashing, before its own transaction.
    Staged(fn(Call) -> BoxFuture<'static, Answer>),
}

pub(super) async fn serve(identity: Arc<Identity>, request: http::Request<Body>) -> Response {
    let (head, body) = request.into_parts();
    let mut visit = Visit::begin(&identity.ground, &Asked::of_openstack(Service::Identity, &head));
    let request = Request::new(identity.clone(), head);
    let token = authenticate(&request);
    token.iter().for_each(|token| visit.by(&token.caller.unique_name));
    let mut response = match visit.fault(|status, message| refusal(Fault::new(status, message))).await {
        Some(response) => response,
        None => dispatch(request, token, body).await.unwrap_or_else(refusal),
    };
    // Who logged in shows only now.
    let issued = response.headers().get("x-subject-token").filter(|_| response.status() == StatusCode::CREATED);
    if let Some(token) = issued.and_then(|text| identity.validate(text.to_str().ok()?, SignedDuration::ZERO)) {
        visit.by(&token.caller.unique_name);
    }
    response = visit.end(response);
    if response.status() == StatusCode::UNAUTHORIZED {
        let challenge = format!("Keystone uri=\"{}/v3\"", identity.ground.endpoints.identity);
        response = with_header(response, WWW_AUTHENTICATE, challenge);
    }
    response.headers_mut().insert(VARY, HeaderValue::from_static("X-Auth-Token"));
    with_header(response, HeaderName::from_static("x-openstack-request-id"), format!("req-{}", uuid::Uuid::new_v4()))
}

async fn dispatch(mut request: Request, token: Option<Arc<Token>>, body: Body) -> Answer {
    let handler = match routes::find(&request.head.method, request.head.uri.path()) {
        Lookup::Found(handler, parameters) => {
            request.parameters = parameters;
            handler
        }
        Lookup::OtherMethods(methods) => {
            let message = format!("This URL takes {methods}.");
            return Ok(with_header(refusal(Fault::new(StatusCode::METHOD_NOT_ALLOWED, message)), ALLOW, methods));
        }
        Lookup::LeftOut(what) => return Err(token.map_or_else(Fault::unauthorized, |_| Fault::not_implemented(what))),
        Lookup::Unknown => return Err(Fault::not_found("the path", request.head.uri.path())),
    };
    request.read_body(body).await?;
    match (handler, token) {
        (Handler::Open(handle), _) => handle(&request),
        (Handler::Login(handle), _) => handle(request).await,
        (_, None) => Err(Fault::unauthorized()),
        (Handler::Read(handle), Some(token)) => {
            let call = Call { request, token };
            handle(&call, call.store())
        }
        (Handler::Write(handle), Some(token)) => {
            let call = Call { request, token };
            call.write(|tx| handle(&call, tx)).await
        }
        (Handler::Staged(handle), Some(token)) => handle(Call { request, token }).await,
    }
}

/// A bad token counts as none.
fn authenticate(request: &Request) -> Option<Arc<Token>> {
    let token = request.identity.validate(request.header("x-auth-token")?, SignedDuration::ZERO)?;
    let access = Access { service: "identity", method: &request.head.method, path: request.head.uri.path() };
    // Access rules never stop a token from being validated with itself.
    let validating = access.method == Method::GET && access.path == "/v3/auth/tokens";
    (validating || access_rules::permit(&token.access_rules, &access)).then_some(token)
}

fn refusal(Fault { status, message }: Fault) -> Response {
    let error = json!({"code": status.as_u16(), "message": message, "title": status.canonical_reason()});
    json_response(status, &json!({"error": error}))
}

fn json_response(status: StatusCode, body: &Value) -> Response {
    rendered_response(status, body.to_string().into())
}

fn rendered_response(status: StatusCode, json: Bytes) -> Response {
    let mut response = Response::new(Body::from(json));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn ok(body: &Value) -> Answer {
    Ok(json_response(StatusCode::OK, body))
}

fn created(body: &Value) -> Answer {
    Ok(json_response(StatusCode::CREATED, body))
}

fn empty(status: StatusCode) -> Response {
    let mut response = Response::new(Body::empty());
    *response.status_mut() = status;
    response
}

fn no_content() -> Answer {
    Ok(empty(StatusCode::NO_CONTENT))
}

fn with_header(mut response: Response, name: HeaderName, value: String) -> Response {
    if let Ok(value) = HeaderValue::try_from(value) {
        response.headers_mut().insert(name, value);
    }
    response
}
