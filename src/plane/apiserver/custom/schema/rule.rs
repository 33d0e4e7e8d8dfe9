//! One entry of `x-kubernetes-validations`.

use serde_json::Value;

use super::{Schema, join};
use crate::model::kube::edit::Edit;
use crate::model::kube::jsonpath::parse::until;

pub(crate) struct Rule {
    pub(crate) source: String,
    pub(crate) message: String,
    pub(crate) message_source: String,
    pub(crate) reason: Option<String>,
    pub(crate) field_path: String,
    /// `Some(true)` runs a transition rule with no old value too.
    pub(crate) optional_old: Option<bool>,
}

impl Rule {
    pub(super) fn read(json: &Value) -> Self {
        Self {
            source: json.text("rule").to_owned(),
            message: json.text("message").to_owned(),
            message_source: json.text("messageExpression").to_owned(),
            reason: json["reason"].as_str().map(str::to_owned),
            field_path: json.text("fieldPath").to_owned(),
            optional_old: json["optionalOldSelf"].as_bool(),
        }
    }
}

impl Schema {
    /// Follows a path such as `.a['b.c']`. Returns the schema there, and the path as an error shows it after `at`.
    pub(crate) fn descend(&self, at: &str, path: &str) -> Option<(&Self, String)> {
        let (name, rest) = match path.split_at_checked(1) {
            None if path.is_empty() => return Some((self, at.to_owned())),
            Some((".", rest)) => rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())),
            Some(("[", rest)) => {
                let (quoted, rest) = until(rest, ']')?;
                (quoted.strip_prefix('\'')?.strip_suffix('\'')?, rest)
            }
            _ => return None,
        };
        let name = name.replace(r"\'", "'");
        match self.properties.get(&name) {
            Some(inner) => inner.descend(&join(at, &name), rest),
            None => self.additional.as_ref().filter(|_| !name.is_empty())?.descend(&format!("{at}[{name}]"), rest),
        }
    }
}
