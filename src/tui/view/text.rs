//! A description, YAML or a log, in colour, with the matches of a search picked out.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, take, take_top};
use super::emptiness;
use crate::tui::item::Health;
use crate::tui::state::{Feed, Form, State, Text};
use crate::tui::theme::{PLAIN, QUIET, Theme};

/// Where two cover the same place, the later one wins.
type Paints = Vec<(Range<usize>, Style)>;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, text: &Text, feed: &Feed) {
    let ((mut title, mut room), lines, theme) = (canvas.frame(area, QUIET), &feed.lines.kept, canvas.theme);
    match text.following {
        true => canvas.write_right(&mut title, " following ", theme.good),
        false if text.is_log() => {
            canvas.write_right(&mut title, &format!(" paused {}/{} ", text.top + 1, lines.len()), theme.busy)
        }
        false if !lines.is_empty() => {
            canvas.write_right(&mut title, &format!(" {}/{} ", text.top + 1, lines.len()), QUIET)
        }
        false => {}
    }
    if let Some(pattern) = &text.pattern {
        let is_found = text.found.is_some() || lines.iter().any(|line| pattern.is_match(&text.whole(line).0));
        let (outcome, style) = if is_found { ("", theme.accent) } else { (": no match", theme.bad) };
        canvas.write_right(&mut title, &format!(" /{}{outcome} ", text.search), style);
    }
    canvas.title(title, text.content.form.name(), &[&text.content.of.label(), &feed.caption]);
    if lines.is_empty() {
        return emptiness(canvas, room, state, feed, "Nothing has been logged.");
    }
    for (at, line) in lines.iter().enumerate().skip(text.top).take(room.height.into()) {
        let (whole, front) = text.whole(line);
        let mut paints = match (text.content.form, &line.source) {
            (Form::Logs { .. }, source) => {
                let source = source.as_deref().unwrap_or_default();
                let colours = [theme.accent, theme.literal, theme.good, theme.busy];
                let colour = colours[source.bytes().map(usize::from).sum::<usize>() % colours.len()];
                vec![(0..front, QUIET), (front - source.len()..front, colour)]
            }
            (form, _) => syntax(&whole, form, theme),
        };
        let found = if text.found == Some(at) { theme.selected() } else { theme.busy.reversed() };
        paints.extend(text.pattern.iter().flat_map(|it| it.find_iter(&whole)).take(500).map(|it| (it.range(), found)));
        for row in text.rows(&whole, room.width.into()) {
            let mut place = take_top(&mut room, 1);
            if text.wrap && row.start > 0 {
                take(&mut place, u16::try_from(text.hang(&whole, room.width.into())).unwrap_or_default());
            }
            painted(canvas, place, &whole, row, &paints);
        }
    }
}

/// The `key:` that a line begins with, after its indentation and dashes, and its value by what that is.
fn syntax(line: &str, form: Form, theme: Theme) -> Paints {
    let start = line.len() - line.trim_start_matches([' ', '-']).len();
    let end = line.find(": ").or(line.strip_suffix(':').map(str::len)).filter(|end| *end > start);
    let strangers: &[&str] = if form == Form::Description { &["  ", "\"", "{"] } else { &[" ", "\"", "{"] };
    let end = end.filter(|end| !strangers.iter().any(|it| line[start..*end].contains(it))).map_or(start, |end| end + 1);
    let (key, value) = (line[start..end].trim_end_matches(':'), line[end..].trim_start());
    let style = match (form, value) {
        (_, "<none>" | "<unset>" | "{}" | "[]" | "null" | "|" | "|-") => QUIET,
        (Form::Description, _) if value.starts_with("Warning ") => theme.busy,
        (Form::Description, _) if ["Status", "State", "status"].contains(&key) => {
            Health::of_cell("Status", value).map_or(PLAIN, |health| theme.of_health(health))
        }
        (Form::Description, _) => PLAIN,
        _ if matches!(value, "true" | "false") || value.parse::<f64>().is_ok_and(f64::is_finite) => theme.literal,
        _ => PLAIN,
    };
    vec![(0..start, QUIET), (start..end, if start == 0 { theme.key() } else { theme.accent }), (end..line.len(), style)]
}

fn painted(canvas: &mut Canvas, mut place: Rect, line: &str, row: Range<usize>, paints: &Paints) {
    if place.is_empty() {
        return;
    }
    let edges = paints.iter().map(|(range, _)| range).chain([&row]).flat_map(|range| [range.start, range.end]);
    let mut edges: Vec<_> = edges.filter(|edge| (row.start..=row.end).contains(edge)).collect();
    edges.sort_unstable();
    edges.dedup();
    for piece in edges.windows(2) {
        let style = paints.iter().rev().find(|(range, _)| range.contains(&piece[0])).map_or(PLAIN, |(_, style)| *style);
        canvas.write(&mut place, &line[piece[0]..piece[1]], style);
    }
}
