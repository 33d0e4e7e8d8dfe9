//! The syntax of kubectl's JSONPath templates.

use serde_json::Value;

const DEEPEST: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Print(Vec<Step>),
    Range(Vec<Step>, Vec<Piece>),
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Field(String),
    Wildcard,
    /// The value and everything below it.
    Descend,
    Index(i64),
    Slice {
        start: Option<i64>,
        end: Option<i64>,
        step: usize,
    },
    Union(Vec<Vec<Step>>),
    /// Keeps the elements where `left` finds something, or where the comparison holds.
    Filter {
        left: Vec<Step>,
        test: Option<(&'static str, Vec<Step>)>,
    },
    Literal(Value),
}

type Parsed<T> = Result<T, String>;

pub(crate) fn template(text: &str) -> Parsed<Vec<Piece>> {
    pieces(&mut &*text, 0)
}

/// Reads up to the `{end}` of the range that it is in, or to the end of the text.
fn pieces(rest: &mut &str, depth: usize) -> Parsed<Vec<Piece>> {
    let mut found = Vec::new();
    while let Some((text, after)) = rest.split_once('{') {
        found.push(Piece::Text(text.to_owned()));
        let (action, after) = until(after, '}').ok_or("unclosed action")?;
        *rest = after;
        let action = action.trim();
        match action.strip_prefix("range").filter(|over| !over.starts_with(char::is_alphanumeric)) {
            Some(over) => found.push(Piece::Range(steps(over, depth + 1)?, pieces(rest, depth + 1)?)),
            None if action == "end" && depth > 0 => return Ok(found),
            None if action == "end" => return Err("not in range, nothing to end".to_owned()),
            None => found.push(Piece::Print(steps(action, depth)?)),
        }
    }
    found.push(Piece::Text(std::mem::take(rest).to_owned()));
    Ok(found)
}

/// Splits at the first `wanted` outside quotes and brackets.
pub(crate) fn until(text: &str, wanted: char) -> Option<(&str, &str)> {
    let (mut quote, mut escaped, mut open) = (None, false, 0usize);
    for (at, c) in text.char_indices() {
        match c {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != c),
            _ if c == wanted && open == 0 => return Some((&text[..at], &text[at + 1..])),
            '"' | '\'' => quote = Some(c),
            '[' | '{' => open += 1,
            ']' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    None
}

pub(crate) fn steps(mut rest: &str, depth: usize) -> Parsed<Vec<Step>> {
    if depth > DEEPEST {
        return Err("it is nested too deeply".to_owned());
    }
    let mut found = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '@' | '$'));
        let Some(first) = rest.chars().next() else { return Ok(found) };
        let after = &rest[first.len_utf8()..];
        match first {
            '.' => {
                let descends = after.starts_with('.');
                found.extend(descends.then_some(Step::Descend));
                rest = &after[usize::from(descends)..];
                found.extend(field(&mut rest).or((!descends).then(|| Step::Field(String::new()))));
            }
            '[' => {
                let (inside, after) = until(after, ']').ok_or("unterminated array")?;
                found.extend(bracket(inside.trim(), depth + 1)?);
                rest = after;
            }
            '"' | '\'' => {
                rest = after;
                found.push(Step::Literal(quoted(&mut rest, first)?.into()));
            }
            _ => {
                let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
                let literal =
                    serde_json::from_str(word.trim_start_matches('+')).ok().filter(|value: &Value| !value.is_null());
                found.push(Step::Literal(literal.ok_or_else(|| format!("unrecognized identifier {word}"))?));
                rest = after;
            }
        }
    }
}

fn field(rest: &mut &str) -> Option<Step> {
    let (mut name, mut characters) = (String::new(), rest.chars());
    while let Some(c) = characters.next().filter(|c| !c.is_whitespace() && !".,[]$@{}".contains(*c)) {
        name.extend(if c == '\\' { characters.next() } else { Some(c) });
        *rest = characters.as_str();
    }
    (!name.is_empty()).then(|| if name == "*" { Step::Wildcard } else { Step::Field(name) })
}

fn quoted(rest: &mut &str, quote: char) -> Parsed<String> {
    let (mut text, mut characters) = (String::new(), rest.chars());
    loop {
        match characters.next().ok_or("unterminated quoted string")? {
            '\\' => text.push(match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some(c @ ('\\' | '"' | '\'')) => c,
                _ => return Err(r#"only \n, \t, \r, \\ and quotes may follow a backslash in a string"#.to_owned()),
            }),
            c if c == quote => break,
            c => text.push(c),
        }
    }
    *rest = characters.as_str();
    Ok(text)
}

fn bracket(inside: &str, depth: usize) -> Parsed<Vec<Step>> {
    if let Some(filter) = inside.strip_prefix("?(") {
        return Ok(vec![self::filter(filter.strip_suffix(')').ok_or("unterminated filter")?, depth)?]);
    }
    if until(inside, ',').is_some() {
        let (mut rest, mut choices) = (inside, Vec::new());
        while let Some((choice, after)) = until(rest, ',') {
            choices.push(bracket(choice.trim(), depth)?);
            rest = after;
        }
        choices.push(bracket(rest.trim(), depth)?);
        return Ok(vec![Step::Union(choices)]);
    }
    // As in kubectl, a dot in a quoted key still leads further down unless it is escaped.
    if let Some(key) = inside.strip_prefix('\'').and_then(|key| key.strip_suffix('\'')) {
        return steps(&format!(".{}", key.replace(' ', r"\ ")), depth);
    }
    let bound = |text: &str| {
        (!text.is_empty()).then(|| text.parse::<i64>()).transpose().map_err(|_| format!("invalid array index {inside}"))
    };
    let inside = if inside == "*" { ":" } else { inside };
    Ok(vec![match inside.splitn(3, ':').map(bound).collect::<Parsed<Vec<_>>>()?[..] {
        [start, end, Some(step)] => {
            let step = usize::try_from(step).ok().filter(|step| *step > 0).ok_or("step must be > 0")?;
            Step::Slice { start, end, step }
        }
        [start, end, ..] => Step::Slice { start, end, step: 1 },
        [Some(index)] => Step::Index(index),
        _ => Step::Index(0),
    }])
}

fn filter(text: &str, depth: usize) -> Parsed<Step> {
    const OPERATORS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];
    let at = "=!<>".chars().filter_map(|c| until(text, c)).map(|(left, _)| left.len()).min();
    let Some((left, rest)) = at.map(|at| text.split_at(at)) else {
        return Ok(Step::Filter { left: steps(text, depth)?, test: None });
    };
    let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator));
    let operator = operator.ok_or("a filter compares with ==, !=, <, <=, > or >=")?;
    Ok(Step::Filter { left: steps(left, depth)?, test: Some((operator, steps(&rest[operator.len()..], depth)?)) })
}
