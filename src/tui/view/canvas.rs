//! The one way that text reaches the screen. It is made harmless here, and never leaves the area that it is given.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use crate::model::text::printable;
use crate::tui::state::{Hit, Input, wrapped};
use crate::tui::theme::{PLAIN, QUIET, Theme};

/// What drawing finds out.
#[derive(Default)]
pub(crate) struct Drawn {
    pub(crate) hits: Vec<(Rect, Hit)>,
    pub(crate) hidden_help_rows: usize,
    pub(crate) cursor: Option<Position>,
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) drawn: Drawn,
}

pub(super) fn columns(text: &str) -> u16 {
    u16::try_from(text.width()).unwrap_or(u16::MAX)
}

/// Takes up to `width` columns off the left of `area`.
pub(super) fn take(area: &mut Rect, width: u16) -> Rect {
    let taken = Rect { width: width.min(area.width), ..*area };
    (area.x, area.width) = (area.x + taken.width, area.width - taken.width);
    taken
}

pub(super) fn take_right(area: &mut Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    area.width -= width;
    Rect { x: area.right(), width, ..*area }
}

pub(super) fn take_top(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

pub(super) fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

impl Canvas<'_> {
    /// Writes at the left of `line` and takes that part off it. What does not fit ends in an ellipsis.
    pub(super) fn write(&mut self, line: &mut Rect, text: &str, style: Style) -> Rect {
        let (text, room) = (printable(text), line.intersection(self.buffer.area));
        if room.is_empty() {
            return Rect::ZERO;
        }
        // Text on a border would otherwise take on its dimness.
        let style = Style::new().not_dim().patch(style);
        let is_cut = columns(&text) > room.width;
        let (mut end, _) =
            self.buffer.set_stringn(room.x, room.y, &text, usize::from(room.width - u16::from(is_cut)), style);
        if is_cut {
            end = self.buffer.set_stringn(end, room.y, "…", 1, style).0;
        }
        take(line, end - room.x)
    }

    pub(super) fn put(&mut self, mut line: Rect, text: &str, style: Style) {
        self.write(&mut line, text, style);
    }

    /// Writes at the right of `line`, and takes that part off it.
    pub(super) fn write_right(&mut self, line: &mut Rect, text: &str, style: Style) {
        self.put(take_right(line, columns(text)), text, style);
    }

    /// Writes at the top of `area` on as many rows as it takes, and takes those off it.
    pub(super) fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for row in wrapped(text, area.width.into()) {
            let rest = if area.height == 1 { &text[row.start..] } else { text[row].trim_end() };
            self.put(take_top(area, 1), rest, style);
        }
    }

    pub(super) fn clear(&mut self, area: Rect, style: Style) {
        Clear.render(area, self.buffer);
        // A wide character just outside would cover the first column.
        for row in area.rows().filter(|row| row.x > 0) {
            if let Some(cell) = self.buffer.cell_mut((row.x - 1, row.y)).filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
        self.buffer.set_style(area, style);
    }

    /// Draws a border, and returns the part of its top for a title, and the room inside.
    pub(super) fn frame(&mut self, area: Rect, style: Style) -> (Rect, Rect) {
        Block::bordered().border_type(BorderType::Rounded).border_style(style).render(area, self.buffer);
        (take_top(&mut area.inner(Margin::new(2, 0)), 1), area.inner(Margin::new(2, 1)))
    }

    /// A title of the form `name · detail · detail`.
    pub(super) fn title(&mut self, mut line: Rect, name: &str, details: &[&str]) {
        self.write(&mut line, &format!(" {name}"), PLAIN.bold());
        for detail in details.iter().filter(|detail| !detail.is_empty()) {
            self.write(&mut line, " · ", QUIET);
            self.write(&mut line, detail, PLAIN);
        }
        self.write(&mut line, " ", PLAIN);
    }

    /// A bar that fills `line`, which reads without colour too.
    pub(super) fn gauge(&mut self, mut line: Rect, share: f64, style: Style) {
        let full = (share.clamp(0.0, 1.0) * f64::from(line.width)).round().max((share >= 0.005).into()) as usize;
        self.write(&mut line, &"━".repeat(full), style);
        self.put(line, &"┄".repeat(line.width.into()), QUIET);
    }

    /// The text with its cursor in sight, and what Tab would add to it.
    pub(super) fn input(&mut self, line: &mut Rect, input: &Input) {
        let mut before = &input.text[..input.cursor];
        while columns(before) >= line.width.max(1) {
            before = &before[before.ceil_char_boundary(1)..];
        }
        self.write(line, before, if input.offered { PLAIN.underlined() } else { PLAIN });
        self.drawn.cursor = Some(line.as_position()).filter(|_| !line.is_empty());
        self.write(line, &input.text[input.cursor..], PLAIN);
        let next = input.candidates.first().filter(|_| input.chosen.is_none() && !input.text.is_empty());
        self.write(line, next.and_then(|next| next.strip_prefix(&input.text)).unwrap_or_default(), QUIET);
    }

    /// The last word of each of an input's candidates, from the chosen one's page on.
    pub(super) fn candidates(&mut self, mut line: Rect, input: &Input) {
        const PAGE: usize = 4;
        for (at, candidate) in input.candidates.iter().enumerate().skip(input.chosen.map_or(0, |at| at / PAGE * PAGE)) {
            let word = candidate.rsplit([' ', ',']).next().unwrap_or_default();
            if columns(word) > line.width {
                break;
            }
            self.write(
                &mut line,
                word,
                if input.chosen == Some(at) { self.theme.selected() } else { self.theme.accent },
            );
            take(&mut line, 2);
        }
    }

    pub(super) fn clickable(&mut self, area: Rect, hit: Hit) {
        self.drawn.hits.push((area, hit));
    }
}
