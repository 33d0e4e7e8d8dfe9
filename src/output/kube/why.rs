//! The answer to `why`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::page::{Page, counted, some_of};

/// Rows of one group or table, unless all are asked for.
const FEW_DETAILS: usize = 3;
const FEW_NODES: usize = 10;

/// The reason for a pod that is bound, and that no kubelet has reported on.
pub(crate) const NOT_STARTED: &str = "NotStarted";

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Why {
    /// As in `pod/web`.
    pub(crate) object: String,
    /// It goes on from the object's name: "is Pending: …".
    pub(crate) summary: String,
    pub(crate) causes: Vec<Cause>,
    #[serde(flatten)]
    pub(crate) placement: Placement,
    pub(crate) not_considered: Vec<String>,
}

/// One thing that is wrong.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Cause {
    pub(crate) object: String,
    /// One word, the cluster's own where it has one: `OOMKilled`.
    pub(crate) reason: String,
    pub(crate) message: String,
    pub(crate) remedy: Option<String>,
    /// How many other pods are in the same state.
    pub(crate) alike: usize,
    pub(crate) log: Vec<String>,
}

/// The scheduler's view of one pod.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Placement {
    pub(crate) pod: Option<String>,
    pub(crate) bound_to: Option<String>,
    /// The best first: by score, and then by how small a change would let the pod fit.
    pub(crate) nodes: Vec<NodeVerdict>,
    /// The plugins that gave scores, in their profile's order.
    pub(crate) scorers: Vec<Scorer>,
    pub(crate) smallest_change: Option<Remedy>,
    /// What would be preempted. Any after the first are choices just as good.
    pub(crate) preemptions: Vec<Preemption>,
    /// The `FailedScheduling` message that follows from all this.
    pub(crate) message: Option<String>,
    /// The one that the cluster's own scheduler gave, if it differs.
    pub(crate) cluster_message: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct NodeVerdict {
    pub(crate) name: String,
    pub(crate) fits: bool,
    /// Each of `failures` as one line.
    pub(crate) reasons: Vec<String>,
    /// The sum of `scores`; `None` if the pod does not fit.
    pub(crate) score: Option<i64>,
    /// By plugin, weighted.
    pub(crate) scores: BTreeMap<&'static str, i64>,
    pub(crate) failures: Vec<PluginFailure>,
}

#[derive(Serialize)]
pub(crate) struct PluginFailure {
    pub(crate) plugin: &'static str,
    pub(crate) reason: String,
    pub(crate) detail: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Scorer {
    pub(crate) plugin: &'static str,
    pub(crate) weight: i64,
}

#[derive(Serialize)]
pub(crate) struct Remedy {
    pub(crate) node: String,
    pub(crate) steps: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Preemption {
    pub(crate) node: String,
    /// Each as `namespace/name`.
    pub(crate) victims: Vec<String>,
}

impl Cause {
    pub(crate) fn new(object: impl Into<String>, reason: &str, message: impl Into<String>) -> Self {
        let message = message.into().split_whitespace().collect::<Vec<_>>().join(" ");
        Self { object: object.into(), reason: reason.to_owned(), message, ..Self::default() }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }
}

impl Why {
    pub(crate) fn text(&self, every_node: bool) -> String {
        let mut page = Page::default();
        page.line(format!("{} {}.", self.object, self.summary));
        for cause in &self.causes {
            let subject = match cause.alike {
                0 if cause.object == self.object => String::new(),
                0 => format!("{}: ", cause.object),
                alike => format!("{} and {alike} more: ", cause.object),
            };
            page.paragraph(format!("{subject}{}: {}", cause.reason, cause.message));
            cause.log.iter().for_each(|line| page.line(format!("  | {line}")));
            cause.remedy.iter().for_each(|remedy| page.line(format!("  Fix: {remedy}")));
        }
        // Where a broken pod sits is beside the point, unless all that is wrong is that nothing has started it.
        let is_about_place = self.causes.iter().all(|cause| cause.reason == NOT_STARTED && cause.object == self.object);
        if every_node || is_about_place || self.placement.bound_to.is_none() {
            self.placement.write(&mut page, &self.object, every_node);
        }
        page.gaps(&self.not_considered);
        page.finish()
    }
}

impl Placement {
    fn write(&self, page: &mut Page, object: &str, every_node: bool) {
        let most = |few| if every_node { usize::MAX } else { few };
        if let (Some(pod), Some(node)) = (self.pod.as_ref().filter(|pod| *pod != object), &self.bound_to) {
            page.paragraph(format!("{pod} is on {node}."));
        }
        self.write_scores(page, most(FEW_NODES));
        self.write_failures(page, most(FEW_DETAILS));
        if let Some(Preemption { node, victims }) = self.preemptions.first() {
            page.paragraph(format!("It can preempt {} on {node}.", some_of(victims, most(FEW_NODES))));
        }
        if let Some(Remedy { node, steps }) = &self.smallest_change {
            page.paragraph(format!("Smallest change: {}. It then fits {node}.", steps.join(", and ")));
        }
        if let Some(message) = &self.cluster_message {
            page.paragraph(format!("The cluster's scheduler said: {message}"));
        }
    }

