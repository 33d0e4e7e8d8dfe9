//! kubectl's global flags. On a noun some of them mean another thing, so only verbs take them, and only a verb that
//! has no flag of that name itself.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, Subcommand};
use url::Url;

use super::words::mention;
use super::{Invocation, kube};
use crate::client::config::kubeconfig::{Login, Overrides};
use crate::error::{Error, Result};
use crate::model::secret::Secret;
use crate::output::TabWriter;

/// The name, the value's name and the help.
const FLAGS: [(&str, &str, &str); 15] = [
    ("as", "USER", "Act as this user or service account"),
    ("as-group", "GROUP", "With --as, be in this group; repeat for more"),
    ("as-uid", "UID", "With --as, have this UID"),
    ("cluster", "NAME", "Use this cluster of the kubeconfig"),
    ("user", "NAME", "Use this user of the kubeconfig"),
    ("server", "URL", "The API server's address; also -s"),
    ("certificate-authority", "FILE", "The authority that signed the server's certificate"),
    ("tls-server-name", "NAME", "The name that the server's certificate must have"),
    ("token", "TOKEN", "A bearer token, in place of the context's credentials"),
    ("client-certificate", "FILE", "A certificate, in place of the context's credentials"),
    ("client-key", "FILE", "That certificate's key"),
    ("username", "NAME", "A name for basic authentication"),
    ("password", "PASSWORD", "That name's password"),
    ("cache-dir", "FOLDER", "Keep caches here"),
    ("v", "LEVEL", "From 6 up the same as --debug; also -v"),
];
/// Keeps their IDs apart from those of a command's own flags.
const ID_PREFIX: &str = "kubectl-";

fn is_verb(name: &str) -> bool {
    kube::Command::has_subcommand(name) || ["whoami", "version"].contains(&name)
}

/// Gives the flags to the verb among `words`, and to the root, since they may stand before the verb too.
pub(super) fn add_to(root: Command, words: &[OsString]) -> Command {
    fn throughout(command: Command) -> Command {
        add_here(command).mut_subcommands(throughout)
    }
    add_here(root).mut_subcommands(|command| {
        if is_verb(command.get_name()) && mention(words, &command) { throughout(command) } else { command }
    })
}

fn add_here(command: Command) -> Command {
    FLAGS.iter().fold(command, |command, (name, value_name, _)| {
        if command.get_arguments().any(|own| own.get_long() == Some(name)) {
            return command;
        }
        let short = name.chars().next().filter(|_| ["server", "v"].contains(name));
        let short = short.filter(|short| command.get_arguments().all(|own| own.get_short() != Some(*short)));
        let flag = Arg::new(format!("{ID_PREFIX}{name}")).long(name).short(short).value_name(value_name).hide(true);
        // A secret may begin with a dash, and clap's error about an unknown flag would quote it.
        command.arg(flag.action(ArgAction::Append).allow_hyphen_values(["token", "password"].contains(name)))
    })
}

#[derive(Default)]
pub(super) struct KubectlFlags {
    pub(super) overrides: Overrides,
    pub(super) cache: Option<PathBuf>,
    pub(super) debug: bool,
}

impl KubectlFlags {
    /// Another program that `is_external` would never hear of them.
    pub(super) fn read(root: &ArgMatches, is_external: bool) -> Result<Self> {
        let all = |name: &str| -> Vec<String> {
            let levels = std::iter::successors(Some(root), |level| Some(level.subcommand()?.1));
            let given = levels.filter_map(|level| level.try_get_many::<String>(&format!("{ID_PREFIX}{name}")).ok());
            given.flatten().flatten().filter(|value| !value.is_empty()).cloned().collect()
        };
        let one = |name: &str| all(name).pop();
        if is_external || root.subcommand_name().is_some_and(|name| !is_verb(name)) {
            return match FLAGS.iter().find(|(name, ..)| one(name).is_some()) {
                Some((name, ..)) => {
                    Err(Error::usage(format!("--{name} before the command is for cairn's own Kubernetes verbs only"))
                        .hint("put it after the command, if that has such a flag"))
                }
                None => Ok(Self::default()),
            };
        }
        for (flag, needed) in [
            ("as-group", "as"),
            ("as-uid", "as"),
            ("client-certificate", "client-key"),
            ("client-key", "client-certificate"),
            ("password", "username"),
        ] {
            if one(flag).is_some() && one(needed).is_none() {
                return Err(Error::usage(format!("--{flag} needs --{needed}")).hint("give both"));
            }
        }
        let password = Secret::new(one("password").unwrap_or_default());
        let basic = one("username").map(|username| Login::Basic { username, password });
        let identity =
            [("User", Vec::from_iter(one("as"))), ("Uid", Vec::from_iter(one("as-uid"))), ("Group", all("as-group"))];
        let headers =
            |(name, values): (_, Vec<_>)| values.into_iter().map(move |value| (format!("Impersonate-{name}"), value));
        let overrides = Overrides {
            cluster: one("cluster"),
            user: one("user"),
            server: one("server").map(address).transpose()?,
            authority: one("certificate-authority").map(PathBuf::from),
            server_name: one("tls-server-name"),
            certificate: one("client-certificate").map(PathBuf::from),
            key: one("client-key").map(PathBuf::from),
            login: one("token").map(|token| Login::Token(Secret::new(token.trim()))).or(basic),
            impersonation: identity.into_iter().flat_map(headers).collect(),
        };
        let level = one("v").map(|level| level.parse::<u8>()).transpose();
        let level = level.map_err(|_| Error::usage("-v takes a number").hint("-v=6 shows each request"))?;
        Ok(Self { overrides, cache: one("cache-dir").map(PathBuf::from), debug: level >= Some(6) })
    }
}

fn address(text: String) -> Result<Url> {
    let url = Url::parse(&if text.contains("://") { text } else { format!("https://{text}") }).ok();
    url.filter(|url| ["https", "http"].contains(&url.scheme()))
        .ok_or_else(|| Error::usage("--server is not a URL").hint("write it like https://host:6443"))
}

/// List kubectl's global flags, which every Kubernetes verb takes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn options")]
pub(super) struct Options {}

impl Options {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let mut table = TabWriter::default();
        FLAGS.iter().for_each(|(name, value, help)| table.row([&format!("--{name} {value}"), *help]));
        table.flush(&mut cx.console.stdout()).map_err(Error::output)
    }
}
