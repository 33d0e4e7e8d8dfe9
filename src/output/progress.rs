//! How far a transfer is, on stderr.

use std::fmt::Display;
use std::io::IsTerminal;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Console;

const SIZED: &str = "{msg} {wide_bar} {percent:>3}% {bytes}/{total_bytes} {bytes_per_sec} {eta}";
const UNSIZED: &str = "{msg} {bytes} {bytes_per_sec}";

/// Whom a long operation reports to. By default, nobody.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    console: Option<Console>,
    /// Off a terminal, write a line for each tenth.
    in_lines: bool,
    gauge: Option<&'static Gauge>,
}

/// Holds the latest report, for a screen that draws it itself.
pub(crate) type Gauge = parking_lot::Mutex<Reading>;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Reading {
    pub(crate) doing: String,
    /// In bytes.
    pub(crate) done: u64,
    pub(crate) total: Option<u64>,
}

/// One transfer. A bar is cleared when this is dropped.
pub(crate) struct Meter {
    bar: ProgressBar,
    lines: Option<Console>,
    gauge: Option<&'static Gauge>,
}

impl Progress {
    pub(crate) fn new(console: Console, even_off_a_terminal: bool) -> Self {
        Self { console: Some(console), in_lines: even_off_a_terminal, gauge: None }
    }

    pub(crate) fn on(gauge: &'static Gauge) -> Self {
        Self { gauge: Some(gauge), ..Self::default() }
    }

    pub(crate) fn note(self, text: impl Display) {
        self.gauge.inspect(|gauge| *gauge.lock() = Reading { doing: text.to_string(), ..Reading::default() });
        self.console.inspect(|console| console.note(text));
    }

    pub(crate) fn meter(self, doing: &'static str, total: Option<u64>) -> Meter {
        let draws = self.console.is_some() && std::io::stderr().is_terminal();
        let bar = if draws { ProgressBar::no_length() } else { ProgressBar::hidden() };
        total.inspect(|total| bar.set_length(*total));
        let style = ProgressStyle::with_template(if total.is_some() { SIZED } else { UNSIZED });
        bar.set_style(style.expect("the templates are well formed"));
        let lines = self.console.filter(|_| self.in_lines && !draws);
        self.gauge.inspect(|gauge| *gauge.lock() = Reading { doing: doing.to_owned(), done: 0, total });
        Meter { bar: bar.with_message(doing).with_finish(ProgressFinish::AndClear), lines, gauge: self.gauge }
    }
}

impl Meter {
    pub(crate) fn advance(&self, bytes: u64) {
        let tenths = || (self.bar.position().saturating_mul(10)).checked_div(self.bar.length()?);
        let before = tenths();
        self.bar.inc(bytes);
        self.gauge.inspect(|gauge| gauge.lock().done = self.bar.position());
        if let (Some(console), Some(now)) = (self.lines, tenths().filter(|now| Some(*now) != before)) {
            console.note(format_args!("{} {}%", self.bar.message(), now * 10));
        }
    }
}
