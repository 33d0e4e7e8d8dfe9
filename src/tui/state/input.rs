//! A line that is being typed, with completion.

use crate::model::text::printable;
use crate::tui::keys;

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) text: String,
    /// In bytes.
    pub(crate) cursor: usize,
    /// The text is only an offer, which the first character replaces.
    pub(crate) offered: bool,
    /// Whole lines that the text may become.
    pub(crate) candidates: Vec<String>,
    /// The candidate that Tab has put in.
    pub(crate) chosen: Option<usize>,
}

impl Input {
    pub(crate) fn holding(text: &str) -> Self {
        Self { text: text.to_owned(), cursor: text.len(), ..Self::default() }
    }

    pub(crate) fn offering(text: &str) -> Self {
        Self { offered: true, ..Self::holding(text) }
    }

    pub(crate) fn insert(&mut self, text: &str) {
        if self.offered {
            *self = Self::default();
        }
        let text = printable(text);
        self.text.insert_str(self.cursor, &text);
        (self.cursor, self.chosen) = (self.cursor + text.len(), None);
    }

    pub(crate) fn press(&mut self, key: &str) {
        let before = self.text.floor_char_boundary(self.cursor.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.cursor + 1);
        let word = self.text[..self.cursor].trim_end_matches([' ', '/']).rfind([' ', '/']).map_or(0, |at| at + 1);
        let removed = match key {
            "tab" | "down" => return self.complete(1),
            "shift-tab" | "up" => return self.complete(-1),
            "backspace" | "ctrl-h" => before..self.cursor,
            "delete" => self.cursor..after,
            "ctrl-u" => 0..self.cursor,
            "ctrl-w" => word..self.cursor,
            "left" => before..before,
            "right" => after..after,
            "home" | "ctrl-a" => 0..0,
            "end" | "ctrl-e" => self.text.len()..self.text.len(),
            _ => return keys::typed(key).into_iter().for_each(|c| self.insert(&c.to_string())),
        };
        (self.cursor, self.offered, self.chosen) = (removed.start, false, None);
        self.text.drain(removed);
    }

    fn complete(&mut self, step: isize) {
        let from = self.chosen.map_or(step.min(0), |chosen| chosen as isize + step);
        if let Some(next) = from.checked_rem_euclid(self.candidates.len() as isize) {
            self.text = self.candidates[next as usize].clone();
            (self.cursor, self.offered, self.chosen) = (self.text.len(), false, Some(next as usize));
        }
    }

    /// Offers the words that the text's last word, which starts at `start`, begins or is part of.
    pub(crate) fn suggest<'a>(&mut self, start: usize, words: impl Iterator<Item = &'a str>) {
        if self.chosen.is_some() {
            return;
        }
        let (front, typed) = self.text.split_at(start);
        let mut fitting: Vec<_> = words.filter(|word| word.contains(typed)).collect();
        fitting.sort_by_key(|word| (!word.starts_with(typed), if typed.is_empty() { 0 } else { word.len() }));
        let mut seen = std::collections::HashSet::new();
        self.candidates =
            fitting.into_iter().filter(|word| seen.insert(*word)).map(|word| format!("{front}{word}")).collect();
    }
}