    fn write_scores(&self, page: &mut Page, most: usize) {
        let fitting: Vec<_> = self.nodes.iter().filter(|node| node.fits).collect();
        if fitting.is_empty() {
            return;
        }
        let is_own = |node: &NodeVerdict| self.bound_to.as_ref() == Some(&node.name);
        let heading = |each: &Scorer| format!("{}×{}", each.plugin.trim_start_matches("NodeResources"), each.weight);
        let mut rows =
            vec![["NODE", "SCORE"].map(str::to_owned).into_iter().chain(self.scorers.iter().map(heading)).collect()];
        for (_, node) in fitting.iter().enumerate().filter(|(rank, node)| *rank < most || is_own(node)) {
            let name = format!("{}{}", node.name, if is_own(node) { " *" } else { "" });
            let scores = self.scorers.iter().map(|each| node.scores.get(each.plugin).copied());
            let numbers = [node.score].into_iter().chain(scores).map(|score| score.unwrap_or(0).to_string());
            rows.push([name].into_iter().chain(numbers).collect::<Vec<_>>());
        }
        let hidden = fitting.len() + 1 - rows.len();
        page.blank();
        page.table(rows);
        if hidden > 0 {
            page.line(format!("and {} that it fits", counted(hidden, "more node")));
        }
        self.bound_to.iter().for_each(|_| page.line("* is where it is. Each score includes its weight."));
        if self.bound_to.is_some() && !fitting.iter().any(|node| is_own(node) && node.score == fitting[0].score) {
            page.line(
                "These are today's scores; the cluster has changed since it was placed, or only a sample was scored.",
            );
        }
    }

    /// One group for each plugin and reason, the largest first, and in it the nodes that share a detail.
    fn write_failures(&self, page: &mut Page, most: usize) {
        type Details<'a> = Vec<(&'a str, Vec<&'a str>)>;
        let mut groups = BTreeMap::<(&str, &str), (usize, Details)>::new();
        for node in &self.nodes {
            for same in node.failures.chunk_by(|a, b| a.reason == b.reason) {
                let (count, details) = groups.entry((same[0].plugin, &same[0].reason)).or_default();
                *count += 1;
                for detail in same.iter().filter_map(|failure| failure.detail.as_deref()) {
                    match details.iter_mut().find(|(known, _)| *known == detail) {
                        Some((_, nodes)) => nodes.push(&node.name),
                        None => details.push((detail, vec![&node.name])),
                    }
                }
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
        if !groups.is_empty() {
            page.blank();
        }
        for ((plugin, reason), (count, details)) in groups {
            let reason = reason.trim_start_matches("node(s) ");
            page.line(format!("{count} of {}: {reason} ({plugin})", counted(self.nodes.len(), "node")));
            let row =
                |(detail, nodes): &(&str, Vec<&str>)| vec![format!("  {}", some_of(nodes, most)), (*detail).to_owned()];
            page.table(details.iter().take(most).map(row));
            if details.len() > most {
                page.line(format!("  and {} more; see --all-nodes", details.len() - most));
            }
        }
    }
}
