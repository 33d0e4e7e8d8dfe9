//! `cairn-NAME` and `kubectl-NAME` on `PATH`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::target;
use crate::client::Session;
use crate::error::{AtPath, Error, Result};
use crate::sys::process;

const OURS: &str = "cairn-";
const PREFIXES: [&str; 2] = [OURS, "kubectl-"];

pub(super) struct Plugin<'a> {
    program: PathBuf,
    /// kubectl's plugins know nothing of clouds.
    is_ours: bool,
    arguments: &'a [OsString],
}

impl<'a> Plugin<'a> {
    /// The one whose name takes up the most words, and at least `fewest`. A dash inside a word may be an underscore.
    pub(super) fn find(words: &'a [OsString], fewest: usize) -> Option<Self> {
        let is_name = |word: &&str| !word.starts_with('-') && !word.contains(std::path::is_separator);
        let names: Vec<_> = words.iter().map_while(|word| word.to_str().filter(is_name)).collect();
        (fewest..=names.len()).rev().find_map(|count| {
            let underscored: Vec<_> = names[..count].iter().map(|name| name.replace('-', "_")).collect();
            let spellings = [underscored.join("-"), names[..count].join("-")];
            PREFIXES.into_iter().find_map(|prefix| {
                let program = spellings.iter().find_map(|name| process::on_path(&format!("{prefix}{name}")))?;
                Some(Self { program, is_ours: prefix == OURS, arguments: &words[count..] })
            })
        })
    }

    pub(super) async fn run(self, session: &Session) -> Result<()> {
        // What a plugin sends cannot be seen, so it counts as a write.
        let as_write = |error: Error| error.context(format_args!("{} may write", self.program.display()));
        let mut command = Command::new(&self.program);
        if session.has_cluster() {
            // Many plugins need no cluster, and some are how one is chosen.
            match session.kube() {
                Ok(kube) => {
                    kube.guard.permit().map_err(as_write)?;
                    command.env("KUBECONFIG", target::kubeconfig(session).await?);
                }
                Err(error) if session.selection.kubeconfig.is_some() => return Err(error),
                Err(error) if session.contexts().choose_cluster()?.context.is_some() => return Err(error),
                Err(_) => {}
            }
        }
        if let (true, Ok(cloud)) = (self.is_ours, session.cloud()) {
            cloud.guard.permit().map_err(as_write)?;
        }
        target::set_cloud(session, &mut command)?;
        command.envs(session.selection.context.as_ref().map(|name| ("CAIRN_CONTEXT", name)));
        match process::hand_over(command.args(self.arguments)).at("run", &self.program)? {
            0 => Ok(()),
            code => Err(Error::silent(code)),
        }
    }
}

/// The first word of each plugin.
pub(in crate::cli) fn names() -> BTreeSet<String> {
    let entries = process::path_folders().into_iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten();
    let name = |file: String| {
        let name = PREFIXES.iter().find_map(|prefix| file.strip_prefix(prefix))?;
        Some(name.trim_end_matches(std::env::consts::EXE_SUFFIX).split('-').next()?.replace('_', "-"))
    };
    entries.filter_map(|entry| name(entry.ok()?.file_name().into_string().ok()?)).collect()
}
