//! Where the OpenStack SDK looks for its files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::document::{Document, Entries, Entry};
use crate::client::environment::Environment;
use crate::error::{AtPath, Error, Result};

/// A file that was found, and the clouds or profiles in it.
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) entries: Entries,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let document = Document::parse(path, &std::fs::read(path).at("read", path)?)?;
        Ok(Self { path: path.to_owned(), entries: document.clouds.unwrap_or_default() })
    }

    pub(super) fn take(&mut self, name: &str) -> Option<(PathBuf, Entry)> {
        self.entries.remove(name).map(|entry| (self.path.clone(), entry.unwrap_or_default()))
    }
}

/// The folders searched for `clouds.yaml`, in order.
pub(crate) fn folders(env: &Environment) -> Vec<PathBuf> {
    let home = env.get("SNAP_REAL_HOME").map(PathBuf::from).or_else(|| env.user_home());
    let (own, shared) = crate::sys::folders::openstack_config(|name| env.get(name), home.as_deref());
    let mut folders = vec![PathBuf::from(".")];
    let others = own.into_iter().chain(home.map(|home| home.join(".config/openstack"))).chain(shared);
    for folder in others.chain([PathBuf::from("/etc/openstack")]) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

/// The first `clouds.yaml` and the first `secure.yaml`, the weaker first.
pub(super) fn clouds(env: &Environment) -> Result<Vec<Source>> {
    let public = first(env, "clouds", env.get("OS_CLIENT_CONFIG_FILE"))?;
    let secure = first(env, "secure", env.get("OS_CLIENT_SECURE_FILE"))?;
    let found = public.into_iter().chain(secure);
    Ok(found.map(|(path, document)| Source { path, entries: document.clouds.unwrap_or_default() }).collect())
}

pub(super) fn profiles(env: &Environment) -> Result<Option<Source>> {
    let found = first(env, "clouds-public", None)?;
    Ok(found.map(|(path, document)| Source { path, entries: document.public_clouds.unwrap_or_default() }))
}

fn first(env: &Environment, stem: &str, named: Option<&str>) -> Result<Option<(PathBuf, Document)>> {
    let in_folder = |folder: PathBuf| ["yaml", "yml", "json"].map(|suffix| folder.join(format!("{stem}.{suffix}")));
    for path in named.map(|path| expand(env, path)).into_iter().chain(folders(env).into_iter().flat_map(in_folder)) {
        match std::fs::read(&path) {
            Ok(bytes) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                return Document::parse(&path, &bytes).map(|document| Some((path, document)));
            }
            Err(cause) if is_passed_over(cause.kind()) => {}
            Err(cause) => return Err(Error::file("read", &path, &cause)),
        }
    }
    Ok(None)
}

fn is_passed_over(kind: ErrorKind) -> bool {
    use ErrorKind::{IsADirectory, NotADirectory, NotFound, PermissionDenied};
    matches!(kind, NotFound | PermissionDenied | NotADirectory | IsADirectory)
}

/// `path` with a leading `~/` replaced by the user's home.
pub(crate) fn expand(env: &Environment, path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(env.user_home()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
