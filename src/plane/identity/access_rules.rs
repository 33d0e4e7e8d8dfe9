//! The requests that an application credential's tokens may make.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::Access;
use super::records::{AccessRule, ApplicationCredential};
use crate::plane::store::Reader;

impl AccessRule {
    pub(super) fn of_credential(reader: &impl Reader, credential: &ApplicationCredential) -> Vec<Arc<Self>> {
        credential.access_rule_ids.iter().filter_map(|id| reader.record(id)).collect()
    }

    pub(super) fn summary(&self) -> Value {
        json!({"id": self.id, "service": self.service, "method": self.method, "path": self.path})
    }
}

/// With no rules, everything is permitted.
pub(super) fn permit(rules: &[Arc<AccessRule>], access: &Access<'_>) -> bool {
    if rules.is_empty() {
        return true;
    }
    let path = percent_decode_str(access.path).decode_utf8_lossy();
    let for_call = |rule: &&Arc<AccessRule>| rule.service == access.service && rule.method == access.method.as_str();
    rules.iter().filter(for_call).any(|rule| matches(&rule.path, &path))
}

/// `*` and `{name}` stand for one or more characters within a segment, and `**` for anything.
fn matches(pattern: &str, path: &str) -> bool {
    let (mut pattern, path) = (pattern.as_bytes(), path.as_bytes());
    // `ends[n]` says that the pattern so far matches the first n bytes, so no pattern needs backtracking.
    let mut ends = vec![false; path.len() + 1];
    ends[0] = true;
    while let Some(&first) = pattern.first() {
        let placeholder = pattern.iter().position(|byte| *byte == b'}').filter(|_| first == b'{');
        let anything = pattern.starts_with(b"**");
        let mut next = vec![false; ends.len()];
        next[0] = anything && ends[0];
        for (at, &byte) in path.iter().enumerate() {
            next[at + 1] = match first {
                _ if anything => ends[at + 1] || next[at],
                _ if first == b'*' || placeholder.is_some() => byte != b'/' && (ends[at] || next[at]),
                literal => ends[at] && byte == literal,
            };
        }
        ends = next;
        pattern = &pattern[placeholder.unwrap_or(usize::from(anything)) + 1..];
    }
    ends[path.len()]
}

#[cfg(test)]
mod tests {
    #[test]
    fn wildcards_keep_to_their_segments() {
        for (pattern, path, expected) in [
            ("/v2/images", "/v2/images", true),
            ("/v2/images", "/v2/images/", false),
            ("/v2/images", "/x/v2/images", false),
            ("/v2.1", "/v2x1", false),
            ("/v2/images/*", "/v2/images/a", true),
            ("/v2/images/*", "/v2/images/", false),
            ("/v2/images/*", "/v2/images/a/file", false),
            ("/v2/images/{id}/file", "/v2/images/é/file", true),
            ("/v2/images/{id", "/v2/images/a", false),
            ("/v2/**", "/v2/", true),
            ("/v2/**", "/v2", false),
            ("/**/file", "/v2/images/a/file", true),
            ("/**/file", "/v2/images/a/files", false),
        ] {
            assert_eq!(super::matches(pattern, path), expected, "{pattern} against {path}");
        }
    }
}
