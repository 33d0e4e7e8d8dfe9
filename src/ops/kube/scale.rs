//! Sets the number of replicas of any kind that has the scale subresource.

use serde_json::{Value, json};

use super::write::{Found, Patch, Write};
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;

/// What must still be so for the change to be made.
#[derive(Clone, Default)]
pub(crate) struct Precondition {
    pub(crate) replicas: Option<i64>,
    pub(crate) version: Option<String>,
}

/// Returns the new Scale.
pub(crate) async fn scale(
    kube: &Kube,
    found: &Found,
    replicas: i64,
    expected: &Precondition,
    write: &Write,
) -> Result<Value> {
    let explain = |error: Error| match error.reason {
        Reason::NotFound if error.hint.is_none() => error.hint(format!("{} may have no scale", found.resource.plural)),
        _ => error,
    };
    let mut scale = Found { subresource: Some("scale".to_owned()), ..found.clone() };
    let mut patch = Patch::merge(json!({"spec": {"replicas": replicas}}));
    if expected.replicas.is_some() || expected.version.is_some() {
        scale = found.part(kube, "scale").await.map_err(explain)?;
        let version = scale.object["metadata"]["resourceVersion"].text();
        require("replicas", expected.replicas, scale.object["spec"]["replicas"].number())?;
        require("resource version", expected.version.as_deref(), version)?;
        patch = patch.only_at(Some(version));
    }
    write.patch(kube, &scale, &patch).await.map_err(explain)
}

fn require<T: PartialEq + std::fmt::Display>(what: &str, expected: Option<T>, actual: T) -> Result<()> {
    expected.filter(|expected| *expected != actual).map_or(Ok(()), |expected| {
        Err(Error::new(Reason::Conflict, format!("Expected {what} to be {expected}, was {actual}")))
    })
}
