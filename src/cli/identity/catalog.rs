use serde_json::json;

use crate::cli::Invocation;
use crate::client::identity::CatalogEntry;
use crate::error::{Error, Reason, Result};
use crate::output::noun::{Cell, ListOutput, ShowOutput};

/// See the services and addresses that your token's catalog holds
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the services
    #[command(after_help = "Examples:\n  cairn catalog list")]
    List(ListOutput),
    /// Show one service
    #[command(after_help = "Examples:\n  cairn catalog show image")]
    Show {
        /// The service's type or name
        service: String,
        #[command(flatten)]
        output: ShowOutput,
    },
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let token = cx.session.cloud()?.checked_token().await?;
        let mut catalog = token.details.catalog.iter();
        match self {
            Self::List(output) => {
                let row =
                    |entry: &CatalogEntry| vec![entry.name.clone().into(), entry.kind.clone().into(), endpoints(entry)];
                output.print(cx.console, &["Name", "Type", "Endpoints"], catalog.map(row).collect())
            }
            Self::Show { service, output } => {
                let entry = catalog.find(|entry| entry.kind == service || entry.name.as_ref() == Some(&service));
                let entry = entry.ok_or_else(|| {
                    Error::new(Reason::NotFound, format!("the catalog has no service {service:?}"))
                        .hint("see `cairn catalog list`")
                })?;
                let fields = vec![
                    ("endpoints", endpoints(entry)),
                    ("id", entry.id.clone().into()),
                    ("name", entry.name.clone().into()),
                    ("type", entry.kind.clone().into()),
                ];
                output.print(cx.console, fields)
            }
        }
    }
}

fn endpoints(entry: &CatalogEntry) -> Cell {
    let lines = entry.endpoints.iter().map(|endpoint| {
        format!("{}\n  {}: {}\n", endpoint.region().unwrap_or("<none>"), endpoint.interface, endpoint.url)
    });
    Cell::shown_as(json!(entry.endpoints), lines.collect::<String>())
}
