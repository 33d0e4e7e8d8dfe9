//! YAML laid out as kubectl's is, quoting whatever a YAML 1.1 reader would take for something else.

use serde_json::Value;

use super::go_json;
use crate::model::kube::manifest::scalar;

/// Longer keys are not allowed without the `?` form.
const LONGEST_SIMPLE_KEY: usize = 1000;

pub(crate) fn to_yaml(value: &Value) -> String {
    let mut out = String::new();
    node(&mut out, value, 0);
    out
}

/// Writes from the current column, which is `indent`, to the end of the value's last line.
fn node(out: &mut String, value: &Value, indent: usize) {
    let pad = |out: &mut String, width: usize| out.extend(std::iter::repeat_n(' ', width));
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (index, (key, field)) in fields.iter().enumerate() {
                pad(out, if index > 0 { indent } else { 0 });
                let key = one_line(key);
                if key.len() > LONGEST_SIMPLE_KEY {
                    *out += &format!("? {key}\n{:indent$}:", "");
                } else {
                    *out += &format!("{key}:");
                }
                let below = match field {
                    Value::Object(fields) if !fields.is_empty() => Some(indent + 2),
                    Value::Array(elements) if !elements.is_empty() => Some(indent),
                    _ => None,
                };
                out.push(if below.is_some() { '\n' } else { ' ' });
                pad(out, below.unwrap_or(0));
                node(out, field, below.unwrap_or(indent + 2));
            }
        }
        Value::Array(elements) if !elements.is_empty() => {
            for (index, element) in elements.iter().enumerate() {
                pad(out, if index > 0 { indent } else { 0 });
                out.push_str("- ");
                node(out, element, indent + 2);
            }
        }
        Value::String(text) if suits_block(text) => {
            out.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            for line in text.lines() {
                pad(out, if line.is_empty() { 0 } else { indent });
                *out += &format!("{line}\n");
            }
        }
        Value::String(text) => *out += &format!("{}\n", one_line(text)),
        other => *out += &format!("{}\n", go_json::compact(other)),
    }
}

fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn suits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && !text.lines().any(|line| line.ends_with([' ', '\t']))
        && !text.contains(|c| needs_escape(c) && c != '\n' && c != '\t')
}

fn one_line(text: &str) -> String {
    if text.contains(needs_escape) || reads_as_something_else(text) {
        let escaped = |c: char| match c {
            '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
            c if needs_escape(c) => format!("\\u{:04x}", c as u32),
            c => c.to_string(),
        };
        return format!("\"{}\"", text.chars().map(escaped).collect::<String>());
    }
    let is_syntax = text.starts_with(|c| "#,[]{}&*!|>'\"%@` ".contains(c))
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start))
        || matches!(text, "-" | "?")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #");
    if is_syntax { format!("'{}'", text.replace('\'', "''")) } else { text.to_owned() }
}

fn reads_as_something_else(text: &str) -> bool {
    let digits =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || b"_.".contains(&byte));
    let date = matches!(text.split(['T', 't', ' ']).next().unwrap_or_default().split('-').collect::<Vec<_>>()[..],
        [year, month, day] if year.len() == 4 && [year, month, day].into_iter().all(digits));
    let base_sixty = text.contains(':')
        && text.trim_start_matches(['+', '-']).split(':').all(|part| digits(part) && part.matches('.').count() < 2);
    // Too large for Kubernetes to read as a number, but not for other readers.
    let overflows = text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    date || base_sixty
        || overflows
        || matches!(text, "<<" | "=")
        || !matches!(scalar::resolve(text), Some(Value::String(_)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::json;

    use super::*;
    use crate::model::kube::manifest::yaml_to_json;

    #[test]
    fn text_that_looks_like_something_else_is_quoted() {
        let value =
            json!({"a": ["yes", "0644", "2024-01-01", "1:30", "", "*", "a b"], "b": [{"c": "1\n2\n", "d": {}}]});
        let expected = "a:\n- \"yes\"\n- \"0644\"\n- \"2024-01-01\"\n- \"1:30\"\n- \"\"\n- '*'\n- a b\n\
                        b:\n- c: |\n    1\n    2\n  d: {}\n";
        assert_eq!(to_yaml(&value), expected);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_text_reads_back(text in "[-?:,#&*!|>'\"%@`~<=.{}\\[\\]\\\\ \t\r\n\u{85}\u{2028}é019aeny]{0,6}") {
            let value = json!({"a": [text, [text]], text.clone(): {"b": text}});
            prop_assert_eq!(yaml_to_json(&to_yaml(&value)), Ok(value));
        }
    }
}
