use std::time::Duration;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{self, Control, FaultRule, RunDir};
use crate::output::{PlainOutput, TabWriter};

/// Make requests or an image store fail on purpose
#[derive(clap::Subcommand)]
pub(crate) enum Fault {
    /// Add a fault; of those that match a request, the oldest whose turn it is strikes
    #[command(after_help = "Examples:
  cairn local fault add --service kubernetes --verb create --resource pods --status 503 --times 3
  cairn local fault add --service identity --delay 2s --rate 0.25 --seed 7
  cairn local fault add --resource images/file --drop --times 1
  cairn local fault add --resource deployments --expire-watch --times 1
  cairn local fault add --store main --verb create")]
    Add {
        #[command(flatten)]
        rule: FaultRule,

        #[command(flatten)]
        output: PlainOutput,
    },
    /// List the faults and how often each has struck
    #[command(after_help = "Examples:\n  cairn local fault list")]
    List(PlainOutput),
    /// Remove one fault, or all
    #[command(after_help = "Examples:\n  cairn local fault clear")]
    Clear {
        /// As `local fault list` shows it
        id: Option<u32>,
    },
}

impl Fault {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        match self {
            Self::Add { rule, output } => {
                let fault = control.add_fault(&rule).await?;
                output.print(cx.console, &fault, |table| rows(table, std::slice::from_ref(&fault)))
            }
            Self::List(output) => {
                let faults = control.faults().await?;
                output.print(cx.console, &faults, |table| rows(table, &faults))
            }
            Self::Clear { id } => control.clear_faults(id).await.map(drop),
        }
    }
}

fn rows(table: &mut TabWriter, faults: &[local::Fault]) {
    let any = |text: Option<String>| text.filter(|text| !text.is_empty()).unwrap_or_else(|| "*".to_owned());
    table.row(["ID", "TARGET", "VERB", "RESOURCE", "EFFECT", "HITS"]);
    for fault @ local::Fault { id, rule, hits, .. } in faults {
        let service = rule.matcher.service.map(|service| service.name().to_owned());
        let effects = [
            rule.delay_millis.map(|millis| format!("delay {:?}", Duration::from_millis(millis))),
            fault.status().map(|status| format!("status {}", status.as_u16())),
            rule.retry_after.map(|seconds| format!("retry after {seconds}s")),
            rule.drop.then(|| "drop".to_owned()),
            rule.expire_watch.then(|| "expire watch".to_owned()),
            rule.rate.map(|rate| format!("rate {rate}, seed {}", rule.seed.unwrap_or(0))),
        ];
        table.row([
            id.to_string(),
            any(rule.store.as_ref().map(|store| format!("store {store}")).or(service)),
            any(Some(rule.matcher.verbs.join(","))),
            any(rule.matcher.resource.clone()),
            effects.into_iter().flatten().collect::<Vec<_>>().join(", "),
            rule.times.map_or_else(|| hits.to_string(), |times| format!("{hits}/{times}")),
        ]);
    }
}
