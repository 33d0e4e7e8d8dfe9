use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::Value;

use super::report::{Failures, note_nothing_found};
use super::select::{Objects, ScopeFlags, is_single};
use crate::cli::Invocation;
use crate::client::kube::Kube;
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::describe::gather;
use crate::ops::kube::targets::Target;
use crate::output::kube::{Framing, ObjectPrinter, OutputFlags};

const SIDE_BY_SIDE: usize = 8;

/// Show objects in detail, with their events
///
/// With -o json it prints the object with one more field, `events`. A Secret's values are never shown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn describe deployment web
  cairn describe pods -l app=web
  cairn describe deployment/web -o jsonpath='{.events[*].reason}'")]
pub(crate) struct Describe {
    #[command(flatten)]
    pub(super) objects: Objects,

    #[command(flatten)]
    pub(super) flags: DescribeFlags,
}

#[derive(clap::Args)]
pub(crate) struct DescribeFlags {
    #[command(flatten)]
    scope: ScopeFlags,

    #[command(flatten)]
    output: OutputFlags,

    /// Whether to list each object's events
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, action = clap::ArgAction::Set)]
    show_events: bool,
}

impl DescribeFlags {
    pub(super) async fn run(self, cx: &Invocation, objects: &Objects) -> Result<()> {
        let mut failures = Failures::default();
        let targets = objects.targets(cx, &self.scope.scope(), &mut failures).await?;
        let mut printer = ObjectPrinter::new(cx.console, &self.output, Framing::of(is_single(&targets)))?;
        // Scripts get what they named or nothing, and so do files.
        let by_prefix = printer.is_none() && objects.words.len() == 2;
        let (kube, mut shown) = (cx.session.kube()?, 0);
        for target in &targets {
            let found = failures.keep(find(&kube, target, by_prefix).await)?.unwrap_or_default();
            let mut subjects =
                stream::iter(found).map(|object| gather(&kube, object, self.show_events)).buffered(SIDE_BY_SIDE);
            while let Some(subject) = subjects.next().await {
                match &mut printer {
                    Some(printer) => printer.value(target.resource(), &subject.data())?,
                    None => cx.console.write(&format!("{}{}", if shown > 0 { "\n\n" } else { "" }, subject.text()))?,
                }
                shown += 1;
            }
        }
        match printer {
            Some(printer) => printer.finish()?,
            None if shown == 0 && failures.is_empty() => note_nothing_found(cx.console, &targets),
            None => {}
        }
        failures.finish(cx.console)
    }
}

/// As in kubectl, a name that no object has may be how some names begin.
async fn find(kube: &Arc<Kube>, target: &Target, by_prefix: bool) -> Result<Vec<Value>> {
    match (target.objects(kube).await, &target.name) {
        (Err(error), Some(prefix)) if by_prefix && error.reason == Reason::NotFound => {
            let mut all = kube.list(&target.collection).await.unwrap_or_default();
            all.retain(|object| object.name().starts_with(prefix));
            if all.is_empty() { Err(error) } else { Ok(all) }
        }
        (found, _) => found,
    }
}
