//! The flags that say which objects a verb is about.

use std::path::PathBuf;

use super::report::Failures;
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::manifest::Manifest;
use crate::ops::kube::files;
use crate::ops::kube::targets::{self, Scope, Target};

#[derive(clap::Args, Clone, Default)]
pub(super) struct FileFlags {
    /// A manifest, a folder of them, a URL, or - for standard input
    #[arg(short, long, value_name = "FILE", value_delimiter = ',')]
    pub(super) filename: Vec<PathBuf>,

    /// Also read the folders inside a folder
    #[arg(short = 'R', long)]
    recursive: bool,
}

impl FileFlags {
    pub(super) async fn manifests(&self, cx: &Invocation, labels: Option<&str>) -> Result<Vec<Manifest>> {
        if let [name] = &self.filename[..]
            && let Some(format @ ("json" | "yaml")) = name.to_str().filter(|_| !name.exists())
        {
            return Err(Error::usage("on this command -f names a file").hint(format!("did you mean -o {format}?")));
        }
        targets::selected(files::read(&cx.session, &self.filename, self.recursive).await?, labels)
    }
}

#[derive(clap::Args)]
pub(super) struct ScopeFlags {
    /// Only objects with these labels: app=web, tier!=db, 'env in (a,b)'
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    /// Only objects with these fields: status.phase=Running
    #[arg(long, value_name = "FIELDS")]
    field_selector: Option<String>,

    /// In every namespace
    #[arg(short = 'A', long)]
    pub(super) all_namespaces: bool,
}

impl ScopeFlags {
    /// Whether there is a selector, even an empty one.
    pub(super) fn is_given(&self) -> bool {
        self.selector.is_some() || self.field_selector.is_some()
    }

    pub(super) fn scope(&self) -> Scope {
        Scope {
            labels: given(&self.selector),
            fields: given(&self.field_selector),
            all_namespaces: self.all_namespaces,
        }
    }
}

/// An empty selector, as from an unset shell variable, must not pass for one that selects everything.
pub(super) fn given(selector: &Option<String>) -> Option<String> {
    selector.clone().filter(|text| !text.trim_matches([' ', '\t', '\n', ',']).is_empty())
}

/// What a verb's arguments name.
#[derive(clap::Args)]
pub(super) struct Objects {
    /// TYPE[,TYPE...] [NAME...], or TYPE/NAME...
    #[arg(value_name = "TYPE [NAME]")]
    pub(super) words: Vec<String>,

    #[command(flatten)]
    pub(super) files: FileFlags,
}

impl Objects {
    /// For the `pod` commands, whose names may also be written `pod/NAME`.
    pub(super) fn pods(names: &[String]) -> Self {
        let bare = |name: &String| name.trim_start_matches("pod/").trim_start_matches("pods/").to_owned();
        Self {
            words: std::iter::once("pods".to_owned()).chain(names.iter().map(bare)).collect(),
            files: FileFlags::default(),
        }
    }

    /// A manifest of a kind that the cluster lacks goes to `failures`, and costs only itself.
    pub(super) async fn targets(&self, cx: &Invocation, scope: &Scope, failures: &mut Failures) -> Result<Vec<Target>> {
        if self.files.filename.is_empty() {
            return targets::of_words(&*cx.session.kube()?, &self.words, scope).await;
        }
        let manifests = self.files.manifests(cx, scope.labels.as_deref()).await?;
        if !self.words.is_empty() || scope.fields.is_some() {
            return Err(Error::usage("-f names the objects, so no type, name or field selector may be given with it")
                .hint("repeat -f for each file"));
        }
        let mut found = Vec::new();
        for manifest in &manifests {
            match targets::of_manifest(&cx.session, manifest).await {
                Ok(target) => found.push(target),
                Err(error) if error.reason == Reason::NotFound => failures.add(error)?,
                Err(error) => return Err(error),
            }
        }
        Ok(found)
    }
}

/// Whether the arguments name exactly one object, which is then printed without a list around it.
pub(super) fn is_single(targets: &[Target]) -> bool {
    matches!(targets, [Target { name: Some(_), .. }])
}

/// Refuses a bare type, so that a forgotten name never stands for every object.
pub(super) fn require_choice(targets: &[Target], scope: &Scope, all: bool) -> Result<()> {
    let named = targets.iter().any(|target| target.name.is_some());
    if all && (named || scope.has_selector()) {
        return Err(Error::usage("--all cannot go with names or a selector").hint("give one or the other"));
    }
    if !targets.is_empty() && !named && !all && !scope.has_selector() {
        return Err(
            Error::usage("resource(s) were provided, but no name was specified").hint("add a name, -l or --all")
        );
    }
    Ok(())
}
