//! YAML to JSON by Kubernetes' rules, remembering the line of every field.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, Tag};

use super::scalar;

const DEEPEST: usize = 120;
/// Roughly how many bytes aliases may add, so that a small file cannot fill the memory.
const ALIAS_BUDGET: usize = 64 << 20;
const NODE_WEIGHT: usize = 64;

/// What is wrong with a text, and where. It never quotes a value, which may be a secret.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) line: usize,
    pub(crate) problem: String,
}

impl SyntaxError {
    pub(super) fn new(line: usize, problem: impl Into<String>) -> Self {
        Self { line, problem: problem.into() }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.problem)
    }
}

type LineTest = fn(&str) -> bool;

/// What copying from a web page or a chat leaves in a file, which the parser reports as something else.
const LITTER: [(LineTest, &str); 3] = [
    (|line| line.starts_with("```"), "this is a Markdown code fence, which is no part of the file"),
    (|line| line.trim_start().starts_with("//"), "a comment begins with # in YAML, and JSON has none"),
    (|line| line.contains('\u{a0}'), "here is a no-break space, which only looks like a space"),
];

fn scan_error(text: &str, error: &ScanError) -> SyntaxError {
    let (line, problem) = (error.marker().line(), error.info());
    true_cause(text, line, &problem).unwrap_or_else(|| SyntaxError::new(line, problem))
}

/// What lies behind a parser's complaint, if it is a usual slip. The parser may notice a fault a line late, and blames
/// a tab on the line where the value before it began.
pub(crate) fn true_cause(text: &str, line: usize, problem: &str) -> Option<SyntaxError> {
    let from = |first: usize| (1..).zip(text.lines()).skip(first.saturating_sub(1));
    let tab =
        from(line).find(|(_, text)| problem.contains("tab") && text.trim_start_matches([' ', '-']).starts_with('\t'));
    let litter = |(line, text)| LITTER.iter().find(|(test, _)| test(text)).map(|(_, problem)| (line, *problem));
    let known = tab.map(|(line, _)| (line, "YAML is indented with spaces, and here is a tab"));
    known
        .or_else(|| from(line.saturating_sub(2)).take(3).find_map(litter))
        .map(|(line, cause)| SyntaxError::new(line, cause))
}

/// The line of a value, and of everything in it by key or by index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub(crate) line: usize,
    inner: BTreeMap<String, Place>,
}

impl Place {
    pub(super) fn on(line: usize) -> Self {
        Self { line, inner: BTreeMap::new() }
    }

    /// The place of a field or an element, or this one if it has no such thing.
    pub(crate) fn of(&self, step: &str) -> &Self {
        self.inner.get(step).unwrap_or(self)
    }

    /// The line of a path such as `spec.containers[0].image`, or of as much of it as exists.
    pub(crate) fn line_of(&self, path: &str) -> usize {
        let path = path.trim_start_matches(['.', '[', ']']);
        // Keys may hold dots themselves, so the longest one that fits is taken.
        let fits =
            |key: &str| path.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', ']']));
        let step = self.inner.iter().filter(|(key, _)| fits(key)).max_by_key(|(key, _)| key.len());
        step.map_or(self.line, |(key, place)| place.line_of(&path[key.len()..]))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalars {
    /// Booleans and numbers as Kubernetes reads them.
    Typed,
    /// Everything but null is the text as typed.
    Text,
}

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) value: Value,
    pub(crate) place: Place,
    /// Keys that were given again in one mapping; the last value was kept.
    pub(crate) repeats: Vec<Repeat>,
}

#[derive(Debug)]
pub(crate) struct Repeat {
    pub(crate) key: String,
    pub(crate) line: usize,
    pub(crate) at_top: bool,
}

/// Every document of `text` that is not empty. Its first line has the number `first_line`.
pub(super) fn parse(text: &str, first_line: usize, scalars: Scalars) -> Result<Vec<Document>, SyntaxError> {
    let mut reader = Reader {
        text,
        events: Parser::new_from_str(text),
        lines_before: first_line - 1,
        scalars,
        anchors: HashMap::new(),
        repeats: Vec::new(),
        aliased: 0,
    };
    let mut documents = Vec::new();
    while let Some(start) = reader.next()? {
        let Node { value, place, .. } = reader.node(start, 0)?;
        let repeats = std::mem::take(&mut reader.repeats);
        if !value.is_null() {
            documents.push(Document { value, place, repeats });
        }
    }
    Ok(documents)
}

#[derive(Clone)]
struct Node {
    value: Value,
    place: Place,
    weight: usize,
    height: usize,
}

impl Node {
    fn new(value: Value, line: usize) -> Self {
        Self { weight: NODE_WEIGHT + value.as_str().map_or(0, str::len), value, place: Place::on(line), height: 0 }
    }

    fn make_room_for(&mut self, inner: &Self) {
        self.weight += inner.weight;
        self.height = self.height.max(inner.height + 1);
    }
}

struct Reader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    lines_before: usize,
    scalars: Scalars,
    anchors: HashMap<usize, Node>,
    repeats: Vec<Repeat>,
    aliased: usize,
}

