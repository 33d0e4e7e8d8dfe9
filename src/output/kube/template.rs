//! The formats that fill a user's template from an object.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gotmpl::{MissingKey, TemplateError};
use serde_json::Value;

use super::{go_json, jsonpath};
use crate::error::{Error, Result};

pub(crate) enum Template {
    JsonPath(jsonpath::Template),
    /// Prints what each action finds as a JSON array.
    JsonPathAsJson(jsonpath::Path),
    Go(Box<gotmpl::Template>),
}

impl Template {
    pub(super) fn go(source: &str, allow_missing_keys: bool) -> Result<Self> {
        let template = gotmpl::Template::new("output")
            .missing_key(if allow_missing_keys { MissingKey::Invalid } else { MissingKey::Error })
            .func("exists", exists)
            .func("base64decode", base64_decode)
            .parse(source);
        let refusal = |cause| {
            Error::invalid(format!("error parsing template: {cause}")).hint("one looks like '{{.metadata.name}}'")
        };
        template.map(|template| Self::Go(Box::new(template))).map_err(refusal)
    }

    pub(super) fn render(&self, object: &Value) -> Result<String> {
        match self {
            Self::JsonPath(template) => template.render(object),
            Self::JsonPathAsJson(path) => {
                Ok(go_json::indented(&path.find(object)?.into_iter().cloned().collect()) + "\n")
            }
            Self::Go(template) => template.execute_to_string(&go_value(object)).map_err(|cause| {
                Error::invalid(format!("error executing template: {cause}"))
                    .hint("compare it with the output of -o json")
            }),
        }
    }
}

fn go_value(value: &Value) -> gotmpl::Value {
    use gotmpl::Value as Go;
    match value {
        Value::Null => Go::Nil,
        Value::Bool(truth) => Go::Bool(*truth),
        Value::Number(number) => number.as_i64().map_or(Go::Float(number.as_f64().unwrap_or_default()), Go::Int),
        Value::String(text) => Go::String(text.as_str().into()),
        Value::Array(items) => Go::List(items.iter().map(go_value).collect()),
        Value::Object(fields) => {
            Go::Map(Arc::new(fields.iter().map(|(key, value)| (key.as_str().into(), go_value(value))).collect()))
        }
    }
}

/// `exists . "status" "conditions" 0`
fn exists(arguments: &[gotmpl::Value]) -> gotmpl::Result<gotmpl::Value> {
    let step = |inner: gotmpl::Value, key: &gotmpl::Value| match key.as_str() {
        Some(name) => inner.field(name).cloned(),
        None => inner.index(key).ok(),
    };
    let found = arguments.split_first().and_then(|(root, keys)| keys.iter().try_fold(root.clone(), step));
    Ok(gotmpl::Value::Bool(found.is_some()))
}

fn base64_decode(arguments: &[gotmpl::Value]) -> gotmpl::Result<gotmpl::Value> {
    let [gotmpl::Value::String(text)] = arguments else {
        return Err(TemplateError::Exec("base64decode takes one string".to_owned()));
    };
    let bytes = STANDARD.decode(&**text).map_err(|cause| TemplateError::Exec(format!("base64decode: {cause}")))?;
    let text = String::from_utf8(bytes).map_err(|_| {
        TemplateError::Exec("base64decode: the data is binary, so pipe it through base64 -d".to_owned())
    })?;
    Ok(gotmpl::Value::String(text.into()))
}
