//! A request to any of the services as a verb on a resource. It holds no header, query or body.

use http::Method;
use http::request::Parts;
use serde::{Deserialize, Serialize};

const VERBS: [&str; 8] = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];
/// How every Fernet token begins. Keystone's older API took one in the path.
const TOKEN_START: &str = "gAAAAA";
/// In bytes, for each part.
const LONGEST: usize = 512;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Service {
    Identity,
    Image,
    #[default]
    Kubernetes,
}

/// A part that does not apply is empty.
#[derive(Clone, Copy, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Asked<T> {
    pub(crate) service: Service,
    pub(crate) user: T,
    pub(crate) verb: T,
    pub(crate) group: T,
    pub(crate) resource: T,
    pub(crate) subresource: T,
    pub(crate) namespace: T,
    pub(crate) name: T,
    pub(crate) method: T,
    pub(crate) path: T,
}

/// An [`Asked`] in one allocation.
#[derive(Clone, Default)]
pub(crate) struct Packed {
    service: Service,
    /// The parts one after another, with the user last.
    text: String,
    ends: [u16; 8],
}

/// Which requests are meant. What is left out matches all.
#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Matcher {
    /// Only requests to this service
    #[arg(long, value_enum)]
    pub(crate) service: Option<Service>,

    /// Only these verbs; Keystone's and Glance's methods count as the Kubernetes verb of the same meaning
    #[arg(long = "verb", value_name = "VERB,...", value_delimiter = ',', value_parser = VERBS)]
    pub(crate) verbs: Vec<String>,

    /// Only this resource, as in the URL: pods, pods/log, deployments.apps, tokens, images/file
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub(crate) resource: Option<String>,
}

impl Service {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Image => "image",
            Self::Kubernetes => "kubernetes",
        }
    }
}

impl<'a> Asked<&'a str> {
    pub(in crate::plane) fn of_openstack(service: Service, head: &'a Parts) -> Self {
        let path = head.uri.path().split(TOKEN_START).next().unwrap_or_default();
        let [resource, name, subresource] = openstack_parts(path);
        let verb = match head.method {
            Method::GET | Method::HEAD if name.is_empty() && !["", "tokens"].contains(&resource) => "list",
            Method::GET | Method::HEAD => "get",
            Method::POST => "create",
            Method::PUT => "update",
            Method::PATCH => "patch",
            Method::DELETE => "delete",
            _ => "",
        };
        Self { service, verb, resource, name, subresource, method: head.method.as_str(), path, ..Self::default() }
    }

    pub(super) fn owned(&self) -> Asked<String> {
        Asked::from_parts(self.service, self.parts().map(str::to_owned))
    }

    fn parts(&self) -> [&'a str; 9] {
        let Self { verb, group, resource, subresource, namespace, name, method, path, user, .. } = *self;
        [verb, group, resource, subresource, namespace, name, method, path, user]
    }
}

impl<T> Asked<T> {
    fn from_parts(service: Service, parts: [T; 9]) -> Self {
        let [verb, group, resource, subresource, namespace, name, method, path, user] = parts;
        Self { service, verb, group, resource, subresource, namespace, name, method, path, user }
    }
}

impl Packed {
    pub(super) fn of(asked: &Asked<&str>) -> Self {
        const ROOM_FOR_A_USER: usize = 24;
        let parts = asked.parts().map(clipped);
        let mut text = String::with_capacity(parts.iter().map(|part| part.len()).sum::<usize>() + ROOM_FOR_A_USER);
        let ends = std::array::from_fn(|index| {
            text.push_str(parts[index]);
            text.len() as u16
        });
        text.push_str(parts[8]);
        Self { service: asked.service, text, ends }
    }

    pub(super) fn set_user(&mut self, user: &str) {
        self.text.truncate(self.ends[7].into());
        self.text.push_str(clipped(user));
    }

    pub(super) fn unpack(&self) -> Asked<&str> {
        let mut start = 0;
        let parts = std::array::from_fn(|index| {
            let end = self.ends.get(index).map_or(self.text.len(), |end| usize::from(*end));
            &self.text[std::mem::replace(&mut start, end)..end]
        });
        Asked::from_parts(self.service, parts)
    }
}

/// Reads the path as `/VERSION/RESOURCE/NAME/SUBRESOURCE`.
pub(in crate::plane) fn openstack_parts(path: &str) -> [&str; 3] {
    let mut segments = path.split('/').skip(2).skip_while(|segment| *segment == "auth" || segment.starts_with("OS-"));
    std::array::from_fn(|_| segments.next().unwrap_or_default())
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST)]
}

impl Matcher {
    pub(crate) fn matches<T: AsRef<str>>(&self, asked: &Asked<T>) -> bool {
        let is_it = |(plural, group, subresource): (&str, Option<&str>, Option<&str>)| {
            plural == asked.resource.as_ref()
                && group.is_none_or(|group| group == asked.group.as_ref())
                && subresource.is_none_or(|subresource| subresource == asked.subresource.as_ref())
        };
        self.service.is_none_or(|service| service == asked.service)
            && self.takes_verb(asked.verb.as_ref())
            && self.resource_parts().is_none_or(is_it)
    }

    pub(super) fn takes_verb(&self, verb: &str) -> bool {
        self.verbs.is_empty() || self.verbs.iter().any(|wanted| wanted == verb)
    }

    /// The plural, the group and the subresource.
    pub(in crate::plane) fn resource_parts(&self) -> Option<(&str, Option<&str>, Option<&str>)> {
        fn split(text: &str, mark: char) -> (&str, Option<&str>) {
            text.split_once(mark).map_or((text, None), |(head, tail)| (head, Some(tail)))
        }
        let (resource, subresource) = split(self.resource.as_deref()?, '/');
        let (plural, group) = split(resource, '.');
        Some((plural, group, subresource))
    }
}
