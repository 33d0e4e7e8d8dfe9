//! Completion. Each shell's script only hands the words typed so far to `cairn __complete`, and shows its answer.

mod live;

use std::ffi::OsString;
use std::sync::Arc;

use clap::{Arg, Command};
use clap_complete::engine::{self, ArgValueCompleter, CompletionCandidate};

use self::live::{Lookup, Names};
use super::{Invocation, external};
use crate::error::Result;
use crate::model::text::printable;
use crate::output::Console;
use crate::output::shell::Shell;

pub(super) const REQUEST: &str = "__complete";

/// Print the completion script for a shell
///
/// It offers commands and flags, and the names of kinds, objects, namespaces, images and contexts.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(cairn completion bash)\n  \
                        cairn completion fish > ~/.config/fish/completions/cairn.fish")]
pub(super) struct Completion {
    /// The shell
    shell: Shell,
}

impl Completion {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        cx.console.write(match self.shell {
            Shell::Bash => include_str!("scripts/cairn.bash"),
            Shell::Zsh => include_str!("scripts/cairn.zsh"),
            Shell::Fish => include_str!("scripts/cairn.fish"),
            Shell::Powershell => include_str!("scripts/cairn.ps1"),
        })
    }
}

/// Prints what the last of `typed` may become, one a line, with any help after a tab. It never fails.
pub(super) fn answer(typed: &[OsString]) {
    let Some(current) = typed.last().and_then(|word| word.to_str()) else { return };
    let words: Vec<_> = [OsString::from("cairn")].into_iter().chain(typed.iter().cloned()).collect();
    let (lookup, last) = (Arc::new(Lookup::new(words[..typed.len()].to_vec())), typed.len());
    let mut grammar = super::grammar(&words).disable_help_subcommand(true);
    // Some commands have no arguments until they are built. Building takes time, so only those on the line are kept.
    grammar = grammar.mut_subcommands(|inner| match super::words::mention(&words, &inner) {
        true => inner,
        false => Command::new(inner.get_name().to_owned()).about(inner.get_about().cloned().unwrap_or_default()),
    });
    grammar.build();
    grammar = with_live_names(grammar, "", &lookup);
    // Without a folder no files are offered; the shells do that themselves when there is no answer.
    let mut found = engine::complete(&mut grammar, words, last, None).unwrap_or_default();
    if last == 1 {
        found.extend(external::plugin_names().into_iter().filter(|name| name.starts_with(current)).map(Into::into));
    }
    let line = |candidate: &CompletionCandidate| {
        let value = candidate.get_value().to_str().filter(|value| printable(value) == *value)?;
        let help = candidate.get_help().map(|help| format!("\t{}", printable(&help.to_string()))).unwrap_or_default();
        (current.starts_with('-') || !value.starts_with('-')).then(|| format!("{value}{help}\n"))
    };
    // A shell that has stopped reading needs no word of it.
    let _ = Console { debug: false }.write(&found.iter().filter_map(line).collect::<String>());
}

/// `path` is the command's, as in `image member list`.
fn with_live_names(command: Command, path: &str, lookup: &Arc<Lookup>) -> Command {
    let complete = |argument: Arg| {
        let (Some(names), lookup) = (Names::of(path, &argument), lookup.clone()) else { return argument };
        argument.add(ArgValueCompleter::new(move |current: &std::ffi::OsStr| {
            lookup
                .names(names, &current.to_string_lossy())
                .into_iter()
                .map(CompletionCandidate::new)
                .collect::<Vec<_>>()
        }))
    };
    command.mut_args(complete).mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        with_live_names(inner, path.trim_start(), lookup)
    })
}
