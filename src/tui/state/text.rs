//! A text to scroll and search: a description, YAML, or a log.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use regex::Regex;
use unicode_width::UnicodeWidthChar;

use super::filter::pattern;
use crate::model::text::printable;
use crate::tui::item::Subject;

/// A log keeps at most this many lines, this many bytes, and this many bytes of a line.
const MOST_LOG_LINES: usize = 10_000;
const MOST_LOG_BYTES: usize = 8 << 20;
const LONGEST_LOG_LINE: usize = 16 << 10;
/// Lines that are kept in sight above a match.
const LEAD: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Content {
    pub(crate) of: Subject,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Description,
    Yaml,
    /// A Secret's values, decoded.
    Revealed,
    /// `turn` 0 is every container, and each further one the next container alone.
    Logs {
        turn: usize,
        previous: bool,
    },
}

impl Form {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Description => "describe",
            Self::Yaml => "yaml",
            Self::Revealed => "values",
            Self::Logs { .. } => "logs",
        }
    }

    /// Of a file that it is saved to.
    pub(crate) fn ending(self) -> &'static str {
        match self {
            Self::Description => "txt",
            Self::Yaml | Self::Revealed => "yaml",
            Self::Logs { .. } => "log",
        }
    }
}

#[derive(Default)]
pub(crate) struct Line {
    /// Safe to draw.
    text: String,
    /// The pod or container, in a log of several.
    pub(crate) source: Option<Arc<str>>,
    time: Option<Timestamp>,
}

impl Line {
    pub(crate) fn logged(text: &str, source: Option<Arc<str>>, time: Option<Timestamp>) -> Self {
        let (kept, rest) = text.split_at(text.floor_char_boundary(LONGEST_LOG_LINE));
        Self { text: drawable(kept) + if rest.is_empty() { "" } else { "…" }, source, time }
    }
}

#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) kept: VecDeque<Line>,
    /// How many have made room for later ones.
    pub(crate) dropped: usize,
    bytes: usize,
}

impl Lines {
    pub(crate) fn replace(&mut self, text: &str) {
        self.kept = text.lines().map(|line| Line { text: drawable(line), ..Line::default() }).collect();
    }

    /// Each line takes its place by its time, since every container's log comes on its own.
    pub(crate) fn log(&mut self, lines: Vec<Line>) {
        for mut line in lines {
            self.bytes += line.text.len();
            line.time = line.time.or(self.kept.back().and_then(|last| last.time));
            let place = line.source.as_ref().map(|_| self.kept.partition_point(|kept| kept.time <= line.time));
            self.kept.insert(place.unwrap_or(self.kept.len()), line);
        }
        while (self.kept.len() > MOST_LOG_LINES || self.bytes > MOST_LOG_BYTES)
            && let Some(oldest) = self.kept.pop_front()
        {
            (self.bytes, self.dropped) = (self.bytes - oldest.text.len(), self.dropped + 1);
        }
    }
}

pub(crate) struct Text {
    pub(crate) content: Content,
    pub(crate) top: usize,
    pub(crate) left: usize,
    pub(crate) wrap: bool,
    pub(crate) times: bool,
    /// Whether the view stays at the end as lines arrive.
    pub(crate) following: bool,
    pub(crate) search: String,
    pub(crate) pattern: Option<Regex>,
    /// The line of the match that was last gone to.
    pub(crate) found: Option<usize>,
    /// How many lines had been dropped when `top` and `found` were counted.
    dropped: usize,
}

impl Text {
    pub(crate) fn new(of: Subject, form: Form) -> Self {
        let following = matches!(form, Form::Logs { .. });
        let (top, left, times, search, pattern, found, dropped) = Default::default();
        Self { content: Content { of, form }, top, left, wrap: true, times, following, search, pattern, found, dropped }
    }

    pub(crate) fn is_log(&self) -> bool {
        matches!(self.content.form, Form::Logs { .. })
    }

