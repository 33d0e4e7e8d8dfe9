use std::cmp::Reverse;
use std::sync::Arc;

use jiff::SignedDuration;
use serde_json::{Value, json};

use crate::cli::Invocation;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::duration;
use crate::model::kube::loose::Loose;
use crate::model::kube::quantity::Quantity;
use crate::ops::kube::usage::{self, Usage};
use crate::output::PlainOutput;

const UNKNOWN: &str = "<unknown>";
const RULE: &str = "________";
/// A pod that is younger may just not have been measured yet.
const METRICS_DELAY: SignedDuration = SignedDuration::from_mins(2);

/// Show the CPU and memory that nodes or pods use
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  cairn top node\n  cairn top pod -A --sort-by=memory")]
pub(crate) enum Top {
    #[command(visible_aliases = ["nodes", "no"])]
    Node(Nodes),
    #[command(visible_aliases = ["pods", "po"])]
    Pod(Pods),
}

#[derive(clap::Args)]
struct Common {
    /// Only this one
    #[arg(conflicts_with = "selector")]
    name: Option<String>,

    /// Only those with these labels: app=web, tier!=db, 'env in (a,b)'
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    /// Put those that use the most first
    #[arg(long, value_name = "RESOURCE")]
    sort_by: Option<Order>,

    /// Show swap too
    #[arg(long)]
    show_swap: bool,

    /// Leave out the heading
    #[arg(long)]
    no_headers: bool,

    /// Has no effect: metrics are read as JSON
    #[arg(long, hide_short_help = true)]
    use_protocol_buffers: bool,

    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Cpu,
    Memory,
}

/// Show what nodes use, and how much of their room that is
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn top node\n  cairn top node -l kubernetes.io/os=linux --show-capacity")]
pub(crate) struct Nodes {
    #[command(flatten)]
    common: Common,

    /// Give shares of the capacity, not of what is allocatable
    #[arg(long)]
    show_capacity: bool,
}

/// Show what pods use
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn top pod -l app=web --containers\n  cairn top pod -A --sort-by=cpu --sum")]
pub(crate) struct Pods {
    #[command(flatten)]
    common: Common,

    /// Only those with these fields: metadata.name=web
    #[arg(long, value_name = "FIELDS", conflicts_with = "name")]
    field_selector: Option<String>,

    /// In every namespace
    #[arg(short = 'A', long, conflicts_with = "name")]
    all_namespaces: bool,

    /// A row for each container
    #[arg(long)]
    containers: bool,

    /// Add a row with the total
    #[arg(long)]
    sum: bool,
}

impl Top {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let kube = cx.session.kube()?;
        match self {
            Self::Node(nodes) => nodes.run(cx, &kube).await,
            Self::Pod(pods) => pods.run(cx, &kube).await,
        }
    }
}

impl Common {
    /// Nodes, pods or containers.
    fn sort(&self, metrics: &mut [Value]) {
        metrics.sort_by_cached_key(|each| {
            let amount = self.sort_by.map(|order| match order {
                Order::Cpu => Usage::of(each).cpu.millis(),
                Order::Memory => Usage::of(each).memory.units(),
            });
            (Reverse(amount), [each.namespace(), each.name(), each["name"].text()].map(str::to_owned))
        });
    }

    /// The first row is the heading.
    fn print(&self, cx: &Invocation, metrics: &[Value], rows: &[Vec<String>]) -> Result<()> {
        self.output.print(cx.console, &json!({"apiVersion": "v1", "kind": "List", "items": metrics}), |table| {
            // kubectl pads the last column too.
            for row in &rows[usize::from(self.no_headers)..] {
                table.row(row.iter().map(String::as_str).chain([""]));
            }
        })
    }

    fn resources(&self) -> usize {
        if self.show_swap { 3 } else { 2 }
    }
}

impl Nodes {
    async fn run(self, cx: &Invocation, kube: &Arc<Kube>) -> Result<()> {
        let Common { name, selector, .. } = &self.common;
        let all =
            Collection { labels: selector.clone(), ..Collection::new(Resource::builtin("v1", "Node", false), None) };
        let mut metrics = usage::metrics(kube, &all, name.as_deref()).await?;
        if metrics.is_empty() {
            return Err(Error::new(Reason::NotFound, "metrics not available yet"));
        }
        self.common.sort(&mut metrics);
        let nodes = match name {
            Some(name) => vec![kube.get(&all, name).await?],
            None => kube.list(&all).await?,
        };
        let width = 1 + 2 * self.common.resources();
        let heading = ["NAME", "CPU(cores)", "CPU(%)", "MEMORY(bytes)", "MEMORY(%)", "SWAP(bytes)", "SWAP(%)"];
        let mut rows = vec![heading.map(str::to_owned).to_vec()];
        for measured in &metrics {
            rows.push(self.row(measured, nodes.iter().find(|node| node.name() == measured.name())));
        }
        for node in nodes.iter().filter(|node| metrics.iter().all(|measured| measured.name() != node.name())) {
            rows.push(vec![node.name().to_owned()]);
        }
        rows.iter_mut().for_each(|row| row.resize(width, UNKNOWN.to_owned()));
        self.common.print(cx, &metrics, &rows)
    }

