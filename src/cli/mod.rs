//! The command line: a file a command, each a clap struct and a short `run`.

mod completion;
mod context;
mod demo;
mod external;
mod global;
mod identity;
mod image;
mod kube;
mod kubectl_flags;
mod local;
mod man;
mod output_anywhere;
mod switches;
mod version;
mod welcome;
mod whoami;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::kubectl_flags::KubectlFlags;
use self::output_anywhere::Wishes;
use crate::client::Session;
use crate::client::environment::Environment;
use crate::error::{Error, Reason, Result};
use crate::home::Home;
use crate::output::Console;

/// One client for Kubernetes on OpenStack, and a local plane to test against
#[derive(Parser)]
#[command(name = "cairn", bin_name = "cairn", version, max_term_width = 110, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    global: global::GlobalFlags,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    #[command(flatten)]
    Kube(kube::Command),
    #[command(flatten)]
    Identity(identity::Command),
    #[command(subcommand)]
    Image(image::Command),
    Whoami(whoami::Whoami),
    #[command(subcommand)]
    Context(context::Command),
    #[command(subcommand)]
    Local(local::Command),
    Completion(completion::Completion),
    Man(man::Man),
    Options(kubectl_flags::Options),
    Version(version::Version),
    #[command(external_subcommand)]
    External(Vec<OsString>),
}

/// What every command's `run` is given.
struct Invocation {
    console: Console,
    session: Arc<Session>,
}

impl Command {
    async fn run(self, cx: &Invocation) -> Result<()> {
        if cx.session.selection.namespace.is_some()
            && !matches!(self, Self::Kube(_) | Self::Version(_) | Self::External(_))
            && !matches!(self, Self::Local(local::Command::Sim(local::Sim::Add(_))))
        {
            return Err(Error::usage("-n names a Kubernetes namespace, and this command has none")
                .hint("for an OpenStack project use --os-project-name"));
        }
        match self {
            Self::Demo(command) => command.run(cx).await,
            Self::Kube(command) => command.run(cx).await,
            Self::Identity(command) => command.run(cx).await,
            Self::Image(command) => command.run(cx).await,
            Self::Whoami(command) => command.run(cx).await,
            Self::Context(command) => command.run(cx).await,
            Self::Local(command) => command.run(cx).await,
            Self::Completion(command) => command.run(cx),
            Self::Man(command) => command.run(cx),
            Self::Options(command) => command.run(cx),
            Self::Version(command) => command.run(cx).await,
            Self::External(words) => external::run(cx, words).await,
        }
    }
}

/// What a command line of these words is parsed by.
fn grammar(words: &[OsString]) -> clap::Command {
    kubectl_flags::add_to(Cli::command(), words)
}

/// Runs the `cairn` program. The first argument is its name, as in [`std::env::args_os`].
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let words: Vec<_> = arguments.into_iter().collect();
    if words.get(1).is_some_and(|word| word == completion::REQUEST) {
        completion::answer(&words[2..]);
        return ExitCode::SUCCESS;
    }
    if let Some(outcome) = crate::local::run_helper(&words) {
        return outcome;
    }
    let (cli, matches, wishes) = match parse(words) {
        Ok(parsed) => parsed,
        Err(message) => {
            // Help goes through here too, and a closed pipe ends it quietly.
            let _ = message.print();
            return ExitCode::from(if message.use_stderr() { 2 } else { 0 });
        }
    };
    match execute(cli, &matches, &wishes) {
        Ok(()) | Err(Error { reason: Reason::ClosedPipe, .. }) => ExitCode::SUCCESS,
        Err(error) => {
            Console { debug: false }.fail(&error, wishes.is_json());
            ExitCode::from(error.exit.unwrap_or(if error.reason == Reason::Usage { 2 } else { 1 }))
        }
    }
}

fn parse(words: Vec<OsString>) -> Result<(Cli, ArgMatches, Wishes), clap::Error> {
    let read = |words: Vec<OsString>| parse_quickly(&words).map_or_else(|| switches::parse(grammar(&words), words), Ok);
    let (matches, wishes) = match output_anywhere::parse(words.clone(), read) {
        Err(refusal) if refusal.kind() == ErrorKind::InvalidSubcommand => {
            let (flags, command) =
                words.split_at(external::start_of_subcommand(&words).ok_or_else(|| with_file_tip(refusal))?);
            let (cli, matches, wishes) = parse(flags.to_vec())?;
            return Ok((Cli { command: Some(Command::External(command.to_vec())), ..cli }, matches, wishes));
        }
        parsed => parsed?,
    };
    Ok((Cli::from_arg_matches(&matches)?, matches, wishes))
}

/// Parses by the named command alone, since making all the others is most of a short command's work.
/// Help and errors are left to the whole grammar.
fn parse_quickly(words: &[OsString]) -> Option<ArgMatches> {
    let word = words.get(1)?;
    let named = kube::Command::daily_verb(word).or_else(|| Cli::command().find_subcommand(word).cloned())?;
    let root = global::GlobalFlags::augment_args(clap::Command::new("cairn").args_override_self(true));
    kubectl_flags::add_to(root.subcommand(named), words).try_get_matches_from(words).ok()
}

/// For `apply web.yaml`.
fn with_file_tip(mut refusal: clap::Error) -> clap::Error {
    let word = refusal.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
    if [".yaml", ".yml", ".json"].iter().any(|ending| word.ends_with(ending)) {
        refusal.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec!["put -f before a manifest".into()]));
    }
    refusal
}

fn execute(cli: Cli, matches: &ArgMatches, wishes: &Wishes) -> Result<()> {
    let is_external = matches!(cli.command, Some(Command::External(_)));
    let KubectlFlags { overrides, cache, debug } = KubectlFlags::read(matches, is_external)?;
    let (console, mut home) = (Console { debug: debug || cli.global.debug }, Home::locate()?);
    if cli.global.jq.is_some() && is_external {
        return Err(Error::usage("--jq works only on cairn's own commands").hint("pipe the output through jq"));
    }
    wishes.reshaper()?.into_iter().for_each(|reshaper| console.reshape(reshaper));
    home.cache = cache.unwrap_or(home.cache);
    let session = Session::new(home, Environment::of_process(), cli.global.selection(overrides), Arc::new(console));
    // Worker threads cost a client more to start than they save it.
    let runtime = match cli.command {
        Some(Command::Local(local::Command::Serve(_))) => {
            tokio::runtime::Builder::new_multi_thread().enable_all().build()
        }
        _ => tokio::runtime::Builder::new_current_thread().enable_all().build(),
    }
    .map_err(|cause| Error::new(Reason::Io, format!("cannot start: {cause}")))?;
    let cx = Invocation { console, session: Arc::new(session) };
    let outcome = match cli.command {
        Some(command) => runtime.block_on(command.run(&cx)),
        None => runtime.block_on(welcome::run(&cx)),
    };
    // A blocked read of stdin or of the keyring must not keep a finished command alive.
    runtime.shutdown_background();
    outcome
}
