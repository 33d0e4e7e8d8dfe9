//! A part of one kubeconfig file, read field by field so that an error names its line and never its value.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::Value;

use crate::error::{AtPath, Error, Result};
use crate::model::kube::manifest::{self, Place, Scalars, scalar};
use crate::model::text;

#[derive(Clone)]
pub(super) struct Section {
    pub(super) file: Arc<Path>,
    value: Value,
    place: Place,
}

impl Section {
    /// The whole of a file, which may be empty.
    pub(super) fn of_file(path: &Path, bytes: &[u8]) -> Result<Self> {
        let file: Arc<Path> = std::path::absolute(path).at("resolve", path)?.into();
        let text = text::decode(bytes).map_err(|cause| {
            Error::config(format!("cannot read {}: {cause}", file.display())).hint("save it as UTF-8")
        })?;
        let documents =
            manifest::documents(&text, Scalars::Text).map_err(|bad| fault(&file, bad.line, &bad.problem))?;
        let (value, place) = documents.into_iter().next().map(|first| (first.value, first.place)).unwrap_or_default();
        Self { file, value, place }.mapping("a kubeconfig")
    }

    pub(super) fn fault(&self, key: &str, problem: &str) -> Error {
        fault(&self.file, self.place.of(key).line, problem)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub(super) fn value(&self) -> &Value {
        &self.value
    }

    /// An empty text counts as unset.
    pub(super) fn text(&self, key: &str) -> Result<Option<String>> {
        match &self.value[key] {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.clone()).filter(|text| !text.is_empty())),
            Value::Array(_) | Value::Object(_) => Err(self.fault(key, &format!("{key} must be text"))),
            other => Ok(Some(other.to_string())),
        }
    }

    pub(super) fn flag(&self, key: &str) -> Result<bool> {
        let Some(text) = self.text(key)? else { return Ok(false) };
        scalar::boolean(&text).ok_or_else(|| self.fault(key, &format!("{key} must be true or false")))
    }

    pub(super) fn texts(&self, key: &str) -> Result<Vec<String>> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let texts = self.elements(key)?.iter().map(text).collect::<Option<_>>();
        texts.ok_or_else(|| self.fault(key, &format!("{key} must be a list of text")))
    }

    /// A missing section reads as an empty one.
    pub(super) fn section(&self, key: &str) -> Result<Self> {
        self.inner(&self.value[key], self.place.of(key)).mapping(key)
    }

    pub(super) fn sections(&self, key: &str) -> Result<Vec<Self>> {
        let section = |(index, value): (usize, &Value)| {
            self.inner(value, self.place.of(key).of(&index.to_string())).mapping(&format!("each of {key}"))
        };
        self.elements(key)?.iter().enumerate().map(section).collect()
    }

    /// A relative path starts at this file's folder.
    pub(super) fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        Ok(self.text(key)?.map(|path| self.file.parent().unwrap_or(Path::new("")).join(path)))
    }

    /// The bytes of `KEY-data`, or else of the file that `KEY` names.
    pub(super) fn contents(&self, key: &str) -> Result<Option<Vec<u8>>> {
        let inline = format!("{key}-data");
        if let Some(encoded) = self.text(&inline)? {
            let decoded = STANDARD_NO_PAD.decode(encoded.split_whitespace().collect::<String>().trim_end_matches('='));
            return decoded.map(Some).map_err(|_| self.fault(&inline, &format!("{inline} is not base64")));
        }
        let Some(path) = self.path(key)? else { return Ok(None) };
        let named_at = format!("{}:{}", self.file.display(), self.place.of(key).line);
        let bytes =
            std::fs::read(&path).at(&format!("read the {key}"), &path).map_err(|error| error.context(named_at))?;
        Ok(Some(text::decode(&bytes).map_or(bytes, String::into_bytes)))
    }

    fn elements(&self, key: &str) -> Result<&[Value]> {
        match &self.value[key] {
            Value::Null => Ok(&[]),
            Value::Array(elements) => Ok(elements),
            _ => Err(self.fault(key, &format!("{key} must be a list"))),
        }
    }

    fn inner(&self, value: &Value, place: &Place) -> Self {
        Self { file: self.file.clone(), value: value.clone(), place: place.clone() }
    }

    fn mapping(self, what: &str) -> Result<Self> {
        match self.value {
            Value::Null | Value::Object(_) => Ok(self),
            _ => Err(self.fault("", &format!("{what} must be a mapping"))),
        }
    }
}

fn fault(file: &Path, line: usize, problem: &str) -> Error {
    Error::config(format!("{}:{line}: {problem}", file.display())).hint("correct the kubeconfig")
}
