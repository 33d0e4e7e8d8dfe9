use serde_json::Value;

use crate::cli::Invocation;
use crate::cli::kube::parse_taint;
use crate::error::Result;
use crate::local::{self, Control, NodeChange, NodeShape, NodeSummary, RunDir};
use crate::model::kube::names;
use crate::model::kube::quantity::Quantity;
use crate::output::PlainOutput;

/// Add simulated nodes, and make nodes fail
#[derive(clap::Subcommand)]
pub(crate) enum Node {
    /// Add nodes that are Ready, and whose pods are simulated
    #[command(after_help = "Examples:
  cairn local node add
  cairn local node add small --cpu 2 --memory 4Gi --zone east
  cairn local node add gpu --resource nvidia.com/gpu=4 --label pool=gpu --taint gpu:NoSchedule")]
    Add(Add),
    /// List the nodes that the plane runs
    #[command(after_help = "Examples:\n  cairn local node list")]
    List(PlainOutput),
    /// Cut nodes off: they are NotReady at once, and their pods are evicted when their tolerations run out
    ///
    /// That takes five minutes unless a pod says otherwise. An evicted pod stays Terminating until its node recovers or
    /// is removed.
    #[command(after_help = "Examples:\n  cairn local node fail small && cairn local clock advance 5m")]
    Fail(Targets),
    /// Make failed nodes Ready again
    #[command(after_help = "Examples:\n  cairn local node recover small")]
    Recover(Targets),
    /// Remove simulated nodes, and their pods with them
    #[command(after_help = "Examples:\n  cairn local node remove small gpu")]
    Remove {
        /// The nodes
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

#[derive(clap::Args)]
pub(crate) struct Targets {
    /// The nodes
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,

    #[command(flatten)]
    output: PlainOutput,
}

#[derive(clap::Args)]
pub(crate) struct Add {
    /// A node for each name [default: the first free one of node-2, node-3 and so on]
    #[arg(value_name = "NAME", value_parser = name)]
    names: Vec<String>,

    /// Its CPUs [default: 16]
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    cpu: Option<String>,

    /// Its memory [default: 64Gi]
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    memory: Option<String>,

    /// How many pods it has room for [default: 250]
    #[arg(long, value_name = "N")]
    pods: Option<u32>,

    /// Any other resource, such as ephemeral-storage or a GPU; can be repeated
    #[arg(long = "resource", value_name = "NAME=AMOUNT", value_delimiter = ',', value_parser = resource)]
    resources: Vec<(String, String)>,

    /// Its label topology.kubernetes.io/zone
    #[arg(long, value_parser = local::parse_zone)]
    zone: Option<String>,

    /// A label; can be repeated
    #[arg(long = "label", value_name = "KEY=VALUE", value_delimiter = ',', value_parser = label)]
    labels: Vec<(String, String)>,

    /// A taint; can be repeated
    #[arg(long = "taint", value_name = "KEY[=VALUE]:EFFECT", value_delimiter = ',', value_parser = parse_taint)]
    taints: Vec<Value>,

    #[command(flatten)]
    output: PlainOutput,
}

/// It is also the value of the node's hostname label.
fn name(text: &str) -> Result<String, String> {
    names::dns_subdomain(text).and(names::label_value(text)).map(|()| text.to_owned())
}

fn amount(text: &str) -> Result<String, String> {
    match text.parse::<Quantity>()? {
        amount if amount.nanos() < 0 => Err("it must not be negative".to_owned()),
        amount => Ok(amount.to_string()),
    }
}

fn pair(text: &str) -> Result<(String, &str), String> {
    let (key, value) = text.split_once('=').ok_or("it needs an equals sign")?;
    names::qualified_name(key).map(|()| (key.to_owned(), value))
}

fn resource(text: &str) -> Result<(String, String), String> {
    let (name, value) = pair(text)?;
    Ok((name, amount(value)?))
}

fn label(text: &str) -> Result<(String, String), String> {
    let (key, value) = pair(text)?;
    names::label_value(value).map(|()| (key, value.to_owned()))
}

impl Node {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let (change, output) = match self {
            Self::List(output) => return print(cx, &output, &control.nodes().await?),
            Self::Add(add) => add.into_change(),
            Self::Fail(Targets { names, output }) => (NodeChange::Fail(distinct(names)), output),
            Self::Recover(Targets { names, output }) => (NodeChange::Recover(distinct(names)), output),
            Self::Remove { names } => {
                let names = distinct(names);
                control.change_nodes(NodeChange::Remove(names.clone())).await?;
                cx.console.note(format_args!("Removed {}.", names.join(", ")));
                return Ok(());
            }
        };
        print(cx, &output, &control.change_nodes(change).await?)
    }
}

impl Add {
    fn into_change(self) -> (NodeChange, PlainOutput) {
        let sizes = [("cpu", self.cpu), ("memory", self.memory), ("pods", self.pods.map(|pods| pods.to_string()))];
        let sizes = sizes.into_iter().filter_map(|(name, amount)| Some((name.to_owned(), amount?)));
        let zone = self.zone.map(|zone| (local::ZONE_LABEL.to_owned(), zone));
        let shape = NodeShape {
            capacity: self.resources.into_iter().chain(sizes).collect(),
            labels: self.labels.into_iter().chain(zone).collect(),
            taints: self.taints,
        };
        (NodeChange::Add(distinct(self.names), shape), self.output)
    }
}

fn distinct(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names.dedup();
    names
}

fn print(cx: &Invocation, output: &PlainOutput, nodes: &[NodeSummary]) -> Result<()> {
    output.print(cx.console, &nodes, |table| {
        table.row(["NAME", "STATUS", "ZONE", "CPU", "MEMORY", "PODS", "TAINTS"]);
        for node in nodes {
            let status = match (node.failed, node.ready) {
                (true, _) => "Failed",
                (false, true) => "Ready",
                (false, false) => "NotReady",
            };
            let size = |name: &str| node.capacity.get(name).map_or("-", |amount| amount.0.as_str());
            let taints: Vec<_> = node.taints.iter().map(|taint| format!("{}:{}", taint.key, taint.effect)).collect();
            let taints = if taints.is_empty() { "-".to_owned() } else { taints.join(",") };
            let zone = node.zone.as_deref().unwrap_or("-");
            table.row([node.name.as_str(), status, zone, size("cpu"), size("memory"), size("pods"), taints.as_str()]);
        }
    })
}
