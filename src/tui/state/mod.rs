//! All that the dashboard knows. Nothing here does any I/O.

mod bindings;
mod feeds;
mod filter;
mod forwards;
mod input;
mod list;
mod order;
mod overview;
mod screen;
mod text;
mod usage;
mod work;

use std::collections::BTreeMap;

use jiff::Timestamp;
use ratatui::layout::Rect;

pub(super) use feeds::{Feed, Feeds, News, Rows, Topic, Trouble};
pub(super) use filter::Filter;
pub(super) use forwards::Forwarding;
pub(super) use input::Input;
pub(super) use list::{Cursor, List, Source};
pub(super) use order::Slot;
pub(super) use overview::{CloudFacts, ClusterFacts, Load, NodeLoad, Overview, Pair};
pub(super) use screen::{Overlay, Screen, Tab};
pub(super) use text::{Content, Form, Line, Lines, Text, wrapped};
pub(super) use usage::Usage;
pub(super) use work::{Deed, Destination, Dialog, Job, Question, Step, Work, naming};

use super::config::Config;
use super::item::{Health, Subject};
use super::keys::Action;
use super::kinds;
use crate::client::guard::Protection;

/// The rows that the header, the tabs, a frame and the footer take, and the columns that a frame takes.
const CHROME: (usize, usize) = (4, 5);
/// The rows under a list that show the selected row's long column, with the line above them.
pub(super) const DETAIL_ROWS: usize = 3;
const MOST_JOB_ROWS: usize = 3;

/// A cloud or a cluster, as the configuration names it.
#[derive(Clone, PartialEq)]
pub(super) struct Half {
    pub(super) name: String,
    pub(super) protection: Option<Protection>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Whereabouts {
    pub(super) cluster: Option<Half>,
    pub(super) cloud: Option<Half>,
    /// The context's own.
    pub(super) namespace: String,
}

impl Whereabouts {
    pub(super) fn half(&self, is_cloud: bool) -> Option<&Half> {
        if is_cloud { self.cloud.as_ref() } else { self.cluster.as_ref() }
    }
}

/// The lists of words that complete what is typed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Vocabulary {
    Kinds,
    Namespaces,
    Contexts,
    Projects,
    Stores,
}

/// What a click lands on.
#[derive(Clone, Copy)]
pub(super) enum Hit {
    Tab(usize),
    Row(usize),
    Heading(Slot),
    Action(Action),
}

pub(super) struct Notice {
    pub(super) text: String,
    /// Bad news stays until the next key.
    pub(super) mood: Health,
    pub(super) since: Timestamp,
}

pub(super) struct State {
    pub(super) config: Config,
    pub(super) place: Whereabouts,
    /// `None` for all.
    pub(super) namespace: Option<String>,
    /// Those that the keys 1 to 9 stand for.
    pub(super) namespaces: Vec<String>,
    pub(super) tabs: Vec<Tab>,
    pub(super) tab: usize,
    /// The screens that were opened from the tab, the one on top last.
    pub(super) stack: Vec<Screen>,
    pub(super) overlay: Option<Overlay>,
    pub(super) feeds: Feeds,
    pub(super) cluster: Option<ClusterFacts>,
    pub(super) cloud: Option<CloudFacts>,
    pub(super) load: Option<Load>,
    pub(super) words: BTreeMap<Vocabulary, Vec<String>>,
    pub(super) jobs: Vec<Job>,
    pub(super) last_job: u64,
    pub(super) notice: Option<Notice>,
    /// Where things were last drawn.
    pub(super) hits: Vec<(Rect, Hit)>,
    /// How far the help can scroll, as it was last drawn.
    pub(super) hidden_help_rows: usize,
    pub(super) size: (u16, u16),
    pub(super) now: Timestamp,
    pub(super) quitting: bool,
}

impl State {
    pub(super) fn new(config: Config, place: Whereabouts, size: (u16, u16), now: Timestamp) -> Self {
        let lists = kinds::HOME.into_iter().map(|kind| Screen::list(Source::kind(kind)));
        let screens = [Screen::Overview(Overview::default())].into_iter().chain(lists);
        Self {
            config,
            namespace: Some(place.namespace.clone()),
            namespaces: vec![place.namespace.clone()],
            place,
            tabs: screens.map(|screen| Tab { screen, visited: false }).collect(),
            tab: 0,
            stack: Vec::new(),
            overlay: None,
            feeds: Feeds::default(),
            cluster: None,
            cloud: None,
            load: None,
            words: BTreeMap::new(),
            jobs: Vec::new(),
            last_job: 0,
            notice: None,
            hits: Vec::new(),
            hidden_help_rows: 0,
            size,
            now,
            quitting: false,
        }
    }

