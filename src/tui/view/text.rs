//! A description, YAML or a log, with its labels and the matches of a search picked out.

use std::ops::Range;

use jiff::Timestamp;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{frame_feed, framed, theme};
use crate::tui::state::{Content, Text};

pub(super) fn draw(frame: &mut Frame, area: Rect, text: &Text, now: Timestamp) {
    let (name, is_log) = match text.content {
        Content::Description(_) => ("describe", false),
        Content::Yaml(_) | Content::Image(_) => ("yaml", false),
        Content::Logs { .. } => ("logs", true),
    };
    let search = if text.search.is_empty() { String::new() } else { format!("/{}", text.search) };
    let position =
        if text.following { "following".to_owned() } else { format!("{}/{}", text.top + 1, text.lines.len()) };
    let mut block = framed(name, &[text.title.clone(), search]);
    if !text.lines.is_empty() {
        block = block.title_top(Line::from(format!(" {position} ─")).right_aligned());
    }
    let room =
        frame_feed(frame, area, block, &text.feed, now, text.lines.is_empty().then_some("Nothing has been logged."));

    let rows = text.lines.iter().skip(text.top).flat_map(|line| {
        let label = if is_log { 0..0 } else { label(line) };
        let lowered = line.to_ascii_lowercase();
        let found = lowered.match_indices(&text.search).take_while(|_| !text.search.is_empty());
        let matches: Vec<_> = found.map(|(at, word)| at..at + word.len()).collect();
        text.rows(line, room.width.into()).into_iter().map(move |row| styled(line, row, &label, &matches))
    });
    for (place, row) in room.rows().zip(rows) {
        frame.render_widget(row, place);
    }
}

/// The `key:` that a line begins with, after its indentation and dashes.
fn label(line: &str) -> Range<usize> {
    let start = line.len() - line.trim_start_matches([' ', '-']).len();
    let end = line.find(": ").or(line.strip_suffix(':').map(str::len)).filter(|end| *end > start);
    let is_label = |end: &usize| !line[start..*end].contains(['"', '{']) && !line[start..*end].contains("  ");
    end.filter(is_label).map_or(0..0, |end| start..end + 1)
}

fn styled<'a>(line: &'a str, row: Range<usize>, label: &Range<usize>, matches: &[Range<usize>]) -> Line<'a> {
    let edges = matches.iter().chain([label, &row]).flat_map(|range| [range.start, range.end]);
    let mut edges: Vec<_> = edges.filter(|edge| (row.start..=row.end).contains(edge)).collect();
    edges.sort_unstable();
    let style = |at: &usize| match matches.iter().any(|found| found.contains(at)) {
        true => theme::MATCH,
        false if label.contains(at) => theme::ACCENT,
        false => theme::PLAIN,
    };
    edges.windows(2).map(|piece| Span::styled(&line[piece[0]..piece[1]], style(&piece[0]))).collect()
}
