use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{ActAs, RunDir, exports};
use crate::output::shell::{self, Shell};

/// Print the variables that point kubectl, helm and openstack at the plane
///
/// Every other OS_* and HELM_KUBE* variable is unset first, so that nothing left over sends a request to a real cloud.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  eval \"$(cairn local env)\"\n  eval \"$(cairn local env --unset)\"\n  \
                        cairn local env --shell fish | source\n  \
                        cairn local env --as serviceaccount:default/default")]
pub(crate) struct Env {
    /// The shell to write for [default: the calling shell on Linux, else bash, or powershell on Windows]
    #[arg(long, value_enum)]
    shell: Option<Shell>,

    /// Unset the variables instead
    #[arg(long, conflicts_with = "actor")]
    unset: bool,

    #[command(flatten)]
    act_as: ActAs,

    /// Print a JSON object instead, with null for each variable to unset
    #[arg(short, long, value_parser = ["json"], value_name = "FORMAT", conflicts_with = "shell")]
    output: Option<String>,
}

impl Env {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let env = &cx.session.env;
        let assignments =
            if self.unset { Ok(exports::leave(env)) } else { self.act_as.variables(run, &cx.session).await };
        if self.output.is_some() {
            return cx.console.json(&shell::by_name(&assignments?));
        }
        let shell = self.shell.unwrap_or_else(Shell::of_caller);
        match assignments {
            Ok(assignments) => cx.console.write(&shell.script(&assignments)),
            // `eval` does not see our exit code, and the commands after it must not reach a real cloud.
            Err(error) => {
                cx.console.write(&(shell.script(&self.act_as.dead_end(run, env)) + shell.failure())).and(Err(error))
            }
        }
    }
}
