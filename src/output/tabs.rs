//! kubectl's column layout.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::model::text::printable;

const PADDING: usize = 3;
const MIN_WIDTH: usize = 6;

/// Lines up the rows given since the last flush. Columns never narrow, so later rows of a watch stay in line.
#[derive(Default)]
pub(crate) struct TabWriter {
    widths: Vec<usize>,
    /// Every cell's text, one after another.
    text: String,
    /// Where each cell ends in `text`, and how wide it is; no width for the last of a row.
    cells: Vec<(usize, Option<usize>)>,
}

impl TabWriter {
    pub(crate) fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        for (column, cell) in cells.into_iter().enumerate() {
            let (cell, start) = (cell.as_ref(), self.text.len());
            let is_plain = cell.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            self.text += &if is_plain { cell.into() } else { printable(cell) };
            let width = if is_plain { cell.len() } else { self.text[start..].width() };
            self.widths.resize(self.widths.len().max(column + 1), MIN_WIDTH);
            self.widths[column] = self.widths[column].max(width + PADDING);
            self.cells.push((self.text.len(), Some(width)));
        }
        self.cells.last_mut().into_iter().for_each(|(_, width)| *width = None);
    }

    pub(crate) fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (text, spaces) =
            (std::mem::take(&mut self.text), vec![b' '; self.widths.iter().copied().max().unwrap_or(0)]);
        let (mut start, mut column) = (0, 0);
        for (end, width) in self.cells.drain(..) {
            out.write_all(&text.as_bytes()[start..end])?;
            out.write_all(width.map_or(b"\n", |width| &spaces[..self.widths[column] - width]))?;
            (start, column) = (end, width.map_or(0, |_| column + 1));
        }
        out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_across_flushes_and_wide_characters() {
        let (mut tabs, mut out) = (TabWriter::default(), Vec::new());
        tabs.row(["NAME", "A", "AGE"]);
        tabs.row(["日本語", "b", "1s"]);
        tabs.flush(&mut out).unwrap();
        tabs.row(["x", "c", "2\x1bs"]);
        tabs.flush(&mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "NAME     A     AGE\n日本語   b     1s\nx        c     2\u{fffd}s\n"
        );
    }
}