    fn row(&self, metrics: &Value, node: Option<&Value>) -> Vec<String> {
        let status = node.map_or(&Value::Null, |node| &node["status"]);
        let room = Usage::listed(&status[if self.show_capacity { "capacity" } else { "allocatable" }]);
        let share = |used: Quantity, room: Quantity| match room.nanos() {
            _ if node.is_none() => UNKNOWN.to_owned(),
            0 => "0%".to_owned(),
            _ => format!("{}%", (used.millis() as f64 / room.millis() as f64 * 100.0) as i64),
        };
        let used = Usage::of(metrics);
        let [cpu, memory, swap] = amounts(used);
        let mut row =
            vec![metrics.name().to_owned(), cpu, share(used.cpu, room.cpu), memory, share(used.memory, room.memory)];
        if let Some(capacity) = status["nodeInfo"]["swap"]["capacity"].as_i64() {
            row.extend([swap, share(used.swap.unwrap_or(Quantity::count(0)), Quantity::count(capacity))]);
        }
        row
    }
}

impl Pods {
    async fn run(self, cx: &Invocation, kube: &Arc<Kube>) -> Result<()> {
        let pods = Collection::new(Resource::pods(), (!self.all_namespaces).then_some(&kube.namespace));
        let pods = Collection { labels: self.common.selector.clone(), fields: self.field_selector.clone(), ..pods };
        let mut metrics = usage::metrics(kube, &pods, self.common.name.as_deref()).await?;
        if metrics.is_empty() && self.common.output.is_for_people() {
            return explain_absence(cx, kube, &pods).await;
        }
        self.common.sort(&mut metrics);
        let row = |[namespace, pod, name]: [&str; 3], amounts: &[String]| {
            let names = [self.all_namespaces.then_some(namespace), self.containers.then_some(pod), Some(name)];
            let amounts = amounts.iter().take(self.common.resources()).cloned();
            names.into_iter().flatten().map(str::to_owned).chain(amounts).collect::<Vec<_>>()
        };
        let heading = ["CPU(cores)", "MEMORY(bytes)", "SWAP(bytes)"].map(str::to_owned);
        let mut rows = vec![row(["NAMESPACE", "POD", "NAME"], &heading)];
        for pod in &metrics {
            if !self.containers {
                rows.push(row([pod.namespace(), "", pod.name()], &amounts(Usage::of(pod))));
                continue;
            }
            let mut containers = pod["containers"].list().to_vec();
            self.common.sort(&mut containers);
            for container in &containers {
                rows.push(row([pod.namespace(), pod.name(), container["name"].text()], &amounts(Usage::of(container))));
            }
        }
        if self.sum {
            rows.extend(
                [[RULE; 3].map(str::to_owned), amounts(Usage::total(&metrics))].map(|cells| row([""; 3], &cells)),
            );
        }
        self.common.print(cx, &metrics, &rows)
    }
}

/// Having no metrics is fine only if there are no pods.
async fn explain_absence(cx: &Invocation, kube: &Arc<Kube>, pods: &Collection) -> Result<()> {
    let found = kube.list(pods).await?;
    let age = |pod: &Value| pod["metadata"]["creationTimestamp"].time().map(|made| kube.now().duration_since(made));
    let overdue = found.iter().find_map(|pod| Some((pod, age(pod).filter(|age| *age > METRICS_DELAY)?)));
    let message = match overdue {
        Some((pod, age)) => {
            let age = duration::human(age.as_secs());
            format!("Metrics not available for pod {}/{}, age: {age}", pod.namespace(), pod.name())
        }
        None if !found.is_empty() => "metrics not available yet".to_owned(),
        None => {
            let place = pods.namespace.as_ref().map(|namespace| format!(" in {namespace} namespace."));
            cx.console.note(format_args!("No resources found{}", place.unwrap_or_default()));
            return Ok(());
        }
    };
    Err(Error::new(Reason::NotFound, message))
}

fn amounts(usage: Usage) -> [String; 3] {
    let mebibytes = |amount: Option<Quantity>| format!("{}Mi", amount.map_or(0, Quantity::units) >> 20);
    [format!("{}m", usage.cpu.millis()), mebibytes(Some(usage.memory)), mebibytes(usage.swap)]
}
