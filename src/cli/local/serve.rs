use serde::Serialize;
use serde_json::json;

use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::local::{self, FixtureFlags, Fixtures, RunDir, Settings, Throwaway, exports, tether};
use crate::output::shell;
use crate::sys::process;

/// Run the plane in the foreground until Ctrl-C, with its log on stderr
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local serve --ephemeral\n  \
                        cairn local serve --ephemeral --handshake -f examples/web.yaml")]
pub(crate) struct Serve {
    /// For a test fixture: use a private home, print its variables as a line of JSON, and end when stdin closes
    #[arg(long, requires = "ephemeral")]
    handshake: bool,

    #[command(flatten)]
    fixtures: FixtureFlags,

    #[command(flatten)]
    settings: Settings,

    /// How `local up` and `local run` pass their settings on; they expect one line that says how the start went
    #[arg(long, hide = true, value_parser = |json: &str| serde_json::from_str::<Settings>(json))]
    launched_with: Option<Settings>,

    /// Be the plane of `local run`
    #[arg(long, hide = true, requires = "launched_with")]
    tethered: bool,
}

impl Serve {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        match self.launched_with {
            Some(settings) if self.tethered => return serve_for_run(cx, settings).await,
            Some(settings) => return serve_for_up(cx, run, settings).await,
            None => {}
        }
        if self.handshake && self.fixtures.reads_stdin() {
            return Err(Error::usage("--handshake needs stdin for itself").hint("give -f a file"));
        }
        let fixtures = self.fixtures.read(&cx.session).await?;
        let mut stop = std::pin::pin!(process::stop_requested()?);
        if self.handshake {
            let plane = Throwaway::start(self.settings).await?;
            let outcome = tokio::select! {
                biased;
                () = stop => Ok(()),
                outcome = shake_hands(cx, RunDir::new(&plane.home), fixtures) => outcome,
            };
            return outcome.and(plane.remove().await);
        }
        let mut applied = Ok(());
        let until = async {
            tokio::select! {
                biased;
                () = &mut stop => {}
                Err(error) = fixtures.apply(run, &cx.session) => applied = Err(error),
            }
        };
        local::serve(run, self.settings, |_| Ok(()), until).await.and(applied)
    }
}

/// Returns when stdin has closed.
async fn shake_hands(cx: &Invocation, run: RunDir, fixtures: Fixtures) -> Result<()> {
    tether::carry_protection(&cx.session.home, &run.home)?;
    fixtures.seed(&run, &cx.session).await?;
    let variables = exports::privately(&run.home, exports::enter(&run.home, &cx.session.env)?);
    let greeting = json!({"env": shell::by_name(&variables), "endpoints": run.require_running()?.endpoints});
    cx.console.write(&format!("{greeting}\n"))?;
    // An input that fails is as good as closed.
    let _ = tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await;
    Ok(())
}

async fn serve_for_up(cx: &Invocation, run: &RunDir, settings: Settings) -> Result<()> {
    let outcome = local::serve(run, settings, |running| report(cx, Ok(running)), process::stop_requested()?).await;
    outcome.inspect_err(|error| drop(report::<()>(cx, Err(error))))
}

async fn serve_for_run(cx: &Invocation, settings: Settings) -> Result<()> {
    let stop = process::stop_requested()?;
    let mut plane = match Throwaway::start(settings).await {
        Ok(plane) => plane,
        // Our stderr is the launcher's, which says it once.
        Err(error) => return report::<()>(cx, Err(&error)),
    };
    let outcome = match report(cx, Ok(plane.folder())) {
        Ok(()) => tether::keep(&mut plane, stop).await,
        unheard => unheard,
    };
    outcome.and(plane.remove().await)
}

fn report<T: Serialize>(cx: &Invocation, outcome: Result<T, &Error>) -> Result<()> {
    let line = serde_json::to_string(&outcome).map_err(|cause| Error::output(cause.into()))?;
    cx.console.write(&(line + "\n"))
}
