//! Containers outlive a plane that is killed. Its state folder names their runtime until they are adopted or removed.

use std::path::Path;

use futures_util::{TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use tonic::Status;

use super::PINS;
use super::client::Client;
use crate::error::{AtPath, Error, Reason, Result};
use crate::plane::journal;
use crate::plane::node::grpc::{Channel, Endpoint};
use crate::sys::files::{self, Keep};
use crate::sys::mounts;

const FILE: &str = "cri.json";
const FORMAT: u32 = 1;
const PARALLEL_REMOVALS: usize = 8;

#[derive(Serialize, Deserialize)]
struct Note {
    format: u32,
    endpoint: Endpoint,
}

/// Comes before the first sandbox is made.
pub(super) fn note(state_dir: &Path, endpoint: &Endpoint) -> Result<()> {
    let (path, note) = (state_dir.join(FILE), Note { format: FORMAT, endpoint: endpoint.clone() });
    let bytes = serde_json::to_vec(&note).map_err(std::io::Error::from).at("write", &path)?;
    files::write_private(&path, &bytes, Keep::Cheaply)
}

fn noted(path: &Path) -> Result<Option<Endpoint>> {
    let bytes = std::fs::read(path).at("read", path)?;
    // Only a power cut damages it, and that has ended the containers too.
    match serde_json::from_slice(&bytes).ok() {
        Some(Note { format, .. }) if format > FORMAT => {
            Err(Error::new(Reason::Corrupt, format!("a newer cairn wrote {} in format {format}", path.display())))
        }
        note => Ok(note.map(|note| note.endpoint)),
    }
}

/// Removes the sandboxes of the plane that had this folder, unless the next one adopts them at `heir`.
/// A runtime that is away must not keep a plane from starting or stopping, so it is tried again the next time.
pub(in crate::plane::node) async fn remove_orphans(state_dir: &Path, heir: Option<&Endpoint>) -> Result<()> {
    let path = state_dir.join(FILE);
    // A folder that this user cannot enter is no plane's of theirs.
    if !path.exists() {
        return Ok(());
    }
    let Some(endpoint) = noted(&path)? else { return Ok(()) };
    // A link can lead another home's plane to the same folder.
    if files::is_locked(&state_dir.join(crate::plane::STATE_LOCK))? {
        return Ok(());
    }
    let pins = state_dir.join(PINS);
    if pins.exists() {
        mounts::detach_all_in(&pins)?;
        files::remove(&pins)?;
    }
    if Some(&endpoint) == heir {
        return Ok(());
    }
    match Box::pin(remove_all(&Client::new(Channel::to(&endpoint), state_dir))).await {
        Ok(()) => files::remove(&path),
        Err(status) => {
            journal::error(format_args!("containers may be left, as {} says: {}", path.display(), status.message()));
            Ok(())
        }
    }
}

async fn remove_all(client: &Client) -> Result<(), Status> {
    let sandboxes = stream::iter(client.sandboxes(None).await?.into_iter().map(Ok));
    sandboxes.try_for_each_concurrent(PARALLEL_REMOVALS, |sandbox| client.remove(sandbox.id)).await
}
