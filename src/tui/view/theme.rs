//! Styles by meaning. Only the terminal's own palette is used, so light and dark backgrounds both read well.

use ratatui::style::{Color, Modifier, Style};

pub(super) const PLAIN: Style = Style::new();
pub(super) const QUIET: Style = Style::new().add_modifier(Modifier::DIM);
pub(super) const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan);
pub(super) const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);
/// Reversed, so that it shows under `NO_COLOR` too.
pub(super) const SELECTED: Style = ACCENT.add_modifier(Modifier::REVERSED);
pub(super) const MATCH: Style = BUSY.add_modifier(Modifier::REVERSED);
pub(super) const GOOD: Style = Style::new().fg(Color::Green);
pub(super) const BUSY: Style = Style::new().fg(Color::Yellow);
pub(super) const BAD: Style = Style::new().fg(Color::Red);

/// The style of a cell, by what its column and its text say about health.
pub(super) fn of_cell(column: &str, text: &str) -> Style {
    const BAD_WORDS: [&str; 10] =
        ["Err", "BackOff", "Fail", "NotReady", "Killed", "killed", "Evicted", "Unknown", "Invalid", "Lost"];
    match (column, text) {
        (_, "<none>" | "<unknown>") | ("Status", "Completed" | "Succeeded" | "deactivated") => QUIET,
        ("Status", "Running" | "Ready" | "Active" | "Bound" | "Complete" | "Available" | "active") => GOOD,
        ("Status", _) if BAD_WORDS.iter().any(|word| text.contains(word)) => BAD,
        ("Status", _) | ("Type", "Warning") => BUSY,
        ("Ready", _) if text.split_once('/').is_some_and(|(ready, wanted)| ready != wanted) => BUSY,
        ("Restarts", _) if text != "0" => BUSY,
        _ => PLAIN,
    }
}
