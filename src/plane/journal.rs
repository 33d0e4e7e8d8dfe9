//! The plane's own log, on stderr. Never pass it a secret.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::model::text::printable;

static SILENT: AtomicBool = AtomicBool::new(false);

pub(crate) fn silence() {
    SILENT.store(true, Ordering::Relaxed);
}

pub(crate) fn info(message: impl Display) {
    write("info", &message);
}

pub(crate) fn error(message: impl Display) {
    write("error", &message);
}

fn write(level: &str, message: &dyn Display) {
    if SILENT.load(Ordering::Relaxed) {
        return;
    }
    let line = format!("{:.3} {level} {}\n", jiff::Timestamp::now(), printable(&message.to_string()));
    // A log that cannot be written must not stop the plane.
    let _ = std::io::stderr().write_all(line.as_bytes());
}
