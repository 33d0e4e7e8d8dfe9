//! `--jq` and `-o ndjson`. Commands print plain JSON, and this rewrites it on its way to stdout, so none of them knows.

use std::io::{self, IsTerminal, Write};

use super::jq::Jq;
use crate::error::{Error, Result};
use crate::model::text::printable;

/// How a list begins once its white space is gone: an array, or kubectl's `List`.
const LIST_STARTS: [&[u8]; 2] = [b"[", br#"{"apiVersion":"v1","items":["#];

pub(crate) struct Reshaper {
    splitter: Splitter,
    jq: Option<Jq>,
    /// After a failure the rest is dropped.
    failed: bool,
}

impl Reshaper {
    /// With `by_item`, each item of a list is a document of its own.
    pub(crate) fn new(by_item: bool, jq: Option<Jq>) -> Self {
        Self { splitter: Splitter { by_item, ..Splitter::default() }, jq, failed: false }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.failed {
            return Ok(());
        }
        let (mut out, bare, on_terminal) = (Vec::new(), !self.splitter.by_item, io::stdout().is_terminal());
        let mut print = |result: &[u8]| {
            if on_terminal {
                let text = String::from_utf8_lossy(result);
                let cells = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
                out.extend(text.split('\n').map(cells).collect::<Vec<_>>().join("\n").bytes());
            } else {
                out.extend_from_slice(result);
            }
            out.push(b'\n');
            // An expression may go on for ever, and only a closed pipe then ends it.
            if out.len() > 1 << 16 { io::stdout().write_all(&std::mem::take(&mut out)) } else { Ok(()) }
                .map_err(Error::output)
        };
        let outcome = self.splitter.feed(bytes, &mut |document| match &self.jq {
            Some(jq) => jq.run(document, bare, &mut print),
            None => print(document),
        });
        self.failed = outcome.is_err();
        io::stdout().write_all(&out).map_err(Error::output).and(outcome)
    }
}

/// Cuts a stream of JSON objects and arrays into documents of one line, holding only one at a time.
#[derive(Default)]
struct Splitter {
    by_item: bool,
    document: Vec<u8>,
    depth: usize,
    in_string: bool,
    escaped: bool,
    place: Place,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Whole,
    /// In a list whose items stand at this depth.
    Items(usize),
    AfterItems,
}

impl Splitter {
    fn feed(&mut self, bytes: &[u8], each: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        for &byte in bytes {
            if self.in_string {
                self.in_string = self.escaped || byte != b'"';
                self.escaped = !self.escaped && byte == b'\\';
                self.document.push(byte);
            } else if !byte.is_ascii_whitespace() {
                self.structure(byte, each)?;
            }
        }
        Ok(())
    }

    fn structure(&mut self, byte: u8, each: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let ends_item = self.place == Place::Items(self.depth) && matches!(byte, b',' | b']');
        match byte {
            b'{' | b'[' => self.depth += 1,
            _ if self.depth == 0 => {
                return Err(Error::usage("this command's output is not JSON").hint("leave out --jq and -o ndjson"));
            }
            b'}' | b']' => self.depth -= 1,
            _ => self.in_string = byte == b'"',
        }
        if !ends_item {
            self.document.push(byte);
        }
        if ends_item || self.depth == 0 {
            if self.place != Place::AfterItems && !self.document.is_empty() {
                each(&self.document)?;
            }
            self.document.clear();
            self.place = match byte {
                _ if self.depth == 0 => Place::Whole,
                b']' => Place::AfterItems,
                _ => self.place,
            };
        } else if self.by_item && self.place == Place::Whole && LIST_STARTS.contains(&&self.document[..]) {
            self.document.clear();
            self.place = Place::Items(self.depth);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_fall_into_items_wherever_the_writes_end() {
        let stream = r#"[ 1, "a\\", [2, 3] ] [] {"items": [4]}
            { "apiVersion": "v1", "items": [ {"a": "\"], "}, {} ], "kind": "List", "metadata": {"b": [5]} } {"c": 6}"#;
        for size in [1, 7, stream.len()] {
            let (mut splitter, mut found) = (Splitter { by_item: true, ..Splitter::default() }, Vec::new());
            let mut each = |document: &[u8]| {
                found.push(String::from_utf8_lossy(document).into_owned());
                Ok(())
            };
            stream.as_bytes().chunks(size).for_each(|piece| splitter.feed(piece, &mut each).unwrap());
            assert_eq!(found, ["1", r#""a\\""#, "[2,3]", r#"{"items":[4]}"#, r#"{"a":"\"], "}"#, "{}", r#"{"c":6}"#]);
        }
    }
}
