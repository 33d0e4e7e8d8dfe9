//! The plane's own log, on stderr. Never pass it a secret.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

use crate::model::text::printable;

static DIVERSION: OnceLock<File> = OnceLock::new();

/// Writes to `file` instead, for the rest of the process.
pub(crate) fn divert(file: File) {
    DIVERSION.get_or_init(|| file);
}

pub(crate) fn info(message: impl Display) {
    write("info", &message);
}

pub(crate) fn error(message: impl Display) {
    write("error", &message);
}

fn write(level: &str, message: &dyn Display) {
    let line = format!("{:.3} {level} {}\n", jiff::Timestamp::now(), printable(&message.to_string()));
    // A log that cannot be written must not stop the plane.
    let _ = match DIVERSION.get() {
        Some(mut file) => file.write_all(line.as_bytes()),
        None => std::io::stderr().write_all(line.as_bytes()),
    };
}
