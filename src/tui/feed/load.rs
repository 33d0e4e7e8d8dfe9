//! How full the nodes are: by metrics.k8s.io where a cluster serves it, and else by what their pods request.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::{Outlet, rows};
use crate::client::kube::{Call, Collection, Kube, ListMeta, RawList, Reader, Resource, decode};
use crate::error::Result;
use crate::informer::{Delta, Update, Watched, object_key};
use crate::model::kube::loose::Loose;
use crate::model::kube::metrics::{GROUP, SIMULATED};
use crate::model::kube::pod::resources::{self, CPU, MEMORY};
use crate::model::kube::quantity::Quantity;
use crate::tui::state::{Load, News, NodeLoad, Pair};

const METRICS: &str = "/apis/metrics.k8s.io/v1beta1/nodes";
const SAMPLE_EVERY: Duration = Duration::from_secs(5);
/// A change waits this long for more of its kind.
const GATHER_FOR: Duration = Duration::from_millis(250);
/// More of each than any screen has room for.
const MOST_SAMPLES: usize = 200;
const MOST_NODES: usize = 100;

/// All that is kept of a node, which offers its amounts, or of a pod, which takes them.
struct Share {
    key: String,
    version: String,
    node: String,
    ready: bool,
    amounts: Pair,
}

impl Watched for Share {
    fn key(&self) -> String {
        self.key.clone()
    }

    fn uid(&self) -> &str {
        ""
    }

    fn version(&self) -> &str {
        &self.version
    }
}

#[derive(Clone)]
struct ShareReader(fn(&str) -> Result<Share>);

impl Reader for ShareReader {
    type Object = Share;

    fn page(&mut self, body: &[u8]) -> Result<(ListMeta, Vec<Share>)> {
        let list: RawList = decode(body)?;
        let shares = list.items().map(self.0).collect::<Result<_>>()?;
        Ok((list.metadata, shares))
    }

    fn event(&mut self, object: &str) -> Result<Option<Share>> {
        self.0(object).map(Some)
    }
}

fn pair(list: &Value) -> Pair {
    let amount = |name| list[name].text().parse::<Quantity>().ok();
    [amount(CPU).map_or(0, Quantity::millis), amount(MEMORY).map_or(0, Quantity::units)]
}

fn of_node(text: &str) -> Result<Share> {
    let node: Value = decode(text.as_bytes())?;
    let (key, version) = (node.name().to_owned(), node["metadata"]["resourceVersion"].shown());
    Ok(Share {
        node: key.clone(),
        key,
        version,
        ready: node.holds("Ready"),
        amounts: pair(&node["status"]["allocatable"]),
    })
}

fn of_pod(text: &str) -> Result<Share> {
    let Pod { metadata, spec, .. } = decode(text.as_bytes())?;
    let (spec, key) =
        (spec.unwrap_or_default(), object_key(metadata.namespace.as_deref(), &metadata.name.unwrap_or_default()));
    let (asked, version) = (resources::requests(&spec, &[]), metadata.resource_version.unwrap_or_default());
    let node = spec.node_name.unwrap_or_default();
    Ok(Share { key, version, node, ready: true, amounts: [asked.get(CPU), asked.get(MEMORY)] })
}

fn add(sum: &mut Pair, amounts: Pair, sign: i64) {
    sum.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum = sum.saturating_add(amount.saturating_mul(sign)));
}

async fn measured(kube: &Kube) -> Result<HashMap<String, Pair>> {
    let list: Value = kube.json(&Call::get(METRICS)).await?;
    let real = list["items"].list().iter().filter(|node| node["metadata"]["annotations"][SIMULATED].is_null());
    Ok(real.map(|node| (node.name().to_owned(), pair(&node["usage"]))).collect())
}

pub(super) async fn has_metrics(kube: &Arc<Kube>) -> Result<bool> {
    Ok(kube.catalog(&|_| true).await?.preferred().iter().any(|kind| kind.group == GROUP))
}

