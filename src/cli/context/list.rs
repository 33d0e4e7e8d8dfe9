use serde::Serialize;

use super::show::Halves;
use crate::cli::Invocation;
use crate::error::Result;
use crate::output::PlainOutput;

/// List the contexts; a star marks those that the cloud and the cluster in effect come from
#[derive(clap::Args)]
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
}

impl List {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let contexts = cx.session.contexts();
        // The list is how one recovers from a current context that is gone.
        let in_effect = contexts.names_in_effect().inspect_err(|error| cx.session.user.warn(&error.to_string()));
        let in_effect = in_effect.unwrap_or_default();
        let entry =
            |name: String| Ok(Entry { current: in_effect.contains(&name), halves: Halves::of(contexts, &name)?, name });
        let entries = contexts.names()?.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        self.output.print(cx.console, &entries, |table| {
            table.row(["CURRENT", "NAME", "CLOUD", "CLUSTER", "CLUSTER LOGIN"]);
            for Entry { name, current, halves } in &entries {
                table.row([if *current { "*" } else { "" }, name].into_iter().chain(halves.cells()));
            }
        })
    }
}
