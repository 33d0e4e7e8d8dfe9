//! A token's JSON, and the catalog in it.

use axum::response::Response;
use http::{HeaderName, StatusCode};
use serde_json::{Value, json};

use super::view::without;
use super::{Request, rendered_response, with_header};
use crate::model::fernet::{DEFAULT_METHODS, method_names, wire_time};
use crate::plane::identity::records::{Endpoint, INTERFACES, Service};
use crate::plane::identity::token::Token;
use crate::plane::store::{Reader, Store};

pub(super) const SUBJECT_HEADER: HeaderName = HeaderName::from_static("x-subject-token");

pub(super) fn respond(request: &Request, status: StatusCode, text: String, token: &Token) -> Response {
    let with_catalog = request.query("nocatalog").is_none();
    let render = || json!({"token": describe(request.store(), token, with_catalog)}).to_string().into();
    let body = token.bodies[usize::from(with_catalog)].get_or_init(render);
    with_header(rendered_response(status, body.clone()), SUBJECT_HEADER, text)
}

fn describe(store: &Store, token: &Token, with_catalog: bool) -> Value {
    let (caller, payload) = (&token.caller, &token.payload);
    let mut body = json!({
        "methods": method_names(payload.methods, &DEFAULT_METHODS),
        "user": {"id": caller.user_id, "name": caller.user_name, "domain": caller.user_domain, "password_expires_at": null},
        "audit_ids": payload.audit_ids.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "issued_at": wire_time(token.issued_at),
        "expires_at": wire_time(payload.expires_at),
    });
    match (&caller.project, &token.scope_domain) {
        (Some(project), domain) => body["project"] = json!({"id": project.id, "name": project.name, "domain": domain}),
        (None, Some(domain)) => body["domain"] = json!(domain),
        (None, None) if token.is_system_scoped() => body["system"] = json!({"all": true}),
        (None, None) => return body,
    }
    body["roles"] = token.roles.iter().map(|role| json!({"id": role.id, "name": role.name})).collect();
    if let Some(trust) = &token.trust {
        body["roles"] = json!(token.roles);
        body["OS-TRUST:trust"] = json!({
            "id": trust.id,
            "impersonation": trust.impersonation,
            "trustor_user": {"id": trust.trustor_user_id},
            "trustee_user": {"id": trust.trustee_user_id},
        });
    } else if caller.project.is_some() {
        body["is_domain"] = false.into();
    }
    if let Some(credential) = &token.credential {
        let mut about =
            json!({"id": credential.id, "name": credential.name, "restricted": credential.unrestricted != Some(true)});
        if !token.access_rules.is_empty() {
            about["access_rules"] = token.access_rules.iter().map(|rule| rule.summary()).collect();
        }
        body["application_credential"] = about;
    }
    if with_catalog {
        body["catalog"] = catalog(store, token);
    }
    body
}

pub(super) fn catalog(store: &Store, token: &Token) -> Value {
    let user_id = token.trust.as_ref().map_or(&token.caller.user_id, |trust| &trust.trustor_user_id);
    let (mut services, mut endpoints) = (store.records::<Service>(), store.records::<Endpoint>());
    services.sort_by(|a, b| a.r#type.cmp(&b.r#type));
    endpoints.sort_by_key(|endpoint| INTERFACES.iter().position(|interface| *interface == endpoint.interface));
    let entry = |endpoint: &Endpoint| {
        let mut entry = without(json!(endpoint), &["service_id", "enabled"]);
        entry["url"] = fill_in(&endpoint.url, user_id, token.project_id())?.into();
        entry["region"] = json!(endpoint.region_id);
        Some(entry)
    };
    let listed = services.iter().filter(|service| service.enabled).map(|service| {
        let own = endpoints.iter().filter(|endpoint| endpoint.enabled && endpoint.service_id == service.id);
        let entries: Vec<_> = own.filter_map(|endpoint| entry(endpoint)).collect();
        json!({"id": service.id, "type": service.r#type, "name": service.name, "endpoints": entries})
    });
    listed.collect()
}

/// An endpoint's URL with `%(name)s` and `$(name)s` replaced; `None` if it asks for something that is not at hand.
pub(super) fn fill_in(url: &str, user_id: &str, project_id: Option<&str>) -> Option<String> {
    let template = url.replace("$(", "%(");
    let (mut filled, mut rest) = (String::new(), template.as_str());
    while let Some((before, after)) = rest.split_once('%') {
        let (value, after) = match after.strip_prefix('%') {
            Some(after) => ("%", after),
            None => match after.strip_prefix('(')?.split_once(")s")? {
                ("user_id", after) => (user_id, after),
                ("project_id" | "tenant_id", after) => (project_id?, after),
                _ => return None,
            },
        };
        filled.extend([before, value]);
        rest = after;
    }
    Some(filled + rest)
}
