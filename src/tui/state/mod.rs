//! Everything that the dashboard shows. Nothing here does I/O or draws.

mod list;
mod text;

use jiff::Timestamp;
pub(super) use list::{Item, List, Source};
pub(super) use text::{Content, Text};

use super::kinds;
use crate::error::Error;

/// Names a screen to the task that feeds it. It is new whenever the screen's data is loaded anew.
pub(super) type FeedId = u64;

/// Rows and columns that the frame around a screen's contents takes.
const FRAME: (u16, u16) = (4, 5);

pub(super) enum Screen {
    List(List),
    Text(Text),
}

impl Screen {
    pub(super) fn feed(&self) -> &FeedState {
        match self {
            Self::List(list) => &list.feed,
            Self::Text(text) => &text.feed,
        }
    }

    pub(super) fn feed_mut(&mut self) -> &mut FeedState {
        match self {
            Self::List(list) => &mut list.feed,
            Self::Text(text) => &mut text.feed,
        }
    }

    /// A list's filter, or what is searched for in a text.
    pub(super) fn query(&self) -> &str {
        match self {
            Self::List(list) => &list.filter,
            Self::Text(text) => &text.search,
        }
    }
}

#[derive(Default)]
pub(super) struct FeedState {
    /// `None` until a task has been asked for.
    pub(super) id: Option<FeedId>,
    pub(super) loaded: bool,
    pub(super) trouble: Option<Trouble>,
}

pub(super) struct Trouble {
    pub(super) error: Error,
    pub(super) since: Timestamp,
    pub(super) retrying: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prompt {
    Search,
    Command,
}

/// Who and where the user is. A half that is not configured is `None`.
#[derive(Clone, Default)]
pub(super) struct Whereabouts {
    pub(super) cluster: Option<String>,
    pub(super) cloud: Option<String>,
    pub(super) namespace: String,
}

pub(super) struct State {
    pub(super) whereabouts: Whereabouts,
    /// `None` is all of them.
    pub(super) namespace: Option<String>,
    /// All are kept live, so that switching is instant. Never empty.
    pub(super) tabs: Vec<Screen>,
    pub(super) tab: usize,
    /// What has been opened on top of the tab.
    pub(super) stack: Vec<Screen>,
    pub(super) prompt: Option<(Prompt, String)>,
    pub(super) notice: Option<String>,
    pub(super) helping: bool,
    pub(super) quitting: bool,
    /// Columns and rows.
    pub(super) size: (u16, u16),
    pub(super) now: Timestamp,
}

impl State {
    pub(super) fn new(whereabouts: Whereabouts, all_namespaces: bool, size: (u16, u16), now: Timestamp) -> Self {
        let namespace = (!all_namespaces).then(|| whereabouts.namespace.clone());
        let tabs = kinds::HOME.map(|word| Screen::List(List::new(Source::kind(word, &namespace))));
        let cloud_tab = kinds::HOME.iter().position(|word| kinds::named(word).origin != kinds::Origin::Cluster);
        Self {
            tab: cloud_tab.filter(|_| whereabouts.cluster.is_none()).unwrap_or(0),
            whereabouts,
            namespace,
            tabs: tabs.into(),
            stack: Vec::new(),
            prompt: None,
            notice: None,
            helping: false,
            quitting: false,
            size,
            now,
        }
    }

    pub(super) fn screen(&self) -> &Screen {
        self.stack.last().unwrap_or(&self.tabs[self.tab])
    }

    pub(super) fn screen_mut(&mut self) -> &mut Screen {
        self.stack.last_mut().unwrap_or(&mut self.tabs[self.tab])
    }

    pub(super) fn screens(&mut self) -> impl Iterator<Item = &mut Screen> {
        self.tabs.iter_mut().chain(&mut self.stack)
    }

    /// The columns and rows inside the frame.
    pub(super) fn room(&self) -> (usize, usize) {
        (self.size.0.saturating_sub(FRAME.0).max(1).into(), self.size.1.saturating_sub(FRAME.1).max(1).into())
    }
}
