//! A live table with a filter and a cursor.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::FeedState;
use crate::client::kube::{Column, Resource, Row};
use crate::informer::Watched;
use crate::model::kube::selector::Selector;
use crate::model::text::printable;
use crate::ops::kube::targets::Target;
use crate::output::kube::cell_text;
use crate::tui::kinds::{self, Kind};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// A kind as it was typed, in one namespace or all.
    Kind {
        word: String,
        namespace: Option<String>,
    },
    PodsOf(Target),
}

impl Source {
    pub(crate) fn kind(word: &str, namespace: &Option<String>) -> Self {
        Self::Kind { word: word.to_owned(), namespace: namespace.clone() }
    }
}

pub(crate) struct Item {
    /// Identifies it, and gives the list its order.
    key: String,
    pub(crate) row: Arc<Row>,
    /// What a filter searches, in lower case.
    haystack: String,
}

impl Item {
    pub(crate) fn new(key: String, row: Arc<Row>) -> Self {
        // An age is out of date at once, and nobody searches for one.
        let cells = row.columns.iter().zip(&row.cells).filter(|(column, _)| column.name != "Age");
        let words: Vec<_> = cells.map(|(_, cell)| cell_text(cell)).filter(|text| text != "<none>").collect();
        Self { key, haystack: format!("{} {}", row.meta.namespace, words.join(" ")).to_lowercase(), row }
    }

    /// Safe to draw.
    pub(crate) fn cell(&self, column: usize) -> String {
        printable(&self.row.cells.get(column).map(cell_text).unwrap_or_default()).into_owned()
    }
}

impl Watched for Item {
    fn key(&self) -> String {
        self.key.clone()
    }

    fn uid(&self) -> &str {
        self.row.uid()
    }

    fn version(&self) -> &str {
        self.row.version()
    }
}

/// How a column has been used so far. It never narrows, so that the table holds still.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) width: usize,
    pub(crate) has_content: bool,
}

pub(crate) struct List {
    pub(crate) source: Source,
    pub(crate) feed: FeedState,
    pub(crate) kind: &'static Kind,
    /// Known once discovery has answered; images have none.
    pub(crate) resource: Option<Arc<Resource>>,
    pub(crate) columns: Arc<[Column]>,
    pub(crate) usage: Vec<Usage>,
    pub(crate) namespace_width: usize,
    items: BTreeMap<String, Arc<Item>>,
    pub(crate) filter: String,
    /// The items that pass the filter.
    pub(crate) shown: Vec<Arc<Item>>,
    outdated: bool,
    pub(crate) cursor: usize,
    pub(crate) top: usize,
}

impl List {
    pub(crate) fn new(source: Source) -> Self {
        let kind = kinds::named(if let Source::Kind { word, .. } = &source { word } else { "pods" });
        Self {
            source,
            feed: FeedState::default(),
            kind,
            resource: None,
            columns: Arc::default(),
            usage: Vec::new(),
            namespace_width: 0,
            items: BTreeMap::new(),
            filter: String::new(),
            shown: Vec::new(),
            outdated: false,
            cursor: 0,
            top: 0,
        }
    }

    /// Empties it for a new feed, and keeps its filter.
    pub(crate) fn restart(&mut self, source: Source) {
        *self = Self { filter: std::mem::take(&mut self.filter), ..Self::new(source) };
    }

    pub(crate) fn resolve(&mut self, resource: Arc<Resource>) {
        self.kind = kinds::named(&resource.qualified(&resource.plural));
        self.resource = Some(resource);
    }

    pub(crate) fn name(&self) -> &str {
        match (&self.resource, &self.source) {
            (Some(resource), _) => &resource.plural,
            (None, Source::Kind { word, .. }) if self.kind.name.is_empty() => word,
            _ => self.kind.name,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn selected(&self) -> Option<&Arc<Item>> {
        self.shown.get(self.cursor)
    }

    pub(crate) fn put(&mut self, item: Arc<Item>) {
        self.columns = item.row.columns.clone();
        self.usage.resize(self.columns.len(), Usage::default());
        for (at, usage) in self.usage.iter_mut().enumerate() {
            let text = item.cell(at);
            usage.width = usage.width.max(text.width());
            usage.has_content |= !matches!(&*text, "" | "<none>" | "<unknown>");
        }
        self.namespace_width = self.namespace_width.max(item.row.meta.namespace.width());
        self.items.insert(item.key.clone(), item);
        self.outdated = true;
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.outdated |= self.items.remove(key).is_some();
    }

    pub(crate) fn set_filter(&mut self, filter: &str) {
        (self.filter, self.outdated) = (filter.to_owned(), true);
    }

    pub(crate) fn move_by(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.shown.len().saturating_sub(1));
    }

    /// Takes in the changes since last time, with the cursor staying on its object, and scrolls to the cursor.
    pub(crate) fn settle(&mut self, height: usize) {
        if std::mem::take(&mut self.outdated) {
            let (held, filter) = (self.selected().cloned(), Filter::parse(&self.filter));
            self.shown = self.items.values().filter(|item| filter.admits(item)).cloned().collect();
            self.cursor = held.map_or(0, |held| self.shown.partition_point(|item| item.key < held.key));
            self.move_by(0);
        }
        let highest = self.shown.len().saturating_sub(height).min(self.cursor);
        self.top = self.top.min(highest).max((self.cursor + 1).saturating_sub(height.max(1)));
    }
}

enum Filter {
    /// `None` while what is typed is no selector yet.
    Labels(Option<Selector>),
    /// Each word, and whether it must be there or must not.
    Words(Vec<(String, bool)>),
}

impl Filter {
    fn parse(text: &str) -> Self {
        if let Some(selector) = text.strip_prefix("-l ") {
            return Self::Labels(selector.parse().ok());
        }
        let word = |word: &str| (word.trim_start_matches('!').to_lowercase(), !word.starts_with('!'));
        Self::Words(text.split_whitespace().map(word).filter(|(word, _)| !word.is_empty()).collect())
    }

    fn admits(&self, item: &Item) -> bool {
        match self {
            Self::Labels(selector) => {
                selector.as_ref().is_some_and(|selector| selector.matches(Some(&item.row.meta.labels)))
            }
            Self::Words(words) => words.iter().all(|(word, wanted)| item.haystack.contains(word) == *wanted),
        }
    }
}
