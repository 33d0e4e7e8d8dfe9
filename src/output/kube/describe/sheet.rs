//! Indented `Label: value` lines whose columns line up with their neighbours'.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::model::kube::loose::Loose;
use crate::model::text::printable;

pub(super) const NONE: &str = "<none>";
const GAP: usize = 2;

#[derive(Default)]
pub(super) struct Sheet {
    lines: Vec<Vec<String>>,
    indent: usize,
}

impl Sheet {
    pub(super) fn row(&mut self, cells: &[&str]) {
        let mut line: Vec<String> = cells.iter().map(|cell| printable(cell).into_owned()).collect();
        if let Some(first) = line.first_mut() {
            first.insert_str(0, &" ".repeat(self.indent));
        }
        self.lines.push(line);
    }

    /// Text of any number of lines.
    pub(super) fn text(&mut self, text: &str) {
        text.split('\n').for_each(|line| self.row(&[line]));
    }

    pub(super) fn field(&mut self, label: &str, value: impl AsRef<str>) {
        self.values(label, value.as_ref().trim_end().split('\n').map(str::to_owned));
    }

    pub(super) fn field_or(&mut self, label: &str, value: &Value, otherwise: &str) {
        let shown = value.shown();
        self.field(label, if shown.is_empty() { otherwise } else { &shown });
    }

    /// For each label, the field of `object` that goes with it, if that is set.
    pub(super) fn those_set(&mut self, object: &Value, fields: &[(&str, &str)]) {
        for (label, key) in fields.iter().filter(|(_, key)| !object[key].shown().is_empty()) {
            self.field(label, object[key].shown());
        }
    }

    pub(super) fn truth(&mut self, label: &str, value: &Value) {
        self.field(label, value.as_bool().map_or("<unset>", crate::model::kube::edit::truth));
    }

    pub(super) fn time(&mut self, label: &str, value: &Value) {
        if value.time().is_some() {
            self.field(label, date(value));
        }
    }

    /// One value a line, or `<none>`.
    pub(super) fn values(&mut self, label: &str, values: impl IntoIterator<Item = String>) {
        let mut values = values.into_iter();
        self.row(&[&format!("{label}:"), values.next().as_deref().unwrap_or(NONE)]);
        values.for_each(|value| self.row(&["", &value]));
    }

    pub(super) fn section(&mut self, label: &str, fill: impl FnOnce(&mut Self)) {
        self.row(&[&format!("{label}:")]);
        self.indented(fill);
    }

    pub(super) fn indented(&mut self, fill: impl FnOnce(&mut Self)) {
        self.indented_by(2, fill);
    }

    pub(super) fn indented_by(&mut self, spaces: usize, fill: impl FnOnce(&mut Self)) {
        self.indent += spaces;
        fill(self);
        self.indent -= spaces;
    }

    /// For each label, the field of `object` that goes with it, or else `otherwise`.
    pub(super) fn all_of(&mut self, object: &Value, fields: &[(&str, &str)], otherwise: &str) {
        fields.iter().for_each(|(label, key)| self.field_or(label, &object[key], otherwise));
    }

    /// A section with something for each element, or `<none>`.
    pub(super) fn each(&mut self, label: &str, elements: &[Value], fill: impl Fn(&mut Self, &Value)) {
        if elements.is_empty() {
            return self.field(label, NONE);
        }
        self.section(label, |sheet| elements.iter().for_each(|element| fill(sheet, element)));
    }

    /// A section for a map that has any entries.
    pub(super) fn map(&mut self, label: &str, map: &Value) {
        if map.entries().next().is_some() {
            self.section(label, |sheet| map.entries().for_each(|(key, value)| sheet.field(key, value.shown())));
        }
    }

    pub(super) fn table(&mut self, label: &str, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        self.section(label, |sheet| sheet.grid(headings, rows));
    }

    pub(super) fn grid(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let rules = headings.iter().map(|heading| "-".repeat(heading.len())).collect();
        self.row(headings);
        for row in std::iter::once(rules).chain(rows) {
            self.row(&row.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }

    /// With a tab between cells, and nothing lined up.
    pub(super) fn tabbed(mut self) -> String {
        let firsts = self.lines.iter_mut().filter_map(|line| line.first_mut());
        firsts.filter(|cell| cell.trim().is_empty()).for_each(String::clear);
        self.lines.iter().map(|line| line.join("\t") + "\n").collect()
    }

    /// A column is as wide as its widest cell in the run of lines that all have something after it.
    pub(super) fn finish(mut self) -> String {
        let columns = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        for column in 0..columns {
            let padded = |line: &Vec<String>| line.len() > column + 1;
            for run in self.lines.chunk_by_mut(|a, b| padded(a) && padded(b)).filter(|run| padded(&run[0])) {
                let width = run.iter().map(|line| line[column].width()).max().unwrap_or(0) + GAP;
                for cell in run.iter_mut().map(|line| &mut line[column]) {
                    *cell += &" ".repeat(width - cell.width());
                }
            }
        }
        self.lines.iter().map(|line| line.concat().trim_end().to_owned() + "\n").collect()
    }
}

/// In UTC.
pub(super) fn date(value: &Value) -> String {
    value.time().map_or("<unknown>".to_owned(), |time| time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string())
}

pub(super) fn pairs(map: &Value) -> impl Iterator<Item = String> {
    map.entries().map(|(key, value)| format!("{key}={}", value.shown()))
}

/// `<none>` for nothing.
pub(super) fn joined(values: impl IntoIterator<Item = String>, separator: &str) -> String {
    Some(values.into_iter().collect::<Vec<_>>().join(separator))
        .filter(|all| !all.is_empty())
        .unwrap_or(NONE.to_owned())
}

/// A list of words as Go prints one: `[a b]`.
pub(crate) fn bracketed(list: &Value) -> String {
    format!("[{}]", words(list).collect::<Vec<_>>().join(" "))
}

pub(super) fn words(list: &Value) -> impl Iterator<Item = String> {
    list.list().iter().map(Loose::shown)
}