    pub(super) fn screen(&self) -> &Screen {
        self.stack.last().unwrap_or(&self.tabs[self.tab].screen)
    }

    pub(super) fn screen_mut(&mut self) -> &mut Screen {
        self.with_feeds().0
    }

    pub(super) fn with_feeds(&mut self) -> (&mut Screen, &Feeds) {
        (self.stack.last_mut().unwrap_or(&mut self.tabs[self.tab].screen), &self.feeds)
    }

    pub(super) fn feed_of(&self, screen: &Screen) -> Option<&Feed> {
        self.feeds.get(&screen.topic(&self.namespace)?)
    }

    pub(super) fn topics_of(&self, screen: &Screen) -> Vec<Topic> {
        screen
            .topic(&self.namespace)
            .map_or_else(|| Overview::topics(&self.place, &self.namespace), |topic| vec![topic])
    }

    /// The object that keys act on.
    pub(super) fn subject(&self) -> Option<&Subject> {
        match self.screen() {
            Screen::Overview(Overview { cursor, .. }) | Screen::List(List { cursor, .. }) => cursor.selected(),
            Screen::Text(text) => Some(&text.content.of),
        }
    }

    /// Whether the list on top spans namespaces.
    pub(super) fn shows_namespaces(&self) -> bool {
        let is_namespaced = self.feed_of(self.screen()).is_some_and(|feed| feed.rows.has_content(0));
        match self.screen() {
            Screen::List(list) if list.source == Source::kind(kinds::FORWARDS) => true,
            Screen::List(list) => {
                is_namespaced && list.source.subject().map_or(self.namespace.is_none(), |of| of.namespace().is_empty())
            }
            _ => false,
        }
    }

    pub(super) fn tell(&mut self, mood: Health, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), mood, since: self.now });
    }

    pub(super) fn job_rows(&self) -> usize {
        self.jobs.iter().filter(|job| job.reading.is_some()).count().min(MOST_JOB_ROWS)
    }

    /// The columns and rows that the screen on top has for its rows or lines.
    pub(super) fn room(&self) -> (usize, usize) {
        let width = usize::from(self.size.0).saturating_sub(CHROME.0);
        let height = usize::from(self.size.1).saturating_sub(CHROME.1 + self.job_rows());
        let around = match (self.screen(), self.feed_of(self.screen())) {
            (Screen::List(_), Some(feed)) => {
                let has_detail = feed.rows.shape.as_ref().is_some_and(|shape| shape.kind.detail.is_some());
                1 + feed.caption_rows(width, height).len() + if has_detail { DETAIL_ROWS } else { 0 }
            }
            _ => 0,
        };
        (width, height.saturating_sub(around))
    }

    /// Brings the feeds in line with the screens, and the screen on top in line with its feed.
    pub(super) fn settle(&mut self) {
        self.tabs[self.tab].visited = true;
        let screens = self.tabs.iter().filter(|tab| tab.visited).map(|tab| &tab.screen).chain(&self.stack);
        let mut wanted: Vec<_> = screens.flat_map(|screen| self.topics_of(screen)).collect();
        wanted.extend(self.place.cluster.as_ref().map(|_| Topic::Cluster));
        wanted.extend(self.place.cloud.as_ref().map(|_| Topic::Cloud));
        let completes = match &self.overlay {
            Some(Overlay::Dialog(dialog)) => matches!(dialog.step, Step::Ask(Question::Project | Question::Stores, _)),
            overlay => matches!(overlay, Some(Overlay::Command(_))),
        };
        wanted.push(Topic::Place);
        wanted.extend(completes.then_some(Topic::Words));
        wanted.extend(self.usage_topics());
        self.feeds.keep(wanted);
        self.list_forwards();

        let (room, namespace) = (self.room(), self.namespace.clone());
        let (screen, feeds) = self.with_feeds();
        match (screen.topic(&namespace).and_then(|topic| feeds.get(&topic)), screen) {
            (Some(feed), Screen::List(list)) => list.settle(feed, room.1),
            (Some(feed), Screen::Text(text)) => text.settle(&feed.lines, room),
            (_, Screen::Overview(overview)) => overview.settle(feeds, &namespace),
            (None, _) => {}
        }
    }
}
