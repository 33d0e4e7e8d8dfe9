//! Regular expressions as Go reads them.

use std::sync::Arc;

use regex::Regex;

use crate::model::memo::Memo;

/// Go's shorthand classes are ASCII only.
const CLASSES: [(char, &str); 3] = [('d', "0-9"), ('w', "0-9A-Za-z_"), ('s', r"\t\n\f\r ")];

pub(crate) fn compile(pattern: &str) -> Result<Arc<Regex>, String> {
    static KNOWN: Memo<Regex> = Memo::new();
    KNOWN.get(pattern, |pattern| {
        Regex::new(&translate(pattern)).map_err(|fault| {
            let text = fault.to_string();
            let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("error parsing regexp: {cause}: `{pattern}`")
        })
    })
}

/// Escapes what is plain text to Go and syntax to the regex crate.
fn translate(pattern: &str) -> String {
    let (mut out, mut rest) = (String::new(), pattern);
    // Where in `out` the members of the open class begin.
    let mut class = None;
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let is_plain_hyphen = class == Some(out.len()) || out.ends_with('-') || after.starts_with(']');
        let mut copy = |length: usize| {
            out.push_str(&rest[..length]);
            &rest[length..]
        };
        rest = match (c, class) {
            ('\\', _) => escape(after, &mut out),
            ('[', None) => {
                let after = copy(1 + usize::from(after.starts_with('^')));
                class = Some(out.len());
                after
            }
            ('[', Some(_))
                if after.starts_with(':')
                    && let Some(end) = rest.find(":]") =>
            {
                copy(end + 2)
            }
            ('{', None) if let Some(length) = repetition(after) => copy(length + 2),
            (']', Some(start)) => {
                class = class.filter(|_| out.len() == start);
                out.push_str(if class.is_some() { r"\]" } else { "]" });
                after
            }
            ('-', Some(_)) if is_plain_hyphen => {
                out.push_str(r"\x2d");
                after
            }
            ('[' | '&' | '~', Some(_)) | ('{' | '}', None) => {
                out.extend(['\\', c]);
                after
            }
            _ => copy(c.len_utf8()),
        };
    }
    out
}

/// The length of `2` or `2,5` before a closing brace.
fn repetition(text: &str) -> Option<usize> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != ',')?;
    (text.starts_with(|c: char| c.is_ascii_digit()) && text[length..].starts_with('}')).then_some(length)
}

/// Writes the escape that begins `text`, and returns what follows it.
fn escape<'a>(text: &'a str, out: &mut String) -> &'a str {
    let Some(c) = text.chars().next() else {
        out.push('\\');
        return text;
    };
    let rest = &text[c.len_utf8()..];
    if let Some((_, members)) = CLASSES.iter().find(|(name, _)| *name == c.to_ascii_lowercase()) {
        out.extend(["[", if c.is_ascii_uppercase() { "^" } else { "" }, members, "]"]);
        // After a class, a hyphen is only a hyphen.
        let Some(rest) = rest.strip_prefix('-') else { return rest };
        out.push_str(r"\x2d");
        return rest;
    }
    match c {
        'Q' => {
            let (literal, rest) = rest.split_once(r"\E").unwrap_or((rest, ""));
            out.push_str(&regex::escape(literal));
            return rest;
        }
        'p' | 'P' | 'x'
            if rest.starts_with('{')
                && let Some(end) = text.find('}') =>
        {
            out.extend(["\\", &text[..=end]]);
            return &text[end + 1..];
        }
        '<' | '>' => out.push(c),
        '-' => out.push_str(r"\x2d"),
        _ => out.extend(['\\', c]),
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_in_go() {
        for (pattern, good, bad) in [
            (r"^\w{1,253}$", "a_1", "é"),
            (r"^[\w-.]+$", "a-.", "/"),
            (r"^{{\s*a\s*}}$", "{{ a }}", "a"),
            (r"^[[a&&]+$", "[&a", "b"),
            (r"^[]a]$", "]", "b"),
            (r"^[+--]$", ",", "."),
            (r"^[[:alpha:]]\p{Lu}\<$", "aÉ<", "aé<"),
            (r"^\Qa.b\E$", "a.b", "axb"),
        ] {
            let regex = compile(pattern).unwrap();
            assert!(regex.is_match(good) && !regex.is_match(bad), "{pattern}");
        }
        assert!(compile("(?=a)").is_err() && compile("a\\").is_err());
    }
}
