//! kubeconfig files, found and merged as kubectl does.

mod cluster;
pub(crate) mod document;
mod overrides;
mod section;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use cluster::{ClusterConfig, ExecPlugin, Interactive, Login};
pub(crate) use overrides::Overrides;
use section::Section;

use crate::client::environment::Environment;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::text::nearest;
use crate::sys::files;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    pub(crate) name: String,
    pub(crate) cluster: String,
    pub(crate) user: Option<String>,
    pub(crate) namespace: Option<String>,
    /// The absolute path of the file that defines it.
    pub(crate) source: PathBuf,
}

/// Several files as one. Of two entries with one name, the earlier file's is taken whole.
#[derive(Default)]
pub(crate) struct Kubeconfig {
    searched: Vec<PathBuf>,
    current: Option<String>,
    contexts: BTreeMap<String, Context>,
    clusters: BTreeMap<String, Section>,
    users: BTreeMap<String, Section>,
}

impl Kubeconfig {
    /// What kubectl would read: the flag's file, which must exist, or those of `KUBECONFIG`, or `~/.kube/config`.
    pub(crate) fn of_kubectl(flag: Option<&Path>, env: &Environment) -> Result<Self> {
        let files = match (flag, env.get("KUBECONFIG")) {
            (Some(path), _) => {
                std::fs::metadata(path).at("read the kubeconfig", path)?;
                vec![path.to_owned()]
            }
            (None, Some(list)) => std::env::split_paths(list).filter(|path| !path.as_os_str().is_empty()).collect(),
            (None, None) => Vec::from_iter(env.user_home().map(|home| home.join(".kube").join("config"))),
        };
        Self::load(&files)
    }

    /// Files that do not exist are skipped.
    pub(crate) fn load(paths: &[PathBuf]) -> Result<Self> {
        let mut merged = Self { searched: paths.to_vec(), ..Self::default() };
        for path in paths {
            if let Some(bytes) = files::read_optional(path)? {
                merged.add(&Section::of_file(path, &bytes)?)?;
            }
        }
        Ok(merged)
    }

    fn add(&mut self, file: &Section) -> Result<()> {
        self.current = self.current.take().or(file.text("current-context")?);
        for (name, section) in named(file, "contexts", "context")? {
            let context = Context {
                name: name.clone(),
                cluster: section.text("cluster")?.unwrap_or_default(),
                user: section.text("user")?,
                namespace: section.text("namespace")?,
                source: file.file.to_path_buf(),
            };
            self.contexts.entry(name).or_insert(context);
        }
        for (known, list, key) in [(&mut self.clusters, "clusters", "cluster"), (&mut self.users, "users", "user")] {
            for (name, section) in named(file, list, key)? {
                known.entry(name).or_insert(section);
            }
        }
        Ok(())
    }

    /// The files that were looked for, whether or not they exist.
    pub(crate) fn searched(&self) -> &[PathBuf] {
        &self.searched
    }

    /// Each name in `clusters`, `contexts` or `users`, with its file, in the files' order.
    pub(crate) fn names(&self, list: &str) -> Result<Vec<(String, PathBuf)>> {
        let mut names = Vec::new();
        for path in &self.searched {
            let file = document::read(path)?;
            names.extend(file[list].list().iter().map(|entry| (entry["name"].text().to_owned(), path.clone())));
        }
        Ok(names)
    }

    pub(crate) fn current_context(&self) -> Option<&str> {
        self.current.as_deref()
    }

    /// By name.
    pub(crate) fn contexts(&self) -> impl Iterator<Item = &Context> {
        self.contexts.values()
    }

    /// The named context, or the current one, with its certificates read.
    pub(crate) fn resolve(&self, name: Option<&str>) -> Result<ClusterConfig> {
        self.config_of(self.context(name)?.clone())
    }

    fn context(&self, name: Option<&str>) -> Result<&Context> {
        let name = name.or(self.current_context());
        name.and_then(|name| self.contexts.get(name)).ok_or_else(|| self.no_context(name))
    }

    fn config_of(&self, context: Context) -> Result<ClusterConfig> {
        let lacks = |what: &str, name: &str| {
            Error::config(format!("context {:?} names the {what} {name:?}, which is not defined", context.name))
                .hint(format!("correct {}", context.source.display()))
        };
        let cluster = self.clusters.get(&context.cluster).ok_or_else(|| lacks("cluster", &context.cluster))?;
        // kubectl goes on without credentials when the user is not defined.
        let user = context.user.as_ref().and_then(|user| self.users.get(user));
        ClusterConfig::read(context, cluster, user)
    }

    fn no_context(&self, wanted: Option<&str>) -> Error {
        let searched = self.searched.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
        let names = || self.contexts.keys().map(String::as_str);
        let choices = format!("choose one of {} with --context", names().collect::<Vec<_>>().join(", "));
        match wanted {
            _ if self.contexts.is_empty() => {
                Error::config(format!("no cluster is configured: looked for a kubeconfig with a context in {searched}"))
                    .hint("set KUBECONFIG, pass --kubeconfig, or start a cluster with `cairn local up`")
            }
            None => Error::config(format!("current-context is not set in {searched}")).hint(choices),
            Some(name) => Error::config(format!("context {name:?} does not exist in {searched}"))
                .hint(nearest(name, names()).map_or(choices, |near| format!("did you mean {near:?}?"))),
        }
    }
}

fn named(file: &Section, list: &str, key: &str) -> Result<Vec<(String, Section)>> {
    let entry = |entry: &Section| Ok((entry.text("name")?.unwrap_or_default(), entry.section(key)?));
    file.sections(list)?.iter().map(entry).collect()
}
