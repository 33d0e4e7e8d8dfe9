//! kubeconfig files as whole documents, to be shown or rewritten with every key that they have.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::Kubeconfig;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::{self, Scalars};
use crate::model::text;
use crate::sys::files;

/// Keys whose values are text even where they look like a number or a truth value.
const TEXTS: [&str; 10] =
    ["name", "cluster", "user", "namespace", "current-context", "token", "username", "password", "args", "value"];
const LOCK_PATIENCE: u32 = 100;

/// One file. One that is missing or empty reads as a kubeconfig with nothing in it.
pub(crate) fn read(path: &Path) -> Result<Value> {
    // It gives the same errors, with their lines, as every other command does.
    Kubeconfig::load(&[path.to_owned()])?;
    let unusable =
        |problem: &str| Error::config(format!("{}: {problem}", path.display())).hint("correct the kubeconfig");
    let bytes = files::read_optional(path)?.unwrap_or_default();
    let text = text::decode(&bytes).map_err(|cause| unusable(&cause.to_string()))?;
    let [typed, texts] = [Scalars::Typed, Scalars::Text].map(|scalars| manifest::documents(&text, scalars));
    let (mut typed, texts) = (typed.map_err(|bad| unusable(&bad.problem))?, texts.unwrap_or_default());
    match (&mut typed[..], &texts[..]) {
        ([typed], [texts]) if typed.value.is_object() => {
            keep_texts(&mut typed.value, &texts.value, false);
            Ok(typed.value.take())
        }
        ([] | [_], _) => Ok(json!({"apiVersion": "v1", "kind": "Config"})),
        _ => Err(unusable("it holds more than one document")),
    }
}

fn keep_texts(typed: &mut Value, texts: &Value, is_text: bool) {
    match typed {
        Value::Object(members) => {
            members.iter_mut().for_each(|(key, value)| keep_texts(value, &texts[key], TEXTS.contains(&key.as_str())));
        }
        Value::Array(items) => items.iter_mut().zip(texts.list()).for_each(|(it, text)| keep_texts(it, text, is_text)),
        Value::Bool(_) | Value::Number(_) if is_text && texts.is_string() => *typed = texts.clone(),
        _ => {}
    }
}

/// Changes one file, taking turns with kubectl. `edit` returns the new text; if it fails, nothing is written.
pub(crate) fn change(path: &Path, edit: impl FnOnce(Value) -> Result<String>) -> Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        files::create_private_dir(folder)?;
    }
    let _turn = Lock::take(path)?;
    files::rewrite(path, edit(read(path)?)?.as_bytes())
}

/// The file that kubectl makes beside a kubeconfig while it writes.
struct Lock(PathBuf);

impl Lock {
    fn take(kubeconfig: &Path) -> Result<Self> {
        let (path, mut tries) = (kubeconfig.with_added_extension("lock"), 0..LOCK_PATIENCE);
        loop {
            match std::fs::File::create_new(&path) {
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => match tries.next() {
                    Some(_) => std::thread::sleep(Duration::from_millis(20)),
                    None => return Err(Error::file("create", &path, &cause).hint("remove it if nothing is writing")),
                },
                made => return made.at("create", &path).map(|_| Self(path)),
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // The next writer names the file if it is still there.
        let _ = std::fs::remove_file(&self.0);
    }
}
