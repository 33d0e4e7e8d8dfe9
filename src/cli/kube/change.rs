//! What the verbs that write have in common: finding their objects, `--dry-run`, `--local`, and telling what they did.

use std::sync::Arc;

use serde_json::Value;

use super::report::{DryRunFlag, Failures, Report, note_nothing_found};
use super::select::{FileFlags, Objects, ScopeFlags, require_choice};
use crate::cli::Invocation;
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;
use crate::ops::kube::apply::Validation;
use crate::ops::kube::write::{Found, Patch, Write};
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags};

/// The flags that choose objects, for a verb that reads its arguments itself.
#[derive(clap::Args)]
pub(super) struct Pick {
    #[command(flatten)]
    files: FileFlags,

    #[command(flatten)]
    scope: ScopeFlags,

    /// Every object of the type
    #[arg(long)]
    all: bool,
}

/// What a type without names, a selector or `--all` stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BareType {
    Refused,
    Every,
}

impl Pick {
    /// An object that cannot be read goes to `failures`, and costs only itself.
    pub(super) async fn fetch(
        &self,
        cx: &Invocation,
        words: &[String],
        bare: BareType,
        failures: &mut Failures,
    ) -> Result<Vec<Found>> {
        let (objects, scope) = (Objects { words: words.to_vec(), files: self.files.clone() }, self.scope.scope());
        let targets = objects.targets(cx, &scope, failures).await?;
        // An empty selector is most likely an unset variable, and never stands for everything.
        if bare == BareType::Refused || self.all || self.scope.is_given() {
            require_choice(&targets, &scope, self.all)?;
        }
        let (kube, mut found) = (cx.session.kube()?, Vec::new());
        for target in &targets {
            let objects = failures.keep(target.objects(&kube).await)?.unwrap_or_default();
            found.extend(objects.into_iter().map(|object| Found::new(target.resource().clone(), object)));
        }
        if found.is_empty() && failures.is_empty() {
            note_nothing_found(cx.console, &targets);
        }
        Ok(found)
    }

    async fn read(&self, cx: &Invocation, words: &[String]) -> Result<Vec<Found>> {
        if self.files.is_empty() || !words.is_empty() {
            return Err(Error::usage("--local takes its objects from files alone").hint("name them with -f"));
        }
        let manifests = self.files.manifests(cx, self.scope.scope().labels.as_deref()).await?;
        Ok(manifests.into_iter().map(|manifest| Found::new(kind_of(&manifest.object), manifest.object)).collect())
    }
}

#[derive(clap::Args)]
pub(super) struct WriteFlags {
    #[command(flatten)]
    dry_run: DryRunFlag,

    /// The name to own the written fields under [default: kubectl's]
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,

    #[command(flatten)]
    pub(super) output: OutputFlags,
}

impl WriteFlags {
    pub(super) fn dry_run(&self) -> DryRun {
        self.dry_run.dry_run
    }

    /// `manager` is kubectl's for the same verb, so that either tool can go on from the other's work.
    pub(super) fn begin<'a>(&self, cx: &'a Invocation, manager: &str) -> Result<Changes<'a>> {
        let changes = self.prepare(cx, manager)?;
        self.dry_run.announce(cx).map(|()| changes)
    }

    fn prepare<'a>(&self, cx: &'a Invocation, manager: &str) -> Result<Changes<'a>> {
        let write = Write { dry_run: self.dry_run(), ..Write::by(self.field_manager.as_deref().unwrap_or(manager)) };
        let report = Report::new(cx.console, &self.output, true, write.dry_run)?;
        let prints_objects = self.output.format()?.is_some();
        Ok(Changes { cx, write, report, failures: Failures::default(), prints_objects })
    }
}

#[derive(clap::Args)]
pub(super) struct ValidateFlag {
    /// What the server does about a field that it does not know
    #[arg(long, value_enum, value_name = "HOW", default_value = "strict")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    pub(super) validate: Validation,
}

/// For a verb that changes objects which exist, in the cluster or in files.
#[derive(clap::Args)]
pub(super) struct ChangeFlags {
    #[command(flatten)]
    pub(super) pick: Pick,

