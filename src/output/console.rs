//! The one owner of stdout, stderr and the terminal's prompts.

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::mpsc;

use super::Reshaper;
use super::kube::to_yaml;
use crate::client::kube::FROM_SERVER;
use crate::client::user::User;
use crate::error::{Error, Reason, Result, plain};
use crate::model::secret::Secret;
use crate::model::text::printable;

/// Where notes go instead of stderr while a full screen is up.
static DIVERSION: Mutex<Option<mpsc::UnboundedSender<String>>> = Mutex::new(None);

static RESHAPER: Mutex<Option<Reshaper>> = Mutex::new(None);

/// Standard output, behind `--jq` and `-o ndjson`.
pub(crate) struct Stdout(());

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut *RESHAPER.lock() {
            Some(reshaper) => reshaper.write(bytes).map(|()| bytes.len()).map_err(io::Error::other),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Receives the notes until it is dropped. Meanwhile nobody can answer a prompt.
pub(crate) struct Diversion(mpsc::UnboundedReceiver<String>);

impl Diversion {
    pub(crate) async fn next(&mut self) -> Option<String> {
        self.0.recv().await
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        *DIVERSION.lock() = None;
    }
}

/// Data goes to stdout; progress, warnings and hints go to stderr.
#[derive(Clone, Copy)]
pub(crate) struct Console {
    pub(crate) debug: bool,
}

impl Console {
    /// Buffered stdout, for long output. Flush it, and map its errors with [`Error::output`].
    pub(crate) fn stdout(self) -> BufWriter<Stdout> {
        BufWriter::with_capacity(64 * 1024, Stdout(()))
    }

    /// Sends all that is printed from now on through `reshaper`.
    pub(crate) fn reshape(self, reshaper: Reshaper) {
        *RESHAPER.lock() = Some(reshaper);
    }

    /// Writes text that is already safe and laid out.
    pub(crate) fn write(self, text: &str) -> Result<()> {
        let mut out = Stdout(());
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::output)
    }

    /// Writes one line, which may hold a server's text.
    pub(crate) fn line(self, text: impl Display) -> Result<()> {
        self.write(&format!("{}\n", printable(&text.to_string())))
    }

    pub(crate) fn json(self, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(value).map_err(|cause| Error::output(cause.into()))?;
        self.write(&(text + "\n"))
    }

    pub(crate) fn divert() -> Diversion {
        let (sender, receiver) = mpsc::unbounded_channel();
        *DIVERSION.lock() = Some(sender);
        Diversion(receiver)
    }

    pub(crate) fn yaml(self, value: &impl Serialize) -> Result<()> {
        self.write(&to_yaml(&serde_json::to_value(value).map_err(|cause| Error::output(cause.into()))?))
    }

    /// Tells the person something on stderr.
    pub(crate) fn note(self, text: impl Display) {
        if let Some(diversion) = DIVERSION.lock().as_ref().filter(|_| io::stderr().is_terminal()) {
            return drop(diversion.send(text.to_string()));
        }
        // With stderr gone there is nobody left to tell.
        let _ = io::stderr().write_all(format!("{}\n", printable(&text.to_string())).as_bytes());
    }

    pub(crate) fn fail(self, error: &Error, as_json: bool) {
        match serde_json::to_string(error) {
            _ if error.message.is_empty() => {}
            Ok(json) if as_json => self.note(json),
            _ if error.message.starts_with(FROM_SERVER) => self.note(error),
            _ => self.note(format_args!("error: {error}")),
        }
    }

    /// Whether a person is at both ends, so that a full screen makes sense.
    pub(crate) fn is_terminal(self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }
}

impl User for Console {
    fn tell(&self, message: &str) {
        self.note(message);
    }

    fn warn(&self, message: &str) {
        self.note(format_args!("Warning: {message}"));
    }

    fn debug(&self, message: &dyn Display) {
        if self.debug {
            self.note(format_args!("debug: {message}"));
        }
    }

    fn can_answer(&self) -> bool {
        io::stdin().is_terminal() && DIVERSION.lock().is_none()
    }

    fn open_page(&self, page: &url::Url) {
        self.note(format_args!("To log in, open {page}"));
        crate::sys::browser::open(page.as_str(), self.can_answer());
    }

    fn ask_on_terminal(&self, prompt: &str) -> Option<String> {
        if !io::stderr().is_terminal() || DIVERSION.lock().is_some() {
            return None;
        }
        let keyboard = std::fs::File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" }).ok()?;
        io::stderr().write_all(printable(prompt).as_bytes()).ok()?;
        Some(io::BufReader::new(keyboard).lines().next().and_then(Result::ok).unwrap_or_default())
    }

    fn ask_secret(&self, prompt: &str) -> Result<Secret> {
        rpassword::prompt_password(printable(prompt))
            .map(Secret::new)
            .map_err(|cause| Error::new(Reason::Io, format!("cannot read from the terminal: {}", plain(&cause))))
    }
}
