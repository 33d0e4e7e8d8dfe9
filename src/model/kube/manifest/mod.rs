//! Kubernetes objects as people write them: YAML or JSON, many to a file, each knowing its lines.

pub(crate) mod scalar;
#[cfg(test)]
mod tests;
mod yaml;

use std::sync::Arc;

use serde_json::Value;
pub(crate) use yaml::{Document, Place, Scalars, SyntaxError, true_cause};

use crate::error::{Error, Result};
use crate::model::text;

/// One object of a file. It is a mapping whose `apiVersion` and `kind` are text.
#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub(crate) object: Value,
    file: Arc<str>,
    place: Place,
}

impl Manifest {
    pub(crate) fn api_version(&self) -> &str {
        self.object["apiVersion"].as_str().unwrap_or_default()
    }

    pub(crate) fn kind(&self) -> &str {
        self.object["kind"].as_str().unwrap_or_default()
    }

    /// A path or a URL, or `STDIN`.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// `file:line` of a field such as `spec.ports[0].name`; of the object itself for an empty path.
    pub(crate) fn origin(&self, path: &str) -> String {
        format!("{}:{}", self.file, self.place.line_of(path))
    }

    pub(crate) fn fault(&self, path: &str, problem: impl Into<String>) -> Error {
        Error::invalid(problem).context(self.origin(path))
    }
}

/// The objects of one file, with lists flattened. Doubts that kubectl would pass over go to `warn`.
pub(crate) fn read(file: &str, bytes: &[u8], warn: &mut dyn FnMut(String)) -> Result<Vec<Manifest>> {
    let text = text::decode(bytes)
        .map_err(|cause| Error::invalid(format!("cannot read {file}: {cause}")).hint("save it as UTF-8"))?;
    let at = |line: usize, problem: &str| Error::invalid(format!("{file}:{line}: {problem}"));
    let documents =
        documents(&text, Scalars::Typed).map_err(|bad| at(bad.line, &bad.problem).hint("correct that line"))?;
    let mut manifests = Vec::new();
    for Document { value, place, repeats } in documents {
        for repeat in repeats {
            if repeat.at_top && matches!(repeat.key.as_str(), "apiVersion" | "kind") {
                let problem = format!("{:?} is given twice in one object", repeat.key);
                return Err(at(repeat.line, &problem).hint("put a line with --- between two objects"));
            }
            warn(format!("{file}:{}: {:?} is given twice, and the last one counts", repeat.line, repeat.key));
        }
        flatten(Manifest { object: value, file: file.into(), place }, &mut manifests)?;
    }
    Ok(manifests)
}

fn flatten(mut manifest: Manifest, into: &mut Vec<Manifest>) -> Result<()> {
    if !manifest.object.is_object() {
        let problem = "this is not a Kubernetes object";
        return Err(manifest.fault("", problem).hint("an object is a mapping with apiVersion, kind and metadata"));
    }
    for (field, value) in [("kind", manifest.kind()), ("apiVersion", manifest.api_version())] {
        if value.is_empty() {
            let keys = manifest.object.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
            return Err(match text::nearest(field, keys).filter(|key| *key != field) {
                Some(key) => {
                    manifest.fault(key, format!("unknown field {key:?}")).hint(format!("did you mean {field:?}?"))
                }
                None => {
                    manifest.fault(field, format!("{field} not set")).hint("every object needs apiVersion and kind")
                }
            });
        }
    }
    let is_list = manifest.kind() == "List" || manifest.object.get("items").is_some();
    let Some(item_kind) = manifest.kind().strip_suffix("List").filter(|_| is_list).map(str::to_owned) else {
        into.push(manifest);
        return Ok(());
    };
    let items = match manifest.object["items"].take() {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        _ => return Err(manifest.fault("items", "items is not a list").hint("begin each item with a dash")),
    };
    for (index, mut object) in items.into_iter().enumerate().filter(|(_, item)| !item.is_null()) {
        // The items of a list straight from a server do not say what they are.
        if let Some(fields) = object.as_object_mut().filter(|_| !item_kind.is_empty()) {
            fields.entry("kind").or_insert(item_kind.as_str().into());
            fields.entry("apiVersion").or_insert(manifest.api_version().into());
        }
        let place = manifest.place.of("items").of(&index.to_string()).clone();
        flatten(Manifest { object, file: manifest.file.clone(), place }, into)?;
    }
    Ok(())
}

/// The documents of a YAML text or of a stream of JSON objects, without the empty ones.
pub(crate) fn documents(text: &str, scalars: Scalars) -> Result<Vec<Document>, SyntaxError> {
    if !text.trim_start().starts_with('{') {
        return yaml::parse(text, 1, scalars);
    }
    // YAML may begin with a brace too, and a broken JSON stream is best explained as JSON.
    json_stream(text).or_else(|as_json| yaml::parse(text, 1, scalars).map_err(|_| as_json))
}

/// A request body in YAML or JSON: exactly one document, or null for none.
pub(crate) fn yaml_to_json(text: &str) -> Result<Value, SyntaxError> {
    let mut documents = documents(text, Scalars::Typed)?.into_iter();
    match (documents.next(), documents.next()) {
        (_, Some(second)) => Err(SyntaxError::new(second.place.line, "only one document is allowed")),
        (first, None) => Ok(first.map_or(Value::Null, |document| document.value)),
    }
}

fn json_stream(text: &str) -> Result<Vec<Document>, SyntaxError> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let (mut documents, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(value) = values.next() {
        let mut value = value.map_err(|cause| {
            let problem = cause.to_string();
            SyntaxError::new(
                cause.line(),
                format!("broken JSON: {}", problem.split(" at line ").next().unwrap_or_default()),
            )
        })?;
        scalar::round_off(&mut value);
        let source = &text[start..values.byte_offset()];
        // Nearly all JSON is also YAML, whose reader knows the lines.
        let located = yaml::parse(source, line, Scalars::Text).ok().and_then(|mut found| found.pop());
        documents.push(match located {
            Some(document) => Document { value, ..document },
            None => Document { value, place: Place::on(line), repeats: Vec::new() },
        });
        (start, line) = (values.byte_offset(), line + source.matches('\n').count());
    }
    Ok(documents)
}