    /// A line with whatever goes in front of it, and the length of that.
    pub(crate) fn whole<'a>(&self, line: &'a Line) -> (Cow<'a, str>, usize) {
        let time = line.time.filter(|_| self.times).map(|time| format!("{time:.3} "));
        let front = time.unwrap_or_default() + line.source.as_deref().unwrap_or_default();
        if front.is_empty() {
            (Cow::Borrowed(&line.text), 0)
        } else {
            (format!("{front}{}", line.text).into(), front.len())
        }
    }

    pub(crate) fn scroll(&mut self, lines: &Lines, by: isize, room: (usize, usize)) {
        let last = self.last_top(lines, room);
        self.top = self.top.saturating_add_signed(by).min(last);
        (self.following, self.found) = (self.is_log() && self.top == last, None);
    }

    pub(super) fn settle(&mut self, lines: &Lines, room: (usize, usize)) {
        let gone = lines.dropped.saturating_sub(std::mem::replace(&mut self.dropped, lines.dropped));
        self.found = self.found.and_then(|line| line.checked_sub(gone));
        if !lines.kept.is_empty() {
            let last = self.last_top(lines, room);
            self.top = if self.following { last } else { self.top.saturating_sub(gone).min(last) };
        }
    }

    pub(crate) fn set_search(&mut self, search: &str) {
        self.pattern = Some(search).filter(|search| !search.is_empty()).and_then(pattern);
        (self.search, self.found) = (search.to_owned(), None);
    }

    /// Goes to the next match, around the end if need be.
    pub(crate) fn find(&mut self, lines: &Lines, forward: bool) {
        let (count, from) = (lines.kept.len(), self.found.map_or(self.top, |line| line + usize::from(forward)));
        let mut order = (0..count).map(|step| if forward { from + step } else { from + count - 1 - step } % count);
        let matches = |at: &usize| self.pattern.as_ref().is_some_and(|it| it.is_match(&self.whole(&lines.kept[*at]).0));
        self.found = order.find(matches);
        if let Some(line) = self.found {
            let is_short = |at: &usize| lines.kept[*at].text.len() < 200;
            let lead = (line.saturating_sub(LEAD)..line).rev().take_while(is_short).count();
            (self.top, self.following) = (line - lead, false);
        }
    }

    /// The top line when the last one is at the bottom.
    fn last_top(&self, lines: &Lines, (width, height): (usize, usize)) -> usize {
        let mut rows = 0;
        let fitting = lines.kept.iter().rev().take_while(|line| {
            rows += self.rows(&self.whole(line).0, width).len();
            rows <= height
        });
        lines.kept.len().saturating_sub(fitting.count().max(1))
    }

    /// How far a line's further rows are indented, so that they do not read as keys of their own.
    pub(crate) fn hang(&self, line: &str, width: usize) -> usize {
        match self.content.form {
            Form::Description | Form::Yaml => {
                (line.len() - line.trim_start_matches([' ', '-']).len() + 2).min(width / 2)
            }
            Form::Revealed | Form::Logs { .. } => 0,
        }
    }

    /// The byte ranges of a line that go on each row of the screen.
    pub(crate) fn rows(&self, line: &str, width: usize) -> Vec<Range<usize>> {
        if self.wrap {
            let (rows, hang) = (wrapped(line, width), self.hang(line, width));
            let Some(second) = rows.get(1).filter(|_| hang > 0).map(|row| row.start) else { return rows };
            let rest =
                wrapped(&line[second..], width - hang).into_iter().map(|row| second + row.start..second + row.end);
            return std::iter::once(0..second).chain(rest).collect();
        }
        let mut hidden = 0;
        let start = line.char_indices().find(|(_, c)| {
            hidden += c.width().unwrap_or(0);
            hidden > self.left
        });
        std::iter::once(start.map_or(line.len(), |(at, _)| at)..line.len()).collect()
    }
}

/// The byte ranges of a line's rows, broken after a space where one is near the end.
pub(crate) fn wrapped(line: &str, width: usize) -> Vec<Range<usize>> {
    let (mut rows, mut start, mut used, mut space) = (Vec::new(), 0, 0, None);
    for (at, c) in line.char_indices() {
        // A variation selector makes the character before it wide.
        let size = if c == '\u{fe0f}' { 1 } else { c.width().unwrap_or(0) };
        if used + size > width && at > start {
            let (end, before) = space.take().filter(|(_, before)| *before > width / 2).unwrap_or((at, used));
            rows.push(start..end);
            (start, used) = (end, used - before);
        }
        used += size;
        if c == ' ' {
            space = Some((at + 1, used));
        }
    }
    rows.push(start..line.len());
    rows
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
