use crate::cli::Invocation;
use crate::client::config::contexts::Saved;
use crate::error::{Error, Reason, Result};
use crate::home::LOCAL;

/// Make every write to a context's servers need a typed confirmation or --yes
///
/// It is the servers that are protected, so it holds whichever context, file or variable selects them.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context protect local\n  cairn context protect local --readonly")]
pub(crate) struct Protect {
    /// The context
    name: String,

    /// Refuse every write, even a confirmed one
    #[arg(long)]
    readonly: bool,
}

/// Undo `context protect`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context protect local\n  cairn context unprotect local")]
pub(crate) struct Unprotect {
    /// The context
    name: String,
}

impl Protect {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let name = &self.name;
        if name == LOCAL {
            cx.session.home.require_plane()?;
        }
        let servers = cx.session.contexts().servers_of(name).into_iter().collect::<Result<Vec<_>>>()?;
        let shown = servers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ");
        Saved::change(&cx.session.home, |saved| {
            let protected = saved.protected.entry(name.clone()).or_default();
            // Another kubeconfig may use the same name for another server, which must not free the first.
            protected.servers.retain(|earlier| !servers.contains(earlier));
            protected.servers.extend(servers);
            protected.readonly = self.readonly;
            Ok(())
        })?;
        let rule = if self.readonly { "are refused" } else { "need a confirmation or --yes" };
        cx.console.note(format_args!("Writes to {shown} {rule}."));
        Ok(())
    }
}

impl Unprotect {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let name = &self.name;
        Saved::change(&cx.session.home, |saved| {
            saved.protected.remove(name).ok_or_else(|| {
                let names: Vec<_> = saved.protected.keys().map(String::as_str).collect();
                Error::new(Reason::NotFound, format!("context {name:?} is not protected")).hint(if names.is_empty() {
                    "none is".to_owned()
                } else {
                    format!("these are: {}", names.join(", "))
                })
            })
        })?;
        cx.console.note(format_args!("Context {name:?} is no longer protected."));
        Ok(())
    }
}
