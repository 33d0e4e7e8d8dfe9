use std::sync::Arc;

use serde_json::json;

use super::removal::{RemovalFlags, outlast};
use super::report::{DryRunFlag, Failures, Report};
use super::select::{Chosen, Objects, ScopeFlags};
use crate::cli::Invocation;
use crate::client::kube::{Collection, Kube};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;
use crate::ops::kube::delete::{Options, delete};
use crate::ops::kube::targets::Target;
use crate::output::kube::OutputFlags;

/// Delete objects by name, by label or by file, and wait until they are gone
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn delete pods -l app=web --wait=false
  cairn delete -f examples/web.yaml --ignore-not-found")]
pub(crate) struct Delete {
    #[command(flatten)]
    objects: Objects,

    #[command(flatten)]
    flags: DeleteFlags,

    /// DELETE this path, with the options in -f if it is given, and print the answer
    #[arg(long, value_name = "PATH", conflicts_with_all = ["words", "dry_run", "output", "interactive", "selector"])]
    raw: Option<String>,
}

impl Delete {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match &self.raw {
            Some(path) => super::raw::send(cx, reqwest::Method::DELETE, path, &self.objects.files).await,
            None => self.flags.run(cx, &self.objects).await,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct DeleteFlags {
    #[command(flatten)]
    scope: ScopeFlags,

    /// Every object of the type
    #[arg(long)]
    all: bool,

    /// List the objects and ask before deleting them
    #[arg(short, long)]
    interactive: bool,

    /// Say nothing of an object that does not exist, and succeed
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    #[arg(hide_possible_values = true)]
    ignore_not_found: Option<bool>,

    #[command(flatten)]
    removal: RemovalFlags,

    /// The same as --grace-period=1
    #[arg(long, conflicts_with = "grace_period")]
    now: bool,

    /// Whether to wait until the objects are gone
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, action = clap::ArgAction::Set)]
    wait: bool,

    #[command(flatten)]
    dry_run: DryRunFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl DeleteFlags {
    pub(super) async fn run(self, cx: &Invocation, objects: &Objects) -> Result<()> {
        let scope = self.scope.scope();
        // What a selector found may well be gone by the time its turn comes.
        let mut failures =
            Failures::ignoring_not_found(self.ignore_not_found.unwrap_or(self.all || scope.has_selector()));
        let mut chosen = objects.chosen(cx, &scope, &mut failures, false).await?;
        chosen.require_choice(&scope, self.all)?;
        if self.interactive {
            let Some(named) = confirmed(cx, &chosen).await? else { return cx.console.line("deletion is cancelled") };
            chosen.cluster = named;
        }
        let mut report = Report::new(cx.console, &self.output, chosen.is_single(), self.dry_run.dry_run)?;
        let (in_cloud, in_cluster) = (!chosen.cloud.is_empty(), !chosen.cluster.is_empty());
        self.dry_run.announce_halves(cx, in_cloud, in_cluster)?;
        if in_cluster || !in_cloud {
            self.in_cluster(cx, &chosen.cluster, &mut report, &mut failures).await?;
        }
        // What was made last goes first.
        for target in chosen.cloud.iter().rev() {
            let (cloud, resource) = (cx.session.cloud()?, target.kind.resource());
            for object in failures.keep(target.objects(&cloud).await)?.unwrap_or_default() {
                if self.dry_run.dry_run != DryRun::None
                    || failures.keep(target.kind.delete(&cloud, &object).await)?.is_some()
                {
                    report.tell(&resource, &object, &format!("{} \"{}\" deleted", resource.label(), object.name()));
                }
            }
        }
        report.finish(failures)
    }

    async fn in_cluster(
        &self,
        cx: &Invocation,
        targets: &[Target],
        report: &mut Report,
        failures: &mut Failures,
    ) -> Result<()> {
        let (kube, options) = (cx.session.kube()?, self.options());
        if options.grace_seconds == Some(0) {
            kube.warn("a forced deletion does not wait for containers to stop, so they may go on running".to_owned());
        }

        let (mut tried, mut lingering) = (0, Vec::new());
        for target in targets {
            let (resource, mut uids) = (target.resource(), Vec::new());
            for (collection, name) in failures.keep(members(&kube, target).await)?.unwrap_or_default() {
                tried += 1;
                let outcome = target.explain(&kube, delete(&kube, &collection, &name, options).await).await;
                let Some(uid) = failures.keep(outcome)? else { continue };
                uids.extend(uid);
                let verb = if options.grace_seconds == Some(0) { "force deleted" } else { "deleted" };
                let mut metadata = json!({"name": name});
                if let Some(namespace) = &collection.namespace {
                    metadata["namespace"] = namespace.as_str().into();
                }
                report.tell(resource, &json!({"metadata": metadata}), &line(&collection, &name, verb));
            }
            lingering.extend((self.wait && !uids.is_empty()).then_some((target, uids)));
        }
        if tried == 0 && failures.is_empty() && self.output.format()?.is_none() {
            cx.console.line("No resources found")?;
        }
        let deadline = self.removal.deadline();
        for (target, uids) in lingering {
            failures.keep(outlast(&kube, target, &uids, deadline).await)?;
        }
        Ok(())
    }

    fn options(&self) -> Options {
        let usual = self.removal.options();
        Options { grace_seconds: self.now.then_some(1).or(usual.grace_seconds), dry_run: self.dry_run.dry_run, ..usual }
    }
}

/// As in `pod "web" deleted from default namespace`.
pub(super) fn line(collection: &Collection, name: &str, verb: &str) -> String {
    let place = collection.namespace.as_ref().map(|name| format!(" from {name} namespace")).unwrap_or_default();
    format!("{} \"{name}\" {verb}{place}", collection.resource.label())
}

/// Lists what the targets mean now, and asks. Returns those objects by name, so that none is deleted unseen.
async fn confirmed(cx: &Invocation, chosen: &Chosen) -> Result<Option<Vec<Target>>> {
    let mut named = Vec::new();
    for target in &chosen.cluster {
        let found = members(&cx.session.kube()?, target).await?.into_iter();
        named.extend(found.map(|(collection, name)| Target { collection, name: Some(name) }));
    }
    let count = named.len() + chosen.cloud.len();
    if count == 0 {
        return Ok(Some(named));
    }
    cx.console.line(format_args!("You are about to delete the following {count} resource(s):"))?;
    for Target { collection, name } in &named {
        cx.console.line(format_args!("{}/{}", collection.resource.label(), name.as_deref().unwrap_or_default()))?;
    }
    for target in &chosen.cloud {
        cx.console.line(format_args!("{}/{}", target.kind.resource().label(), target.name().unwrap_or_default()))?;
    }
    cx.console.write("Do you want to continue? (y/N): ")?;
    let answer = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    Ok(answer.trim().eq_ignore_ascii_case("y").then_some(named))
}

/// The place and name of each object that a target means.
async fn members(kube: &Arc<Kube>, target: &Target) -> Result<Vec<(Collection, String)>> {
    if let Some(name) = &target.name {
        return Ok(vec![(target.collection.clone(), name.clone())]);
    }
    let within = |namespace: &str| Collection::new(target.resource().clone(), Some(namespace));
    Ok(target
        .objects(kube)
        .await?
        .iter()
        .map(|object| (within(object.namespace()), object.name().to_owned()))
        .collect())
}
