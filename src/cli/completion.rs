use clap::CommandFactory;

use super::{Cli, Invocation};
use crate::error::Result;
use crate::output::shell::Shell;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(cairn completion bash)\n  \
                        cairn completion fish > ~/.config/fish/completions/cairn.fish")]
pub(super) struct Completion {
    /// The shell
    shell: Shell,
}

impl Completion {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let shell = match self.shell {
            Shell::Bash => clap_complete::Shell::Bash,
            Shell::Zsh => clap_complete::Shell::Zsh,
            Shell::Fish => clap_complete::Shell::Fish,
            Shell::Powershell => clap_complete::Shell::PowerShell,
        };
        // The generators offer hidden flags too, and would repeat every `--os-*` under every command.
        let once = |flag: clap::Arg| if flag.is_hide_set() { flag.global(false) } else { flag };
        let mut command = Cli::command().disable_help_subcommand(true).mut_args(once);
        // Into memory first: the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "cairn", &mut script);
        cx.console.write(&String::from_utf8_lossy(&script))
    }
}
