use super::select::FileFlags;
use super::streams::{PatienceFlag, object};
use crate::cli::Invocation;
use crate::error::Result;
use crate::ops::kube::container::forward::{Address, Event, Forward};
use crate::ops::kube::container::ports::Mapping;
use crate::sys::process::stop_requested;

/// Reach a pod's ports from this machine; when the pod goes, move to the next
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn port-forward deployment/web 8080:80
  cairn port-forward service/web :80")]
pub(crate) struct PortForward {
    /// A pod's name, or TYPE/NAME of a workload or a service
    #[arg(value_name = "POD")]
    name: String,

    /// A port's number or name; with an empty LOCAL, any free port is taken
    #[arg(value_name = "[LOCAL:]REMOTE", required = true)]
    ports: Vec<Mapping>,

    /// Where to listen: localhost, or IP addresses
    #[arg(long, value_name = "ADDRESS,...", value_delimiter = ',', default_value = "localhost", value_parser = address)]
    address: Vec<Address>,

    #[command(flatten)]
    patience: PatienceFlag,
}

fn address(text: &str) -> Result<Address, &'static str> {
    match text {
        "localhost" => Ok(Address::Localhost),
        _ => text.parse().map(Address::Ip).map_err(|_| "it is neither localhost nor an IP address"),
    }
}

impl PortForward {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (object, console) = (object(cx, Some(&self.name), &FileFlags::default()).await?, cx.console);
        cx.session.announce_cluster_write()?;
        let patience = self.patience.pod_running_timeout;
        let forward = Forward::start(cx.session.kube()?, object, &self.ports, &self.address, patience).await?;
        let stop = stop_requested()?;
        // A script may read the first line and no more, and still want its port.
        let say = |line: String| drop(console.line(line));
        forward.listeners.iter().for_each(|each| say(format!("Forwarding from {} -> {}", each.local, each.remote)));
        let tell = |event| match event {
            Event::Connection(port) => say(format!("Handling connection for {port}")),
            Event::Failed(port, error) => console.note(format_args!("an error occurred forwarding {port}: {error}")),
            Event::Lost(pod) => console.note(format_args!("pod/{pod} is gone; waiting for the next")),
            Event::Moved(pod) => console.note(format_args!("Forwarding to pod/{pod} from now on")),
        };
        tokio::select! {
            error = forward.run(&tell) => Err(error),
            () = stop => Ok(()),
        }
    }
}
