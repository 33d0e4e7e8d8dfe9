use serde_json::Value;

use crate::cli::Invocation;
use crate::error::Result;
use crate::output::noun::{Cell, ListOutput, ShowOutput};

const FIELDS: [&str; 11] = [
    "created_at",
    "expires_at",
    "id",
    "input",
    "message",
    "owner_id",
    "properties",
    "result",
    "status",
    "type",
    "updated_at",
];

/// See imports, running and recent; this takes an admin
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List tasks
    #[command(after_help = "Example:\n  cairn image task list --status failure")]
    List(List),
    /// Show a task
    #[command(after_help = "Example:\n  cairn image task show 2f1c7f0e-6d0b-4b53-9a55-0d6f3c8e7a41 -c message")]
    Show {
        /// The task's ID
        task: String,

        #[command(flatten)]
        output: ShowOutput,
    },
}

#[derive(clap::Args)]
pub(crate) struct List {
    /// Only tasks of this type
    #[arg(long = "type", value_name = "TYPE", value_parser = ["import", "api_image_import", "location_import"])]
    kind: Option<String>,

    /// Only tasks with this status
    #[arg(long, value_parser = ["pending", "processing", "success", "failure"])]
    status: Option<String>,

    /// The field to sort by [default: created_at]
    #[arg(long, value_name = "KEY")]
    sort_key: Option<String>,

    /// The direction to sort in [default: desc]
    #[arg(long, value_name = "DIRECTION", value_parser = ["asc", "desc"])]
    sort_dir: Option<String>,

    /// Fetch only this many
    #[arg(long, visible_alias = "max-items", value_name = "COUNT")]
    limit: Option<usize>,

    /// Begin after the task with this ID
    #[arg(long, value_name = "ID")]
    marker: Option<String>,

    #[command(flatten)]
    output: ListOutput,
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        match self {
            Self::List(List { kind, status, sort_key, sort_dir, limit, marker, output }) => {
                let given = [
                    ("type", kind),
                    ("status", status),
                    ("sort_key", sort_key),
                    ("sort_dir", sort_dir),
                    ("marker", marker),
                ];
                let filters = given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
                let rows =
                    super::rows(&cloud.images().tasks(&filters, limit).await?, &["id", "type", "status", "owner"]);
                output.print(cx.console, &["ID", "Type", "Status", "Owner"], rows)
            }
            Self::Show { task, output } => {
                let task = cloud.images().task(&task).await?;
                let cell = |name| match name {
                    // The openstack client has this field, and never anything in it.
                    "properties" => Cell::dict(Value::Null),
                    "owner_id" => task["owner"].clone().into(),
                    _ => task[name].clone().into(),
                };
                output.print(cx.console, FIELDS.map(|name| (name, cell(name))).to_vec())
            }
        }
    }
}
