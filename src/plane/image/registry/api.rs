//! The pulling half of the OCI distribution API.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use http::request::Parts;
use http::{Method, StatusCode};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::ImageRegistry;
use super::login::NODE_USER;
use super::lookup::{Viewer, name_of, unusable};
use crate::model::oci::{Digest, GLANCE_HOST, Reference};
use crate::plane::image::api::{part, set};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::reception::{Asked, Service, Visit};

pub(in crate::plane::image) const RESOURCES: [&str; 4] = ["repositories", "tags", "manifests", "blobs"];
const DIGEST_HEADER: &str = "docker-content-digest";
const HOW_TO_LOG_IN: &str = "log in as PROJECT/USER with a Keystone password, with an application credential's id and \
                             secret, or with a token as the password";

enum Route<'a> {
    Token,
    Version,
    Catalog,
    Tags(&'a str),
    Manifest(&'a str, &'a str),
    Blob(&'a str, &'a str),
}

impl<'a> Route<'a> {
    fn of(path: &'a str) -> Option<Self> {
        match path {
            "/token" => return Some(Self::Token),
            "/v2" | "/v2/" => return Some(Self::Version),
            "/v2/_catalog" => return Some(Self::Catalog),
            _ => {}
        }
        let mut parts = path.strip_prefix("/v2/")?.rsplitn(3, '/');
        let (last, kind, name) = (parts.next()?, parts.next()?, parts.next()?);
        let name = name.strip_prefix(GLANCE_HOST).and_then(|rest| rest.strip_prefix('/')).unwrap_or(name);
        match (kind, last) {
            ("tags", "list") => Some(Self::Tags(name)),
            ("manifests", version) => Some(Self::Manifest(name, version)),
            ("blobs", digest) => Some(Self::Blob(name, digest)),
            _ => None,
        }
    }

