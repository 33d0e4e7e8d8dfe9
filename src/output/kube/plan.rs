//! The answer to `plan`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::page::{Page, counted, some_of};
use super::why::Remedy;
use crate::scheduler::amount_text;

/// Rows of a table, unless all are asked for.
const FEW_ROWS: usize = 20;
const FEW_NAMES: usize = 5;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Plan {
    pub(crate) pods: Vec<PlannedPod>,
    pub(crate) preempted: Vec<Victim>,
    pub(crate) nodes: Vec<NodeRoom>,
    pub(crate) notes: Vec<String>,
    pub(crate) not_considered: Vec<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlannedPod {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) node: Option<String>,
    pub(crate) workload: String,
    /// The lost node that it is on now.
    pub(crate) from: Option<String>,
    /// Why it has no node.
    pub(crate) message: Option<String>,
    /// Only on the first of a workload's pods that fail in the same way.
    pub(crate) smallest_change: Option<Remedy>,
}

#[derive(Serialize)]
pub(crate) struct Victim {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) node: String,
    /// As `namespace/name`.
    pub(crate) by: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NodeRoom {
    pub(crate) name: String,
    pub(crate) added: bool,
    pub(crate) new_pods: usize,
    /// By resource. Every node of a plan has the same ones.
    #[serde(serialize_with = "quantities")]
    pub(crate) free: BTreeMap<String, i64>,
}

fn quantities<S: Serializer>(amounts: &BTreeMap<String, i64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(amounts.iter().map(|(name, amount)| (name, amount_text(name, *amount))))
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

/// In the order in which their keys first come.
fn grouped<'a, K: Ord>(
    pods: impl Iterator<Item = &'a PlannedPod>,
    key: impl Fn(&'a PlannedPod) -> K,
) -> Vec<Vec<&'a PlannedPod>> {
    let (mut groups, mut positions) = (Vec::<Vec<_>>::new(), BTreeMap::new());
    for pod in pods {
        let position = *positions.entry(key(pod)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(pod);
    }
    groups
}

impl Plan {
    pub(crate) fn unplaced(&self) -> impl Iterator<Item = &PlannedPod> {
        self.pods.iter().filter(|pod| pod.node.is_none())
    }

    pub(crate) fn text(&self, everything: bool) -> String {
        let (mut page, most) = (Page::default(), if everything { usize::MAX } else { FEW_ROWS });
        match self.pods.len() {
            0 => page.line("There is no pod to place."),
            count if count <= most => self.write_pods(&mut page),
            _ => self.write_workloads(&mut page),
        }
        for group in grouped(self.unplaced(), |pod| (&pod.namespace, &pod.workload, &pod.message)) {
            let (first, message) = (group[0], group[0].message.as_deref().unwrap_or_default());
            // What follows the counts only says that preemption is no help.
            let counts = message.split_once(". ").map_or(message, |(counts, _)| counts);
            page.paragraph(format!("No node for {} of {}: {counts}", counted(group.len(), "pod"), first.workload));
            if let Some(Remedy { node, steps }) = &first.smallest_change {
                page.line(format!("  Smallest change: {}. One more then fits {node}.", steps.join(", and ")));
            }
        }
        if !self.preempted.is_empty() {
            page.blank();
            let rows = self.preempted.iter().take(most);
            let rows = rows.map(|each| row([&format!("{}/{}", each.namespace, each.name), &each.node, &each.by]));
            page.table([row(["PREEMPTED", "NODE", "BY"])].into_iter().chain(rows));
            if self.preempted.len() > most {
                page.line(format!("and {} more; see --all", self.preempted.len() - most));
            }
        }
        self.write_room(&mut page, most);
        if !self.notes.is_empty() {
            page.blank();
            self.notes.iter().for_each(|note| page.line(format!("Note: {note}.")));
        }
        page.gaps(&self.not_considered);
        page.finish()
    }

    fn write_pods(&self, page: &mut Page) {
        let rows = self.pods.iter().map(|pod| {
            let from = pod.from.as_ref().map(|node| format!(" (from {node})")).unwrap_or_default();
            row([
                &pod.namespace,
                &pod.name,
                &pod.workload,
                &format!("{}{from}", pod.node.as_deref().unwrap_or("<none>")),
            ])
        });
        page.table([row(["NAMESPACE", "POD", "OF", "NODE"])].into_iter().chain(rows));
    }

    fn write_workloads(&self, page: &mut Page) {
        let rows = grouped(self.pods.iter(), |pod| (&pod.namespace, &pod.workload)).into_iter().map(|pods| {
            let by_node = grouped(pods.iter().copied().filter(|pod| pod.node.is_some()), |pod| &pod.node);
            let share = |on: &Vec<&PlannedPod>| format!("{} ×{}", on[0].node.as_deref().unwrap_or_default(), on.len());
            let placed = format!("{}/{}", by_node.iter().map(Vec::len).sum::<usize>(), pods.len());
            let nodes = some_of(&by_node.iter().map(share).collect::<Vec<_>>(), FEW_NAMES);
            row([&pods[0].namespace, &pods[0].workload, &placed, if nodes.is_empty() { "<none>" } else { &nodes }])
        });
        page.table([row(["NAMESPACE", "WORKLOAD", "PLACED", "NODES"])].into_iter().chain(rows));
    }

    /// In a big cluster, only the nodes that gain the most pods.
    fn write_room(&self, page: &mut Page, most: usize) {
        let Some(first) = self.nodes.first() else { return };
        let line = |name: String, new_pods: usize, free: &dyn Fn(&String) -> i64| -> Vec<String> {
            let amounts = first.free.keys().map(|resource| amount_text(resource, free(resource)));
            [name, new_pods.to_string()].into_iter().chain(amounts).collect()
        };
        let mut shown: Vec<_> = self.nodes.iter().collect();
        if shown.len() > most {
            shown.retain(|node| node.new_pods > 0);
            shown.sort_by_key(|node| std::cmp::Reverse(node.new_pods));
            shown.truncate(most);
        }
        let headings = first.free.keys().map(|resource| format!("{} LEFT", resource.to_uppercase()));
        let mut rows = vec![row(["NODE", "NEW PODS"]).into_iter().chain(headings).collect()];
        for node in shown {
            let name = format!("{}{}", node.name, if node.added { " (added)" } else { "" });
            rows.push(line(name, node.new_pods, &|resource| node.free[resource]));
        }
        if self.nodes.len() > 1 {
            let sum =
                |resource: &String| self.nodes.iter().map(|node| node.free[resource]).fold(0, i64::saturating_add);
            rows.push(line(format!("all {}", self.nodes.len()), self.pods.len() - self.unplaced().count(), &sum));
        }
        page.blank();
        page.table(rows);
    }
}
