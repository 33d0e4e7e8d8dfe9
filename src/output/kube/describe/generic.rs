//! Any object as a tree of its fields.

use serde_json::Value;

use super::sheet::Sheet;
use super::{Subject, head};
use crate::model::kube::loose::Loose;

const ACRONYMS: [&str; 5] = ["API", "URL", "UID", "OSB", "GUID"];
const SHOWN_ABOVE: [&str; 5] = ["name", "namespace", "labels", "annotations", "managedFields"];

pub(super) fn any(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    for (key, value) in object.entries() {
        if key == "metadata" {
            let rest = value.entries().filter(|(key, _)| !SHOWN_ABOVE.contains(key));
            sheet.section("Metadata", |sheet| rest.for_each(|(key, value)| field(sheet, key, value)));
        } else {
            field(sheet, key, value);
        }
    }
}

pub(super) fn fields(sheet: &mut Sheet, object: &Value) {
    object.entries().for_each(|(key, value)| field(sheet, key, value));
}

fn field(sheet: &mut Sheet, key: &str, value: &Value) {
    let element = |sheet: &mut Sheet, element: &Value| match element {
        Value::Object(_) => fields(sheet, element),
        other => sheet.text(&other.shown()),
    };
    match value {
        Value::Object(_) => sheet.section(&label(key), |sheet| fields(sheet, value)),
        Value::Array(elements) => sheet.each(&label(key), elements, element),
        scalar => sheet.field_or(&label(key), scalar, if scalar.is_null() { "<nil>" } else { "" }),
    }
}

/// `apiVersion` becomes `API Version`. A key that is not a plain word is somebody's data, and stays.
pub(super) fn label(key: &str) -> String {
    if !key.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return key.to_owned();
    }
    let (mut words, mut start) = (Vec::new(), 0);
    let upper = |at: usize| key.as_bytes().get(at).map(u8::is_ascii_uppercase);
    for at in 1..=key.len() {
        let begins_word = upper(at) == Some(true) && (upper(at - 1) == Some(false) || upper(at + 1) == Some(false));
        if begins_word || at == key.len() {
            let (word, capitals) = (&key[start..at], key[start..at].to_uppercase());
            words.push(if ACRONYMS.contains(&&*capitals) { capitals } else { capitals[..1].to_owned() + &word[1..] });
            start = at;
        }
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn keys_become_words() {
        for (key, words) in
            [("apiVersion", "API Version"), ("podCIDRSize", "Pod CIDR Size"), ("a.b/c", "a.b/c"), ("", "")]
        {
            assert_eq!(super::label(key), words);
        }
    }
}
