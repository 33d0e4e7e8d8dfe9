//! `label` and `annotate`.

use serde_json::{Map, Value, json};

use super::change::{Assignment, ChangeFlags, Changes, split_changes};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::names;
use crate::ops::kube::write::{Found, Patch};

/// Set or remove labels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn label deployment web tier=front
  cairn label pods -l app=web checked=yes --overwrite
  cairn label deployment/web tier-")]
pub(crate) struct Label {
    #[command(flatten)]
    pub(super) flags: MarkFlags,
}

/// Set or remove annotations
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn annotate deployment web owner='the web team'
  cairn annotate -f examples/web.yaml --local checked=yes -o yaml
  cairn annotate deployment/web owner-")]
pub(crate) struct Annotate {
    #[command(flatten)]
    pub(super) flags: MarkFlags,
}

#[derive(clap::Args)]
pub(super) struct MarkFlags {
    /// TYPE NAME... or TYPE/NAME..., then KEY=VALUE to set and KEY- to remove
    #[arg(value_name = "OBJECTS CHANGES")]
    words: Vec<String>,

    /// Allow a value to be replaced
    #[arg(long)]
    overwrite: bool,

    /// Print what each object then has
    #[arg(long)]
    list: bool,

    /// Only if the one object is still at this version
    #[arg(long, value_name = "VERSION")]
    resource_version: Option<String>,

    #[command(flatten)]
    change: ChangeFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Label,
    Annotation,
}

impl Mark {
    /// The noun, the field of `metadata`, and kubectl's field manager.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Label => ("label", "labels", "kubectl-label"),
            Self::Annotation => ("annotation", "annotations", "kubectl-annotate"),
        }
    }

    fn check(self, assignments: &[Assignment]) -> Result<()> {
        let (noun, ..) = self.names();
        for Assignment { key, value } in assignments {
            let Some(value) = value else { continue };
            if assignments.iter().any(|other| other.key == *key && other.value.is_none()) {
                return Err(Error::usage(format!("can not both modify and remove the {noun} {key:?}")));
            }
            names::qualified_name(key)
                .map_err(|fault| Error::invalid(format!("invalid {noun} key {key:?}: {fault}")))?;
            if let (Self::Label, Err(fault)) = (self, names::label_value(value)) {
                return Err(Error::invalid(format!("invalid label value: \"{key}={value}\": {fault}")));
            }
        }
        Ok(())
    }
}

impl MarkFlags {
    pub(super) async fn run(self, cx: &Invocation, mark: Mark) -> Result<()> {
        let (noun, field, manager) = mark.names();
        let (words, assignments) = split_changes(&self.words, noun, Assignment::parse)?;
        mark.check(&assignments)?;
        let (objects, mut changes) = match assignments.is_empty() {
            false => self.change.begin(cx, words, manager).await?,
            true if self.list => self.change.look(cx, words, manager).await?,
            true => {
                let message = format!("at least one {noun} update is required");
                return Err(Error::usage(message).hint("add KEY=VALUE, or KEY- to remove one"));
            }
        };
        if self.resource_version.is_some() && objects.len() > 1 {
            return Err(Error::usage("--resource-version may only be used with a single resource"));
        }
        for found in &objects {
            let outcome = self.mark(cx, &changes, found, mark, &assignments).await;
            if !self.list || changes.prints_objects {
                changes.tell(outcome)?;
            } else if let Some((object, _)) = changes.failures.keep(outcome)? {
                let indent = if objects.len() > 1 { " " } else { "" };
                if objects.len() > 1 {
                    let (kind, group) = (&found.resource.kind, &found.resource.group);
                    cx.console.note(format_args!("Listing {field} for {kind}.{group}/{}:", object.name()));
                }
                for (key, value) in object["metadata"][field].entries() {
                    cx.console.line(format_args!("{indent}{key}={}", value.shown().trim_end()))?;
                }
            }
        }
        changes.finish()
    }

    async fn mark(
        &self,
        cx: &Invocation,
        changes: &Changes<'_>,
        found: &Found,
        mark: Mark,
        assignments: &[Assignment],
    ) -> Result<(Value, &'static str)> {
        let ((_, field, _), mut edits) = (mark.names(), Map::new());
        for Assignment { key, value } in assignments {
            match (found.object["metadata"][field].get(key).map(Loose::shown), value) {
                (None, None) if mark == Mark::Label && !changes.prints_objects => {
                    cx.console.line(format_args!("label {key:?} not found."))?;
                }
                (old, new) if old == *new => {}
                (Some(old), Some(_)) if !self.overwrite => {
                    let message = format!("'{key}' already has a value ({old}), and --overwrite is false");
                    return Err(Error::new(Reason::Conflict, message).context(found.object.label()));
                }
                _ => drop(edits.insert(key.clone(), value.clone().into())),
            }
        }
        let word = match mark {
            Mark::Annotation => "annotated",
            Mark::Label if edits.is_empty() => "not labeled",
            Mark::Label if edits.values().all(Value::is_null) => "unlabeled",
            Mark::Label => "labeled",
        };
        if edits.is_empty() && self.resource_version.is_none() {
            return Ok((found.object.clone(), word));
        }
        let patch = Patch::merge(json!({"metadata": {field: edits}})).only_at(self.resource_version.as_deref());
        Ok((changes.patch(found, &patch).await?, word))
    }
}
