//! `config`: the kubeconfig files that kubectl would read, whatever cairn's own current context is.

mod entries;
mod property;
mod settings;
mod view;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use self::entries::{CLUSTERS, CONTEXTS, Named, USERS};
use super::change::print_object;
use crate::cli::Invocation;
use crate::client::config::contexts::Files;
use crate::client::config::kubeconfig::{Context, Kubeconfig, document};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::text::nearest;
use crate::output::kube::{OutputFlags, to_yaml};
use crate::output::{PlainOutput, TabWriter};

/// Show or change the kubeconfig, as kubectl does; `cairn context` is for cairn alone
#[derive(clap::Subcommand)]
pub(crate) enum Config {
    View(view::View),
    /// Print the kubeconfig's current context
    #[command(after_help = "Examples:\n  cairn config current-context")]
    CurrentContext(PlainOutput),
    GetContexts(GetContexts),
    /// Make a context the kubeconfig's current one
    #[command(alias = "use", after_help = "Examples:\n  cairn config use-context local")]
    UseContext {
        /// The context
        name: String,
    },
    SetContext(SetContext),
    /// Give a context another name
    #[command(after_help = "Examples:\n  cairn config rename-context old new")]
    RenameContext {
        /// The context
        name: String,
        /// Its new name
        new_name: String,
    },
    /// Remove a context, and leave its cluster and user
    #[command(after_help = "Examples:\n  cairn config delete-context old")]
    DeleteContext(Named),
    /// List the kubeconfig's clusters
    #[command(after_help = "Examples:\n  cairn config get-clusters")]
    GetClusters(PlainOutput),
    SetCluster(settings::SetCluster),
    /// Remove a cluster
    #[command(after_help = "Examples:\n  cairn config delete-cluster old")]
    DeleteCluster(Named),
    /// List the kubeconfig's users
    #[command(after_help = "Examples:\n  cairn config get-users")]
    GetUsers(PlainOutput),
    SetCredentials(Box<settings::SetCredentials>),
    /// Remove a user
    #[command(after_help = "Examples:\n  cairn config delete-user old")]
    DeleteUser(Named),
    Set(property::Set),
    Unset(property::Unset),
}

/// List the kubeconfig's contexts
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn config get-contexts\n  cairn config get-contexts -o name")]
pub(crate) struct GetContexts {
    /// Only these
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// Leave out the heading
    #[arg(long)]
    no_headers: bool,

    #[command(flatten)]
    output: OutputFlags,
}

/// Create a context of the kubeconfig, or change its cluster, user or --namespace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn config set-context --current --namespace=default")]
pub(crate) struct SetContext {
    /// The context
    #[arg(required_unless_present = "current")]
    name: Option<String>,

    /// The current context
    #[arg(long, conflicts_with = "name")]
    current: bool,

    /// Its cluster
    #[arg(long, value_name = "NAME")]
    cluster: Option<String>,

    /// Its user
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
}

impl Config {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let (flag, env) = (cx.session.selection.kubeconfig.as_deref(), &cx.session.env);
        let creates =
            matches!(self, Self::SetContext(_) | Self::SetCluster(_) | Self::SetCredentials(_) | Self::Set(_));
        let merged = match flag {
            // A file that is named to be written need not exist yet.
            Some(file) if creates => Kubeconfig::load(&[file.to_owned()])?,
            _ => Kubeconfig::of_kubectl(flag, env)?,
        };
        match self {
            Self::View(command) => command.run(cx, &merged),
            Self::CurrentContext(output) => {
                let name = current(&merged)?;
                output.print(cx.console, &json!({"name": name}), |table| table.row([name]))
            }
            Self::GetContexts(command) => command.run(cx, &merged),
            Self::UseContext { name } => use_context(cx, &merged, &name),
            Self::SetContext(command) => command.run(cx, &merged),
            Self::RenameContext { name, new_name } => entries::rename_context(cx, &merged, &name, &new_name),
            Self::DeleteContext(Named { name }) => CONTEXTS.delete(cx, &merged, &name),
            Self::GetClusters(output) => CLUSTERS.print(cx, &merged, &output),
            Self::SetCluster(command) => command.run(cx, &merged),
            Self::DeleteCluster(Named { name }) => CLUSTERS.delete(cx, &merged, &name),
            Self::GetUsers(output) => USERS.print(cx, &merged, &output),
            Self::SetCredentials(command) => command.run(cx, &merged),
            Self::DeleteUser(Named { name }) => USERS.delete(cx, &merged, &name),
            Self::Set(command) => command.run(cx, &merged),
            Self::Unset(command) => command.run(cx, &merged),
        }
    }
}

