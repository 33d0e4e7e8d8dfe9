//! Every route. `{}` matches any one segment and `{a|b}` one of those words; both become the handler's parameters.

use http::Method;
use percent_encoding::percent_decode_str;

use super::Handler::{self, Login, Open, Read, Staged, Write};
use super::*;
use crate::plane::reception::openstack_parts;

/// Searched in order, so the busiest come first. HEAD goes where GET does unless it is listed before it.
#[rustfmt::skip]
const ROUTES: &[(&str, &str, Handler)] = &[
    ("GET", "/v3/auth/tokens", Read(tokens::validate)),
    ("POST", "/v3/auth/tokens", Login(|request| Box::pin(login::issue(request)))),
    ("DELETE", "/v3/auth/tokens", Staged(|call| Box::pin(tokens::revoke(call)))),
    ("GET", "/", Open(discovery::versions)),
    ("GET", "/v3", Open(discovery::version)),
    ("GET", "/healthcheck", Open(discovery::health)),
    ("GET", "/v3/auth/projects", Read(tokens::projects)),
    ("GET", "/v3/auth/domains", Read(tokens::domains)),
    ("GET", "/v3/auth/system", Read(tokens::system)),
    ("GET", "/v3/auth/catalog", Read(tokens::catalog)),
    ("GET", "/v3/OS-REVOKE/events", Read(tokens::revocations)),

    ("GET", "/v3/domains", Read(domains::list)),
    ("POST", "/v3/domains", Write(domains::create)),
    ("GET", "/v3/domains/{}", Read(domains::show)),
    ("PATCH", "/v3/domains/{}", Write(domains::update)),
    ("DELETE", "/v3/domains/{}", Write(domains::delete)),

    ("GET", "/v3/projects", Read(projects::list)),
    ("POST", "/v3/projects", Write(projects::create)),
    ("GET", "/v3/projects/{}", Read(projects::show)),
    ("PATCH", "/v3/projects/{}", Write(projects::update)),
    ("DELETE", "/v3/projects/{}", Write(projects::delete)),
    ("GET", "/v3/projects/{}/tags", Read(tags::list)),
    ("PUT", "/v3/projects/{}/tags", Write(tags::replace)),
    ("DELETE", "/v3/projects/{}/tags", Write(tags::clear)),
    ("GET", "/v3/projects/{}/tags/{}", Read(tags::check)),
    ("PUT", "/v3/projects/{}/tags/{}", Write(tags::add)),
    ("DELETE", "/v3/projects/{}/tags/{}", Write(tags::remove)),

    ("GET", "/v3/users", Read(users::list)),
    ("POST", "/v3/users", Staged(|call| Box::pin(users::create(call)))),
    ("GET", "/v3/users/{}", Read(users::show)),
    ("PATCH", "/v3/users/{}", Staged(|call| Box::pin(users::update(call)))),
    ("DELETE", "/v3/users/{}", Write(users::delete)),
    ("POST", "/v3/users/{}/password", Login(|request| Box::pin(users::change_password(request)))),
    ("GET", "/v3/users/{}/projects", Read(users::projects)),
    ("GET", "/v3/users/{}/groups", Read(users::groups)),
    ("DELETE", "/v3/users/{}/tokens", Write(users::revoke_tokens)),

    ("GET", "/v3/users/{}/application_credentials", Read(application_credentials::list)),
    ("POST", "/v3/users/{}/application_credentials", Staged(|call| Box::pin(application_credentials::create(call)))),
    ("GET", "/v3/users/{}/application_credentials/{}", Read(application_credentials::show)),
    ("DELETE", "/v3/users/{}/application_credentials/{}", Write(application_credentials::delete)),
    ("GET", "/v3/users/{}/access_rules", Read(application_credentials::list_rules)),
    ("GET", "/v3/users/{}/access_rules/{}", Read(application_credentials::show_rule)),
    ("DELETE", "/v3/users/{}/access_rules/{}", Write(application_credentials::delete_rule)),

    ("GET", "/v3/groups", Read(groups::list)),
    ("POST", "/v3/groups", Write(groups::create)),
    ("GET", "/v3/groups/{}", Read(groups::show)),
    ("PATCH", "/v3/groups/{}", Write(groups::update)),
    ("DELETE", "/v3/groups/{}", Write(groups::delete)),
    ("GET", "/v3/groups/{}/users", Read(groups::members)),
    ("GET", "/v3/groups/{}/users/{}", Read(groups::check_member)),
    ("PUT", "/v3/groups/{}/users/{}", Write(groups::add_member)),
    ("DELETE", "/v3/groups/{}/users/{}", Write(groups::remove_member)),

    ("GET", "/v3/roles", Read(roles::list)),
    ("POST", "/v3/roles", Write(roles::create)),
    ("GET", "/v3/roles/{}", Read(roles::show)),
    ("PATCH", "/v3/roles/{}", Write(roles::update)),
    ("DELETE", "/v3/roles/{}", Write(roles::delete)),
    ("GET", "/v3/role_inferences", Read(roles::all_inferences)),
    ("GET", "/v3/roles/{}/implies", Read(roles::inferences)),
    ("HEAD", "/v3/roles/{}/implies/{}", Read(roles::check_inference)),
    ("GET", "/v3/roles/{}/implies/{}", Read(roles::show_inference)),
    ("PUT", "/v3/roles/{}/implies/{}", Write(roles::create_inference)),
    ("DELETE", "/v3/roles/{}/implies/{}", Write(roles::delete_inference)),

    ("GET", "/v3/role_assignments", Read(role_assignments::list)),
    ("GET", "/v3/{projects|domains}/{}/{users|groups}/{}/roles", Read(grants::list)),
    ("GET", "/v3/{projects|domains}/{}/{users|groups}/{}/roles/{}", Read(grants::check)),
    ("PUT", "/v3/{projects|domains}/{}/{users|groups}/{}/roles/{}", Write(grants::create)),
    ("DELETE", "/v3/{projects|domains}/{}/{users|groups}/{}/roles/{}", Write(grants::delete)),
    ("GET", "/v3/{system}/{users|groups}/{}/roles", Read(grants::list)),
    ("GET", "/v3/{system}/{users|groups}/{}/roles/{}", Read(grants::check)),
    ("PUT", "/v3/{system}/{users|groups}/{}/roles/{}", Write(grants::create)),
    ("DELETE", "/v3/{system}/{users|groups}/{}/roles/{}", Write(grants::delete)),
    ("GET", "/v3/OS-INHERIT/{domains}/{}/{users|groups}/{}/roles/inherited_to_projects", Read(grants::list)),
    ("GET", "/v3/OS-INHERIT/{projects|domains}/{}/{users|groups}/{}/roles/{}/inherited_to_projects", Read(grants::check)),
    ("PUT", "/v3/OS-INHERIT/{projects|domains}/{}/{users|groups}/{}/roles/{}/inherited_to_projects", Write(grants::create)),
    ("DELETE", "/v3/OS-INHERIT/{projects|domains}/{}/{users|groups}/{}/roles/{}/inherited_to_projects", Write(grants::delete)),

    ("GET", "/v3/regions", Read(regions::list)),
    ("POST", "/v3/regions", Write(regions::create)),
    ("GET", "/v3/regions/{}", Read(regions::show)),
    ("PATCH", "/v3/regions/{}", Write(regions::update)),
    ("DELETE", "/v3/regions/{}", Write(regions::delete)),
    ("PUT", "/v3/regions/{}", Write(regions::create)),

    ("GET", "/v3/services", Read(catalog::list_services)),
    ("POST", "/v3/services", Write(catalog::create_service)),
    ("GET", "/v3/services/{}", Read(catalog::show_service)),
    ("PATCH", "/v3/services/{}", Write(catalog::update_service)),
    ("DELETE", "/v3/services/{}", Write(catalog::delete_service)),
    ("GET", "/v3/endpoints", Read(catalog::list_endpoints)),
    ("POST", "/v3/endpoints", Write(catalog::create_endpoint)),
    ("GET", "/v3/endpoints/{}", Read(catalog::show_endpoint)),
    ("PATCH", "/v3/endpoints/{}", Write(catalog::update_endpoint)),
    ("DELETE", "/v3/endpoints/{}", Write(catalog::delete_endpoint)),

    ("GET", "/v3/OS-TRUST/trusts", Read(trusts::list)),
    ("POST", "/v3/OS-TRUST/trusts", Write(trusts::create)),
    ("GET", "/v3/OS-TRUST/trusts/{}", Read(trusts::show)),
    ("DELETE", "/v3/OS-TRUST/trusts/{}", Write(trusts::delete)),
    ("GET", "/v3/OS-TRUST/trusts/{}/roles", Read(trusts::roles)),
    ("GET", "/v3/OS-TRUST/trusts/{}/roles/{}", Read(trusts::role)),
];

