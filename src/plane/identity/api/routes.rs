//! Every route. `{}` matches any one segment and `{a|b}` one of those words; both become the handler's parameters.

use http::Method;
use percent_encoding::percent_decode_str;

use super::Handler::{self, Login, Open, Read, Staged};
use super::*;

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
        _ if !others.is_empty() => Lookup::OtherMethods(others.join(", ")),
        Some((_, what)) => Lookup::LeftOut(what),
        None => Lookup::Unknown,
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
