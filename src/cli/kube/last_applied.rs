use serde_json::Value;

use super::report::Failures;
use super::select::{Objects, ScopeFlags, require_choice};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::LAST_APPLIED;
use crate::output::kube::{go_json, to_yaml};

/// Print objects as they were last applied
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn apply view-last-applied deployment/web")]
pub(super) struct ViewLastApplied {
    #[command(flatten)]
    objects: Objects,

    #[command(flatten)]
    scope: ScopeFlags,

    /// Every object of the type
    #[arg(long)]
    all: bool,

    /// Output format
    #[arg(short, long, value_parser = ["yaml", "json"], default_value = "yaml", value_name = "FORMAT")]
    output: String,
}

impl ViewLastApplied {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (scope, mut failures) = (self.scope.scope(), Failures::default());
        let targets = self.objects.targets(cx, &scope, &mut failures).await?;
        require_choice(&targets, &scope, self.all)?;
        let (kube, mut separator) = (cx.session.kube()?, "");
        for target in &targets {
            for object in failures.keep(target.objects(&kube).await)?.unwrap_or_default() {
                let Some(last) = failures.keep(recorded(&object))? else { continue };
                cx.console.write(&match &*self.output {
                    "json" => go_json::indented(&last).lines().map(half_indented).collect(),
                    _ => std::mem::replace(&mut separator, "---\n").to_owned() + &to_yaml(&last),
                })?;
            }
        }
        failures.finish(cx.console)
    }
}

fn recorded(object: &Value) -> Result<Value> {
    serde_json::from_str(object["metadata"]["annotations"][LAST_APPLIED].text()).map_err(|_| {
        let message = format!("no last-applied-configuration annotation found on resource: {}", object.name());
        Error::new(Reason::NotFound, message).hint("only a client-side apply leaves one")
    })
}

/// This one command of kubectl's indents by two spaces.
fn half_indented(line: &str) -> String {
    format!("{}\n", &line[(line.len() - line.trim_start().len()) / 2..])
}
