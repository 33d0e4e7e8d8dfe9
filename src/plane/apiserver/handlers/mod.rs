//! Finds the handler for a verb on a resource.

pub(super) mod body;
mod connect;
mod delete;
mod eviction;
mod log;
pub(crate) mod metrics;
mod options;
mod patch;
mod read;
mod review;
mod scale;
mod selection;
mod view;
mod watch;
mod write;

use std::sync::Arc;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::request::Parts;
use http::{HeaderMap, StatusCode};

pub(super) use connect::Upgraded;
pub(crate) use connect::{Dialer, NodeAccess, Process};
pub(crate) use log::{LogOptions, PodLogs};
pub(super) use patch::patch_types;

use super::custom::Custom;
use super::discovery::SUBRESOURCES;
use super::filters::{Query, Resource, User, Verb};
use super::registry::{Kind, Part, Registry, Subresource, Target};
use super::{ApiError, ApiResult, ApiServer, reply};

/// A request whose kind has been found.
struct Call<'a> {
    registry: &'a Arc<Registry>,
    user: &'a Arc<User>,
    kind: &'a Arc<Kind>,
    namespace: &'a str,
    name: &'a str,
    query: &'a Query,
    headers: &'a HeaderMap,
}

impl Call<'_> {
    fn target(&self) -> Target<'_> {
        Target { kind: self.kind, namespace: self.namespace, name: self.name }
    }
}

pub(super) async fn serve(
    server: &ApiServer,
    resource: &Resource,
    user: &Arc<User>,
    head: &Parts,
    body: Body,
) -> ApiResult<Response> {
    use Subresource::{Attach, Binding, Exec, Finalize, Log, PortForward, Scale, Status};

    if metrics::is_for(&server.registry, resource) {
        return Box::pin(metrics::serve(server, resource, user, head)).await;
    }
    let Resource { verb, namespace, name, query, .. } = resource;
    let kind = server.registry.kind_at(&resource.group, &resource.version, &resource.plural);
    if kind.is_none() && !server.registry.is_built_in(&resource.group, &resource.version) {
        // The request has fallen through to the extensions, whose last word is no Status.
        return Ok((StatusCode::NOT_FOUND, "404 page not found\n").into_response());
    }
    let in_scope = |kind: &Arc<Kind>| {
        if kind.namespaced { !namespace.is_empty() || name.is_empty() } else { namespace.is_empty() }
    };
    let kind = &kind.filter(in_scope).ok_or_else(ApiError::no_such_route)?;
    let subresource = match resource.subresource.as_str() {
        "" => None,
        wanted => {
            let route = SUBRESOURCES.iter().find(|route| route.name == wanted && kind.has(route.subresource));
            Some(route.ok_or_else(ApiError::no_such_route)?.subresource)
        }
    };
    let call = &Call { registry: &server.registry, user, kind, namespace, name, query, headers: &head.headers };
    let (named, across_namespaces) = (!name.is_empty(), kind.namespaced && namespace.is_empty());

    if kind.is("bindings") && *verb == Verb::Create && !named && !across_namespaces {
        return write::bind(call, body).await;
    }
    if let Some(answer) = kind.review {
        return if *verb == Verb::Create && !named {
            review::answer(server, call, answer, body).await
        } else {
            Err(ApiError::no_such_method())
        };
    }
    if matches!(verb, Verb::List | Verb::Watch | Verb::DeleteCollection) {
        call.check_list_options(*verb)?;
    }
    let answer = match (verb, subresource) {
        (Verb::List, _) => read::list(call).await,
        (Verb::Watch, _) => watch::serve(call),
        (Verb::Get, None | Some(Status | Subresource::EphemeralContainers | Subresource::Resize)) => {
            read::get(call).await
        }
        (Verb::Get, Some(Scale)) => scale::get(call).await,
        (Verb::Get, Some(Log)) => log::serve(call, &*server.node),
        (Verb::Get | Verb::Create, Some(part @ (Exec | Attach | PortForward))) => {
            Box::pin(connect::serve(call, part, head, &*server.node)).await
        }
        _ if across_namespaces => Err(ApiError::no_such_method()),
        (Verb::Create, None) if !named => write::create(call, body).await,
        (Verb::Create, Some(Subresource::Token)) => review::token(server, call, body).await,
        (Verb::Create, Some(Subresource::Eviction)) => eviction::create(call, body).await,
        (Verb::Create, Some(Binding)) => write::bind(call, body).await,
        (Verb::Update | Verb::Patch, None) if named => write::update(call, *verb, Part::Main, body).await,
        (Verb::Update | Verb::Patch, Some(Status)) => write::update(call, *verb, Part::Status, body).await,
        (Verb::Update | Verb::Patch, Some(Scale)) => scale::update(call, *verb, body).await,
        (Verb::Update | Verb::Patch, Some(Subresource::EphemeralContainers)) => {
            write::update(call, *verb, Part::EphemeralContainers, body).await
        }
        (Verb::Update | Verb::Patch, Some(Subresource::Resize)) => write::update(call, *verb, Part::Resize, body).await,
        (Verb::Update, Some(Finalize)) => write::update(call, *verb, Part::Finalize, body).await,
        (Verb::Delete, None) => delete::one(call, body).await,
        (Verb::DeleteCollection, _) if kind.deletes_collections => delete::collection(call, body).await,
        _ => Err(ApiError::no_such_method()),
    };
    match kind.custom.as_ref().and_then(Custom::deprecation).or(kind.strategy.deprecation().map(str::to_owned)) {
        Some(warning) => Ok(reply::with_warnings(answer.into_response(), &[warning])),
        None => answer,
    }
}
