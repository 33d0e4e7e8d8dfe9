//! The first screen, and the facts that only it and the header show.

use std::sync::Arc;

use jiff::Timestamp;

use super::order::{self, Order};
use super::{Cursor, Feeds, Source, Topic, Whereabouts};
use crate::tui::item::{Health, Item};
use crate::tui::kinds;

/// More than any screen has room for.
const MOST_ROWS: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct ClusterFacts {
    pub(crate) server: String,
    pub(crate) version: String,
    pub(crate) user: String,
}

#[derive(Clone, PartialEq)]
pub(crate) struct CloudFacts {
    pub(crate) server: String,
    pub(crate) user: String,
    pub(crate) scope: String,
    pub(crate) roles: String,
    /// By the dashboard's clock.
    pub(crate) expires: Timestamp,
}

/// CPU in thousandths, and memory in bytes.
pub(crate) type Pair = [i64; 2];

#[derive(Clone, Default)]
pub(crate) struct NodeLoad {
    pub(crate) name: String,
    pub(crate) ready: bool,
    pub(crate) used: Pair,
    pub(crate) allocatable: Pair,
}

impl NodeLoad {
    /// Of CPU and of memory, from 0 to 1 and beyond.
    pub(crate) fn shares(&self) -> [f64; 2] {
        [0, 1].map(|at| if self.allocatable[at] > 0 { self.used[at] as f64 / self.allocatable[at] as f64 } else { 0.0 })
    }
}

#[derive(Default)]
pub(crate) struct Load {
    /// Whether it is use as metrics.k8s.io measures it, and not what pods request.
    pub(crate) measured: bool,
    pub(crate) total: NodeLoad,
    /// Those that are not ready first, then the busiest.
    pub(crate) nodes: Vec<NodeLoad>,
    /// The total's shares, the latest last.
    pub(crate) history: Vec<[f64; 2]>,
}

#[derive(Default)]
pub(crate) struct Overview {
    /// The workloads in trouble, the worst first.
    pub(crate) cursor: Cursor,
    /// The latest first.
    pub(crate) warnings: Vec<Arc<Item>>,
    made_from: Vec<(u64, u64)>,
    /// Whether every kind had answered by then.
    is_whole: bool,
}

impl Overview {
    pub(super) fn topics(place: &Whereabouts, namespace: &Option<String>) -> Vec<Topic> {
        let mut topics = Vec::new();
        if place.cluster.is_some() {
            let kinds = kinds::WORKLOADS.into_iter().chain([kinds::NODES]).map(Source::kind);
            topics.extend(kinds.chain([Source::Warnings]).map(|source| source.topic(namespace)).chain([Topic::Load]));
        }
        topics.extend(place.cloud.as_ref().map(|_| Source::kind(kinds::IMAGES).topic(namespace)));
        topics
    }

    pub(super) fn settle(&mut self, feeds: &Feeds, namespace: &Option<String>) {
        let feed = |source: Source| feeds.get(&source.topic(namespace));
        let workloads: Vec<_> = kinds::WORKLOADS.into_iter().filter_map(|kind| feed(Source::kind(kind))).collect();
        let warnings = feed(Source::Warnings);
        let sources: Vec<_> = workloads.iter().chain(&warnings).map(|feed| (feed.serial, feed.revision)).collect();
        if sources == self.made_from {
            return;
        }
        self.made_from = sources;
        // The kinds arrive in any order, and an untouched cursor ends up on the worst of all.
        let is_whole = workloads.iter().all(|feed| feed.loaded || feed.trouble.is_some());
        if !std::mem::replace(&mut self.is_whole, is_whole) && self.cursor.at == 0 {
            self.cursor.rows.clear();
        }
        let all = workloads.iter().flat_map(|feed| feed.rows.iter());
        let having = |health| all.clone().filter(move |item| item.health == health);
        self.cursor.show(having(Health::Bad).chain(having(Health::Busy)).take(MOST_ROWS).cloned().collect());
        self.warnings = warnings.into_iter().flat_map(|feed| feed.rows.iter().cloned()).collect();
        if let Some(index) = self.warnings.first().and_then(|event| event.shape.index("Last Seen")) {
            order::sort(&mut self.warnings, Order { slot: index + 1, descending: false });
        }
        self.warnings.truncate(MOST_ROWS);
    }
}
