//! How the client reaches the person who runs it, without knowing about terminals.

use std::fmt::Display;

use crate::error::Result;
use crate::model::secret::Secret;

pub(crate) trait User: Send + Sync {
    fn tell(&self, message: &str);
    fn warn(&self, message: &str);
    /// Shown only under `--debug`. Never pass a secret.
    fn debug(&self, message: &dyn Display);
    /// Whether there is somebody to answer a prompt.
    fn can_answer(&self) -> bool;
    fn ask_secret(&self, prompt: &str) -> Result<Secret>;
    /// A line typed on the terminal itself, never one from a pipe. `None` if there is nobody to ask.
    fn ask_on_terminal(&self, prompt: &str) -> Option<String>;
    /// Sends the person to a web page.
    fn open_page(&self, page: &url::Url) {
        self.tell(&format!("To log in, open {page}"));
    }
}
