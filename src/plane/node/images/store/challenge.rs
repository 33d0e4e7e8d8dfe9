//! What a registry's `WWW-Authenticate` asks for.

use http::HeaderMap;
use http::header::WWW_AUTHENTICATE;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Challenge {
    Basic,
    Bearer { realm: String, service: Option<String> },
}

impl Challenge {
    /// A token is preferred where both are offered.
    pub(super) fn among(headers: &HeaderMap) -> Option<Self> {
        let offered = headers.get_all(WWW_AUTHENTICATE).iter().filter_map(|value| Self::parse(value.to_str().ok()?));
        offered.min_by_key(|challenge| *challenge == Self::Basic)
    }

    fn parse(text: &str) -> Option<Self> {
        let (scheme, parameters) = text.trim().split_once(' ').unwrap_or((text, ""));
        if !scheme.eq_ignore_ascii_case("bearer") {
            return scheme.eq_ignore_ascii_case("basic").then_some(Self::Basic);
        }
        Some(Self::Bearer { realm: parameter(parameters, "realm")?, service: parameter(parameters, "service") })
    }
}

/// From `a="b,c", d=e`.
fn parameter(mut rest: &str, wanted: &str) -> Option<String> {
    loop {
        let (name, after) = rest.split_once('=')?;
        let value;
        (value, rest) = match after.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.split_once(',').unwrap_or((after, "")),
        };
        if name.trim_matches([',', ' ']).eq_ignore_ascii_case(wanted) {
            return Some(value.trim().to_owned());
        }
    }
}
