use serde::Serialize;

use super::show::Halves;
use crate::cli::Invocation;
use crate::client::config::contexts::Saved;
use crate::error::Result;
use crate::output::PlainOutput;

/// List the contexts; a star marks those that the cloud and the cluster in effect come from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context list")]
pub(crate) struct List {
    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    current: bool,
    #[serde(flatten)]
    halves: Halves,
    protection: Option<&'static str>,
}

impl List {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let contexts = cx.session.contexts();
        // The list is how one recovers from a current context that is gone.
        let in_effect = contexts.names_in_effect().inspect_err(|error| cx.session.user.warn(&error.to_string()));
        let in_effect = in_effect.unwrap_or_default();
        let protected = Saved::load(&cx.session.home)?.protected;
        let entry = |name: String| {
            let protection = protected.get(&name).map(|kept| if kept.readonly { "readonly" } else { "confirm" });
            Ok(Entry { current: in_effect.contains(&name), halves: Halves::of(contexts, &name)?, protection, name })
        };
        let entries = contexts.names()?.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        self.output.print(cx.console, &entries, |table| {
            let last = |cell| (!protected.is_empty()).then_some(cell);
            table.row(["CURRENT", "NAME", "CLOUD", "CLUSTER", "CLUSTER LOGIN"].into_iter().chain(last("PROTECTION")));
            for Entry { name, current, halves, protection } in &entries {
                let first = [if *current { "*" } else { "" }, name];
                table.row(first.into_iter().chain(halves.cells()).chain(last(protection.unwrap_or("<none>"))));
            }
        })
    }
}
