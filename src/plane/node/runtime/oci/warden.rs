//! The helper that removes the plane's containers when the plane ends, however it ends.
//!
//! It waits for the end of a pipe that only the plane and its running calls to runc hold open. It holds the
//! folder's lock until it has cleared up, so whoever gets the lock next finds nothing, or finds that it was killed too.

use std::fs::{File, TryLockError};
use std::io::{self, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::helper::Task;
use super::runc::Runc;
use crate::error::{AtPath, Error, Reason, Result};
use crate::plane::journal;
use crate::plane::node::cni::Attachment;
use crate::sys::files::{self, Keep};

pub(super) const FOLDER: &str = "oci";
pub(super) const PODS: &str = "running";
/// In a pod's folder, from before ADD until after DEL.
const ATTACHMENT: &str = "network.json";
/// There while something may be left to remove.
const CHARGE: &str = "warden.json";
const FORMAT: u32 = 1;
const PATIENCE: Duration = Duration::from_secs(45);
const AT_ONCE: usize = 16;

pub(super) type Lifeline = Arc<PipeWriter>;

/// It belongs to the process, whose end it reports.
static LIFELINE: Mutex<Option<Lifeline>> = Mutex::new(None);

#[derive(Serialize, Deserialize)]
struct Charge<R> {
    format: u32,
    runc: R,
}

pub(super) fn start(folder: &Path, runc: &Runc) -> Result<()> {
    files::create_private_dir(folder)?;
    let lock = lock(folder)?;
    write(&folder.join(CHARGE), &Charge { format: FORMAT, runc })?;
    let (mut warden, lifeline) = spawn(folder, lock).at("watch", folder)?;
    std::thread::spawn(move || warden.wait());
    *LIFELINE.lock() = Some(Arc::new(lifeline));
    Ok(())
}

pub(super) fn lifeline() -> io::Result<Lifeline> {
    LIFELINE.lock().clone().ok_or_else(|| io::Error::other("the plane is stopping"))
}

/// Returns once no container is left of the plane that had this state folder, which no longer serves.
pub(crate) fn remove_leftovers(state_dir: &Path) -> Result<()> {
    LIFELINE.lock().take();
    let folder = state_dir.join(FOLDER);
    if !folder.join(CHARGE).exists() {
        return Ok(());
    }
    let lock = lock(&folder)?;
    if read_charge(&folder)?.is_none() {
        return Ok(());
    }
    let (mut warden, lifeline) = spawn(&folder, lock).at("clear", &folder)?;
    drop(lifeline);
    match warden.wait().at("clear", &folder)?.success() {
        true => Ok(()),
        false => Err(Error::new(Reason::Failed, format!("cannot remove the containers in {}", folder.display()))),
    }
}

fn spawn(folder: &Path, lock: File) -> io::Result<(Child, PipeWriter)> {
    let (end, lifeline) = io::pipe()?;
    Ok((Task::Watch(folder.to_owned()).command()?.stdin(end).stdout(lock).spawn()?, lifeline))
}

fn lock(folder: &Path) -> Result<File> {
    let (lock, deadline) = (File::open(folder).at("open", folder)?, Instant::now() + PATIENCE);
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(cause)) => return Err(Error::file("lock", folder, &cause)),
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::new(Reason::Timeout, "the last plane's containers are still being removed")
                    .hint("try again"));
            }
        }
    }
}

/// In a helper.
pub(super) fn watch(folder: &Path) -> io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // A service manager signals every process of the plane at once, and this one has its work still to do.
        let _ignored = crate::sys::process::stop_requested();
        io::copy(&mut io::stdin(), &mut io::sink())?;
        clear(folder).await.map_err(|error| io::Error::other(error.message))
    })
}

async fn clear(folder: &Path) -> Result<()> {
    let Some(runc) = &read_charge(folder)? else { return Ok(()) };
    let delete = |state: PathBuf| async move {
        let id = state.file_name().unwrap_or_default().to_string_lossy();
        if let Err(cause) = runc.delete(&id).await {
            journal::error(format_args!("cannot remove the container {id}: {cause}"));
        }
    };
    entries(&runc.root).for_each_concurrent(AT_ONCE, delete).await;
    entries(&folder.join(PODS)).for_each_concurrent(AT_ONCE, |pod| async move { detach(&pod, None).await }).await;
    [&runc.root, &folder.join(PODS), &folder.join(CHARGE)].into_iter().try_for_each(|path| files::remove(path))
}

fn entries(folder: &Path) -> impl futures_util::Stream<Item = PathBuf> + use<> {
    futures_util::stream::iter(std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()))
}

fn read_charge(folder: &Path) -> Result<Option<Runc>> {
    let path = folder.join(CHARGE);
    let Some(bytes) = files::read_optional(&path)? else { return Ok(None) };
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(Reason::Corrupt, format!("cannot read {}: {cause}", path.display()))
            .hint("if none of the plane's containers runs, remove it")
    };
    let charge: Charge<serde_json::Value> = serde_json::from_slice(&bytes).map_err(|cause| damaged(&cause))?;
    if charge.format > FORMAT {
        return Err(damaged(&format_args!("it has format {}, from a newer cairn", charge.format)));
    }
    serde_json::from_value(charge.runc).map_err(|cause| damaged(&cause))
}

fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    files::write_private(path, &serde_json::to_vec(record).map_err(io::Error::from).at("write", path)?, Keep::Cheaply)
}

pub(super) fn note_attachment(pod: &Path, attachment: &Attachment) -> Result<()> {
    write(&pod.join(ATTACHMENT), attachment)
}

pub(super) fn attachment(pod: &Path) -> Option<Attachment> {
    serde_json::from_slice(&std::fs::read(pod.join(ATTACHMENT)).ok()?).ok()
}

/// Takes a pod out of its network. A plugin's failure is only logged, or the pod could never be deleted.
pub(super) async fn detach(pod: &Path, namespace: Option<&Path>) {
    let Some(attachment) = attachment(pod) else { return };
    if let Err(failure) = attachment.delete(namespace).await {
        journal::error(failure);
    }
    let _ = std::fs::remove_file(pod.join(ATTACHMENT));
}
