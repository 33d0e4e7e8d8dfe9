//! The Images API: who is asking, which route they mean, and how a fault is shown.

mod cache;
mod call;
mod data;
mod images;
mod info;
mod members;
mod schemas;
mod tasks;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use futures_util::future::BoxFuture;
use http::request::Parts;
use http::{HeaderValue, Method, StatusCode, header};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::Glance;
use super::catalogue::Requester;
use super::fault::{Fault, Outcome};
use crate::plane::identity::{Access, Caller};
use crate::plane::reception::{Asked, Service, Visit};
use call::{Call, Incoming};
pub(super) use data::part;

type Answer = Outcome<Response>;
type Handler = fn(Call) -> BoxFuture<'static, Answer>;

/// Each `*` stands for one segment, which the handler finds in `Call::ids`.
const ROUTES: [(Method, &str, Handler); 36] = [
    (Method::GET, "images", |call| Box::pin(images::list(call))),
    (Method::POST, "images", |call| Box::pin(images::create(call))),
    (Method::GET, "images/*", |call| Box::pin(images::show(call))),
    (Method::PATCH, "images/*", |call| Box::pin(images::patch(call))),
    (Method::DELETE, "images/*", |call| Box::pin(images::delete(call))),
    (Method::PUT, "images/*/tags/*", |call| Box::pin(images::tag(call))),
    (Method::DELETE, "images/*/tags/*", |call| Box::pin(images::untag(call))),
    (Method::POST, "images/*/actions/deactivate", |call| Box::pin(images::set_active(call, false))),
    (Method::POST, "images/*/actions/reactivate", |call| Box::pin(images::set_active(call, true))),
    (Method::GET, "images/*/file", |call| Box::pin(data::download(call))),
    (Method::PUT, "images/*/file", |call| Box::pin(data::upload(call))),
    (Method::PUT, "images/*/stage", |call| Box::pin(data::stage(call))),
    (Method::POST, "images/*/import", |call| Box::pin(data::import(call))),
    (Method::GET, "images/*/locations", |call| Box::pin(data::locations(call))),
    (Method::POST, "images/*/locations", |call| Box::pin(data::add_location(call))),
    (Method::DELETE, "stores/*/*", |call| Box::pin(data::delete_from_store(call))),
    (Method::GET, "images/*/members", |call| Box::pin(members::list(call))),
    (Method::POST, "images/*/members", |call| Box::pin(members::add(call))),
    (Method::GET, "images/*/members/*", |call| Box::pin(members::show(call))),
    (Method::PUT, "images/*/members/*", |call| Box::pin(members::answer(call))),
    (Method::DELETE, "images/*/members/*", |call| Box::pin(members::remove(call))),
    (Method::GET, "images/*/tasks", |call| Box::pin(tasks::of_image(call))),
    (Method::GET, "tasks", |call| Box::pin(tasks::list(call))),
    (Method::GET, "tasks/*", |call| Box::pin(tasks::show(call))),
    (Method::GET, "schemas/*", |call| Box::pin(schemas::show(call))),
    (Method::GET, "info/import", |_| Box::pin(info::import())),
    (Method::GET, "info/stores", |call| Box::pin(info::stores(call, false))),
    (Method::GET, "info/stores/detail", |call| Box::pin(info::stores(call, true))),
    (Method::GET, "info/usage", |call| Box::pin(info::usage(call))),
    (Method::GET, "cache", |call| Box::pin(cache::list(call))),
    (Method::DELETE, "cache", |call| Box::pin(cache::clear(call))),
    (Method::POST, "cache/clean", |call| Box::pin(cache::tidy(call))),
    (Method::POST, "cache/prune", |call| Box::pin(cache::tidy(call))),
    (Method::GET, "cache/nodes/*", |call| Box::pin(cache::nodes(call))),
    (Method::PUT, "cache/*", |call| Box::pin(cache::queue(call))),
    (Method::DELETE, "cache/*", |call| Box::pin(cache::remove(call))),
];

/// Each with a subresource, as the list of requests names them, and some more than once. The registry's are among them.
pub(in crate::plane) fn resources() -> impl Iterator<Item = (&'static str, &'static str)> {
    let segment = |pattern: &'static str, index| pattern.split('/').nth(index).unwrap_or_default();
    let own = ROUTES.into_iter().map(move |(_, pattern, _)| (segment(pattern, 0), segment(pattern, 2)));
    own.chain(super::registry::RESOURCES.map(|plural| (plural, "")))
}

pub(super) fn router(glance: Arc<Glance>) -> Router {
    Router::new().fallback(serve).with_state(glance)
}