    /// Change the objects of -f as they are in the files, and contact no server
    #[arg(long)]
    local: bool,

    #[command(flatten)]
    pub(super) write: WriteFlags,
}

impl ChangeFlags {
    pub(super) async fn begin<'a>(
        &self,
        cx: &'a Invocation,
        words: &[String],
        manager: &str,
    ) -> Result<(Vec<Found>, Changes<'a>)> {
        let (objects, changes) = self.look(cx, words, manager).await?;
        if !self.local {
            self.write.dry_run.announce(cx)?;
        }
        Ok((objects, changes))
    }

    /// The same, for a form of the verb that will write nothing.
    pub(super) async fn look<'a>(
        &self,
        cx: &'a Invocation,
        words: &[String],
        manager: &str,
    ) -> Result<(Vec<Found>, Changes<'a>)> {
        let mut changes = self.write.prepare(cx, manager)?;
        if !self.local {
            return Ok((self.pick.fetch(cx, words, BareType::Refused, &mut changes.failures).await?, changes));
        }
        if changes.write.dry_run == DryRun::Server {
            return Err(Error::usage("cannot specify --local and --dry-run=server").hint("leave one out"));
        }
        changes.write.dry_run = DryRun::Client;
        Ok((self.pick.read(cx, words).await?, changes))
    }
}

/// One command's writes, and its report of them.
pub(super) struct Changes<'a> {
    cx: &'a Invocation,
    pub(super) write: Write,
    pub(super) report: Report,
    pub(super) failures: Failures,
    /// Whether `-o` asks for the objects, in place of a line about each.
    pub(super) prints_objects: bool,
}

impl Changes<'_> {
    /// On the client alone it needs no cluster at all.
    pub(super) async fn patch(&self, found: &Found, patch: &Patch) -> Result<Value> {
        match self.write.dry_run {
            DryRun::Client => found.patched(patch),
            _ => self.write.patch(&*self.kube()?, found, patch).await,
        }
    }

    pub(super) fn kube(&self) -> Result<Arc<Kube>> {
        self.cx.session.kube()
    }

    /// Tells what became of one object, as in `pod/web labeled`, or keeps its failure for the end.
    pub(super) fn tell(&mut self, outcome: Result<(Value, &str)>) -> Result<()> {
        if let Some((object, word)) = self.failures.keep(outcome)? {
            self.report.done(&kind_of(&object), &object, word);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.report.finish(self.failures)
    }
}

/// Enough of an object's kind to print it by.
pub(super) fn kind_of(object: &Value) -> Arc<Resource> {
    Resource::builtin(object["apiVersion"].text(), object["kind"].text(), true)
}

/// Prints an object as `-o` asks. False if it asks for nothing.
pub(super) fn print_object(cx: &Invocation, flags: &OutputFlags, object: &Value) -> Result<bool> {
    let Some(mut printer) = ObjectPrinter::new(cx.console, flags, Framing::Each)? else { return Ok(false) };
    printer.value(&kind_of(object), object)?;
    printer.finish().map(|()| true)
}

/// `KEY=VALUE` sets, and `KEY-` removes.
pub(super) struct Assignment {
    pub(super) key: String,
    pub(super) value: Option<String>,
}

impl Assignment {
    pub(super) fn parse(word: &str) -> Option<Self> {
        let removal = || word.strip_suffix('-').map(|key| (key, None));
        let (key, value) = word.split_once('=').map(|(key, value)| (key, Some(value.to_owned()))).or_else(removal)?;
        (!key.is_empty()).then(|| Self { key: key.to_owned(), value })
    }
}

/// Parts `TYPE NAME... CHANGE...` where the first change begins. `what` names the changes.
pub(super) fn split_changes<'a, T>(
    words: &'a [String],
    what: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<(&'a [String], Vec<T>)> {
    let (objects, changes) = words.split_at(words.iter().position(|word| parse(word).is_some()).unwrap_or(words.len()));
    let misplaced = |word| Error::usage(format!("all resources must be specified before {what} changes: {word}"));
    Ok((objects, changes.iter().map(|word| parse(word).ok_or_else(|| misplaced(word))).collect::<Result<_>>()?))
}
