//! An image's name, read as container runtimes read it.

use std::fmt;
use std::str::FromStr;

use url::Url;

use super::Digest;
use crate::sys::network::is_loopback;

/// The registry that stands for the plane's Glance.
pub(crate) const GLANCE_HOST: &str = "glance.local";
pub(crate) const DEFAULT_TAG: &str = "latest";
/// The registry of a name that has none.
pub(super) const DEFAULT_REGISTRY: &str = "docker.io";

const LONGEST_NAME: usize = 255;
const LONGEST_TAG: usize = 128;
const INVALID: &str = "invalid reference format";

/// A name in full. It has a tag, a digest or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    /// `HOST` or `HOST:PORT`.
    pub(crate) registry: String,
    pub(crate) repository: String,
    pub(crate) tag: Option<String>,
    pub(crate) digest: Option<Digest>,
}

impl Reference {
    /// What its registry is asked for. A digest overrules a tag.
    pub(crate) fn version(&self) -> String {
        self.digest.as_ref().map(Digest::to_string).or_else(|| self.tag.clone()).unwrap_or_default()
    }

    /// The root of its registry's API: plain HTTP on loopback, and nowhere else.
    pub(crate) fn registry_url(&self) -> Option<Url> {
        let prefix = if self.registry == DEFAULT_REGISTRY { "registry-1." } else { "" };
        let with = |scheme: &str| Url::parse(&format!("{scheme}://{prefix}{}/v2/", self.registry)).ok();
        with("http").filter(is_loopback).or_else(|| with("https"))
    }

    /// The repository in Glance, if this is a name that a kubelet gives its runtime: `127.0.0.1:PORT/glance.local/…`.
    pub(crate) fn relayed_repository(&self) -> Option<&str> {
        let repository = self.repository.strip_prefix(GLANCE_HOST)?.strip_prefix('/')?;
        self.registry_url().is_some_and(|url| is_loopback(&url)).then_some(repository)
    }
}

impl FromStr for Reference {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) {
            return Err("invalid repository name, cannot specify 64-byte hexadecimal strings");
        }
        let (named, digest) = text.split_once('@').map_or((text, None), |(named, digest)| (named, Some(digest)));
        let (name, tag) = match named.rsplit_once(':') {
            Some((name, tag)) if !tag.contains('/') => (name, Some(tag)),
            _ => (named, None),
        };
        let names_host = |first: &str| {
            first == "localhost" || first.contains(['.', ':']) || first.contains(|c: char| c.is_ascii_uppercase())
        };
        let (registry, path) = match name.split_once('/') {
            Some((first, path)) if names_host(first) => (first, path),
            _ => (DEFAULT_REGISTRY, name),
        };
        let registry =
            if registry.strip_prefix("index.") == Some(DEFAULT_REGISTRY) { DEFAULT_REGISTRY } else { registry };
        if path.contains(|c: char| c.is_ascii_uppercase()) {
            return Err("invalid reference format: repository name must be lowercase");
        }
        if !is_registry(registry) || !path.split('/').all(is_component) || !tag.is_none_or(is_tag) {
            return Err(INVALID);
        }
        if path.len() > LONGEST_NAME {
            return Err("repository name must not be more than 255 characters");
        }
        let is_official = registry == DEFAULT_REGISTRY && !path.contains('/');
        Ok(Self {
            registry: registry.to_owned(),
            repository: if is_official { format!("library/{path}") } else { path.to_owned() },
            tag: tag.or(digest.is_none().then_some(DEFAULT_TAG)).map(str::to_owned),
            digest: digest.map(str::parse).transpose()?,
        })
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.registry, self.repository)?;
        self.tag.iter().try_for_each(|tag| write!(f, ":{tag}"))?;
        self.digest.iter().try_for_each(|digest| write!(f, "@{digest}"))
    }
}

/// `HOST:PORT` as its two parts.
pub(super) fn host_and_port(registry: &str) -> (&str, Option<&str>) {
    match registry.rsplit_once(':') {
        Some((host, port)) if !port.ends_with(']') => (host, Some(port)),
        _ => (registry, None),
    }
}

fn is_registry(registry: &str) -> bool {
    let (host, port) = host_and_port(registry);
    let is_label = |label: &str| {
        let is_plain = label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_plain && !label.is_empty() && !label.starts_with('-') && !label.ends_with('-')
    };
    let is_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => address.parse::<std::net::Ipv6Addr>().is_ok(),
        None => host.split('.').all(is_label),
    };
    is_host && port.is_none_or(|port| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Letters and digits, joined by one dot, one or two underscores, or dashes.
fn is_component(component: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let joins = |between: &str| matches!(between, "." | "_" | "__") || between.bytes().all(|byte| byte == b'-');
    component.starts_with(is_plain) && component.ends_with(is_plain) && component.split(is_plain).all(joins)
}

fn is_tag(tag: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    tag.len() <= LONGEST_TAG && tag.starts_with(is_word) && tag.chars().all(|c| is_word(c) || c == '.' || c == '-')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_name_is_completed_as_runtimes_complete_it() {
        let digest = Digest::of(b"");
        for (short, full) in [
            ("nginx", format!("{DEFAULT_REGISTRY}/library/nginx:latest")),
            ("team/a__b.c--d:V1", format!("{DEFAULT_REGISTRY}/team/a__b.c--d:V1")),
            ("localhost:5000", format!("{DEFAULT_REGISTRY}/library/localhost:5000")),
            ("localhost/app", "localhost/app:latest".to_owned()),
            ("[::1]:5000/a/b", "[::1]:5000/a/b:latest".to_owned()),
            (&format!("r.example/app@{digest}"), format!("r.example/app@{digest}")),
            // An image's id must not reach a runtime, which would find any cached image by it.
            (&digest.to_string(), format!("{DEFAULT_REGISTRY}/library/{digest}")),
        ] {
            assert_eq!(short.parse::<Reference>().unwrap().to_string(), full);
        }
        for bad in
            ["", "App", "a b", "a:", "a//b", "a/../b", "a___b", "a:-1", "a@sha256:00", "r.example:x/a", digest.hex()]
        {
            assert!(bad.parse::<Reference>().is_err(), "{bad}");
        }
    }

    #[test]
    fn only_loopback_is_reached_in_plain_http() {
        for (registry, scheme) in
            [("127.0.0.1:1", "http"), ("localhost", "http"), ("[::1]:1", "http"), ("10.0.0.1:80", "https")]
        {
            let reference: Reference = format!("{registry}/app").parse().unwrap();
            assert_eq!(reference.registry_url().unwrap().scheme(), scheme, "{registry}");
        }
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn a_full_name_reads_as_itself(text in "[abA1é._:/@\\[\\]-]{0,9}") {
            if let Ok(reference) = text.parse::<Reference>() {
                prop_assert_eq!(reference.to_string().parse(), Ok(reference));
            }
        }
    }
}
