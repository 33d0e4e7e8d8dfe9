//! Container images: Glance as a registry, the names that pods give, and the node's own pulls.

pub mod archives;
mod registry;

use crate::support::Sandbox;

/// Adds an archive to Glance. `words` are flags, then the name. Returns the image's id.
pub fn upload(sandbox: &Sandbox, words: &str, archive: &[u8]) -> String {
    sandbox.write("upload.tar", archive);
    let line =
        format!("image create --file upload.tar --container-format docker --disk-format raw -f value -c id {words}");
    sandbox.cairn(&line).ok().trim().to_owned()
}

/// `HOST:PORT`.
pub fn registry_address(sandbox: &Sandbox) -> String {
    sandbox.cairn("local status -o json").json()["endpoints"]["registry"].as_str().unwrap().replace("http://", "")
}
