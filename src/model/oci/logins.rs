//! Which login of a pull secret goes with an image.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::Deserialize;
use wildmatch::WildMatch;

use super::Reference;
use super::reference::{DEFAULT_REGISTRY, host_and_port};
use crate::model::secret::Secret;
use crate::model::text;

pub(crate) type Login = (String, Secret);

/// Logins, each under a pattern of `HOST[:PORT][/PATH]`.
#[derive(Default)]
pub(crate) struct Keyring(Vec<(String, Login)>);

#[derive(Deserialize)]
struct Entry {
    username: Option<String>,
    password: Option<Secret>,
    auth: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum File {
    Current { auths: BTreeMap<String, Entry> },
    Legacy(BTreeMap<String, Entry>),
}

impl Keyring {
    /// Takes the logins of a `.dockerconfigjson` or a `.dockercfg`. What is malformed holds none.
    pub(crate) fn add(&mut self, file: &[u8]) {
        let parsed = text::decode(file).ok().and_then(|text| serde_json::from_str(&text).ok());
        let Some(File::Current { auths: entries } | File::Legacy(entries)) = parsed else { return };
        for (server, Entry { username, password, auth }) in entries {
            let login = auth.as_deref().and_then(basic).or(username.zip(password));
            self.0.extend(login.map(|login| (pattern(&server), login)));
        }
    }

    /// The one with the longest path, then the one with no wildcard, then the first.
    pub(crate) fn best_for(self, image: &Reference) -> Option<Login> {
        let matching = self.0.into_iter().filter(|(pattern, _)| covers(pattern, image));
        matching
            .min_by_key(|(pattern, _)| (Reverse(split(pattern).1.len()), pattern.contains('*')))
            .map(|found| found.1)
    }
}

/// `USER:PASSWORD` in base64.
pub(crate) fn basic(encoded: &str) -> Option<Login> {
    let decoded = String::from_utf8(STANDARD_NO_PAD.decode(encoded.trim().trim_end_matches('=')).ok()?).ok()?;
    decoded.split_once(':').map(|(user, password)| (user.to_owned(), Secret::new(password)))
}

/// `docker login` writes a server as a URL, often with the API's version.
fn pattern(server: &str) -> String {
    let (registry, path) = split(server.split_once("://").map_or(server, |(_, rest)| rest));
    let path = ["v1/", "v2/"].iter().find_map(|version| path.strip_prefix(version)).unwrap_or(path);
    let is_default =
        ["index.", "registry-1."].iter().any(|alias| registry.strip_prefix(alias) == Some(DEFAULT_REGISTRY));
    format!("{}/{path}", if is_default { DEFAULT_REGISTRY } else { registry })
}

fn split(pattern: &str) -> (&str, &str) {
    pattern.split_once('/').unwrap_or((pattern, ""))
}

/// A `*` stands for part of one label of the host.
fn covers(pattern: &str, image: &Reference) -> bool {
    let (registry, path) = split(pattern);
    let ((wanted, wanted_port), (host, port)) = (host_and_port(registry), host_and_port(&image.registry));
    let labels_match = wanted.split('.').count() == host.split('.').count()
        && wanted.split('.').zip(host.split('.')).all(|(wanted, label)| WildMatch::new(wanted).matches(label));
    labels_match && wanted_port == port && image.repository.starts_with(path.trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_login_goes_only_to_the_registry_that_it_names() {
        let login = |user: &str| json!({"username": user, "password": "x"});
        let file = json!({"auths": {
            "*.example": login("any"), "r.example": login("host"), "https://r.example/v2/team": login("team"),
            "r.example:5000": {"auth": "cG9ydDphOmI="}, format!("https://index.{DEFAULT_REGISTRY}/v1/"): login("hub"),
        }});
        for (image, user) in [
            ("q.example/app", Some("any")),
            ("r.example/app", Some("host")),
            ("r.example/team/app", Some("team")),
            ("r.example:5000/app", Some("port")),
            ("nginx", Some("hub")),
            ("r.example:5001/app", None),
            ("a.r.example/app", None),
            ("r.example.test/app", None),
        ] {
            let mut keyring = Keyring::default();
            keyring.add(file.to_string().as_bytes());
            assert_eq!(keyring.best_for(&image.parse().unwrap()).map(|login| login.0).as_deref(), user, "{image}");
        }
    }
}