    fn asked(route: Option<&Self>, head: &'a Parts) -> Asked<&'a str> {
        let [repositories, tags, manifests, blobs] = RESOURCES;
        let (verb, resource, name) = match route {
            Some(Self::Catalog) => ("list", repositories, ""),
            Some(&Self::Tags(name)) => ("list", tags, name),
            Some(&Self::Manifest(name, _)) => ("get", manifests, name),
            Some(&Self::Blob(name, _)) => ("get", blobs, name),
            Some(Self::Token | Self::Version) | None => ("get", "", ""),
        };
        let (method, path) = (head.method.as_str(), head.uri.path());
        Asked { service: Service::Image, verb, resource, name, method, path, ..Asked::default() }
    }
}

pub(super) async fn serve(State(registry): State<Arc<ImageRegistry>>, request: Request) -> Response {
    let (head, _) = request.into_parts();
    let path = percent_decode_str(head.uri.path()).decode_utf8_lossy();
    let route = Route::of(&path);
    let mut visit = Visit::begin(&registry.glance.ground, &Route::asked(route.as_ref(), &head));
    let login = registry.authenticate(&head.headers).await;
    match &login {
        Some((_, Viewer::User { name, .. })) => visit.by(name),
        Some(_) => visit.by(NODE_USER),
        None => {}
    }
    let refuse = |fault: Fault| {
        let code = match (fault.status.as_u16(), &route) {
            (401, _) => "UNAUTHORIZED",
            (403, _) => "DENIED",
            (404, Some(Route::Manifest(..))) => "MANIFEST_UNKNOWN",
            (404, Some(Route::Blob(..))) => "BLOB_UNKNOWN",
            (404, _) => "NAME_UNKNOWN",
            (405, _) => "UNSUPPORTED",
            (409 | 422, _) => "MANIFEST_INVALID",
            _ => "UNKNOWN",
        };
        (fault.status, Json(json!({"errors": [{"code": code, "message": fault.message}]}))).into_response()
    };
    let response = match visit.fault(|status, message| refuse(Fault::new(status, message))).await {
        Some(response) => response,
        None => answer(&registry, &head, route.as_ref(), login).await.unwrap_or_else(refuse),
    };
    let mut response = visit.end(response);
    if response.status() == StatusCode::UNAUTHORIZED {
        let challenge = format!("Bearer realm=\"http://{}/token\",service=\"{GLANCE_HOST}\"", registry.address());
        set(&mut response, "www-authenticate", challenge);
    }
    set(&mut response, "docker-distribution-api-version", "registry/2.0".to_owned());
    response
}

async fn answer(
    registry: &ImageRegistry,
    head: &Parts,
    route: Option<&Route<'_>>,
    login: Option<(String, Viewer<'_>)>,
) -> Outcome<Response> {
    if !matches!(head.method, Method::GET | Method::HEAD) {
        let message = "this registry is pull-only; add an image with `cairn image create`";
        return Err(Fault::new(StatusCode::METHOD_NOT_ALLOWED, message));
    }
    let (token, viewer) = login.ok_or_else(|| Fault::new(StatusCode::UNAUTHORIZED, HOW_TO_LOG_IN))?;
    match *route.ok_or_else(|| Fault::not_found("there is no such path"))? {
        Route::Token => Ok(Json(json!({"token": token, "access_token": token})).into_response()),
        Route::Version => Ok(Json(json!({})).into_response()),
        Route::Catalog => {
            let repositories = names(registry, &viewer, None).map(|name| name.repository);
            Ok(page(head, json!({}), "repositories", repositories.collect()))
        }
        Route::Tags(name) => {
            match names(registry, &viewer, Some(name)).filter_map(|it| it.tag).collect::<BTreeSet<_>>() {
                tags if tags.is_empty() => Err(Fault::not_found(format!("Glance has no image {name} for this login"))),
                tags => Ok(page(head, json!({"name": name}), "tags", tags)),
            }
        }
        Route::Manifest(name, version) => {
            let (image, opened, digest) = registry.manifest(&viewer, name, version).await?;
            let served = opened.manifest(&digest).map_err(|cause| unusable(&image, &cause))?;
            let mut response = ([("content-type", served.media_type)], served.bytes.clone()).into_response();
            set(&mut response, DIGEST_HEADER, digest.to_string());
            Ok(response)
        }
        Route::Blob(name, digest) => {
            blob(registry, head, &viewer, name, digest.parse().map_err(Fault::not_found)?).await
        }
    }
}

/// Glance allows names that no registry does, and those are left out.
fn names(registry: &ImageRegistry, viewer: &Viewer<'_>, repository: Option<&str>) -> impl Iterator<Item = Reference> {
    registry.usable(viewer, repository).into_iter().filter_map(|image| {
        let (repository, tag) = name_of(&image);
        format!("{GLANCE_HOST}/{repository}:{tag}").parse().ok().filter(|name: &Reference| name.digest.is_none())
    })
}

/// At most `?n=` of the names after `?last=`.
fn page(head: &Parts, mut body: Value, field: &str, mut names: BTreeSet<String>) -> Response {
    let parameter = |wanted: &str| {
        let mut all = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
        all.find(|(name, _)| name == wanted).map(|(_, value)| value.into_owned())
    };
    let (last, most) = (parameter("last").unwrap_or_default(), parameter("n").and_then(|n| n.parse().ok()));
    names.retain(|name| *name > last);
    let shown: Vec<_> = names.iter().take(most.unwrap_or(usize::MAX)).collect();
    body[field] = json!(shown);
    let mut response = Json(body).into_response();
    if let Some(last) = shown.last().filter(|_| shown.len() < names.len()) {
        set(&mut response, "link", format!("<{}?n={}&last={last}>; rel=\"next\"", head.uri.path(), shown.len()));
    }
    response
}

async fn blob(
    registry: &ImageRegistry,
    head: &Parts,
    viewer: &Viewer<'_>,
    name: &str,
    digest: Digest,
) -> Outcome<Response> {
    let (image, opened) = registry.holder(viewer, name, &digest, |layout| layout.blobs.contains_key(&digest)).await?;
    let whole = &opened.blobs[&digest];
    let size = whole.end - whole.start;
    let asked = head.headers.get("range").map(|range| part(range.to_str().unwrap_or_default(), size)).transpose()?;
    let range = asked.clone().unwrap_or(0..size);

    let mut response = Response::default();
    if head.method == Method::GET {
        let in_archive = whole.start + range.start..whole.start + range.end;
        let mut chunks = registry.glance.read_part(&image, &opened, in_archive).await?;
        // Until the first chunk is in hand, a failure can still be told as one.
        let first = chunks.try_next().await?;
        *response.body_mut() = Body::from_stream(stream::iter(first.map(Ok)).chain(chunks));
    }
    set(&mut response, "content-type", "application/octet-stream".to_owned());
    set(&mut response, "content-length", (range.end - range.start).to_string());
    set(&mut response, "accept-ranges", "bytes".to_owned());
    set(&mut response, DIGEST_HEADER, digest.to_string());
    if asked.is_some() {
        *response.status_mut() = StatusCode::PARTIAL_CONTENT;
        set(&mut response, "content-range", format!("bytes {}-{}/{size}", range.start, range.end - 1));
    }
    Ok(response)
}
