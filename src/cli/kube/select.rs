//! The flags that say which objects a verb is about.

use std::path::PathBuf;

use super::report::Failures;
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::manifest::Manifest;
use crate::ops::cloud::{self, Choice};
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

    /// A kustomization, which kustomize or kubectl builds
    #[arg(short, long, value_name = "FOLDER", conflicts_with_all = ["filename", "recursive"])]
    kustomize: Option<PathBuf>,
}

impl FileFlags {
    pub(super) fn is_empty(&self) -> bool {
        self.filename.is_empty() && self.kustomize.is_none()
    }

    pub(super) async fn manifests(&self, cx: &Invocation, labels: Option<&str>) -> Result<Vec<Manifest>> {
        if let Some(folder) = &self.kustomize {
            return targets::selected(files::kustomized(&cx.session, folder)?, labels);
        }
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

    /// For a verb that knows only Kubernetes.
    pub(super) async fn targets(&self, cx: &Invocation, scope: &Scope, failures: &mut Failures) -> Result<Vec<Target>> {
        let chosen = self.chosen(cx, scope, failures, false).await?;
        match chosen.cloud.first() {
            Some(target) => Err(Error::usage(format!("this command does not take OpenStack's {}", target.kind.name))
                .hint("get, apply, diff, delete, wait and explain do")),
            None => Ok(chosen.cluster),
        }
    }

    /// A manifest of a kind that the cluster lacks goes to `failures`, and costs only itself. For a verb that only
    /// `reads`, a type that the cluster lacks may be OpenStack's.
    pub(super) async fn chosen(
        &self,
        cx: &Invocation,
        scope: &Scope,
        failures: &mut Failures,
        reads: bool,
    ) -> Result<Chosen> {
        if self.files.is_empty() {
            return self.of_words(cx, scope, reads).await;
        }
        let manifests = self.files.manifests(cx, scope.labels.as_deref()).await?;
        if !self.words.is_empty() || scope.fields.is_some() {
            return Err(Error::usage("-f names the objects, so no type, name or field selector may be given with it")
                .hint("repeat -f for each file"));
        }
        let (for_cloud, for_cluster): (Vec<_>, Vec<_>) = manifests.into_iter().partition(cloud::is_for_the_cloud);
        let mut chosen = Chosen { cluster: Vec::new(), cloud: cloud::Target::of_manifests(for_cloud)? };
        for manifest in &for_cluster {
            match targets::of_manifest(&cx.session, manifest).await {
                Ok(target) => chosen.cluster.push(target),
                Err(error) if error.reason == Reason::NotFound => failures.add(error)?,
                Err(error) => return Err(error),
            }
        }
        Ok(chosen)
    }

    async fn of_words(&self, cx: &Invocation, scope: &Scope, reads: bool) -> Result<Chosen> {
        let (mut chosen, mut types) = (Chosen::default(), Vec::new());
        for (word, names) in targets::split_words(&self.words)? {
            match cloud::kind_for(&cx.session, word, reads).await? {
                None => types.push((word, names)),
                Some(kind) if scope.has_selector() => {
                    return Err(Error::usage(format!(
                        "OpenStack's {} has no labels or fields to select by",
                        kind.name
                    ))
                    .hint("name the objects, or filter with --jq"));
                }
                Some(kind) if names.is_empty() => chosen.cloud.push(cloud::Target { kind, choice: Choice::All }),
                Some(kind) => chosen
                    .cloud
                    .extend(names.iter().map(|name| cloud::Target { kind, choice: Choice::Named(name.to_string()) })),
            }
        }
        if !types.is_empty() {
            chosen.cluster = targets::of_types(&*cx.session.kube()?, types, scope).await?;
        }
        Ok(chosen)
    }
}

#[derive(Default)]
pub(super) struct Chosen {
    pub(super) cluster: Vec<Target>,
    pub(super) cloud: Vec<cloud::Target>,
}

impl Chosen {
    pub(super) fn is_single(&self) -> bool {
        match &self.cloud[..] {
            [] => is_single(&self.cluster),
            [one] => one.name().is_some() && self.cluster.is_empty(),
            _ => false,
        }
    }

    pub(super) fn require_choice(&self, scope: &Scope, all: bool) -> Result<()> {
        if !self.cloud.is_empty() && (all || self.cloud.iter().any(|target| target.name().is_none())) {
            return Err(Error::usage("OpenStack's objects must be named, and --all never means them").hint("name each"));
        }
        require_choice(&self.cluster, scope, all)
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
