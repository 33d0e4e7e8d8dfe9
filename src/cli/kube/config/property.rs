//! `config set` and `config unset`: one setting, by a path such as `clusters.prod.server`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::entries::{CLUSTERS, CONTEXTS, List, USERS};
use crate::cli::Invocation;
use crate::client::config::kubeconfig::Kubeconfig;
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;

const SETTINGS: [(List, &str); 3] = [
    (
        CLUSTERS,
        "server certificate-authority certificate-authority-data insecure-skip-tls-verify tls-server-name proxy-url \
         disable-compression",
    ),
    (CONTEXTS, "cluster user namespace"),
    (
        USERS,
        "token tokenFile username password client-certificate client-certificate-data client-key client-key-data as \
         as-uid",
    ),
];
const SWITCHES: [&str; 2] = ["insecure-skip-tls-verify", "disable-compression"];
/// Settings with parts of their own, which can only be unset.
const NESTED: [&str; 3] = ["exec", "auth-provider", "as-groups"];

/// Set one value of the kubeconfig
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn config set contexts.local.namespace default")]
pub(crate) struct Set {
    /// current-context, or a list, a name and a setting: clusters.prod.server
    property: String,

    /// Its value; in base64 for a setting that ends in -data
    #[arg(allow_hyphen_values = true)]
    value: String,

    /// Take the value of a setting that ends in -data as it is, and encode it
    #[arg(long)]
    set_raw_bytes: bool,
}

/// Remove one value of the kubeconfig, or a whole cluster, context or user
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn config unset contexts.local.namespace")]
pub(crate) struct Unset {
    /// current-context, or a list, a name and perhaps a setting: users.old
    property: String,
}

enum Property<'a> {
    Current,
    Entry(List, &'a str),
    Setting(List, &'a str, &'a str),
}

impl<'a> Property<'a> {
    /// A name may hold dots, so a setting is known by its own name.
    fn parse(path: &'a str) -> Result<Self> {
        if path == "current-context" {
            return Ok(Self::Current);
        }
        let (first, rest) = path.split_once('.').unwrap_or_default();
        let (list, settings) = SETTINGS.into_iter().find(|(list, _)| list.key() == first).ok_or_else(|| {
            Error::usage(format!("there is no property {path:?}"))
                .hint("give current-context, or begin with clusters, contexts or users and a name")
        })?;
        let is_setting =
            |key: &str| settings.split(' ').any(|it| it == key) || (list == USERS && NESTED.contains(&key));
        Ok(match rest.rsplit_once('.').filter(|(_, key)| is_setting(key)) {
            Some((name, key)) => Self::Setting(list, name, key),
            None => Self::Entry(list, rest),
        })
    }
}

impl Set {
    pub(super) fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        match Property::parse(&self.property)? {
            Property::Current => super::set_current(merged, &self.value)?,
            Property::Setting(list, name, key) if !NESTED.contains(&key) => {
                let value = self.value_of(key)?;
                list.set(merged, name, |settings, _| {
                    settings.set(key, value);
                    Ok(())
                })?;
            }
            Property::Entry(list, _) | Property::Setting(list, ..) => {
                let known = SETTINGS.into_iter().find(|(own, _)| *own == list).map_or("", |(_, known)| known);
                return Err(Error::usage(format!("{:?} is not a single value", self.property))
                    .hint(format!("end it in one of {}", known.replace(' ', ", "))));
            }
        }
        cx.console.line(format_args!("Property {:?} set.", self.property))
    }

    fn value_of(&self, key: &str) -> Result<Value> {
        let unfit = |form: &str| Error::invalid(format!("the value of {key} must be {form}"));
        match key.ends_with("-data") {
            true if self.set_raw_bytes => Ok(STANDARD.encode(&self.value).into()),
            true if STANDARD.decode(&self.value).is_err() => Err(unfit("base64").hint("or add --set-raw-bytes")),
            false if SWITCHES.contains(&key) => self.value.parse().map(Value::Bool).map_err(|_| unfit("true or false")),
            _ => Ok(self.value.as_str().into()),
        }
    }
}

impl Unset {
    pub(super) fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        match Property::parse(&self.property)? {
            Property::Current => super::set_current(merged, "")?,
            // Scripts clear out entries that may not be there.
            Property::Entry(list, name) => match list.remove(merged, name) {
                Err(error) if error.reason == Reason::NotFound => {
                    cx.session.user.warn(&format!("there is no {} {name:?}", list.0));
                }
                removed => drop(removed?),
            },
            Property::Setting(list, name, key) => {
                if merged.names(&list.key())?.iter().all(|(own, _)| own != name) {
                    return Err(Error::new(Reason::NotFound, format!("there is no {} {name:?}", list.0))
                        .hint(format!("see `cairn config get-{}`", list.key())));
                }
                list.set(merged, name, |settings, _| {
                    settings.set(key, ());
                    Ok(())
                })?;
            }
        }
        cx.console.line(format_args!("Property {:?} unset.", self.property))
    }
}
