//! JSONPath templates and paths as the command line takes them.

use serde_json::Value;

use super::go_json;
use crate::error::{Error, Result};
use crate::model::kube::jsonpath::find;
use crate::model::kube::jsonpath::parse::{self, Piece, Step};
use crate::model::kube::loose::Loose;

const HINT: &str = "a template looks like '{.items[*].metadata.name}'";

/// Text with `{…}` actions in it.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    source: String,
    pieces: Vec<Piece>,
    /// A missing key is an error.
    strict: bool,
}

impl Template {
    pub(crate) fn parse(source: &str) -> Result<Self> {
        let pieces = parse::template(source).map_err(|problem| fault("parsing", source, &problem).hint(HINT))?;
        Ok(Self { source: source.to_owned(), pieces, strict: false })
    }

    pub(super) fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    pub(crate) fn render(&self, value: &Value) -> Result<String> {
        let mut out = String::new();
        render(&self.pieces, value, self.strict, &mut out)
            .map_err(|problem| fault("executing", &self.source, &problem))?;
        Ok(out)
    }
}

/// One expression, whose braces and first dot may be left out.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub(crate) source: String,
    steps: Vec<Step>,
}

impl Path {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let bare = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
        let source = if bare.starts_with(['.', '$', '[']) { bare.to_owned() } else { format!(".{bare}") };
        let steps = parse::steps(&source, 0).map_err(|problem| fault("parsing", text, &problem));
        Ok(Self { steps: steps.map_err(|error| error.hint("a path looks like .metadata.name"))?, source })
    }

    pub(crate) fn find<'a>(&'a self, value: &'a Value) -> Result<Vec<&'a Value>> {
        find(&self.steps, value).map_err(|problem| fault("executing", &self.source, &problem))
    }
}

/// Splits at the first `separator` that is not inside an expression's quotes or brackets.
pub(crate) fn split_outside(text: &str, separator: char) -> Option<(&str, &str)> {
    parse::until(text, separator)
}

fn fault(phase: &str, source: &str, problem: &str) -> Error {
    Error::invalid(format!("error {phase} jsonpath {source:?}: {problem}")).hint("compare it with the object's -o json")
}

fn render(pieces: &[Piece], value: &Value, strict: bool, out: &mut String) -> Result<(), String> {
    for piece in pieces {
        if let (true, Piece::Print(steps) | Piece::Range(steps, _)) = (strict, piece)
            && let Some(Step::Field(name)) = first_miss(steps, value)
        {
            return Err(format!("{name} is not found"));
        }
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Print(steps) => {
                let shown = |found: &Value| match found {
                    Value::Null | Value::Array(_) | Value::Object(_) => go_json::compact(found),
                    scalar => go_text(scalar),
                };
                *out += &find(steps, value)?.into_iter().map(shown).collect::<Vec<_>>().join(" ");
            }
            Piece::Range(steps, body) => {
                find(steps, value)?.into_iter().try_for_each(|each| render(body, each, strict, out))?
            }
        }
    }
    Ok(())
}

/// The step at which nothing is left.
fn first_miss<'a>(steps: &'a [Step], value: &Value) -> Option<&'a Step> {
    (0..steps.len()).find(|at| find(&steps[..=*at], value).is_ok_and(|found| found.is_empty())).map(|at| &steps[at])
}

/// A value as Go's `%v` shows it, which is how it appears in a column.
pub(crate) fn go_text(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".to_owned(),
        Value::Number(number) if number.is_f64() => go_json::float(number.as_f64().unwrap_or_default(), 1e-4),
        Value::Array(elements) => format!("[{}]", elements.iter().map(go_text).collect::<Vec<_>>().join(" ")),
        Value::Object(_) => {
            let entries: Vec<_> = value.entries().map(|(key, value)| format!("{key}:{}", go_text(value))).collect();
            format!("map[{}]", entries.join(" "))
        }
        scalar => scalar.shown(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn rendered(template: &str) -> Result<String> {
        let value = json!({"kind": "List", "items": [
            {"name": "a", "size": 1, "labels": {"x.y/z": "<"}, "ports": [80, 443]},
            {"name": "b", "size": 2.5, "ports": [], "on": true},
            {"name": "c}", "size": 3, "ports": [22], "nothing": null},
        ]});
        Template::parse(template)?.render(&value)
    }

    #[test]
    fn templates_render() {
        for (template, text) in [
            ("kind is {.kind}!", "kind is List!"),
            ("{$.items[*].size}", "1 2.5 3"),
            ("{.items[-1].name} {.items[0:2].name} {.items[::2].size}", "c} a b 1 3"),
            ("{.items[0]['name','size']}", "a 1"),
            (r"{.items[0].labels.x\.y/z} {.items[0].labels['x\.y/z']}", "< <"),
            ("{.items[0].labels}{.items[0].ports}", r#"{"x.y/z":"\u003c"}[80,443]"#),
            ("{..name}", "a b c}"),
            (r#"{.items[?(@.name=="c}")].size} {.items[?(@.size >= 2)].name} {.items[?(@.on)].name}"#, "3 b c} b"),
            (r#"{range .items[*]}{.name}:{range .ports[*]}{@},{end}{"\n"}{end}."#, "a:80,443,\nb:\nc}:22,\n."),
            ("{.missing.deeper}{.items[2].nothing}", "null"),
        ] {
            assert_eq!(rendered(template).unwrap(), text, "{template}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (template, phrase) in [
            ("{.items[3]}", "array index out of bounds: index 3, length 3"),
            ("{.items", "unclosed action"),
            ("{items}", "unrecognized identifier items"),
            ("{end}", "nothing to end"),
            ("{.items[a]}", "invalid array index a"),
            ("{.items[::0]}", "step must be > 0"),
            ("{.kind[0]}", "needs a list"),
            ("{.items[?(@.size=='1')]}", "incompatible types"),
            (&"{range .a}".repeat(100), "nested too deeply"),
        ] {
            assert!(rendered(template).unwrap_err().message.contains(phrase), "{template}");
        }
    }
}
