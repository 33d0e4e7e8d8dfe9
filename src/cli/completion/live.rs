//! Names that only the configuration or a server knows. A slow or failing server gives none.

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use clap::{Arg, ArgMatches, FromArgMatches};

use crate::cli::global::GlobalFlags;
use crate::cli::kubectl_flags::KubectlFlags;
use crate::client::Session;
use crate::client::config::clouds;
use crate::client::config::kubeconfig::Kubeconfig;
use crate::client::environment::Environment;
use crate::client::kube::{Collection, RawList, Resource, RowMeta, decode};
use crate::client::user::User;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::model::kube::loose::Loose;
use crate::model::secret::Secret;
use crate::ops::cloud::{self, Kind};

const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) enum Names {
    Contexts,
    /// Of one of the kubeconfig's lists.
    Entries(&'static str),
    Clouds,
    Kinds,
    /// `TYPE NAME...` or `TYPE/NAME...`.
    Objects,
    /// Of one kind of the core API, and whether it has namespaces.
    Core(&'static str, bool),
    /// Pods, or `TYPE/NAME`.
    Pods,
    Cloud(&'static Kind),
}

impl Names {
    /// What an argument of the command at `path` names.
    pub(super) fn of(path: &str, argument: &Arg) -> Option<Self> {
        let (first, verb) =
            path.split_once(' ').map_or((path, ""), |(first, _)| (first, path.rsplit(' ').next().unwrap_or_default()));
        let makes = ["create", "run", "inspect"].contains(&verb) || ["create", "run"].contains(&first);
        let is_first = argument.get_index().is_none_or(|index| index == 1);
        Some(match (first, argument.get_long()) {
            (_, Some("context" | "contexts" | "kube-context")) => Self::Contexts,
            (_, Some("os-cloud")) => Self::Clouds,
            (_, Some("namespace")) => Self::Core("Namespace", false),
            (
                "role" | "user" | "project" | "group" | "image",
                Some(flag @ ("project" | "user" | "group" | "domain")),
            ) => Self::Cloud(Kind::called(flag)?),
            _ if !argument.is_positional() || makes || !is_first => return None,
            ("context", _) => Self::Contexts,
            ("config", _) => Self::Entries(match verb.rsplit('-').next()? {
                "cluster" => "clusters",
                "context" | "contexts" => "contexts",
                "credentials" | "user" => "users",
                _ => return None,
            }),
            ("explain" | "dashboard", _) => Self::Kinds,
            ("top", _) if verb == "node" => Self::Core("Node", false),
            ("top", _) => Self::Core("Pod", true),
            ("cordon" | "uncordon" | "drain", _) => Self::Core("Node", false),
            ("logs" | "pod" | "why" | "exec" | "attach" | "port-forward" | "debug", _) => Self::Pods,
            _ if argument.get_id() == "words" => Self::Objects,
            _ => Self::Cloud(Kind::called(first)?),
        })
    }
}

pub(super) struct Lookup {
    /// The command line up to the word that is being completed.
    before: Vec<OsString>,
}

impl Lookup {
    pub(super) fn new(before: Vec<OsString>) -> Self {
        Self { before }
    }

    pub(super) fn names(&self, names: Names, current: &str) -> Vec<String> {
        let ((sender, receiver), before, typed) = (mpsc::channel(), self.before.clone(), current.to_owned());
        // On a thread, since a keyring or a name server may block. The process ends without it.
        std::thread::spawn(move || sender.send(look_up(before, names, &typed)));
        let mut found = receiver.recv_timeout(PATIENCE).ok().flatten().unwrap_or_default();
        found.retain(|name| name.starts_with(current));
        found.sort();
        found.dedup();
        found
    }
}

fn look_up(mut before: Vec<OsString>, names: Names, current: &str) -> Option<Vec<String>> {
    // The flag whose value is being completed has none yet.
    before.pop_if(|word| {
        !matches!(names, Names::Objects | Names::Pods)
            && word.as_encoded_bytes().starts_with(b"-")
            && !word.as_encoded_bytes().contains(&b'=')
    });
    let matches = crate::cli::grammar(&before).ignore_errors(true).try_get_matches_from(before).ok()?;
    let selection =
        GlobalFlags::from_arg_matches(&matches).ok()?.selection(KubectlFlags::read(&matches, false).ok()?.overrides);
    let session = Session::new(Home::locate().ok()?, Environment::of_process(), selection, Arc::new(Nobody));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
    runtime.block_on(ask(&session, &matches, names, current)).ok()
}

async fn ask(session: &Session, matches: &ArgMatches, names: Names, current: &str) -> Result<Vec<String>> {
    let leaf = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1)).last().unwrap_or(matches);
    let first_word = leaf.try_get_many::<String>("words").ok().flatten().and_then(|mut words| words.next());
    match (names, current.split_once('/'), first_word.filter(|word| !word.contains('/'))) {
        (Names::Contexts, ..) => Ok(session.contexts().names()?.into_iter().collect()),
        (Names::Entries(list), ..) => {
            let merged = Kubeconfig::of_kubectl(session.selection.kubeconfig.as_deref(), &session.env)?;
            Ok(merged.names(list)?.into_iter().map(|(name, _)| name).collect())
        }
        (Names::Clouds, ..) => clouds::names(&session.env),
        (Names::Cloud(kind), ..) => in_cloud(session, kind).await,
        (Names::Core(kind, namespaced), ..) => in_cluster(session, Resource::builtin("v1", kind, namespaced)).await,
        (Names::Objects | Names::Pods, Some((kind, _)), _) => {
            Ok(of_type(session, kind).await?.iter().map(|name| format!("{kind}/{name}")).collect())
        }
        (Names::Pods, ..) => in_cluster(session, Resource::pods()).await,
        (Names::Objects, _, Some(kind)) => of_type(session, kind).await,
        (Names::Objects | Names::Kinds, ..) => {
            let earlier = &current[..current.rfind(',').map_or(0, |comma| comma + 1)];
            let mut kinds: Vec<_> = Kind::all().map(Kind::resource).collect();
            if session.has_cluster() && !lacks_token(session, true).await? {
                kinds.extend(session.kube()?.catalog(&|_| true).await?.preferred());
            }
            Ok(kinds.iter().map(|kind| format!("{earlier}{}", kind.qualified(&kind.plural))).collect())
        }
    }
}

async fn of_type(session: &Session, word: &str) -> Result<Vec<String>> {
    if lacks_token(session, true).await? {
        return Ok(Vec::new());
    }
    match cloud::kind_for(session, word, true).await? {
        Some(kind) => in_cloud(session, kind).await,
        None => in_cluster(session, session.kube()?.resource(word).await?).await,
    }
}

async fn in_cluster(session: &Session, resource: Arc<Resource>) -> Result<Vec<String>> {
    if lacks_token(session, true).await? {
        return Ok(Vec::new());
    }
    let kube = session.kube()?;
    let page =
        kube.send(&Collection::new(resource, Some(&kube.namespace)).list()?.only_metadata()).await?.bytes().await?;
    decode::<RawList>(&page)?.items().map(|item| Ok(RowMeta::of(item)?.name)).collect()
}

async fn in_cloud(session: &Session, kind: &'static Kind) -> Result<Vec<String>> {
    if lacks_token(session, false).await? {
        return Ok(Vec::new());
    }
    Ok(kind.list(&*session.cloud()?).await?.iter().map(|object| object.name().to_owned()).collect())
}

/// A key press must not try a password: a wrong one would lock the account in a few taps, unseen.
async fn lacks_token(session: &Session, for_cluster: bool) -> Result<bool> {
    let cloud = match session.contexts().choose_cluster()?.what.keystone {
        _ if !for_cluster => session.cloud()?,
        Some(cloud) => session.keystone_of_cluster(&cloud)?,
        None => return Ok(false),
    };
    Ok(!session.is_the_planes_cloud(cloud.settings()) && !cloud.has_token().await)
}

struct Nobody;

impl User for Nobody {
    fn tell(&self, _: &str) {}
    fn warn(&self, _: &str) {}
    fn debug(&self, _: &dyn Display) {}

    fn can_answer(&self) -> bool {
        false
    }

    fn ask_on_terminal(&self, _: &str) -> Option<String> {
        None
    }

    fn ask_secret(&self, _: &str) -> Result<Secret> {
        Err(Error::config("nobody can be asked during completion"))
    }
}
