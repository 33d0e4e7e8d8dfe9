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
    rows: Vec<Vec<String>>,
}

impl TabWriter {
    pub(crate) fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        let row: Vec<String> = cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned()).collect();
        self.widths.resize(self.widths.len().max(row.len()), MIN_WIDTH);
        for (width, cell) in self.widths.iter_mut().zip(&row) {
            *width = (*width).max(cell.width() + PADDING);
        }
        self.rows.push(row);
    }

    pub(crate) fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        for row in self.rows.drain(..) {
            let Some((last, padded)) = row.split_last() else { continue };
            for (cell, width) in padded.iter().zip(&self.widths) {
                write!(out, "{cell}{:1$}", "", width - cell.width())?;
            }
            writeln!(out, "{last}")?;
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
