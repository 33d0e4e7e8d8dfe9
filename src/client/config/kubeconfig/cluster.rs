//! Everything needed to talk to one cluster as one user.

use std::path::PathBuf;

use serde_json::Value;
use url::Url;

use super::Context;
use super::section::Section;
use crate::client::http::{ClientCertificate, TlsSettings};
use crate::error::Result;
use crate::model::secret::Secret;

/// The cluster's extension whose contents an exec plugin may ask for.
const EXEC_EXTENSION: &str = "client.authentication.k8s.io/exec";

#[derive(Clone)]
pub(crate) struct ClusterConfig {
    pub(crate) context: Context,
    pub(crate) server: Url,
    pub(crate) proxy: Option<Url>,
    /// With the user's certificate, if there is one.
    pub(crate) tls: TlsSettings,
    pub(crate) login: Login,
    /// `Impersonate-*` headers.
    pub(crate) impersonation: Vec<(String, String)>,
}

/// How the user proves who they are, besides a certificate.
#[derive(Clone, Default)]
pub(crate) enum Login {
    #[default]
    None,
    Token(Secret),
    /// Read again when the server refuses it, since such files are rotated.
    TokenFile(PathBuf),
    Basic {
        username: String,
        password: Secret,
    },
    Exec(ExecPlugin),
}

#[derive(Clone)]
pub(crate) struct ExecPlugin {
    pub(crate) command: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) api_version: String,
    pub(crate) install_hint: Option<String>,
    pub(crate) interactive: Interactive,
    /// Set if the plugin wants to be told about the cluster; holds the cluster's settings for it, or null.
    pub(crate) cluster_info: Option<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interactive {
    Never,
    IfAvailable,
    Always,
}

impl ClusterConfig {
    pub(super) fn read(context: Context, cluster: &Section, user: Option<&Section>) -> Result<Self> {
        let tls = TlsSettings {
            authorities: cluster.contents("certificate-authority")?,
            certificate: None,
            insecure: cluster.flag("insecure-skip-tls-verify")?,
            server_name: cluster.text("tls-server-name")?,
        };
        let server = url(cluster, "server", &["https", "http"])?;
        let server =
            server.ok_or_else(|| cluster.fault("", &format!("cluster {:?} has no server", context.cluster)))?;
        let proxy = url(cluster, "proxy-url", &["http", "https", "socks5", "socks5h"])?;
        Self::anonymous(context, server, proxy, tls).with_user(user, Some(cluster))
    }

    pub(super) fn anonymous(context: Context, server: Url, proxy: Option<Url>, tls: TlsSettings) -> Self {
        Self { context, server, proxy, tls, login: Login::None, impersonation: Vec::new() }
    }

    pub(super) fn with_user(mut self, user: Option<&Section>, cluster: Option<&Section>) -> Result<Self> {
        let Some(user) = user else { return Ok(self) };
        self.impersonation = impersonation(user)?;
        // Like kubectl, never send a kubeconfig's credentials in the clear.
        if self.server.scheme() == "https" {
            self.tls.certificate = certificate(user)?;
            self.login = login(user, cluster)?;
        }
        Ok(self)
    }
}

/// An address without a scheme gets the first of `schemes`.
fn url(section: &Section, key: &str, schemes: &[&str]) -> Result<Option<Url>> {
    let Some(text) = section.text(key)? else { return Ok(None) };
    let whole = if text.contains("://") { text } else { format!("{}://{text}", schemes[0]) };
    let url = Url::parse(&whole).ok().filter(|url| schemes.contains(&url.scheme()) && url.has_host());
    url.map(Some).ok_or_else(|| section.fault(key, &format!("{key} is not a URL such as {}://host:port", schemes[0])))
}

fn certificate(user: &Section) -> Result<Option<ClientCertificate>> {
    match (user.contents("client-certificate")?, user.contents("client-key")?) {
        (Some(chain), Some(key)) => Ok(Some(ClientCertificate { chain, key })),
        (Some(_), None) => Err(user.fault("", "the user has a client-certificate but no client-key")),
        (None, _) => Ok(None),
    }
}

fn login(user: &Section, cluster: Option<&Section>) -> Result<Login> {
    if let Some(path) = user.path("tokenFile")? {
        return Ok(Login::TokenFile(path));
    }
    if let Some(token) = user.text("token")? {
        return Ok(Login::Token(Secret::new(token.trim())));
    }
    if let Some(username) = user.text("username")? {
        return Ok(Login::Basic { username, password: Secret::new(user.text("password")?.unwrap_or_default()) });
    }
    if user.has("exec") {
        return exec_plugin(&user.section("exec")?, cluster).map(Login::Exec);
    }
    if user.has("auth-provider") {
        let token = user.section("auth-provider")?.section("config")?.text("id-token")?;
        return token.map(|token| Login::Token(Secret::new(token))).ok_or_else(|| {
            user.fault("auth-provider", "an auth-provider without an id-token is not supported")
                .hint("use the provider's exec plugin")
        });
    }
    Ok(Login::None)
}

fn exec_plugin(exec: &Section, cluster: Option<&Section>) -> Result<ExecPlugin> {
    let needed = |key: &str| exec.text(key)?.ok_or_else(|| exec.fault("", &format!("exec has no {key}")));
    let name = needed("command")?;
    let beside_file = if name.contains(std::path::is_separator) { exec.path("command")? } else { None };
    let variable = |entry: &Section| {
        let name = entry.text("name")?.ok_or_else(|| entry.fault("", "a variable in env has no name"))?;
        Ok((name, entry.text("value")?.unwrap_or_default()))
    };
    let interactive = match exec.text("interactiveMode")?.as_deref() {
        Some("Never") => Interactive::Never,
        Some("IfAvailable") | None => Interactive::IfAvailable,
        Some("Always") => Interactive::Always,
        Some(_) => return Err(exec.fault("interactiveMode", "interactiveMode must be Never, IfAvailable or Always")),
    };
    let extensions = cluster.and_then(|cluster| cluster.value()["extensions"].as_array());
    let settings = extensions.and_then(|all| all.iter().find(|extension| extension["name"] == EXEC_EXTENSION));
    let settings = settings.map_or(Value::Null, |found| found["extension"].clone());
    Ok(ExecPlugin {
        command: beside_file.unwrap_or_else(|| name.into()),
        arguments: exec.texts("args")?,
        variables: exec.sections("env")?.iter().map(variable).collect::<Result<_>>()?,
        api_version: needed("apiVersion")?,
        install_hint: exec.text("installHint")?,
        interactive,
        cluster_info: exec.flag("provideClusterInfo")?.then_some(settings),
    })
}

fn impersonation(user: &Section) -> Result<Vec<(String, String)>> {
    let mut headers = Vec::new();
    let mut add = |name: &str, values: Vec<String>| {
        headers.extend(values.into_iter().map(|value| (format!("Impersonate-{name}"), value)));
    };
    add("User", Vec::from_iter(user.text("as")?));
    add("Uid", Vec::from_iter(user.text("as-uid")?));
    add("Group", user.texts("as-groups")?);
    let extra = user.section("as-user-extra")?;
    for key in extra.value().as_object().into_iter().flat_map(|fields| fields.keys()) {
        let escaped = percent_encoding::utf8_percent_encode(key, percent_encoding::NON_ALPHANUMERIC);
        add(&format!("Extra-{escaped}"), extra.texts(key)?);
    }
    Ok(headers)
}
