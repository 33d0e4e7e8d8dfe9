//! A text to scroll and search: a description, YAML, or a log.

use std::collections::VecDeque;

use unicode_width::UnicodeWidthChar;

use super::FeedState;
use crate::model::text::printable;
use crate::ops::kube::targets::Target;

/// A log keeps this many lines, and this many bytes of each.
const MOST_LOG_LINES: usize = 10_000;
const LONGEST_LOG_LINE: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Description(Target),
    Yaml(Target),
    /// By id.
    Image(String),
    /// `turn` counts on from the pod's default container.
    Logs {
        of: Target,
        turn: usize,
        previous: bool,
    },
}

pub(crate) struct Text {
    pub(crate) content: Content,
    pub(crate) feed: FeedState,
    pub(crate) title: String,
    /// Safe to draw.
    pub(crate) lines: VecDeque<String>,
    pub(crate) top: usize,
    pub(crate) left: usize,
    pub(crate) wrap: bool,
    /// Whether the view stays at the end as lines arrive.
    pub(crate) following: bool,
    pub(crate) search: String,
    /// The line of the match that was last gone to.
    found: Option<usize>,
}

impl Text {
    pub(crate) fn new(content: Content, title: String) -> Self {
        let following = matches!(content, Content::Logs { .. });
        let (feed, lines, search) = Default::default();
        Self { content, feed, title, lines, top: 0, left: 0, wrap: following, following, search, found: None }
    }

    pub(crate) fn restart(&mut self) {
        self.lines.clear();
        (self.feed, self.found) = (FeedState::default(), None);
    }

    pub(crate) fn append(&mut self, lines: &[String]) {
        let is_log = matches!(self.content, Content::Logs { .. });
        let end = |line: &str| if is_log { line.floor_char_boundary(LONGEST_LOG_LINE) } else { line.len() };
        self.lines.extend(lines.iter().map(|line| drawable(&line[..end(line)])));
        let excess = if is_log { self.lines.len().saturating_sub(MOST_LOG_LINES) } else { 0 };
        self.lines.drain(..excess);
        self.top = self.top.saturating_sub(excess);
        self.found = self.found.and_then(|line| line.checked_sub(excess));
    }

    pub(crate) fn scroll(&mut self, lines: isize, room: (usize, usize)) {
        let last = self.last_top(room);
        self.top = self.top.saturating_add_signed(lines).min(last);
        self.following = matches!(self.content, Content::Logs { .. }) && self.top == last;
        self.found = None;
    }

    pub(crate) fn settle(&mut self, room: (usize, usize)) {
        if self.feed.loaded {
            let last = self.last_top(room);
            self.top = if self.following { last } else { self.top.min(last) };
        }
    }

    pub(crate) fn set_search(&mut self, search: &str) {
        (self.search, self.found) = (search.to_ascii_lowercase(), None);
    }

    /// Goes to the next match, around the end if need be. False if there is none.
    pub(crate) fn find(&mut self, forward: bool) -> bool {
        let count = self.lines.len();
        let from = self.found.map_or(self.top, |line| line + usize::from(forward));
        let mut order = (0..count).map(|step| if forward { from + step } else { from + count - 1 - step } % count);
        self.found =
            order.find(|at| !self.search.is_empty() && self.lines[*at].to_ascii_lowercase().contains(&self.search));
        if let Some(line) = self.found {
            (self.top, self.following) = (line, false);
        }
        self.found.is_some()
    }

    /// The top line when the last one is at the bottom.
    fn last_top(&self, (width, height): (usize, usize)) -> usize {
        let mut rows = 0;
        let fitting = self.lines.iter().rev().take_while(|line| {
            rows += self.rows(line, width).len();
            rows <= height
        });
        self.lines.len().saturating_sub(fitting.count().max(1))
    }

    /// The byte ranges of a line that go on each row of the screen.
    pub(crate) fn rows(&self, line: &str, width: usize) -> Vec<std::ops::Range<usize>> {
        let (mut rows, mut start, mut used) = (Vec::new(), 0, 0);
        let mut hidden = if self.wrap { 0 } else { self.left };
        for (at, c) in line.char_indices() {
            let size = c.width().unwrap_or(0);
            if hidden > 0 {
                (hidden, start) = (hidden.saturating_sub(size), at + c.len_utf8());
                continue;
            }
            if used + size > width {
                rows.push(start..at);
                if !self.wrap {
                    return rows;
                }
                (start, used) = (at, 0);
            }
            used += size;
        }
        rows.push(start..line.len());
        rows
    }
}

/// Without the colour codes that programs put in their logs, and with nothing else that a terminal would act on.
fn drawable(line: &str) -> String {
    let mut pieces = line.trim_end().split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after = piece.trim_start_matches(|c| (' '..='?').contains(&c));
        plain += after.strip_prefix(|c| ('@'..='~').contains(&c)).unwrap_or(after);
    }
    printable(&plain.replace('\t', "    ")).into_owned()
}
