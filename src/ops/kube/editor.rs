//! Runs the user's editor on a file.

use std::path::Path;
use std::process::Command;

use crate::client::environment::Environment;
use crate::error::{Error, Reason, Result, plain};

/// Blocks until the editor ends. The editor has the terminal meanwhile.
pub(super) fn run(env: &Environment, file: &Path) -> Result<()> {
    let chosen =
        ["KUBE_EDITOR", "EDITOR"].into_iter().filter_map(|name| env.get(name)).find(|line| !line.trim().is_empty());
    let line = chosen.unwrap_or(if cfg!(windows) { "notepad" } else { "vi" });
    let failed = |problem: String| Error::new(Reason::Failed, format!("the editor {line:?} {problem}"));
    let status = command(line).arg(file).status().map_err(|cause| {
        failed(format!("cannot be started: {}", plain(&cause))).hint("name one in KUBE_EDITOR or EDITOR")
    })?;
    if status.success() { Ok(()) } else { Err(failed(format!("ended with {status}"))) }
}

/// As in kubectl, only a line with quotes needs a shell. The file's name is always an argument, never shell text.
fn command(line: &str) -> Command {
    let words = match line.contains(['"', '\'', '\\']) {
        true if cfg!(unix) => vec!["sh".to_owned(), "-c".to_owned(), format!("{line} \"$1\""), "sh".to_owned()],
        true => shell_words::split(&line.replace('\\', "/")).unwrap_or_default(),
        false => line.split_whitespace().map(str::to_owned).collect(),
    };
    let mut command = Command::new(words.first().map_or(line, String::as_str));
    command.args(words.iter().skip(1));
    command
}
