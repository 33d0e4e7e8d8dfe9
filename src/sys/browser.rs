//! Showing a page in the user's browser.

use std::process::{Command, Stdio};

/// Starts the program in `BROWSER`, else the system's if a person is there. The caller also prints the address, so a
/// failure is no error.
pub(crate) fn open(url: &str, attended: bool) {
    let system: &[&str] = match std::env::consts::OS {
        _ if !attended => &[],
        "macos" => &["open"],
        "windows" => &["rundll32", "url.dll,FileProtocolHandler"],
        _ => &["xdg-open"],
    };
    let chosen = std::env::var("BROWSER").unwrap_or_default();
    let words: Vec<_> = if chosen.trim().is_empty() { system.to_vec() } else { chosen.split_whitespace().collect() };
    if let [program, arguments @ ..] = words.as_slice() {
        let mut command = Command::new(program);
        let _ =
            command.args(arguments).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    }
}
