//! `config`: the kubeconfig files that kubectl would read, whatever cairn's own current context is.

mod view;

use std::path::PathBuf;

use serde_json::{Value, json};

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
        let merged = match flag {
            // A file that is named to be written need not exist yet.
            Some(file) if matches!(self, Self::SetContext(_)) => Kubeconfig::load(&[file.to_owned()])?,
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

fn use_context(cx: &Invocation, merged: &Kubeconfig, name: &str) -> Result<()> {
    context(merged, name)?;
    if merged.current_context() != Some(name) {
        document::change(&main_file(merged)?, |mut file| {
            file.set("current-context", name);
            Ok(to_yaml(&file))
        })?;
    }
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
        if name.is_empty() {
            return Err(Error::usage("you must specify a non-empty context name or --current"));
        }
        let existing = context(merged, name).ok();
        let file = existing.map_or_else(|| main_file(merged), |context| Ok(context.source.clone()))?;
        let given = [("cluster", &self.cluster), ("user", &self.user), ("namespace", &cx.session.selection.namespace)];
        document::change(&file, |mut file| {
            if !file.items("contexts").iter().any(|entry| entry["name"] == name) {
                file.append("contexts", json!({"name": name, "context": {"cluster": "", "user": ""}}));
            }
            for entry in file.items_mut("contexts").iter_mut().filter(|entry| entry["name"] == name) {
                for (key, value) in given.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?))) {
                    let value = Some(value).filter(|value| !value.is_empty() || key != "namespace");
                    json_patch::merge(entry, &json!({"context": {key: value}}));
                }
            }
            Ok(to_yaml(&file))
        })?;
        cx.console.line(format_args!("Context {name:?} {}.", if existing.is_some() { "modified" } else { "created" }))
    }
}
