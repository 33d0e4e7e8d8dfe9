use crate::cli::Invocation;
use crate::client::config::contexts::Saved;
use crate::error::{Error, Reason, Result};

/// Delete a pair that `context set` made; its cloud and its kubeconfig context stay
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context delete prod")]
pub(crate) struct Delete {
    /// The pair's name
    name: String,
}

impl Delete {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let name = &self.name;
        let was_current = Saved::change(&cx.session.home, |saved| {
            saved.contexts.remove(name).ok_or_else(|| {
                Error::new(Reason::NotFound, format!("`context set` has made no context {name:?}"))
                    .hint("one from a kubeconfig or clouds.yaml is removed in that file")
            })?;
            Ok(saved.current.take_if(|current| current == name).is_some())
        })?;
        cx.console.note(format_args!(
            "Context {name:?} is deleted{}.",
            if was_current { ", and none is current" } else { "" }
        ));
        Ok(())
    }
}