pub(super) async fn feed(kube: &Arc<Kube>, out: &Outlet) -> Result<()> {
    let mut used = if has_metrics(kube).await? { measured(kube).await.unwrap_or_default() } else { HashMap::new() };
    let is_measured = !used.is_empty();
    let mut of_nodes = kube.watch_with(Collection::new(rows::nodes(), None).list()?, ShareReader(of_node));
    let mut of_pods = if is_measured {
        stream::once(async { Update::Synced }).chain(stream::pending()).boxed()
    } else {
        requests(kube)?
    };
    let (mut nodes, mut history) = (BTreeMap::new(), VecDeque::new());
    let (mut synced, mut next_sample, mut next_report) = ([false; 2], Instant::now(), Instant::now());
    loop {
        let (is_of_pods, update) = tokio::select! {
            Some(update) = of_nodes.next() => (false, update),
            // Whoever may not see the nodes is spared the list of all pods.
            Some(update) = of_pods.next(), if synced[0] => (true, update),
            () = sleep_until(next_report), if synced == [true; 2] => {
                let is_sample = next_sample <= Instant::now();
                if is_sample && is_measured {
                    used = measured(kube).await?;
                }
                let mut load = summary(&nodes, &used, is_measured);
                if is_sample {
                    history.drain(..(history.len() + 1).saturating_sub(MOST_SAMPLES));
                    history.push_back(load.total.shares());
                    next_sample = Instant::now() + SAMPLE_EVERY;
                }
                (load.history, next_report) = (history.iter().copied().collect(), next_sample);
                out.send(News::Load(load)).await;
                continue;
            }
        };
        match update {
            Update::Synced => {
                synced[usize::from(is_of_pods)] = true;
                out.send(News::Loaded).await;
            }
            Update::Failed(error) => out.bear(error).await?,
            Update::Changed(deltas) if is_of_pods => deltas.iter().for_each(|delta| count(&mut used, delta)),
            Update::Changed(deltas) => deltas.iter().for_each(|delta| {
                let node = delta.object();
                drop(if delta.is_gone() { nodes.remove(&node.key) } else { nodes.insert(node.key(), node.clone()) });
            }),
        }
        next_report = next_report.min(Instant::now() + GATHER_FOR);
    }
}

fn requests(kube: &Arc<Kube>) -> Result<BoxStream<'static, Update<Share>>> {
    let fields = Some("status.phase!=Succeeded,status.phase!=Failed".to_owned());
    Ok(kube.watch_with(Collection { fields, ..Collection::new(Resource::pods(), None) }.list()?, ShareReader(of_pod)))
}

fn count(used: &mut HashMap<String, Pair>, delta: &Delta<Share>) {
    let mut book = |pod: &Share, sign| add(used.entry(pod.node.clone()).or_default(), pod.amounts, sign);
    if let Delta::Updated { old, .. } = delta {
        book(old, -1);
    }
    book(delta.object(), if delta.is_gone() { -1 } else { 1 });
}

fn summary(nodes: &BTreeMap<String, Arc<Share>>, used: &HashMap<String, Pair>, measured: bool) -> Load {
    let mut load = Load { measured, ..Load::default() };
    for (name, node) in nodes {
        let (used, allocatable) = (used.get(name).copied().unwrap_or_default(), node.amounts);
        add(&mut load.total.used, used, 1);
        add(&mut load.total.allocatable, allocatable, 1);
        load.nodes.push(NodeLoad { name: name.clone(), ready: node.ready, used, allocatable });
    }
    let fullness = |node: &NodeLoad| node.shares().into_iter().fold(0.0, f64::max);
    load.nodes.sort_by(|a, b| a.ready.cmp(&b.ready).then(fullness(b).total_cmp(&fullness(a))));
    load.nodes.truncate(MOST_NODES);
    load
}
