use std::collections::BTreeMap;

use clap::builder::NonEmptyStringValueParser;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir, SimRule};
use crate::output::{PlainOutput, TabWriter};

/// Script simulated pods that you cannot annotate, such as a chart's
#[derive(clap::Subcommand)]
pub(crate) enum Sim {
    Add(Box<Add>),
    /// List the rules
    #[command(after_help = "Examples:\n  cairn local sim list")]
    List(PlainOutput),
    /// Remove one rule, or all
    #[command(visible_alias = "remove", after_help = "Examples:\n  cairn local sim clear")]
    Clear {
        /// As `local sim list` shows it
        id: Option<u32>,
    },
}

/// Add a rule, for the pods that run and those to come; -n keeps it to one namespace
///
/// A later rule overrides an earlier one's settings, and a pod's sim.cairn.local/ annotations override both.
/// A SPAN is an age of the container, or for a pull of the pod: ..30s, 1m.. or 1m..2m. Without one, it always fails.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn local sim add --image '*/migrate:*' --exit-after 20s --exit-code 1,1,0
  cairn local sim add -l app=web --start-delay 5s --fail-readiness=..30s
  cairn local sim add -n shop --image 'postgres:*' --log starting --log '+2s ready'")]
#[command(group = clap::ArgGroup::new("pods").required(true).multiple(true))]
#[command(override_usage = "cairn local sim add [OPTIONS] <--image <GLOB>|--selector <LABELS>> <SCRIPT FLAG>...")]
pub(crate) struct Add {
    /// Containers, init containers too, whose image is written like this; * and ? match anything
    #[arg(long, value_name = "GLOB", group = "pods", value_parser = NonEmptyStringValueParser::new())]
    image: Option<String>,

    /// The main containers of pods with these labels: app=web, tier!=db, 'env in (a,b)'
    #[arg(short = 'l', long, value_name = "LABELS", group = "pods")]
    selector: Option<String>,

    /// Only the container or init container of this name
    #[arg(short, long, value_name = "NAME")]
    container: Option<String>,

    #[command(flatten)]
    output: PlainOutput,

    #[command(flatten)]
    script: Script,
}

#[derive(clap::Args)]
#[group(required = true)]
#[command(next_help_heading = "Script")]
struct Script {
    /// Wait this long before the first start
    #[arg(long, value_name = "DURATION")]
    start_delay: Option<String>,

    /// Exit this long after each start
    #[arg(long, value_name = "DURATION")]
    exit_after: Option<String>,

    /// How each run ends, the last for all that follow: 0 to 255, oom or never
    #[arg(long, value_name = "CODE,...")]
    exit_code: Option<String>,

    /// Take this long to stop; past the grace period it is killed
    #[arg(long, value_name = "DURATION")]
    stop_delay: Option<String>,

    /// A line of the log; one that begins with '+5s ' comes so long after the one before
    #[arg(long, value_name = "LINE")]
    log: Vec<String>,

    /// Fail to pull the image
    #[arg(long, value_name = "SPAN", num_args = 0..=1, default_missing_value = "true")]
    fail_pull: Option<String>,

    /// Fail the startup probe
    #[arg(long, value_name = "SPAN", num_args = 0..=1, default_missing_value = "true")]
    fail_startup: Option<String>,

    /// Fail the liveness probe
    #[arg(long, value_name = "SPAN", num_args = 0..=1, default_missing_value = "true")]
    fail_liveness: Option<String>,

    /// Fail the readiness probe
    #[arg(long, value_name = "SPAN", num_args = 0..=1, default_missing_value = "true")]
    fail_readiness: Option<String>,

    /// Fail the postStart hook
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    fail_post_start: Option<String>,

    /// Fail the preStop hook
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    fail_pre_stop: Option<String>,

    /// The CPU that `top` shows [default: the request]
    #[arg(long, value_name = "AMOUNT")]
    cpu: Option<String>,

    /// The memory that `top` shows [default: the request]
    #[arg(long, value_name = "AMOUNT")]
    memory: Option<String>,
}

impl Sim {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        match self {
            Self::Add(add) => {
                let Add { image, selector, container, output, script } = *add;
                let (namespace, script) = (cx.session.selection.namespace.clone(), script.settings());
                let rule =
                    control.add_sim_rule(&SimRule { id: 0, namespace, selector, image, container, script }).await?;
                output.print(cx.console, &rule, |table| rows(table, std::slice::from_ref(&rule)))
            }
            Self::List(output) => {
                let rules = control.sim_rules().await?;
                output.print(cx.console, &rules, |table| rows(table, &rules))
            }
            Self::Clear { id } => control.clear_sim_rules(id).await,
        }
    }
}

impl Script {
    fn settings(self) -> BTreeMap<String, String> {
        let all = [
            ("start-delay", self.start_delay),
            ("exit-after", self.exit_after),
            ("exit-code", self.exit_code),
            ("stop-delay", self.stop_delay),
            ("log", (!self.log.is_empty()).then(|| self.log.join("\n"))),
            ("fail-pull", self.fail_pull),
            ("fail-startup", self.fail_startup),
            ("fail-liveness", self.fail_liveness),
            ("fail-readiness", self.fail_readiness),
            ("fail-post-start", self.fail_post_start),
            ("fail-pre-stop", self.fail_pre_stop),
            ("cpu", self.cpu),
            ("memory", self.memory),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}

fn rows(table: &mut TabWriter, rules: &[SimRule]) {
    table.row(["ID", "NAMESPACE", "SELECTOR", "IMAGE", "CONTAINER", "SCRIPT"]);
    for SimRule { id, namespace, selector, image, container, script } in rules {
        let scope = [namespace, selector, image, container].map(|text| text.as_deref().unwrap_or("*").to_owned());
        let settings = script.iter().map(|(name, value)| match name.as_str() {
            "log" => format!("{name}={value:?}"),
            _ => format!("{name}={value}"),
        });
        table.row([id.to_string()].into_iter().chain(scope).chain([settings.collect::<Vec<_>>().join(" ")]));
    }
}
