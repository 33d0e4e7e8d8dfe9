//! Reads a request's method and URL as a verb on a resource.

use std::str::FromStr;

use http::Method;
use http::request::Parts;
use percent_encoding::percent_decode_str;

use crate::model::kube::selector;
use crate::plane::apiserver::access::Attributes;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::reception::{Asked, Service};

const FIELD_SELECTOR: &str = "fieldSelector";

pub(crate) enum Address {
    Resource(Box<Resource>),
    /// Discovery, health and the like.
    Other {
        verb: String,
        path: String,
    },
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
    /// The one object to which a field selector keeps a list or a watch.
    selected_name: Option<String>,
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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Get => "get",
            Self::List => "list",
            Self::Watch => "watch",
            Self::Create => "create",
            Self::Update => "update",
            Self::Patch => "patch",
            Self::Delete => "delete",
            Self::DeleteCollection => "deletecollection",
            Self::Unknown => "",
        }
    }
}

impl Address {
    pub(crate) fn of(head: &Parts) -> Self {
        let other = || Self::Other { verb: head.method.as_str().to_lowercase(), path: head.uri.path().to_owned() };
        Resource::of(head).map_or_else(other, |resource| Self::Resource(Box::new(resource)))
    }

    /// What the sender must be allowed.
    pub(super) fn attributes(&self) -> Attributes<'_> {
        let resource = match self {
            Self::Resource(resource) => resource,
            Self::Other { verb, path } => return Attributes { verb, path: Some(path), ..Attributes::default() },
        };
        // A namespace counts as inside itself.
        let is_namespace =
            resource.plural == "namespaces" && resource.group.is_empty() && resource.namespace.is_empty();
        Attributes {
            verb: resource.verb.name(),
            group: &resource.group,
            resource: &resource.plural,
            subresource: resource.subresource.split('/').next().unwrap_or_default(),
            namespace: if is_namespace { &resource.name } else { &resource.namespace },
            name: resource.selected_name.as_ref().unwrap_or(&resource.name),
            path: None,
        }
    }

    pub(super) fn asked<'a>(&'a self, head: &'a Parts) -> Asked<&'a str> {
        let Attributes { verb, group, resource, subresource, namespace, name, .. } = self.attributes();
        let (service, method, path) = (Service::Kubernetes, head.method.as_str(), head.uri.path());
        Asked { service, user: "", verb, group, resource, subresource, namespace, name, method, path }
    }

    /// Whether the answer goes on for as long as the client listens.
    pub(super) fn streams(&self) -> bool {
        let follows = |resource: &Resource| resource.subresource == "log" && resource.query.flag("follow");
        matches!(self, Self::Resource(resource) if resource.verb == Verb::Watch || follows(resource))
    }
}

impl Resource {
    fn of(head: &Parts) -> Option<Self> {
        let segments = head.uri.path().trim_matches('/').split('/');
        let decoded: Vec<_> = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
        let segments: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
        // Either would make one key of the store look like another.
        if segments.iter().any(|segment| segment.is_empty() || segment.contains('/')) {
            return None;
        }
        let (group, version, rest) = match &segments[..] {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            _ => return None,
        };
        // The older way to ask for a watch.
        let (watch_path, rest) = match rest {
            ["watch", rest @ ..] if head.method == Method::GET => (true, rest),
            _ => (false, rest),
        };
        let (namespace, rest) = match rest {
            ["namespaces", _] | ["namespaces", _, "status" | "finalize"] => ("", rest),
            ["namespaces", namespace, rest @ ..] => (*namespace, rest),
            _ => ("", rest),
        };
        let (plural, mut name, subresource) = match *rest {
            [] => return None,
            [plural] => (plural, "", String::new()),
            [plural, name, ref below @ ..] => (plural, name, below.join("/")),
        };
        let mut query = Query::of(head);
        if watch_path && !name.is_empty() {
            query.select_name(std::mem::take(&mut name));
        }
        let verb = match (&head.method, name) {
            (&Method::GET | &Method::HEAD, "") if watch_path || query.flag("watch") => Verb::Watch,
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
        let selected_name = matches!(verb, Verb::List | Verb::Watch).then(|| query.selected_name()).flatten();
        Some(Self { verb, group, version, namespace, plural, name, subresource, query, selected_name })
    }
}

pub(crate) struct Query(Vec<(String, String)>);

impl Query {
    fn of(head: &Parts) -> Self {
        Self(form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect())
    }

    fn select_name(&mut self, name: &str) {
        let escaped = name.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
        let others = self.get(FIELD_SELECTOR).map(|others| format!(",{others}")).unwrap_or_default();
        self.0.insert(0, (FIELD_SELECTOR.to_owned(), format!("metadata.name={escaped}{others}")));
    }

    fn selected_name(&self) -> Option<String> {
        let terms = selector::parse_fields(self.get(FIELD_SELECTOR)?).ok()?;
        terms.into_iter().find(|term| term.equal && term.field == "metadata.name").map(|term| term.value)
    }

    /// An empty value counts as none.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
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