async fn serve(State(glance): State<Arc<Glance>>, request: Request) -> Response {
    let request_id = format!("req-{}", uuid::Uuid::new_v4());
    let accept = request.headers().get(header::ACCEPT).cloned();
    let refuse = |fault| shown(&fault, accept.as_ref().and_then(|accept| accept.to_str().ok()).unwrap_or_default());
    let (head, body) = request.into_parts();
    let body = Incoming::new(body);
    let mut visit = Visit::begin(&glance.ground, &Asked::of_openstack(Service::Image, &head));
    let token = head.headers.get("x-auth-token").and_then(|token| token.to_str().ok());
    let access = Access { service: "image", method: &head.method, path: head.uri.path() };
    let caller = token.and_then(|token| glance.identity.authenticate(token, &access));
    caller.iter().for_each(|caller| visit.by(&caller.unique_name));
    let response = match visit.fault(|status, message| refuse(Fault::new(status, message))).await {
        Some(response) => response,
        None => route(&glance, head, body, caller, &request_id).await.unwrap_or_else(refuse),
    };
    let mut response = visit.end(response);
    if response.status() == StatusCode::UNAUTHORIZED {
        set(&mut response, "www-authenticate", format!("Keystone uri=\"{}\"", glance.ground.endpoints.identity));
    }
    set(&mut response, "x-openstack-request-id", request_id);
    response
}

async fn route(
    glance: &Arc<Glance>,
    head: Parts,
    body: Incoming,
    caller: Option<Arc<Caller>>,
    request_id: &str,
) -> Answer {
    let path = head.uri.path();
    let method = if head.method == Method::HEAD { &Method::GET } else { &head.method };
    match (method, path.trim_end_matches('/')) {
        (&Method::GET, "") => return Ok((StatusCode::MULTIPLE_CHOICES, info::versions(glance)).into_response()),
        (&Method::GET, "/versions") => return Ok(info::versions(glance)),
        (&Method::GET, "/healthcheck") => return Ok("OK".into_response()),
        _ => {}
    }
    let caller =
        caller.ok_or_else(|| Fault::new(StatusCode::UNAUTHORIZED, "The request needs a valid X-Auth-Token."))?;

    let rest = path.strip_prefix("/v2/").unwrap_or_default();
    let candidates = || ROUTES.iter().filter_map(|route| Some((route, captures(route.1, rest)?)));
    let Some((route, ids)) = candidates().find(|(route, _)| route.0 == method) else {
        let allowed: Vec<_> = candidates().map(|(route, _)| route.0.as_str()).collect();
        if allowed.is_empty() {
            return Err(Fault::not_found("The resource could not be found."));
        }
        let fault = Fault::new(StatusCode::METHOD_NOT_ALLOWED, format!("{method} is not allowed here."));
        return Ok(([(header::ALLOW, allowed.join(", "))], shown(&fault, "application/json")).into_response());
    };
    let is_read = method == Method::GET;
    let (who, request_id) = (Requester::of(&caller), request_id.to_owned());
    let answer = route.2(Call { glance: glance.clone(), who, request_id, ids, head, body });
    if is_read {
        return answer.await;
    }
    // A write runs to its end, and tidies up after itself, even if the client hangs up.
    let answer = glance.ground.era.spawn(answer).await.ok().flatten();
    answer.ok_or_else(|| Fault::unavailable("The request broke off."))?
}

fn captures(pattern: &str, path: &str) -> Option<[String; 2]> {
    let (mut segments, mut ids) = (path.split('/'), <[String; 2]>::default());
    let mut free = ids.iter_mut();
    for expected in pattern.split('/') {
        match segments.next().filter(|segment| !segment.is_empty())? {
            segment if expected == "*" => *free.next()? = percent_decode_str(segment).decode_utf8_lossy().into_owned(),
            segment if segment == expected => {}
            _ => return None,
        }
    }
    segments.next().is_none().then_some(ids)
}

/// A fault in the form that the client accepts. With no preference that is HTML.
fn shown(fault: &Fault, accept: &str) -> Response {
    let title = match fault.status {
        StatusCode::PAYLOAD_TOO_LARGE => "Request Entity Too Large",
        status => status.canonical_reason().unwrap_or_default(),
    };
    let (code, message) = (format!("{} {title}", fault.status.as_u16()), &fault.message);
    let (content_type, body) = if accept.contains("application/json") {
        ("application/json", json!({"message": message, "code": code, "title": title}).to_string())
    } else if accept.contains("text/plain") {
        ("text/plain; charset=UTF-8", format!("{code}\n\n{message}\n"))
    } else {
        let message = message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let page =
            format!("<html>\n<head><title>{code}</title></head>\n<body>\n<h1>{code}</h1>\n{message}\n</body>\n</html>");
        ("text/html; charset=UTF-8", page)
    };
    (fault.status, [(header::CONTENT_TYPE, content_type)], body).into_response()
}

fn encoded(json: String) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], json).into_response()
}

fn ok(body: &Value) -> Answer {
    Ok(encoded(body.to_string()))
}

fn done() -> Answer {
    Ok(StatusCode::NO_CONTENT.into_response())
}

fn accepted() -> Answer {
    Ok(StatusCode::ACCEPTED.into_response())
}

/// Every value is our own text, so none is ever dropped.
pub(super) fn set(response: &mut Response, name: &'static str, value: String) {
    if let Ok(value) = HeaderValue::try_from(value) {
        response.headers_mut().insert(name, value);
    }
}
