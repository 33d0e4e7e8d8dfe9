//! The manifests that `-f` names: files, folders, URLs and standard input.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use reqwest::{Method, Request, header};
use url::Url;
use wildmatch::WildMatch;

use crate::client::Session;
use crate::client::http::{Transport, TransportSettings};
use crate::error::{AtPath, Error, Result};
use crate::model::kube::manifest::{self, Manifest};
use crate::sys::process;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
const REDIRECTS: usize = 5;

pub(crate) async fn read(session: &Session, names: &[PathBuf], recursive: bool) -> Result<Vec<Manifest>> {
    let mut manifests = Vec::new();
    let mut add = |name: &str, bytes: &[u8]| {
        manifest::read(name, bytes, &mut |doubt| session.user.warn(&doubt)).map(|found| manifests.extend(found))
    };
    for name in names {
        let url = name.to_str().and_then(|name| Url::parse(name).ok()).filter(|url| url.scheme().starts_with("http"));
        if let Some(url) = url {
            // Its query and user may be a secret.
            let shown = format!("{}{}", url.origin().ascii_serialization(), url.path());
            add(&shown, &download(session, url, &shown).await?)?;
        } else if name == Path::new("-") {
            add("STDIN", &bytes(name)?)?;
        } else {
            for name in expanded(name) {
                for path in paths(&name, recursive)? {
                    add(&path.display().to_string(), &std::fs::read(&path).at("read", &path)?)?;
                }
            }
        }
    }
    Ok(manifests)
}

/// What kustomize, or the one inside kubectl, makes of a folder.
pub(crate) fn kustomized(session: &Session, folder: &Path) -> Result<Vec<Manifest>> {
    let tools = [("kustomize", "build"), ("kubectl", "kustomize")];
    let (program, verb) =
        tools.into_iter().find_map(|(name, verb)| Some((process::on_path(name)?, verb))).ok_or_else(|| {
            Error::config("-k needs kustomize or kubectl, and neither is on PATH").hint("install one, or use -f")
        })?;
    let built = Command::new(&program).args([verb, "--"]).arg(folder).output().at("run", &program)?;
    let said = String::from_utf8_lossy(&built.stderr);
    if !built.status.success() {
        let said = said.trim().trim_start_matches("error: ").trim_start_matches("Error: ");
        return Err(
            Error::invalid(format!("cannot build {}: {said}", folder.display())).hint("correct the kustomization")
        );
    }
    said.lines().for_each(|line| session.user.tell(line));
    manifest::read(&folder.join("(built)").display().to_string(), &built.stdout, &mut |doubt| session.user.warn(&doubt))
}

/// A whole file, or standard input for `-`.
pub(crate) fn bytes(name: &Path) -> Result<Vec<u8>> {
    if name != Path::new("-") {
        return std::fs::read(name).at("read", name);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).at("read", Path::new("standard input")).map(|_| bytes)
}

pub(crate) fn text(name: &Path) -> Result<String> {
    crate::model::text::decode(&bytes(name)?)
        .map_err(|cause| Error::invalid(format!("cannot read {}: {cause}", name.display())).hint("save it as UTF-8"))
}

/// What `*` and `?` match, for a shell that has not expanded them. A name that exists, or matches nothing, stays.
fn expanded(name: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in name {
        let pattern = part.to_str().filter(|text| text.contains(['*', '?'])).map(WildMatch::new);
        let inside = |folder: &PathBuf| match &pattern {
            None => vec![folder.join(part)],
            Some(pattern) => {
                let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
                let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
                names.filter(|name| pattern.matches(name) && !is_litter(name)).map(|name| folder.join(name)).collect()
            }
        };
        found = found.iter().flat_map(inside).collect();
    }
    found.retain(|path| path.exists());
    found.sort();
    if name.exists() || found.is_empty() { vec![name.to_owned()] } else { found }
}

/// Editors' locks and macOS's resource forks carry the extension of the file that they are about.
fn is_litter(name: &str) -> bool {
    name.starts_with("._") || name.starts_with(".#")
}

fn paths(name: &Path, recursive: bool) -> Result<Vec<PathBuf>> {
    if !name.is_dir() {
        return Ok(vec![name.to_owned()]);
    }
    let mut found = Vec::new();
    walk(name, recursive, &mut found)?;
    if found.is_empty() {
        let hint = if recursive { "check the path" } else { "add -R to look in its folders too" };
        return Err(Error::invalid(format!("{} holds no .yaml, .yml or .json file", name.display())).hint(hint));
    }
    Ok(found)
}

fn walk(folder: &Path, recursive: bool, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.at("read the folder", folder)?;
    entries.sort();
    for path in entries {
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let litter = is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
        if !path.is_dir() && !litter && EXTENSIONS.contains(&&*extension.to_lowercase()) {
            found.push(path);
        } else if recursive && path.is_dir() && !path.is_symlink() {
            walk(&path, recursive, found)?;
        }
    }
    Ok(())
}

/// The request carries none of the cluster's credentials, so a redirect may lead anywhere but to plain HTTP.
async fn download(session: &Session, mut url: Url, shown: &str) -> Result<Vec<u8>> {
    let settings = TransportSettings { patience: session.selection.request_timeout, ..TransportSettings::default() };
    let transport = Transport::new(settings, session.user.clone())?;
    let mut redirects = 0..REDIRECTS;
    loop {
        let response = transport.send(Request::new(Method::GET, url.clone())).await?;
        let status = response.status();
        let location = response.headers().get(header::LOCATION).and_then(|to| url.join(to.to_str().ok()?).ok());
        match location.filter(|to| to.scheme() == "https" || to.scheme() == url.scheme()) {
            _ if status.is_success() => return transport.bytes(response).await,
            Some(to) if status.is_redirection() && redirects.next().is_some() => url = to,
            _ => {
                return Err(
                    Error::http(status.as_u16(), format!("cannot read {shown}: {status}")).hint("check the URL")
                );
            }
        }
    }
}
