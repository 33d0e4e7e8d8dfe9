//! A kubeconfig's three lists. An entry is changed in the first file that defines it, which is the one that counts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{change, main_file};
use crate::cli::Invocation;
use crate::client::config::kubeconfig::Kubeconfig;
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::output::PlainOutput;

#[derive(clap::Args)]
pub(crate) struct Named {
    /// Its name
    pub(super) name: String,
}

/// Named by the key that each of its entries has beside `name`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct List(pub(super) &'static str);

pub(super) const CLUSTERS: List = List("cluster");
pub(super) const CONTEXTS: List = List("context");
pub(super) const USERS: List = List("user");

impl List {
    pub(super) fn key(self) -> String {
        format!("{}s", self.0)
    }

    fn home_of(self, merged: &Kubeconfig, name: &str) -> Result<Option<PathBuf>> {
        Ok(merged.names(&self.key())?.into_iter().find(|(own, _)| own == name).map(|(_, path)| path))
    }

    fn lacks(self, verb: &str, name: &str) -> Error {
        Error::new(Reason::NotFound, format!("cannot {verb} {} {name}, not in the kubeconfig", self.0))
            .hint(format!("see `cairn config get-{}`", self.key()))
    }

    pub(super) fn print(self, cx: &Invocation, merged: &Kubeconfig, output: &PlainOutput) -> Result<()> {
        let names: BTreeSet<_> = merged.names(&self.key())?.into_iter().map(|(name, _)| name).collect();
        output.print(cx.console, &json!(names), |table| {
            table.row(["NAME"]);
            names.iter().for_each(|name| table.row([name]));
        })
    }

    /// `edit` gets the entry's settings and the path of their file. True if the entry had to be made.
    pub(super) fn set(
        self,
        merged: &Kubeconfig,
        name: &str,
        edit: impl FnOnce(&mut Value, &std::path::Path) -> Result<()>,
    ) -> Result<bool> {
        if name.is_empty() {
            return Err(Error::usage(format!("you must specify a non-empty {} name", self.0)));
        }
        let home = self.home_of(merged, name)?;
        let path = home.clone().map_or_else(|| main_file(merged), Ok)?;
        change(&path, |file| {
            let is_it = |entry: &Value| entry["name"] == name;
            if !file.items(&self.key()).iter().any(is_it) {
                let settings = match self {
                    CLUSTERS => json!({"server": ""}),
                    CONTEXTS => json!({"cluster": "", "user": ""}),
                    _ => json!({}),
                };
                file.append(&self.key(), json!({"name": name, self.0: settings}));
            }
            let Some(entry) = file.items_mut(&self.key()).iter_mut().find(|entry| is_it(entry)) else { return Ok(()) };
            entry.default_to(self.0, json!({}));
            edit(&mut entry[self.0], &path)
        })?;
        Ok(home.is_none())
    }

    /// Returns the file that had it.
    pub(super) fn remove(self, merged: &Kubeconfig, name: &str) -> Result<PathBuf> {
        let path = self.home_of(merged, name)?.ok_or_else(|| self.lacks("delete", name))?;
        change(&path, |file| {
            file.keep(&self.key(), |entry| entry["name"] != name);
            Ok(())
        })?;
        Ok(path)
    }

    pub(super) fn delete(self, cx: &Invocation, merged: &Kubeconfig, name: &str) -> Result<()> {
        let path = self.remove(merged, name)?;
        if self == CONTEXTS && merged.current_context() == Some(name) {
            cx.session.user.warn("this removed your active context; choose another with `cairn config use-context`");
        }
        cx.console.line(format_args!("deleted {} {name} from {}", self.0, path.display()))
    }
}

pub(super) fn rename_context(cx: &Invocation, merged: &Kubeconfig, old: &str, new: &str) -> Result<()> {
    let path = CONTEXTS.home_of(merged, old)?.ok_or_else(|| CONTEXTS.lacks("rename", old))?;
    if new.is_empty() {
        return Err(Error::usage("you must specify a new non-empty context name"));
    }
    if let Some(other) = CONTEXTS.home_of(merged, new)? {
        let message = format!("cannot rename the context {old:?}, {new:?} already exists in {}", other.display());
        return Err(Error::new(Reason::AlreadyExists, message).hint("choose another name"));
    }
    change(&path, |file| {
        file.items_mut("contexts").iter_mut().filter(|it| it["name"] == old).for_each(|it| it.set("name", new));
        if file["current-context"] == old {
            file.set("current-context", new);
        }
        Ok(())
    })?;
    if merged.current_context() == Some(old) {
        super::set_current(merged, new)?;
    }
    cx.console.line(format_args!("Context {old:?} renamed to {new:?}."))
}
