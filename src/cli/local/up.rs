use crate::cli::Invocation;
use crate::client::user::User;
use crate::error::Result;
use crate::local::{self, FixtureFlags, RunDir, Settings, Started};

/// Start the plane in the background, and return when it serves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local up\n  cairn local up --ephemeral -f examples/web.yaml")]
pub(crate) struct Up {
    #[command(flatten)]
    fixtures: FixtureFlags,

    #[command(flatten)]
    settings: Settings,
}

impl Up {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let fixtures = self.fixtures.read(&cx.session).await?;
        match local::up(run, &self.settings).await? {
            Started::Now(plane) => {
                cx.console.note(format_args!("The local plane is up (pid {}).", plane.pid));
                if plane.ports_moved {
                    cx.console.warn("one of its ports was taken; run `eval \"$(cairn local env)\"` again in each shell that uses it");
                } else if !cx.session.targets_the_plane() {
                    cx.console.note("To work on it, run `cairn context use local` or `eval \"$(cairn local env)\"`.");
                }
                fixtures.seed(run, &cx.session).await
            }
            Started::Earlier(plane) => {
                cx.console.note(format_args!("The local plane is already up (pid {}).", plane.pid));
                if plane.settings != self.settings {
                    cx.console.warn("it was started with other flags; run `cairn local down` first to change them");
                }
                fixtures.apply(run, &cx.session).await
            }
        }
    }
}