/// What answers 501, by the start of its path.
const LEFT_OUT: &[(&str, &str)] = &[
    ("/v3/domains/config", "domain configuration"),
    ("/v3/domains/{}/config", "domain configuration"),
    ("/v3/OS-FEDERATION", "federation"),
    ("/v3/auth/OS-FEDERATION", "federation"),
    ("/v3/{OS-OAUTH1|OS-OAUTH2}", "OAuth"),
    ("/v3/users/{}/OS-OAUTH1", "OAuth"),
    ("/v3/{credentials|ec2tokens|s3tokens}", "EC2, TOTP or blob credentials"),
    ("/v3/users/{}/credentials", "EC2 credentials"),
    ("/v3/OS-EP-FILTER", "endpoint groups or filters"),
    ("/v3/policies", "the policy store"),
    ("/v3/endpoints/{}/OS-ENDPOINT-POLICY", "the policy store"),
    ("/v3/{limits|registered_limits}", "unified limits"),
    ("/v3/OS-SIMPLE-CERT", "PKI tokens"),
    ("/v3/auth/tokens/OS-PKI", "PKI tokens"),
];

pub(super) enum Lookup {
    Found(Handler, Vec<String>),
    /// The value of an `Allow` header.
    OtherMethods(String),
    LeftOut(&'static str),
    Unknown,
}

/// Each with a subresource, as the list of requests names them, and some more than once. `*` stands for any.
pub(in crate::plane) fn resources() -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = |choice: &'static str| if choice == "{}" { "*" } else { choice.trim_matches(['{', '}']) }.split('|');
    let choices = ROUTES.iter().map(|&(_, pattern, _)| openstack_parts(pattern)).filter(|parts| !parts[0].is_empty());
    choices.flat_map(move |[plural, _, below]| {
        words(plural).flat_map(move |plural| words(below).map(move |below| (plural, below)))
    })
}

