use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tokio::process::Command;

use crate::cli::Invocation;
use crate::client::Selection;
use crate::client::user::User;
use crate::error::{Error, Reason, Result, plain};
use crate::local::tether::{self, Tether};
use crate::local::{ActAs, Evidence, FixtureFlags, Fixtures, RunDir, Settings, exports};
use crate::output::shell::Assignment;
use crate::sys::relay::Relay;

/// A shell's exit codes for a command that it cannot start.
const NOT_FOUND: u8 = 127;
const NOT_RUNNABLE: u8 = 126;

/// Run a command against a fresh, private plane, then remove the plane
///
/// The command gets the plane's variables and none that lead elsewhere, and `cairn local` inside it means that plane.
/// Signals are passed on, and its exit code becomes cairn's. Your own plane and contexts are left alone.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn local run -- cairn get nodes
  cairn local run -f examples/web.yaml --keep-on-failure failed -- cairn rollout status deployment/web
  cairn local run --as serviceaccount:default/default -- cairn auth can-i --list")]
pub(crate) struct Run {
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    #[command(flatten)]
    fixtures: FixtureFlags,

    #[command(flatten)]
    act_as: ActAs,

    /// If the command fails, save the plane's log, requests and state in this folder
    #[arg(long, value_name = "FOLDER", value_parser = Evidence::parse_folder)]
    keep_on_failure: Option<PathBuf>,

    #[command(flatten)]
    settings: Settings,
}

impl Run {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if self.settings.etcd != Default::default() {
            return Err(Error::usage("this plane is ephemeral, so it cannot be kept in etcd").hint("leave out --etcd"));
        }
        let Selection { context, os_cloud, kubeconfig, .. } = &cx.session.selection;
        if context.is_some() || os_cloud.is_some() || kubeconfig.is_some() {
            let refusal = Error::usage("the command runs against its own plane, so no other target can be chosen");
            return Err(refusal.hint("leave out --context, --os-cloud and --kubeconfig"));
        }
        let fixtures = self.fixtures.read(&cx.session).await?;
        let mut relay =
            Relay::new().map_err(|cause| Error::new(Reason::Io, format!("cannot listen for signals: {cause}")))?;
        let mut plane = Tether::launch(&self.settings)?;
        let outcome = self.attend(cx, &mut plane, fixtures, &mut relay).await;
        match plane.cut().await {
            Err(error) if outcome.is_err() => cx.console.warn(&error.to_string()),
            removed => removed?,
        }
        outcome
    }

    async fn attend(&self, cx: &Invocation, plane: &mut Tether, fixtures: Fixtures, relay: &mut Relay) -> Result<()> {
        let run = RunDir::new(&unless_interrupted(relay, plane.ready()).await?);
        let prepared = async {
            tether::carry_protection(&cx.session.home, &run.home)?;
            fixtures.seed(&run, &cx.session).await?;
            Ok(exports::privately(&run.home, self.act_as.first_variables(&run, &cx.session).await?))
        };
        let outcome = match unless_interrupted(relay, prepared).await {
            Ok(variables) => self.execute(plane, variables, relay).await,
            Err(error) => Err(error),
        };
        if let (Err(_), Some(folder)) = (&outcome, &self.keep_on_failure) {
            keep(cx, &run, folder).await.unwrap_or_else(|error| cx.console.warn(&error.to_string()));
        }
        outcome
    }

    async fn execute(&self, plane: &mut Tether, variables: Vec<Assignment>, relay: &mut Relay) -> Result<()> {
        let (program, arguments) = self.command.split_first().ok_or_else(|| Error::usage("name a command"))?;
        let mut command = Command::new(program);
        for Assignment { name, value } in variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let failed = |cause: std::io::Error| Error {
            exit: Some(if cause.kind() == ErrorKind::NotFound { NOT_FOUND } else { NOT_RUNNABLE }),
            ..Error::new(Reason::Io, format!("cannot run {}: {}", Path::new(program).display(), plain(&cause)))
        };
        let mut child = command.args(arguments).spawn().map_err(failed)?;
        plane.tie(child.id()).await;
        let code = relay.wait(&mut child).await.map_err(failed)?;
        plane.tie(None).await;
        if code == 0 { Ok(()) } else { Err(Error::silent(code)) }
    }
}

async fn unless_interrupted<T>(relay: &mut Relay, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        biased;
        code = relay.interruption() => Err(Error::silent(code)),
        outcome = work => outcome,
    }
}

async fn keep(cx: &Invocation, run: &RunDir, wanted: &Path) -> Result<()> {
    let evidence = Evidence::claim(wanted)?;
    let folder = evidence.folder.display();
    let incomplete = |cause: Error| Error { hint: None, ..cause.context(format_args!("{folder} is incomplete")) };
    evidence.save(run, &cx.session).await.map_err(incomplete)?;
    cx.console.note(format_args!("The plane's log, requests and state are in {folder}."));
    Ok(())
}
