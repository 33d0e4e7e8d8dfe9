use std::io::Read;
use std::time::Duration;

use serde::Serialize;

use crate::cli::Invocation;
use crate::error::{AtPath, Error, Reason, Result};
use crate::local::RunDir;
use crate::output::Console;

/// A file has no portable way to say that it grew.
const FOLLOW_POLL: Duration = Duration::from_millis(200);

/// Print the log of the plane that `local up` started last
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local logs --tail 20")]
pub(crate) struct Logs {
    /// Keep printing until the plane stops
    #[arg(short, long)]
    follow: bool,

    /// Start with only this many of the last lines
    #[arg(long, value_name = "LINES")]
    tail: Option<usize>,

    /// Print each line as a JSON object with time, level and message
    #[arg(short, long, value_parser = ["json"], value_name = "FORMAT")]
    output: Option<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    time: Option<&'a str>,
    level: &'a str,
    message: &'a str,
}

impl Logs {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let path = run.log();
        if !path.exists() {
            return Err(Error::new(Reason::NotFound, "there is no log yet").hint("`cairn local up` starts one"));
        }
        let mut file = std::fs::File::open(&path).at("read", &path)?;
        let (mut unprinted, mut tail) = (Vec::new(), self.tail);
        loop {
            let more_may_come = self.follow && run.running()?.is_some();
            file.read_to_end(&mut unprinted).at("read", &path)?;
            let whole = unprinted.iter().rposition(|byte| *byte == b'\n').map_or(0, |last| last + 1);
            let text = String::from_utf8_lossy(unprinted.drain(..whole).as_slice()).into_owned();
            let skipped = tail.take().map_or(0, |tail| text.lines().count().saturating_sub(tail));
            text.lines().skip(skipped).try_for_each(|line| self.print(cx.console, line))?;
            if !more_may_come {
                return Ok(());
            }
            tokio::time::sleep(FOLLOW_POLL).await;
        }
    }

    fn print(&self, console: Console, text: &str) -> Result<()> {
        if self.output.is_none() {
            return console.line(text);
        }
        let line = match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [time, level @ ("info" | "error"), message] => Line { time: Some(time), level, message },
            // Only a failure writes past the journal.
            _ => Line { time: None, level: "error", message: text },
        };
        console.line(serde_json::json!(line))
    }
}
