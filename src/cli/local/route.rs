use std::net::SocketAddr;

use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{self, Control, RunDir, ServicePort};
use crate::output::PlainOutput;

/// Send the API server's calls to a Service to a process on this machine, and list such routes
///
/// Webhooks and APIServices name Services, whose addresses the plane does not route. The process must still show a
/// certificate for SERVICE.NAMESPACE.svc.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn local route default/my-webhook:443 127.0.0.1:9443
  cairn local route
  cairn local route --delete default/my-webhook:443")]
pub(crate) struct Route {
    /// The Service and its port
    #[arg(value_name = "NAMESPACE/SERVICE:PORT", requires = "to")]
    from: Option<ServicePort>,

    /// Where the process listens
    #[arg(value_name = "127.0.0.1:PORT")]
    to: Option<SocketAddr>,

    /// Remove a route
    #[arg(long, value_name = "NAMESPACE/SERVICE:PORT", conflicts_with = "from")]
    delete: Option<ServicePort>,

    #[command(flatten)]
    output: PlainOutput,
}

impl Route {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let routes = match (self.from.zip(self.to), self.delete) {
            (Some((from, to)), _) => control.add_route(local::Route { from, to }).await?,
            (None, Some(from)) => control.remove_route(from).await?,
            (None, None) => control.routes().await?,
        };
        self.output.print(cx.console, &routes, |table| {
            table.row(["SERVICE", "GOES TO"]);
            for route in &routes {
                table.row([route.from.to_string(), route.to.to_string()]);
            }
        })
    }
}
