//! The command line: a file a command, each a clap struct and a short `run`.

mod completion;
mod context;
mod demo;
mod global;
mod identity;
mod image;
mod kube;
mod local;
mod man;
mod output_anywhere;
mod switches;
mod version;
mod welcome;
mod whoami;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
    Version(version::Version),
}

/// What every command's `run` is given.
struct Invocation {
    console: Console,
    session: Arc<Session>,
}

impl Command {
    async fn run(self, cx: &Invocation) -> Result<()> {
        if cx.session.selection.namespace.is_some() && !matches!(self, Self::Kube(_) | Self::Version(_)) {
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
            Self::Version(command) => command.run(cx).await,
        }
    }
}

/// Runs the `cairn` program. The first argument is its name, as in [`std::env::args_os`].
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let parsed =
        output_anywhere::parse(arguments.into_iter().collect(), |words| switches::parse(Cli::command(), words))
            .and_then(|(matches, as_json)| Ok((Cli::from_arg_matches(&matches)?, as_json)));
    let (cli, as_json) = match parsed {
        Ok(parsed) => parsed,
        Err(message) => {
            // Help goes through here too, and a closed pipe ends it quietly.
            let _ = message.print();
            return ExitCode::from(if message.use_stderr() { 2 } else { 0 });
        }
    };
    let console = Console { debug: cli.global.debug };
    match execute(cli, console) {
        Ok(()) | Err(Error { reason: Reason::ClosedPipe, .. }) => ExitCode::SUCCESS,
        Err(error) => {
            console.fail(&error, as_json);
            ExitCode::from(if error.reason == Reason::Usage { 2 } else { 1 })
        }
    }
}

fn execute(cli: Cli, console: Console) -> Result<()> {
    let session = Session::new(Home::locate()?, Environment::of_process(), cli.global.selection(), Arc::new(console));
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