fn current(merged: &Kubeconfig) -> Result<&str> {
    let unset = || Error::config("current-context is not set").hint("choose one with `cairn config use-context`");
    merged.current_context().ok_or_else(unset)
}

fn context<'a>(merged: &'a Kubeconfig, name: &str) -> Result<&'a Context> {
    merged.contexts().find(|context| context.name == name).ok_or_else(|| {
        let near = nearest(name, merged.contexts().map(|context| context.name.as_str()));
        let hint = near.map_or("see `cairn config get-contexts`".to_owned(), |near| format!("did you mean {near:?}?"));
        Error::new(Reason::NotFound, format!("no context exists with the name: {name:?}")).hint(hint)
    })
}

/// Where kubectl puts what no file has yet: the first that exists.
fn main_file(merged: &Kubeconfig) -> Result<PathBuf> {
    let files = merged.searched();
    let file = files.iter().find(|file| file.exists()).or(files.first());
    file.cloned().ok_or_else(|| Error::config("there is no place for a kubeconfig").hint("set KUBECONFIG or HOME"))
}

fn change(path: &Path, edit: impl FnOnce(&mut Value) -> Result<()>) -> Result<()> {
    document::change(path, |mut file| edit(&mut file).map(|()| to_yaml(&file)))
}

fn set_current(merged: &Kubeconfig, name: &str) -> Result<()> {
    if merged.current_context().unwrap_or_default() == name {
        return Ok(());
    }
    let mut path = main_file(merged)?;
    if name.is_empty() {
        // An empty value hides none in a later file.
        let sets_it = |path: &&PathBuf| document::read(path).is_ok_and(|file| !file.text("current-context").is_empty());
        path = merged.searched().iter().find(sets_it).cloned().unwrap_or(path);
    }
    change(&path, |file| {
        file.set("current-context", name);
        Ok(())
    })
}

fn use_context(cx: &Invocation, merged: &Kubeconfig, name: &str) -> Result<()> {
    context(merged, name)?;
    set_current(merged, name)?;
    let chosen = cx.session.contexts().choose_cluster().ok();
    if let Some(chosen) = chosen.filter(|it| it.what.files != Files::Kubectl || it.what.context.is_some()) {
        cx.session.user.warn(&format!("{} still chooses cairn's own cluster; see `cairn context show`", chosen.by));
    }
    cx.console.line(format_args!("Switched to context {name:?}."))
}

impl GetContexts {
    fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        let shown: Vec<_> =
            merged.contexts().filter(|it| self.names.is_empty() || self.names.contains(&it.name)).collect();
        let entry = |it: &&Context| {
            let context = json!({"cluster": it.cluster, "user": it.user, "namespace": it.namespace});
            json!({"name": it.name, "context": context})
        };
        let (contexts, current) = (Value::from_iter(shown.iter().map(entry)), merged.current_context());
        let data = json!({"apiVersion": "v1", "kind": "Config", "contexts": contexts, "current-context": current});
        if self.output.is_name() {
            shown.iter().try_for_each(|context| cx.console.line(&context.name))?;
        } else if !print_object(cx, &self.output, &data)? {
            let mut table = TabWriter::default();
            if !self.no_headers {
                table.row(["CURRENT", "NAME", "CLUSTER", "AUTHINFO", "NAMESPACE"]);
            }
            for Context { name, cluster, user, namespace, .. } in shown {
                let [user, namespace] = [user, namespace].map(|name| name.as_deref().unwrap_or_default());
                table.row([if current == Some(name) { "*" } else { "" }, name, cluster, user, namespace]);
            }
            table.flush(&mut cx.console.stdout()).map_err(Error::output)?;
        }
        self.names.iter().try_for_each(|name| context(merged, name).map(drop))
    }
}

impl SetContext {
    fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        let name = self.name.as_deref().map_or_else(|| current(merged), Ok)?;
        let given = [("cluster", &self.cluster), ("user", &self.user), ("namespace", &cx.session.selection.namespace)];
        let is_new = CONTEXTS.set(merged, name, |context, _| {
            for (key, value) in given.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?))) {
                context.set(key, Some(value).filter(|value| !value.is_empty() || key != "namespace"));
            }
            Ok(())
        })?;
        cx.console.line(format_args!("Context {name:?} {}.", if is_new { "created" } else { "modified" }))
    }
}