impl<'a> Reader<'a> {
    /// The event that starts the next node, or `None` at the end of the collection or the text.
    fn next(&mut self) -> Result<Option<(Event<'a>, usize)>, SyntaxError> {
        for step in self.events.by_ref() {
            match step.map_err(|error| scan_error(self.text, &error))? {
                (Event::SequenceEnd { .. } | Event::MappingEnd { .. }, _) => break,
                (event, span) if event.is_node() => return Ok(Some((event, self.lines_before + span.start.line()))),
                _ => {}
            }
        }
        Ok(None)
    }

    fn node(&mut self, (event, line): (Event<'a>, usize), depth: usize) -> Result<Node, SyntaxError> {
        let too_deep = || SyntaxError::new(line, format!("values are nested more than {DEEPEST} deep"));
        let node = match &event {
            _ if depth > DEEPEST => return Err(too_deep()),
            Event::Scalar { value, style, .. } => Node::new(self.scalar(value, *style, event.tag(), line)?, line),
            Event::SequenceStart { .. } => self.sequence(line, depth)?,
            Event::MappingStart { .. } => self.mapping(line, depth)?,
            _ => self.alias(&event, line)?,
        };
        if depth + node.height > DEEPEST {
            return Err(too_deep());
        }
        if let Some(anchor) = event.anchor_id() {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn alias(&mut self, event: &Event<'_>, line: usize) -> Result<Node, SyntaxError> {
        let node = event.alias_id().and_then(|anchor| self.anchors.get(&anchor));
        let node = node.ok_or_else(|| SyntaxError::new(line, "an alias is inside the value that it names"))?;
        self.aliased += node.weight;
        if self.aliased > ALIAS_BUDGET {
            return Err(SyntaxError::new(line, "aliases make the document too large"));
        }
        Ok(node.clone())
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>, line: usize) -> Result<Value, SyntaxError> {
        let tag = tag.map(|tag| tag.suffix());
        if tag == Some("binary") {
            let bytes = STANDARD.decode(text.split_whitespace().collect::<String>());
            let bytes = bytes.map_err(|_| SyntaxError::new(line, "a !!binary value is not base64"))?;
            return Ok(String::from_utf8_lossy(&bytes).into());
        }
        let resolves = tag
            .map_or(matches!(style, ScalarStyle::Plain { .. }), |tag| ["null", "bool", "int", "float"].contains(&tag));
        if !resolves || (self.scalars == Scalars::Text && !scalar::is_null(text)) {
            return Ok(text.into());
        }
        scalar::resolve(text).ok_or_else(|| SyntaxError::new(line, "infinity and not-a-number need quotes"))
    }

    fn sequence(&mut self, line: usize, depth: usize) -> Result<Node, SyntaxError> {
        let (mut node, mut elements) = (Node::new(Value::Null, line), Vec::new());
        while let Some(start) = self.next()? {
            let element = self.node(start, depth + 1)?;
            node.make_room_for(&element);
            node.place.inner.insert(elements.len().to_string(), element.place);
            elements.push(element.value);
        }
        Ok(Node { value: elements.into(), ..node })
    }

    fn mapping(&mut self, line: usize, depth: usize) -> Result<Node, SyntaxError> {
        let (mut node, mut fields, mut merged) = (Node::new(Value::Null, line), Map::new(), Vec::new());
        while let Some(start) = self.next()? {
            let (merges, line) = (matches!(start.0.scalar(), Some(("<<", ScalarStyle::Plain { .. }))), start.1);
            let key = match self.node(start, depth + 1)?.value {
                Value::String(key) => key,
                key @ (Value::Bool(_) | Value::Number(_)) => key.to_string(),
                Value::Null => return Err(SyntaxError::new(line, "a key is missing before the colon")),
                _ => {
                    return Err(SyntaxError::new(
                        line,
                        "a key must be text; is this a template with {{ }} left in it?",
                    ));
                }
            };
            let start = self.next()?.ok_or_else(|| SyntaxError::new(line, "a key has no value"))?;
            let field = self.node(start, depth + 1)?;
            node.make_room_for(&field);
            node.weight += key.len();
            if merges {
                merged.extend(merge_sources(field, line)?);
                continue;
            }
            node.place.inner.insert(key.clone(), Place { line, ..field.place });
            if fields.insert(key.clone(), field.value).is_some() {
                self.repeats.push(Repeat { key, line, at_top: depth == 0 });
            }
        }
        // The mapping's own keys win wherever they stand, and then the earlier source.
        for (source, place) in merged {
            for (key, value) in source {
                node.place.inner.entry(key.clone()).or_insert_with(|| place.of(&key).clone());
                fields.entry(key).or_insert(value);
            }
        }
        Ok(Node { value: fields.into(), ..node })
    }
}

type MergeSource = (Map<String, Value>, Place);

fn merge_sources(Node { value, place, .. }: Node, line: usize) -> Result<Vec<MergeSource>, SyntaxError> {
    let source = |value, place: &Place| match value {
        Value::Object(fields) => Ok((fields, place.clone())),
        _ => Err(SyntaxError::new(line, "<< takes a mapping or a list of mappings")),
    };
    match value {
        Value::Array(list) => {
            (0..).zip(list).map(|(index, value)| source(value, place.of(&format!("{index}")))).collect()
        }
        value => Ok(vec![source(value, &place)?]),
    }
}
