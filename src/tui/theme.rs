//! Styles by meaning. None sets the background of ordinary text, and none says anything by colour alone.

use ratatui::style::{Color, Style};
use serde::Deserialize;

use super::item::Health;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Palette {
    /// Middle tones, which read on white and on black.
    #[default]
    Any,
    Dark,
    Light,
    /// The terminal's own sixteen.
    Terminal,
    Plain,
}

/// The names of a palette's colours in the config file, in their order.
pub(super) const ROLES: [&str; 5] = ["accent", "good", "busy", "bad", "literal"];

impl Palette {
    pub(super) fn colours(self) -> [Color; 5] {
        match self {
            Self::Any => [32, 28, 136, 160, 133].map(Color::Indexed),
            Self::Dark => [75, 78, 221, 203, 176].map(Color::Indexed),
            Self::Light => [25, 22, 130, 124, 90].map(Color::Indexed),
            Self::Terminal => [Color::Cyan, Color::Green, Color::Yellow, Color::Red, Color::Magenta],
            Self::Plain => [Color::Reset; 5],
        }
    }
}

pub(super) const PLAIN: Style = Style::new();
pub(super) const QUIET: Style = Style::new().dim();
pub(super) const STRONG: Style = Style::new().bold();

#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub(super) accent: Style,
    pub(super) good: Style,
    pub(super) busy: Style,
    pub(super) bad: Style,
    pub(super) literal: Style,
}

impl Theme {
    pub(super) fn new(colours: [Color; 5]) -> Self {
        let [accent, good, busy, bad, literal] = colours.map(|colour| PLAIN.fg(colour));
        Self { accent, good, busy, bad, literal }
    }

    pub(super) fn key(self) -> Style {
        self.accent.bold()
    }

    pub(super) fn selected(self) -> Style {
        self.accent.reversed()
    }

    pub(super) fn alarm(self) -> Style {
        match self.bad.fg {
            Some(red) if red != Color::Reset => STRONG.bg(red).fg(Color::Indexed(231)),
            _ => STRONG.reversed(),
        }
    }

    pub(super) fn of_health(self, health: Health) -> Style {
        match health {
            Health::Bad => self.bad,
            Health::Busy => self.busy,
            Health::Done => QUIET,
            Health::Good => self.good,
        }
    }

    /// The style of a cell, by what its column and its text say.
    pub(super) fn of_cell(self, column: &str, text: &str) -> Style {
        match (column, text) {
            (_, "<none>" | "<unknown>" | "·") => QUIET,
            (_, "✓") => self.good,
            (_, "✗") => self.bad,
            ("Restarts", _) if text != "0" => self.busy,
            _ => Health::of_cell(column, text).map_or(PLAIN, |health| self.of_health(health)),
        }
    }
}
