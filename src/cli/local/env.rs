use std::collections::BTreeMap;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{RunDir, exports};
use crate::output::shell::Shell;

/// Print the variables that point kubectl, helm and openstack at the plane
///
/// Every other OS_* and HELM_KUBE* variable is unset first, so that nothing left over sends a request to a real cloud.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  eval \"$(cairn local env)\"\n  eval \"$(cairn local env --unset)\"\n  \
                        cairn local env --shell fish | source")]
pub(crate) struct Env {
    /// The shell to write for [default: the calling shell on Linux, else bash, or powershell on Windows]
    #[arg(long, value_enum)]
    shell: Option<Shell>,

    /// Unset the variables instead
    #[arg(long)]
    unset: bool,

    /// Print a JSON object instead, with null for each variable to unset
    #[arg(short, long, value_parser = ["json"], value_name = "FORMAT", conflicts_with = "shell")]
    output: Option<String>,
}

impl Env {
    pub(super) fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let env = &cx.session.env;
        let assignments = if self.unset {
            Ok(exports::leave(env))
        } else {
            run.require_running().and_then(|_| exports::enter(&run.home, env))
        };
        if self.output.is_some() {
            return cx
                .console
                .json(&assignments?.iter().map(|each| (&each.name, &each.value)).collect::<BTreeMap<_, _>>());
        }
        let shell = self.shell.unwrap_or_else(Shell::of_caller);
        match assignments {
            Ok(assignments) => cx.console.write(&shell.script(&assignments)),
            // `eval` does not see our exit code, and the commands after it must not reach a real cloud.
            Err(error) => {
                cx.console.write(&(shell.script(&exports::dead_end(&run.home, env)) + shell.failure())).and(Err(error))
            }
        }
    }
}
