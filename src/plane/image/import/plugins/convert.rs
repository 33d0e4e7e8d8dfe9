//! `--import-convert`: runs qemu-img, and only on a disk that has passed our own checks.

use std::fs::File;
use std::process::Stdio;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::process::Command;

use super::{Draft, Plugin, room_left};
use crate::error::{Error, Result, plain};
use crate::model::disk::size::human;
use crate::model::disk::{BARE, RAW, Sample};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::options::Caps;
use crate::plane::image::{chunks, intake};
use crate::sys::process;

pub(crate) const CONVERTIBLE: [&str; 6] = ["raw", "qcow2", "vmdk", "vhd", "vhdx", "vdi"];

const PROGRAM: &str = "qemu-img";
const MEMORY_CAP: u64 = 2 << 30;
const TIME_CAP: Duration = Duration::from_secs(30 * 60);

pub(super) struct Convert {
    format: String,
    caps: Caps,
}

impl Convert {
    pub(super) async fn new(format: &str, caps: Caps) -> Result<Self> {
        let cause = match Command::new(PROGRAM).arg("--version").stdin(Stdio::null()).output().await {
            Ok(output) if output.status.success() => return Ok(Self { format: format.to_owned(), caps }),
            Ok(output) => output.status.to_string(),
            Err(cause) => plain(&cause),
        };
        Err(Error::config(format!("--import-convert needs {PROGRAM}, which cannot be run: {cause}"))
            .hint("install it (Debian's package is qemu-utils), or leave the flag out"))
    }

    async fn check(&self, draft: &Draft) -> Outcome<()> {
        let (file, declared) = (draft.file.clone(), &draft.formats.disk);
        let sample = chunks::blocking(move || Ok(Sample::of(&mut File::open(file)?)?)).await?;
        let virtual_size = intake::admit(&sample, declared, self.caps)?.unwrap_or(0);
        // Read as raw, another format's header would become the first bytes of the new disk.
        let found = sample.inspect().format;
        if found != declared && CONVERTIBLE.contains(&found) {
            return Err(Fault::unsupported(format!("Image disk_format {declared} does not match stream data {found}")));
        }
        if self.format == RAW && virtual_size > draft.room {
            let (size, room) = (human(virtual_size), room_left(draft.room));
            return Err(Fault::too_large(format!("As raw the image would take {size}, over {room}")));
        }
        Ok(())
    }

    async fn convert(&self, draft: &mut Draft) -> Outcome<()> {
        let converted = draft.scratch.join("converted");
        let mut command = Command::from(process::capped(PROGRAM, MEMORY_CAP, TIME_CAP.as_secs(), draft.room));
        // Naming the source's format keeps qemu-img from guessing another.
        command.args(["convert", "-f", driver(&draft.formats.disk), "-O", driver(&self.format)]);
        command.arg(&draft.file).arg(&converted).stdin(Stdio::null()).kill_on_drop(true);
        let failed = |cause: &str| Fault::unsupported(format!("{PROGRAM} cannot convert the image: {cause}"));
        let output =
            tokio::time::timeout(TIME_CAP, command.output()).await.map_err(|_| failed("it took too long"))??;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr).replace(&*draft.file.to_string_lossy(), "image");
            if complaint.contains("File too large") {
                return Err(failed(&format!("it may write only {}", room_left(draft.room))));
            }
            return Err(failed(complaint.lines().next().unwrap_or(&output.status.to_string())));
        }
        draft.formats.disk.clone_from(&self.format);
        draft.replace_file(converted).await
    }
}

impl Plugin for Convert {
    fn run<'a>(&'a self, draft: &'a mut Draft) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async move {
            // An ISO, a kernel or a packaged appliance is of use only as it is.
            if draft.formats.container != BARE || !CONVERTIBLE.contains(&draft.formats.disk.as_str()) {
                return Ok(());
            }
            self.check(draft).await?;
            if draft.formats.disk == self.format { Ok(()) } else { self.convert(draft).await }
        })
    }
}

/// qemu-img's name for a format.
fn driver(format: &str) -> &str {
    if format == "vhd" { "vpc" } else { format }
}
