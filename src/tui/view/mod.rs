//! Draws the state, and changes nothing.

mod footer;
mod header;
mod help;
mod list;
mod text;
mod theme;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use super::state::{FeedState, Screen, State};
use crate::model::text::printable;

pub(super) fn draw(frame: &mut Frame, state: &State) {
    let rows = [Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [whereabouts, tabs, body, footer] = Layout::vertical(rows).areas(frame.area());
    header::whereabouts(frame, whereabouts, state);
    header::tabs(frame, tabs, state);
    match state.screen() {
        _ if state.helping => help::draw(frame, body),
        Screen::List(list) => list::draw(frame, body, list, state.now),
        Screen::Text(text) => text::draw(frame, body, text, state.now),
    }
    footer::draw(frame, footer, state);
}

/// Text that may be a server's or a user's.
fn span(text: impl AsRef<str>, style: Style) -> Span<'static> {
    Span::styled(printable(text.as_ref()).into_owned(), style)
}

/// The frame of a screen, titled `name · detail · detail`.
fn framed(name: &str, details: &[String]) -> Block<'static> {
    let mut title = vec![span("─ ", theme::QUIET), span(name, theme::STRONG)];
    for detail in details.iter().filter(|detail| !detail.is_empty()) {
        title.extend([span(" · ", theme::QUIET), span(detail, theme::PLAIN)]);
    }
    title.push(Span::raw(" "));
    let title: Vec<_> = title.into_iter().map(undimmed).collect();
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::QUIET)
        .padding(Padding::horizontal(1))
        .title(title)
}

/// Text on a border would otherwise take on its dimness.
fn undimmed(span: Span<'static>) -> Span<'static> {
    let style = Style::new().not_dim().patch(span.style);
    span.style(style)
}

/// Draws a screen's frame and returns the room inside. With nothing to show, it says why, and there is no room.
fn frame_feed(
    frame: &mut Frame,
    area: Rect,
    mut block: Block,
    feed: &FeedState,
    now: jiff::Timestamp,
    empty: Option<&str>,
) -> Rect {
    if let Some(trouble) = feed.trouble.as_ref().filter(|_| empty.is_none()) {
        let age = crate::client::kube::age(Some(trouble.since), now);
        let next = if trouble.retrying { "reconnecting" } else { "ctrl-r retries" };
        let banner = format!(" Not updated for {age}, {next}: {} ", trouble.error.message);
        block = block.title_bottom(undimmed(span(banner, theme::BAD.reversed())));
    }
    let inside = block.inner(area);
    frame.render_widget(block, area);
    let Some(empty) = empty else { return inside };
    let lines = match &feed.trouble {
        Some(trouble) => {
            let next = if trouble.retrying { "Trying again by itself." } else { "ctrl-r tries again." };
            let hint = trouble.error.hint.as_deref().unwrap_or_default();
            vec![
                span(&trouble.error.message, theme::BAD),
                span(hint, theme::PLAIN),
                Span::raw(""),
                span(next, theme::QUIET),
            ]
        }
        None => vec![span(if feed.loaded { empty } else { "Loading…" }, theme::QUIET)],
    };
    let [_, middle] = Layout::vertical([Constraint::Ratio(1, 3), Constraint::Fill(1)]).areas(inside);
    let lines: Vec<_> = lines.into_iter().map(Line::from).collect();
    frame.render_widget(Paragraph::new(lines).centered().wrap(Wrap { trim: true }), middle);
    Rect::ZERO
}
