use crate::cli::Invocation;
use crate::error::Result;
use crate::output::noun::ListOutput;

const HEADINGS: [&str; 4] = ["ID", "Description", "Default", "Properties"];
const FIELDS: [&str; 4] = ["id", "description", "default", "properties"];

/// See the places that keep image data
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the stores
    #[command(after_help = "Example:\n  cairn image stores list --detail")]
    List {
        /// Add each store's settings, which takes an admin
        #[arg(long)]
        detail: bool,

        #[command(flatten)]
        output: ListOutput,
    },
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Self::List { detail, output } = self;
        let mut stores = cx.session.cloud()?.images().stores(detail).await?;
        for default in stores.iter_mut().filter_map(|store| store.get_mut("default")) {
            *default = (*default == "true" || *default == true).into();
        }
        let shown = HEADINGS.len() - usize::from(!detail);
        output.print(cx.console, &HEADINGS[..shown], super::rows(&stores, &FIELDS[..shown]))
    }
}
