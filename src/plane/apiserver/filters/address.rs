//! Reads a request's method and URL as a verb on a resource.

use std::str::FromStr;

use http::Method;
use http::request::Parts;
use percent_encoding::percent_decode_str;

use crate::plane::apiserver::{ApiError, ApiResult};

pub(crate) enum Address {
    Resource(Box<Resource>),
    /// Discovery, health and the like.
    Other,
}

/// A part that the URL lacks is empty.
pub(crate) struct Resource {
    pub(crate) verb: Verb,
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) namespace: String,
    pub(crate) plural: String,
    pub(crate) name: String,
    pub(crate) subresource: String,
    pub(crate) query: Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Get,
    List,
    Watch,
    Create,
    Update,
    Patch,
    Delete,
    DeleteCollection,
    Unknown,
}

impl Verb {
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Address {
    pub(crate) fn of(head: &Parts) -> Self {
        let segments = head.uri.path().trim_matches('/').split('/');
        let decoded: Vec<_> = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
        let segments: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
        // Either would make one key of the store look like another.
        if segments.iter().any(|segment| segment.is_empty() || segment.contains('/')) {
            return Self::Other;
        }
        let (group, version, rest) = match &segments[..] {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            _ => return Self::Other,
        };
        let (namespace, rest) = match rest {
            ["namespaces", _] | ["namespaces", _, "status" | "finalize"] => ("", rest),
            ["namespaces", namespace, rest @ ..] => (*namespace, rest),
            _ => ("", rest),
        };
        let (plural, name, subresource) = match *rest {
            [] => return Self::Other,
            [plural] => (plural, "", String::new()),
            [plural, name, ref below @ ..] => (plural, name, below.join("/")),
        };
        let query = Query::of(head);
        let verb = match (&head.method, name) {
            (&Method::GET | &Method::HEAD, "") if query.flag("watch") => Verb::Watch,
            (&Method::GET | &Method::HEAD, "") => Verb::List,
            (&Method::GET | &Method::HEAD, _) => Verb::Get,
            (&Method::POST, _) => Verb::Create,
            (&Method::PUT, _) => Verb::Update,
            (&Method::PATCH, _) => Verb::Patch,
            (&Method::DELETE, "") => Verb::DeleteCollection,
            (&Method::DELETE, _) => Verb::Delete,
            _ => Verb::Unknown,
        };
        let [group, version, namespace, plural, name] = [group, version, namespace, plural, name].map(str::to_owned);
        Self::Resource(Box::new(Resource { verb, group, version, namespace, plural, name, subresource, query }))
    }
}

pub(crate) struct Query(Vec<(String, String)>);

impl Query {
    fn of(head: &Parts) -> Self {
        Self(form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect())
    }

    /// An empty value counts as none.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
    }

    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> ApiResult<Option<T>> {
        let parse = |text: &str| {
            text.parse().map_err(|_| ApiError::bad_request(format_args!("{name}: Invalid value: {text:?}")))
        };
        self.get(name).map(parse).transpose()
    }
}
