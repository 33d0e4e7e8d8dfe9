//! The settings that cairn reads. Each is a key of `clouds.yaml`, an `OS_*` variable and an `--os-*` flag.

/// These say who logs in, so no two values of one may share a token.
pub(crate) const IDENTIFYING: &[&str] = &[
    "username",
    "user_id",
    "application_credential_id",
    "application_credential_name",
    "identity_provider",
    "protocol",
    "client_id",
    "openid_scope",
    "discovery_endpoint",
    "access_token_endpoint",
    "cert",
];

const OTHERS: &[&str] = &[
    "auth_url",
    "auth_type",
    "auth_methods",
    "user_domain_name",
    "user_domain_id",
    "project_domain_name",
    "project_domain_id",
    "default_domain",
    "region_name",
    "interface",
    "cacert",
    "key",
    "access_token_type",
    "device_authorization_endpoint",
    "code_challenge_method",
    "idp_otp_key",
    "redirect_host",
    "redirect_port",
    "login_timeout",
];

pub(crate) const SECRET: &[&str] =
    &["password", "passcode", "token", "application_credential_secret", "client_secret", "access_token"];

/// Settings with no flag. As in the openstack client, their variables do not reach a named cloud.
const OF_ONE_CLOUD: &[&str] = &["profile", "verify", "insecure", "api_timeout"];
const OF_ONE_SERVICE: &[&str] = &["_endpoint_override", "_interface", "_region_name"];

const OLD_NAMES: &[(&str, &str)] = &[
    ("tenant_name", "project_name"),
    ("tenant_id", "project_id"),
    ("auth_token", "token"),
    ("auth_plugin", "auth_type"),
    ("user_name", "username"),
    ("endpoint_type", "interface"),
    ("default_domain_id", "default_domain"),
    ("timeout", "api_timeout"),
];

/// Each chooses what the token is for. Beside a project, the domain is only the project's and the user's.
pub(crate) const SCOPES: &[&str] =
    &["project_name", "project_id", "system_scope", "trust_id", "domain_name", "domain_id"];
pub(super) const SCOPES_BUT_DOMAIN: &[&str] = SCOPES.split_at(4).0;

/// Settings that say the same thing in different ways.
pub(super) const RIVALS: &[&[&str]] = &[
    &["project_domain_name", "project_domain_id"],
    &["username", "user_id"],
    &["user_domain_name", "user_domain_id"],
    &["domain_name", "domain_id"],
];

pub(super) struct Key {
    pub(super) name: String,
    /// An old spelling yields to the current one beside it.
    pub(super) is_old: bool,
}

/// The setting that `written` means, if cairn reads it.
pub(super) fn recognise(written: &str) -> Option<Key> {
    let name = written.to_ascii_lowercase().replace('-', "_");
    if let Some((_, current)) = OLD_NAMES.iter().find(|(old, _)| *old == name) {
        return Some(Key { name: (*current).to_owned(), is_old: true });
    }
    let known = has_flag(&name)
        || OF_ONE_CLOUD.contains(&name.as_str())
        || OF_ONE_SERVICE.iter().any(|suffix| name.ends_with(suffix));
    known.then_some(Key { name, is_old: false })
}

pub(crate) fn with_flags() -> impl Iterator<Item = &'static str> {
    [IDENTIFYING, SCOPES, OTHERS, SECRET].into_iter().flatten().copied()
}

pub(crate) fn old_names(key: &str) -> impl Iterator<Item = &'static str> {
    OLD_NAMES.iter().filter(move |(_, current)| *current == key).map(|(old, _)| *old)
}

pub(super) fn has_flag(name: &str) -> bool {
    with_flags().any(|key| key == name)
}

pub(crate) fn is_variable(name: &str) -> bool {
    name.strip_prefix("OS_").and_then(recognise).is_some()
}

pub(crate) fn variable(name: &str) -> String {
    format!("OS_{}", name.to_ascii_uppercase())
}

pub(crate) fn flag(name: &str) -> String {
    format!("os-{}", name.replace('_', "-"))
}
