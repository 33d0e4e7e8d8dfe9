//! A cloud's settings once every source is merged.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use super::keys;
use crate::error::{Error, Result};
use crate::model::secret::Secret;

/// Where a value came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    Variable(String),
    Flag(String),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Variable(name) => f.write_str(name),
            Self::Flag(name) => write!(f, "--{name}"),
        }
    }
}

/// Values by their `clouds.yaml` names. It holds secrets, so it has no `Debug`.
#[derive(Clone, Default)]
pub(crate) struct CloudSettings {
    /// `None` for a cloud that only variables and flags describe.
    pub(crate) name: Option<String>,
    values: BTreeMap<String, (String, Origin)>,
}

impl CloudSettings {
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|(value, _)| value.as_str())
    }

    pub(crate) fn secret(&self, key: &str) -> Option<Secret> {
        self.get(key).map(Secret::new)
    }

    pub(crate) fn origin(&self, key: &str) -> Option<&Origin> {
        self.values.get(key).map(|(_, origin)| origin)
    }

    /// Every setting with its origin. A secret's value is `None`.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (&str, Option<&str>, &Origin)> {
        self.values.iter().map(|(key, (value, origin))| {
            (key.as_str(), (!keys::SECRET.contains(&key.as_str())).then_some(value.as_str()), origin)
        })
    }

    pub(crate) fn require(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| self.missing(key))
    }

    pub(crate) fn missing(&self, key: &str) -> Error {
        Error::config(format!("{self} has no {key}"))
            .hint(format!("put it in clouds.yaml or set {}", keys::variable(key)))
    }

    /// The error for a value that is not `expected`. Not for secrets.
    pub(crate) fn malformed(&self, key: &str, expected: &str) -> Error {
        let error = Error::config(format!("{key} is {:?}, which is not {expected}", self.get(key).unwrap_or_default()));
        self.origin(key).into_iter().fold(error, |error, origin| error.hint(format!("correct it in {origin}")))
    }

    pub(crate) fn parsed<T: std::str::FromStr>(&self, key: &str, expected: &str) -> Result<Option<T>> {
        self.get(key).map(|text| text.trim().parse().map_err(|_| self.malformed(key, expected))).transpose()
    }

    /// Whether some setting comes from this variable.
    pub(crate) fn reads_variable(&self, name: &str) -> bool {
        let key = name.strip_prefix("OS_").and_then(keys::recognise);
        matches!(key.and_then(|key| self.origin(&key.name)), Some(Origin::Variable(own)) if own == name)
    }

    pub(crate) fn url(&self, key: &str) -> Result<Option<url::Url>> {
        const EXPECTED: &str = "an http:// or https:// address";
        match self.parsed::<url::Url>(key, EXPECTED)? {
            Some(url) if !matches!(url.scheme(), "http" | "https") => Err(self.malformed(key, EXPECTED)),
            url => Ok(url),
        }
    }

    pub(crate) fn boolean(&self, key: &str) -> Result<Option<bool>> {
        match self.get(key).map(str::to_ascii_lowercase).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on" | "1") => Ok(Some(true)),
            Some("false" | "no" | "off" | "0") => Ok(Some(false)),
            Some(_) => Err(self.malformed(key, "true or false")),
        }
    }

    pub(super) fn set(&mut self, key: &str, value: &str, origin: Origin) {
        self.values.insert(key.to_owned(), (value.to_owned(), origin));
    }

    pub(super) fn unset(&mut self, key: &str) {
        self.values.remove(key);
    }

    pub(super) fn overlay(&mut self, mut stronger: Self) {
        self.values.append(&mut stronger.values);
    }
}

impl fmt::Display for CloudSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "the cloud {name:?}"),
            None => f.write_str("the cloud in the OS_* variables"),
        }
    }
}
