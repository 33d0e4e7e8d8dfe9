//! The difference between an object and what an apply would make of it.

use std::process::Command;

use serde::Serialize;
use serde_json::Value;
use similar::TextDiff;

use super::kube::{hide_managed_fields, to_yaml};
use crate::client::kube::Resource;
use crate::error::{AtPath, Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::LAST_APPLIED;
use crate::sys::files::{self, Keep};

const SIDES: [&str; 2] = ["LIVE", "MERGED"];

#[derive(Serialize)]
pub(crate) struct Change {
    /// As kubectl names its files: `apps.v1.Deployment.default.web`.
    pub(crate) name: String,
    live: Option<Value>,
    merged: Option<Value>,
}

impl Change {
    /// `None` if there is none.
    pub(crate) fn between(
        resource: &Resource,
        mut live: Option<Value>,
        mut merged: Option<Value>,
        managed_fields: bool,
    ) -> Option<Self> {
        if !managed_fields {
            live.iter_mut().chain(&mut merged).for_each(hide_managed_fields);
        }
        if live == merged {
            return None;
        }
        if resource.is("", "Secret") {
            mask(&mut live, &mut merged);
        }
        let object = live.as_ref().or(merged.as_ref())?;
        let kind = format!("{}.{}", resource.api_version(), resource.kind);
        // An image's name may hold anything.
        let name = format!("{kind}.{}.{}", object.namespace(), object.name());
        Some(Self { name: name.replace(|c: char| matches!(c, '/' | '\\') || c.is_control(), "."), live, merged })
    }

    fn texts(&self) -> [String; 2] {
        [&self.live, &self.merged].map(|side| side.as_ref().map(to_yaml).unwrap_or_default())
    }

    pub(crate) fn unified(&self) -> String {
        let ([old, new], [live, merged]) = (SIDES.map(|side| format!("{side}/{}", self.name)), self.texts());
        format!("diff -u -N {old} {new}\n{}", TextDiff::from_lines(&live, &merged).unified_diff().header(&old, &new))
    }
}

/// Leaves only which of a Secret's values change. The last-applied annotation repeats them all.
fn mask(live: &mut Option<Value>, merged: &mut Option<Value>) {
    let originals = [live.clone(), merged.clone()].map(Option::unwrap_or_default);
    for (side, other, mark) in [(live, &originals[1], "*** (before)"), (merged, &originals[0], "*** (after)")] {
        let Some(secret) = side else { continue };
        for place in ["/data", "/stringData", "/metadata/annotations"] {
            let values = secret.pointer_mut(place).and_then(Value::as_object_mut).into_iter().flatten();
            for (key, value) in values.filter(|(key, _)| !place.ends_with("annotations") || *key == LAST_APPLIED) {
                let differs =
                    other.pointer(place).and_then(|others| others.get(key)).is_some_and(|other| other != value);
                *value = if differs { mark } else { "***" }.into();
            }
        }
    }
}

/// Runs a command line on two folders, and returns its exit code.
pub(crate) fn externally(line: &str, changes: &[Change]) -> Result<u8> {
    let words = shell_words::split(line).unwrap_or_default();
    let unusable = || Error::config("KUBECTL_EXTERNAL_DIFF is not a command line").hint("correct or unset it");
    let (program, arguments) = words.split_first().ok_or_else(unusable)?;
    let root = tempfile::tempdir().at("create a folder in", &std::env::temp_dir())?;
    let folders = SIDES.map(|side| root.path().join(side));
    folders.iter().try_for_each(|folder| files::create_private_dir(folder))?;
    for change in changes {
        for (folder, text) in folders.iter().zip(change.texts()) {
            files::write_private(&folder.join(&change.name), text.as_bytes(), Keep::Cheaply)?;
        }
    }
    // Ctrl-C then ends only the program, and the folders are still removed.
    let _signals = crate::sys::process::stop_requested()?;
    let status = Command::new(program).args(arguments).args(&folders).status().at("run", program.as_ref())?;
    let code = status.code().and_then(|code| code.try_into().ok());
    code.ok_or_else(|| Error::new(Reason::Interrupted, format!("{program} was stopped")))
}
