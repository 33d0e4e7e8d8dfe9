//! A list as one screen shows it: its filter, order, cursor and marks.

use std::collections::HashSet;
use std::sync::Arc;

use super::order::{self, Order, Slot};
use super::{Feed, Filter, Topic};
use crate::tui::item::{Item, Subject};
use crate::tui::kinds::{self, Origin};

/// What a list is of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// By its name in the registry, or else as it was typed.
    Kind(String),
    Warnings,
    /// Those of a workload, a service, a node or an image.
    Pods(Subject),
    Containers(Subject),
    Events(Subject),
    Tree(Subject),
    Why(Subject),
    Assignments(Subject),
}

impl Source {
    pub(crate) fn kind(word: &str) -> Self {
        let word = word.to_lowercase();
        Self::Kind(Some(kinds::named(&word).name).filter(|name| !name.is_empty()).map_or(word, str::to_owned))
    }

    pub(crate) fn topic(&self, namespace: &Option<String>) -> Topic {
        let follows_namespace = match self {
            Self::Kind(name) => name != kinds::NODES && kinds::named(name).origin == Origin::Cluster,
            Self::Warnings | Self::Pods(_) => true,
            _ => false,
        };
        Topic::Rows(self.clone(), namespace.clone().filter(|_| follows_namespace))
    }

    pub(crate) fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Kind(_) | Self::Warnings => None,
            Self::Pods(of)
            | Self::Containers(of)
            | Self::Events(of)
            | Self::Tree(of)
            | Self::Why(of)
            | Self::Assignments(of) => Some(of),
        }
    }
}

/// A cursor over rows, which stays on its object while they move.
#[derive(Default)]
pub(crate) struct Cursor {
    pub(crate) rows: Vec<Arc<Item>>,
    pub(crate) at: usize,
    pub(crate) top: usize,
}

impl Cursor {
    pub(crate) fn selected(&self) -> Option<&Subject> {
        self.rows.get(self.at)
    }

    pub(crate) fn step(&mut self, rows: isize) {
        self.at = self.at.saturating_add_signed(rows).min(self.rows.len().saturating_sub(1));
    }

    pub(super) fn show(&mut self, rows: Vec<Arc<Item>>) {
        let found = self.selected().and_then(|selected| rows.iter().position(|row| row == selected));
        let on_screen = self.at.saturating_sub(self.top);
        self.at = found.unwrap_or(self.at).min(rows.len().saturating_sub(1));
        // A list that is at its top stays there for as long as the cursor allows, so that new rows are seen.
        self.top = if self.top == 0 { 0 } else { self.at.saturating_sub(on_screen) };
        self.rows = rows;
    }

    pub(super) fn settle(&mut self, height: usize) {
        let height = height.max(1);
        self.top =
            self.top.min(self.rows.len().saturating_sub(height)).clamp((self.at + 1).saturating_sub(height), self.at);
    }
}

pub(crate) struct List {
    pub(crate) source: Source,
    pub(crate) cursor: Cursor,
    pub(crate) filter: Filter,
    pub(crate) only_faults: bool,
    pub(crate) order: Option<Order>,
    /// By id.
    pub(crate) marks: HashSet<String>,
    /// How many columns are scrolled out of sight.
    pub(crate) left: usize,
    /// The serial and revision of the feed that the rows were made from; `None` once they are out of date.
    made_from: Option<(u64, u64)>,
}

impl List {
    pub(crate) fn new(source: Source) -> Self {
        let (cursor, filter, marks) = Default::default();
        Self { source, cursor, filter, only_faults: false, order: None, marks, left: 0, made_from: None }
    }

    pub(crate) fn name<'a>(&'a self, feed: Option<&'a Feed>) -> &'a str {
        match &self.source {
            Source::Kind(name) => {
                feed.and_then(|feed| feed.rows.resource.as_ref()).map_or(kinds::short(name), |found| &found.plural)
            }
            Source::Warnings => "warnings",
            Source::Pods(_) => kinds::PODS,
            Source::Containers(_) => kinds::CONTAINERS,
            Source::Events(_) => "events",
            Source::Tree(_) => "tree",
            Source::Why(_) => "why",
            Source::Assignments(_) => "assignments",
        }
    }

    pub(crate) fn set_filter(&mut self, text: &str) {
        (self.filter, self.made_from) = (Filter::new(text), None);
        // The cursor's object may be gone for a keystroke only, and its position means nothing among other rows.
        if !self.cursor.selected().is_some_and(|selected| self.filter.passes(selected)) {
            self.cursor = Cursor::default();
        }
    }

    pub(super) fn forget_rows(&mut self) {
        (self.cursor, self.marks, self.made_from) = Default::default();
    }

    pub(crate) fn toggle_faults(&mut self) {
        (self.only_faults, self.made_from) = (!self.only_faults, None);
    }

    /// By the same column again, it is inverted. A cursor on the first row stays there, to show what now comes first.
    pub(crate) fn sort_by(&mut self, slot: Slot) {
        let descending = self.order == Some(Order { slot, descending: false });
        (self.order, self.made_from) = (Some(Order { slot, descending }), None);
        if self.cursor.at == 0 {
            self.cursor = Cursor::default();
        }
    }

    pub(crate) fn toggle_mark(&mut self) {
        if let Some(selected) = self.cursor.selected()
            && !self.marks.remove(selected.id())
        {
            self.marks.insert(selected.id().to_owned());
        }
        self.cursor.step(1);
    }

    /// The marked rows that are shown: what a filter hides is never acted on.
    pub(crate) fn marked(&self) -> impl Iterator<Item = &Subject> {
        let rows = if self.marks.is_empty() { &[][..] } else { &self.cursor.rows };
        rows.iter().filter(|row| self.marks.contains(row.id()))
    }

    pub(super) fn settle(&mut self, feed: &Feed, height: usize) {
        if self.made_from.replace((feed.serial, feed.revision)) != Some((feed.serial, feed.revision)) {
            let passes =
                |item: &&Arc<Item>| (!self.only_faults || item.health.is_troubled()) && self.filter.passes(item);
            let mut rows = feed.rows.iter().filter(passes).cloned().collect();
            let usual = feed.rows.shape.as_ref().and_then(|shape| shape.index(shape.kind.order?));
            self.order = self.order.or(usual.map(|index| Order { slot: index + 1, descending: false }));
            self.order.inspect(|order| order::sort(&mut rows, *order));
            let first = self.source.subject().filter(|_| self.cursor.rows.is_empty());
            if let Some(at) = first.and_then(|first| rows.iter().position(|row| row == first)) {
                self.cursor.at = at;
            }
            // While the pages of a sorted list arrive, an untouched cursor has no object of its own yet.
            if !feed.loaded && self.cursor.at == 0 {
                self.cursor.rows.clear();
            }
            self.cursor.show(rows);
        }
        self.cursor.settle(height);
    }
}
