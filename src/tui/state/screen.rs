//! The screens, and what may lie over them.

use super::{Cursor, Dialog, Input, List, Overview, Source, Text, Topic};

pub(crate) enum Screen {
    Overview(Overview),
    List(List),
    Text(Text),
}

impl Screen {
    pub(crate) fn list(source: Source) -> Self {
        Self::List(List::new(source))
    }

    pub(crate) fn topic(&self, namespace: &Option<String>) -> Option<Topic> {
        match self {
            Self::Overview(_) => None,
            Self::List(list) => Some(list.source.topic(namespace)),
            Self::Text(text) => Some(Topic::Text(text.content.clone())),
        }
    }

    pub(crate) fn cursor_mut(&mut self) -> Option<&mut Cursor> {
        match self {
            Self::Overview(Overview { cursor, .. }) | Self::List(List { cursor, .. }) => Some(cursor),
            Self::Text(_) => None,
        }
    }

    /// For when its rows come from another place: nothing of the old one may stay selected or marked.
    pub(crate) fn forget_rows(&mut self) {
        match self {
            Self::Overview(overview) => *overview = Overview::default(),
            Self::List(list) => list.forget_rows(),
            Self::Text(_) => {}
        }
    }

    /// Its filter or its search.
    pub(crate) fn query(&self) -> &str {
        match self {
            Self::Overview(_) => "",
            Self::List(list) => &list.filter.text,
            Self::Text(text) => &text.search,
        }
    }
}

pub(crate) struct Tab {
    pub(crate) screen: Screen,
    /// A tab loads nothing until it is first shown.
    pub(crate) visited: bool,
}

/// What takes the keys in the screen's place.
pub(crate) enum Overlay {
    Help { top: usize },
    Command(Input),
    Query(Input),
    Dialog(Box<Dialog>),
}
