//! What the servers have said, by topic. Screens that need the same topic share one feed.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use unicode_width::UnicodeWidthStr;

use super::{
    CloudFacts, ClusterFacts, Content, Line, Lines, Load, Slot, Source, Usage, Vocabulary, Whereabouts, wrapped,
};
use crate::client::kube::Resource;
use crate::error::Error;
use crate::informer::Watched;
use crate::tui::item::{Health, Item, Shape};
use crate::tui::kinds::{self, Origin};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Topic {
    /// With the dashboard's namespace, where that matters.
    Rows(Source, Option<String>),
    /// For the rows of the same source and namespace.
    Usage(Source, Option<String>),
    Text(Content),
    Place,
    Cluster,
    Cloud,
    Load,
    Words,
}

impl Topic {
    pub(crate) fn is_of_cluster(&self) -> bool {
        match self {
            Self::Rows(Source::Kind(name), _) => kinds::exactly(name).origin == Origin::Cluster,
            Self::Rows(source, _) => !matches!(source, Source::Assignments(_)),
            Self::Text(content) => !content.of.kind().is_of_cloud(),
            other => matches!(other, Self::Cluster | Self::Load),
        }
    }
}

pub(crate) enum News {
    Resolved(Arc<Resource>),
    /// Each row, and whether it is gone.
    Changed(Vec<(Arc<Item>, bool)>),
    /// All the rows there are, in their order.
    Rows(Vec<Arc<Item>>),
    Usage(Usage),
    /// What to say above the rows, or in a text's title.
    Caption(String),
    Text(String),
    Logged(Vec<Line>),
    Place(Whereabouts),
    Cluster(ClusterFacts),
    Cloud(CloudFacts),
    Load(Load),
    Words(Vocabulary, Vec<String>),
    /// The user may not look where they asked to, but may in this namespace.
    Confined(String),
    /// All is here, and current.
    Loaded,
    Failed {
        error: Error,
        retrying: bool,
    },
}

pub(crate) struct Trouble {
    pub(crate) error: Error,
    pub(crate) retrying: bool,
    pub(crate) since: Timestamp,
}

#[derive(Default)]
pub(crate) struct Rows {
    items: BTreeMap<String, Arc<Item>>,
    pub(crate) resource: Option<Arc<Resource>>,
    pub(crate) shape: Option<Arc<Shape>>,
    /// The widest text of the namespace and then of each column. They only grow, so that columns hold still.
    pub(crate) widths: Vec<usize>,
    counts: [usize; 4],
    usage: Usage,
}

impl Rows {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Item>> + Clone {
        self.items.values()
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn count(&self, health: Health) -> usize {
        self.counts[health as usize]
    }

    /// A column that the server calls optional is left out while it is empty in every row.
    pub(crate) fn has_content(&self, slot: Slot) -> bool {
        let column = slot.checked_sub(1).and_then(|index| self.shape.as_ref()?.columns.get(index));
        column.is_some_and(|column| column.priority == 0) || self.widths.get(slot).is_some_and(|width| *width > 0)
    }

    pub(crate) fn change(&mut self, item: Arc<Item>, is_gone: bool) {
        let old = if is_gone { self.items.remove(&item.key()) } else { self.insert(item.key(), item) };
        old.inspect(|old| self.counts[old.health as usize] -= 1);
    }

    pub(crate) fn replace(&mut self, items: Vec<Arc<Item>>) {
        (self.items, self.counts) = Default::default();
        for (position, item) in items.into_iter().enumerate() {
            self.insert(format!("{position:08}"), item);
        }
    }

    pub(crate) fn measure(&mut self, usage: Usage) {
        let changed = self.items.iter().filter_map(|(key, item)| Some((key.clone(), usage.applied_to(item)?)));
        for (key, item) in changed.collect::<Vec<_>>() {
            self.widen_for(&item);
            self.items.insert(key, item);
        }
        self.usage = usage;
    }

    fn insert(&mut self, key: String, item: Arc<Item>) -> Option<Arc<Item>> {
        let item = if self.usage.0.is_empty() { item } else { self.usage.applied_to(&item).unwrap_or(item) };
        self.widen_for(&item);
        self.shape = Some(item.shape.clone());
        self.counts[item.health as usize] += 1;
        self.items.insert(key, item)
    }

    fn widen_for(&mut self, item: &Item) {
        let columns = item.shape.columns.len();
        self.widths.resize(self.widths.len().max(columns + 1), 0);
        let texts = [item.namespace()].into_iter().chain((0..columns).map(|index| item.raw(index)));
        for (slot, (width, text)) in self.widths.iter_mut().zip(texts).enumerate() {
            let is_optional = || slot > 0 && item.shape.columns[slot - 1].priority > 0;
            if text.len() > *width && !(text == "<none>" && is_optional()) {
                *width = text.width().max(*width);
            }
        }
    }
}

pub(crate) struct Feed {
    pub(crate) topic: Topic,
    /// Names the task that fills it. A topic that is loaded again gets a new one.
    pub(crate) serial: u64,
    /// Grows with each piece of news.
    pub(crate) revision: u64,
    pub(crate) loaded: bool,
    pub(crate) trouble: Option<Trouble>,
    pub(crate) caption: String,
    pub(crate) rows: Rows,
    pub(crate) lines: Lines,
}

impl Feed {
    /// A list's caption, wrapped. It leaves half of the room to the rows, if there are any.
    pub(crate) fn caption_rows(&self, width: usize, height: usize) -> Vec<&str> {
        let rows = self.caption.lines().flat_map(|line| wrapped(line, width).into_iter().map(|row| &line[row]));
        let most = if self.rows.len() == 0 { height } else { height / 2 };
        let mut rows: Vec<_> = rows.take(most).collect();
        rows.extend((!rows.is_empty()).then_some(""));
        rows
    }
}

#[derive(Default)]
pub(crate) struct Feeds {
    pub(crate) all: Vec<Feed>,
    last_serial: u64,
}

impl Feeds {
    pub(crate) fn get(&self, topic: &Topic) -> Option<&Feed> {
        self.all.iter().find(|feed| feed.topic == *topic)
    }

    pub(crate) fn get_mut(&mut self, topic: &Topic) -> Option<&mut Feed> {
        self.all.iter_mut().find(|feed| feed.topic == *topic)
    }

    /// Drops the feeds that nobody wants, and adds an empty one for each new topic.
    pub(crate) fn keep(&mut self, wanted: Vec<Topic>) {
        self.all.retain(|feed| wanted.contains(&feed.topic));
        for topic in wanted {
            if self.get(&topic).is_none() {
                self.last_serial += 1;
                let (serial, (revision, loaded, trouble, caption, rows, lines)) =
                    (self.last_serial, Default::default());
                self.all.push(Feed { topic, serial, revision, loaded, trouble, caption, rows, lines });
            }
        }
    }
}
