//! The forms that names, label keys and label values may take. Each check returns what is wrong.

use rand::seq::IndexedRandom;

/// No vowels, so that no word appears by chance.
pub(crate) const NAME_ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
pub(crate) const SUFFIX_LENGTH: usize = 5;

pub(crate) type Check = fn(&str) -> Result<(), String>;

/// What ends a generated name.
pub(crate) fn random_suffix() -> String {
    (0..SUFFIX_LENGTH).filter_map(|_| NAME_ALPHABET.choose(&mut rand::rng()).copied().map(char::from)).collect()
}

fn is_lower(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

/// Whether `text` begins and ends with an `edge` character and has only those and `inner` ones.
fn shaped(text: &str, edge: fn(char) -> bool, inner: &str) -> bool {
    text.starts_with(edge) && text.ends_with(edge) && text.chars().all(|c| edge(c) || inner.contains(c))
}

fn rule(text: &str, longest: usize, holds: bool, form: &str) -> Result<(), String> {
    if text.len() > longest {
        return Err(format!("must be no more than {longest} characters"));
    }
    if holds { Ok(()) } else { Err(form.to_owned()) }
}

pub(crate) fn dns_label(text: &str) -> Result<(), String> {
    let form = "a lowercase RFC 1123 label must consist of a-z, 0-9 and '-', with no '-' at either end";
    rule(text, 63, shaped(text, is_lower, "-"), form)
}

pub(crate) fn dns_1035_label(text: &str) -> Result<(), String> {
    let form = "a DNS-1035 label must consist of a-z, 0-9 and '-', begin with a letter and not end with '-'";
    rule(text, 63, shaped(text, is_lower, "-") && text.starts_with(|c: char| c.is_ascii_lowercase()), form)
}

pub(crate) fn dns_subdomain(text: &str) -> Result<(), String> {
    let form = "a lowercase RFC 1123 subdomain must consist of a-z, 0-9, '-' and '.', \
                with a letter or digit at each end and beside each '.'";
    rule(text, 253, text.split('.').all(|part| shaped(part, is_lower, "-")), form)
}

/// Any name that can stand in a URL's path.
pub(crate) fn path_segment(text: &str) -> Result<(), String> {
    let holds = !matches!(text, "." | "..") && !text.contains(['/', '%']);
    rule(text, usize::MAX, holds, "may not be '.' or '..', and may not contain '/' or '%'")
}

pub(crate) fn label_value(text: &str) -> Result<(), String> {
    let form = "a valid label must be empty or consist of letters, digits, '-', '_' and '.', \
                with a letter or digit at each end";
    rule(text, 63, text.is_empty() || shaped(text, |c| c.is_ascii_alphanumeric(), "-_."), form)
}

/// A label or annotation key: a name with an optional `subdomain/` before it.
pub(crate) fn qualified_name(text: &str) -> Result<(), String> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    prefix.map_or(Ok(()), dns_subdomain).map_err(|fault| format!("prefix part: {fault}"))?;
    let form = "name part must consist of letters, digits, '-', '_' and '.', with a letter or digit at each end";
    rule(name, 63, shaped(name, |c| c.is_ascii_alphanumeric(), "-_."), form)
}

/// A key of a ConfigMap or Secret, which becomes a file name.
pub(crate) fn config_key(text: &str) -> Result<(), String> {
    let holds = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && !matches!(text, "" | ".")
        && !text.starts_with("..");
    rule(
        text,
        253,
        holds,
        "a valid config key must consist of letters, digits, '-', '_' and '.', and not begin with '..'",
    )
}

pub(crate) fn port_name(text: &str) -> Result<(), String> {
    let holds = shaped(text, is_lower, "-") && !text.contains("--") && text.contains(|c: char| c.is_ascii_lowercase());
    rule(text, 15, holds, "must consist of a-z, 0-9 and single inner '-', with at least one letter")
}

/// Sorts API versions with the preferred one first: `v2`, `v1`, `v1beta2`, `v1alpha1`, then others by their spelling.
pub(crate) fn version_priority(version: &str) -> impl Ord + use<> {
    let number = |digits: &str| digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
    let rank = version.strip_prefix('v').and_then(|rest| {
        let early =
            [(0, "alpha"), (1, "beta")].into_iter().find_map(|(stage, word)| Some((stage, rest.split_once(word)?)));
        let (stage, (major, minor)) = early.unwrap_or((2, (rest, "0")));
        Some((stage, number(major)?, number(minor)?))
    });
    (std::cmp::Reverse(rank), version.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_takes_its_own() {
        let cases: [(Check, &[&str], &[&str]); 7] = [
            (dns_label, &["a", "1-a"], &["", "A", "a.b", "-a", &"a".repeat(64)]),
            (dns_1035_label, &["a1"], &["1a"]),
            (dns_subdomain, &["a.b-c"], &["a..b", "a.-b", "a_b", ""]),
            (label_value, &["", "A_b.c"], &["_a", "a b", "é"]),
            (qualified_name, &["a", "example.com/A_b"], &["", "/a", "a/", "a/b/c", "A/b"]),
            (config_key, &[".env", "A_b"], &["", ".", "..a", "a/b"]),
            (port_name, &["http", "h2-c"], &["80", "a--b", "sixteen-letters0"]),
        ];
        for (check, good, bad) in cases {
            good.iter().for_each(|text| assert_eq!(check(text), Ok(()), "{text}"));
            bad.iter().for_each(|text| assert!(check(text).is_err(), "{text}"));
        }
    }
}
