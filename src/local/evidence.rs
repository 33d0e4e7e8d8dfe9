//! `--keep-on-failure`: what a private plane leaves for whoever has to find out why a test failed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Control, Matcher, RunDir, SnapshotPlace};
use crate::client::Session;
use crate::error::{AtPath, Result};
use crate::sys::files::{self, Keep};

const LOG: &str = "plane.log";
const REQUESTS: &str = "requests.json";
const STATE: &str = "state";

/// A folder that holds no other run's files.
pub(crate) struct Evidence {
    pub(crate) folder: PathBuf,
}

impl Evidence {
    /// For the flag, so that a folder that cannot be is refused before the test runs.
    pub(crate) fn parse_folder(text: &str) -> Result<PathBuf, String> {
        let folder = std::path::absolute(text).map_err(|cause| cause.to_string())?;
        match folder.ancestors().find(|path| path.exists()).filter(|path| !path.is_dir()) {
            Some(file) => Err(format!("{} is not a folder", file.display())),
            None => Ok(folder),
        }
    }

    /// Takes `wanted`, or else the first free one of `wanted/2`, `wanted/3` and so on. Whoever makes the log has it.
    pub(crate) fn claim(wanted: &Path) -> Result<Self> {
        let (mut folder, mut number) = (wanted.to_owned(), 1_u64);
        loop {
            if !folder.is_file() && [REQUESTS, STATE].iter().all(|name| !folder.join(name).exists()) {
                std::fs::create_dir_all(&folder).at("create", &folder)?;
                let log = folder.join(LOG);
                match files::private_options().write(true).create_new(true).open(&log) {
                    Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                    made => return made.map(|_| Self { folder }).at("write", &log),
                }
            }
            number += 1;
            folder = wanted.join(number.to_string());
        }
    }

    /// Saves all that can be had, which of a plane that has died is only the log.
    pub(crate) async fn save(&self, run: &RunDir, session: &Session) -> Result<()> {
        let asked = async {
            let control = Control::of(&run.require_running()?, session)?;
            let requests = self.save_requests(&control).await;
            requests.and(control.save_snapshot(&SnapshotPlace::Folder(self.folder.join(STATE))).await.map(drop))
        };
        let asked = asked.await;
        let log = files::read_optional(&run.log())?.unwrap_or_default();
        files::write_private(&self.folder.join(LOG), &log, Keep::Cheaply).and(asked)
    }

    async fn save_requests(&self, control: &Control) -> Result<()> {
        let all = Matcher::default();
        let (requests, path) = (control.requests(&all).await?.latest, self.folder.join(REQUESTS));
        let json = serde_json::to_vec_pretty(&requests).map_err(std::io::Error::from).at("write", &path)?;
        files::write_private(&path, &json, Keep::Cheaply)
    }
}
