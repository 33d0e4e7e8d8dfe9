//! Reads a YAML file of cairn's own settings.

use serde::de::DeserializeOwned;

use super::kube::manifest::true_cause;

/// `None` for a file with nothing in it. A complaint names the line and quotes none, since one may hold a secret.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<Option<T>, String> {
    serde_saphyr::from_str(text).map_err(|cause| {
        let said = cause.without_snippet().to_string();
        let slip = cause.location().and_then(|at| true_cause(text, at.line() as usize, &said));
        slip.map_or_else(|| said.replace("invalid u32", "expected a whole number without quotes"), |it| it.to_string())
    })
}
