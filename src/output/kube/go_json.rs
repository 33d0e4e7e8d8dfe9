//! JSON as kubectl writes it: keys sorted, `<`, `>` and `&` escaped, four spaces a level.
//!
//! It goes from the server's bytes to the output without building a tree, which is what makes long lists fast.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;
use std::ops::Range;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

const INDENT: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a> {
    /// The level that the value stands at; `None` puts it on one line.
    pub(super) level: Option<usize>,
    /// Text fields that the outermost object is given if it lacks them.
    pub(super) defaults: &'a [(&'static str, &'a str)],
    pub(super) hide_managed_fields: bool,
}

/// On one line, as in the last-applied annotation and in JSONPath results.
pub(crate) fn compact(value: &Value) -> String {
    styled(value, Style::default())
}

pub(crate) fn indented(value: &Value) -> String {
    styled(value, Style { level: Some(0), ..Style::default() })
}

fn styled(value: &Value, style: Style) -> String {
    let mut out = Vec::new();
    // A value is already valid and the output is memory, so nothing can fail.
    let _ = Writer::new(&mut out, style).node().deserialize(value);
    String::from_utf8(out).unwrap_or_default()
}

pub(super) fn write(out: &mut Vec<u8>, json: &str, style: Style) -> serde_json::Result<()> {
    Writer::new(out, style).node().deserialize(&mut serde_json::Deserializer::from_str(json))
}

/// Go's `%v` and its JSON differ only in how small a number must be to get an exponent.
pub(super) fn float(number: f64, exponent_below: f64) -> String {
    if number == 0.0 || (exponent_below..1e21).contains(&number.abs()) {
        return number.to_string();
    }
    let text = format!("{number:e}");
    if text.contains("e-") { text } else { text.replace('e', "e+") }
}

struct Writer<'w, 'de> {
    out: &'w mut Vec<u8>,
    style: Style<'w>,
    /// The members of every object that is open, each with its place in `out`.
    members: Vec<(Cow<'de, str>, Range<usize>)>,
    scratch: Vec<u8>,
}

impl<'w, 'de> Writer<'w, 'de> {
    fn new(out: &'w mut Vec<u8>, style: Style<'w>) -> Self {
        Self { out, style, members: Vec::new(), scratch: Vec::new() }
    }

    fn node(&mut self) -> Node<'_, 'w, 'de> {
        Node { writer: self, depth: 0, is_metadata: false }
    }

    fn new_line(&mut self, depth: usize) {
        if let Some(level) = self.style.level {
            self.out.push(b'\n');
            self.out.resize(self.out.len() + (level + depth) * INDENT, b' ');
        }
    }

    fn key(&mut self, key: &str, depth: usize) {
        self.new_line(depth);
        string(self.out, key);
        self.out.extend_from_slice(if self.style.level.is_some() { b": " } else { b":" });
    }

    /// Every member ends in a comma until its collection closes.
    fn close(&mut self, bracket: u8, depth: usize) {
        if self.out.pop_if(|last| *last == b',').is_some() {
            self.new_line(depth);
        }
        self.out.push(bracket);
    }

    fn sort_members(&mut self, first: usize, start: usize) {
        let members = &mut self.members[first..];
        if !members.is_sorted_by(|a, b| a.0 <= b.0) {
            members.sort_by(|a, b| a.0.cmp(&b.0));
            self.scratch.clear();
            self.scratch.extend_from_slice(&self.out[start..]);
            self.out.truncate(start);
            for (_, place) in members {
                self.out.extend_from_slice(&self.scratch[place.start - start..place.end - start]);
            }
        }
        self.members.truncate(first);
    }
}

fn string(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    // 0xe2 begins the two separators that Go escapes.
    if !text.bytes().any(|byte| byte < b' ' || matches!(byte, b'"' | b'\\' | b'<' | b'>' | b'&' | 0xe2)) {
        out.extend_from_slice(text.as_bytes());
        return out.push(b'"');
    }
    for c in text.chars() {
        let short = match c {
            '"' | '\\' => c as u8,
            '\n' => b'n',
            '\r' => b'r',
            '\t' => b't',
            '\u{8}' => b'b',
            '\u{c}' => b'f',
            '\0'..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                let _ = write!(out, "\\u{:04x}", c as u32);
                continue;
            }
            _ => {
                out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
                continue;
            }
        };
        out.extend([b'\\', short]);
    }
    out.push(b'"');
}

struct Node<'n, 'w, 'de> {
    writer: &'n mut Writer<'w, 'de>,
    depth: usize,
    is_metadata: bool,
}

impl Node<'_, '_, '_> {
    fn literal<E>(self, text: impl fmt::Display) -> Result<(), E> {
        let _ = write!(self.writer.out, "{text}");
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_, 'de> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.literal("null")
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.literal(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.literal(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.literal(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.literal(float(value, 1e-6))
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        string(self.writer.out, value);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let Self { writer, depth, .. } = self;
        writer.out.push(b'[');
        loop {
            let before = writer.out.len();
            writer.new_line(depth + 1);
            if elements.next_element_seed(Node { writer, depth: depth + 1, is_metadata: false })?.is_none() {
                writer.out.truncate(before);
                writer.close(b']', depth);
                return Ok(());
            }
            writer.out.push(b',');
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { writer, depth, is_metadata } = self;
        writer.out.push(b'{');
        let (first, start) = (writer.members.len(), writer.out.len());
        while let Some(Key(key)) = members.next_key()? {
            if is_metadata && writer.style.hide_managed_fields && key == "managedFields" {
                members.next_value::<IgnoredAny>()?;
                continue;
            }
            let from = writer.out.len();
            writer.key(&key, depth + 1);
            members.next_value_seed(Node { writer, depth: depth + 1, is_metadata: depth == 0 && key == "metadata" })?;
            writer.out.push(b',');
            writer.members.push((key, from..writer.out.len()));
        }
        for (key, value) in if depth == 0 { writer.style.defaults } else { &[] } {
            if !writer.members.iter().any(|(given, _)| given == key) {
                let from = writer.out.len();
                writer.key(key, 1);
                string(writer.out, value);
                writer.out.push(b',');
                writer.members.push((Cow::Borrowed(key), from..writer.out.len()));
            }
        }
        writer.sort_members(first, start);
        writer.close(b'}', depth);
        Ok(())
    }
}

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_item_of_a_list_comes_out_as_kubectl_prints_it() {
        let item = r#"{"spec":{"b":[1,{"y":{},"x":[]}],"a":0.5},"metadata":{"name":"a","managedFields":[{}]}}"#;
        let style = Style { level: Some(0), defaults: &[("kind", "Pod"), ("spec", "")], hide_managed_fields: true };
        let mut out = Vec::new();
        write(&mut out, item, style).unwrap();
        let expected =
            json!({"kind": "Pod", "metadata": {"name": "a"}, "spec": {"a": 0.5, "b": [1, {"x": [], "y": {}}]}});
        assert_eq!(String::from_utf8(out).unwrap().replace("    ", "  "), format!("{expected:#}"));
    }

    #[test]
    fn text_and_numbers_are_spelled_as_go_spells_them() {
        let value = json!(["a<b&c>é€\u{2028}\"\\\n\u{1b}", 1e21, 1e-7, 2.0, null, true]);
        assert_eq!(compact(&value), r#"["a\u003cb\u0026c\u003eé€\u2028\"\\\n\u001b",1e+21,1e-7,2,null,true]"#);
    }
}
