//! The order of `--sort-by`.

use serde_json::Value;

use super::jsonpath::Path;
use crate::error::{Error, Result};
use crate::model::kube::quantity::Quantity;

/// What an object is sorted by. The variants' order is the order between values of different sorts.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SortKey {
    Missing,
    /// In billionths.
    Amount(i128),
    Text(String),
    List(Vec<SortKey>),
}

impl SortKey {
    pub(crate) fn at(path: &Path, object: &Value) -> Result<Self> {
        Ok(path.find(object)?.first().map_or(Self::Missing, |value| Self::of(value)))
    }

    fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Missing,
            Value::Bool(truth) => Self::Amount((*truth).into()),
            Value::Number(number) => Self::Amount((number.as_f64().unwrap_or_default() * 1e9) as i128),
            Value::String(text) => match text.parse::<Quantity>() {
                Ok(amount) if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                    Self::Amount(amount.nanos())
                }
                _ => Self::Text(text.clone()),
            },
            Value::Array(elements) => Self::List(elements.iter().map(Self::of).collect()),
            Value::Object(fields) => Self::List(fields.values().map(Self::of).collect()),
        }
    }
}

/// Sorts `items`, keeping the order of equals. A path that no item has is a mistake.
pub(crate) fn sort<T>(items: &mut [(SortKey, T)], path: &Path) -> Result<()> {
    if !items.is_empty() && items.iter().all(|(key, _)| *key == SortKey::Missing) {
        let message = format!("couldn't find any field with path \"{{{}}}\" in the list of objects", path.source);
        return Err(Error::invalid(message).hint("compare it with the objects' -o json"));
    }
    items.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn amounts_sort_by_size_and_names_as_text() {
        let ascending = json!([null, "500m", 2, "1Ki", "web-10", "web-2"]);
        let keys: Vec<_> = ascending.as_array().unwrap().iter().map(SortKey::of).collect();
        assert!(keys.is_sorted_by(|a, b| a < b), "{keys:?}");
    }
}
