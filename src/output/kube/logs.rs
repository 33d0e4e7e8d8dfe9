//! Log lines as the container wrote them, or as JSON.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use crate::error::{Error, Result};
use crate::model::text::printable;
use crate::output::{Console, Stdout};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LogFormat {
    /// The log's own bytes
    Text,
    /// An array with an object for each line; with --follow, one object a line
    Json,
}

pub(crate) struct LogPrinter {
    out: BufWriter<Stdout>,
    format: LogFormat,
    prefix: bool,
    endless: bool,
    started: bool,
}

impl LogPrinter {
    pub(crate) fn new(console: Console, format: LogFormat, prefix: bool, endless: bool) -> Self {
        Self { out: console.stdout(), format, prefix, endless, started: false }
    }

    /// For JSON, `line` begins with its time.
    pub(crate) fn line(&mut self, namespace: &str, pod: &str, container: &str, line: &[u8]) -> Result<()> {
        let first = !std::mem::replace(&mut self.started, true);
        let mut write = || -> io::Result<()> {
            if self.format == LogFormat::Text {
                if self.prefix {
                    write!(self.out, "[pod/{}/{}] ", printable(pod), printable(container))?;
                }
                self.out.write_all(line)?;
                return if self.prefix && !line.ends_with(b"\n") { writeln!(self.out) } else { Ok(()) };
            }
            let text = String::from_utf8_lossy(line);
            let text = text.trim_end_matches(['\n', '\r']);
            let stamped = text.split_once(' ').filter(|(time, _)| time.parse::<jiff::Timestamp>().is_ok());
            let (time, message) = stamped.map_or((None, text), |(time, message)| (Some(time), message));
            let entry =
                json!({"namespace": namespace, "pod": pod, "container": container, "time": time, "message": message});
            match self.endless {
                true => writeln!(self.out, "{entry}"),
                false => write!(self.out, "{}\n  {entry}", if first { "[" } else { "," }),
            }
        };
        write().map_err(Error::output)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Error::output)
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        if self.format == LogFormat::Json && !self.endless {
            writeln!(self.out, "{}]", if self.started { "\n" } else { "[" }).map_err(Error::output)?;
        }
        self.flush()
    }
}
