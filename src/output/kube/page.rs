//! Prose with tables in it, as `why` and `plan` print.

use crate::output::TabWriter;

/// "a, b and 3 more".
pub(crate) fn some_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<_> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "1 node", "2 nodes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lines and tables. Control characters never get through.
#[derive(Default)]
pub(super) struct Page(Vec<u8>);

impl Page {
    pub(super) fn line(&mut self, text: impl AsRef<str>) {
        self.table([vec![text.as_ref().to_owned()]]);
    }

    pub(super) fn paragraph(&mut self, first_line: impl AsRef<str>) {
        self.blank();
        self.line(first_line);
    }

    pub(super) fn blank(&mut self) {
        self.0.extend((!self.0.is_empty()).then_some(b'\n'));
    }

    pub(super) fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>) {
        let mut tabs = TabWriter::default();
        rows.into_iter().for_each(|row| tabs.row(row));
        // Memory takes every write.
        let _ = tabs.flush(&mut self.0);
    }

    pub(super) fn gaps(&mut self, gaps: &[String]) {
        if !gaps.is_empty() {
            self.paragraph("Not taken into account:");
            gaps.iter().for_each(|gap| self.line(format!("  {gap}")));
        }
    }

    pub(super) fn finish(self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }
}
