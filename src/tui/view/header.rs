//! The two top lines: where the user is, and the tabs.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{span, theme};
use crate::error::Reason;
use crate::tui::state::{Screen, State};

pub(super) fn whereabouts(frame: &mut Frame, area: Rect, state: &State) {
    let place = &state.whereabouts;
    let namespace = place.cluster.as_ref().map(|_| state.namespace.as_deref().unwrap_or("all"));
    let mut spans = vec![span(" cairn", theme::KEY)];
    for (label, value) in
        [("cluster", place.cluster.as_deref()), ("namespace", namespace), ("cloud", place.cloud.as_deref())]
    {
        spans.push(span(format!("   {label} "), theme::QUIET));
        spans.push(value.map_or(span("none", theme::QUIET), |value| span(value, theme::STRONG)));
    }
    frame.render_widget(Line::from(spans), area);
}

pub(super) fn tabs(frame: &mut Frame, area: Rect, state: &State) {
    let mut spans = Vec::new();
    for (at, tab) in state.tabs.iter().enumerate() {
        let Screen::List(list) = tab else { continue };
        let (count, mood) = match &list.feed.trouble {
            Some(trouble) if trouble.error.reason == Reason::Config => ("-".to_owned(), theme::QUIET),
            Some(_) => ("!".to_owned(), theme::BAD),
            None if list.feed.loaded => (list.len().to_string(), theme::QUIET),
            None => ("…".to_owned(), theme::QUIET),
        };
        let (name, mood) =
            if at == state.tab { (theme::SELECTED.bold(), theme::SELECTED) } else { (theme::PLAIN, mood) };
        spans.extend([span(" ", theme::PLAIN), span(format!(" {} ", list.name()), name), span(count + " ", mood)]);
    }
    frame.render_widget(Line::from(spans), area);
}