pub(super) fn find(method: &Method, path: &str) -> Lookup {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let path = if decoded == "/" { "/" } else { decoded.trim_end_matches('/') };
    let mut others = Vec::new();
    for &(taken, pattern, handler) in ROUTES {
        if let Some((parameters, false)) = match_start(pattern, path) {
            if taken == method.as_str() || (taken == "GET" && method == Method::HEAD) {
                return Lookup::Found(handler, parameters);
            }
            others.push(taken);
        }
    }
    match LEFT_OUT.iter().find(|(start, _)| match_start(start, path).is_some()) {
        Some((_, what)) => Lookup::LeftOut(what),
        None if others.is_empty() => Lookup::Unknown,
        None => Lookup::OtherMethods(others.join(", ")),
    }
}

/// If `path` begins as `pattern` says: the parameters, and whether more segments follow.
fn match_start(pattern: &str, path: &str) -> Option<(Vec<String>, bool)> {
    let (mut parameters, mut segments) = (Vec::new(), path.split('/'));
    for wanted in pattern.split('/') {
        let segment = segments.next()?;
        match wanted.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            None if wanted == segment => {}
            Some("") if !segment.is_empty() => parameters.push(segment.to_owned()),
            Some(words) if !segment.is_empty() && words.split('|').any(|word| word == segment) => {
                parameters.push(segment.to_owned());
            }
            _ => return None,
        }
    }
    Some((parameters, segments.next().is_some()))
}
