use serde_json::Value;

use super::flags::present;
use super::show;
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::ops::image;
use crate::output::noun::{Cell, ShowOutput};
use crate::output::progress::Progress;

const METHODS: [&str; 4] = ["glance-direct", "web-download", "glance-download", "copy-image"];

/// Import staged data or a URL into an image, or copy it to more stores
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
#[command(after_help = "Examples:
  cairn image import base --wait
  cairn image import base --method web-download --uri https://example.org/disk.qcow2 --wait
  cairn image import base --method copy-image --all-stores")]
pub(crate) struct Import {
    #[command(subcommand)]
    info: Option<Info>,

    /// The image's name or ID
    #[arg(required = true)]
    image: Option<String>,

    /// Where the data comes from
    #[arg(long, value_parser = METHODS, default_value = METHODS[0])]
    method: String,

    /// The URL, for web-download
    #[arg(long)]
    uri: Option<String>,

    /// The other image's ID, for glance-download
    #[arg(long, value_name = "ID")]
    remote_image: Option<String>,

    /// The other Glance's region, for glance-download
    #[arg(long, value_name = "REGION")]
    remote_region: Option<String>,

    /// The other Glance's interface, for glance-download
    #[arg(long, value_name = "INTERFACE")]
    remote_service_interface: Option<String>,

    /// The stores to fill; can be repeated
    #[arg(long, num_args = 1.., conflicts_with = "all_stores")]
    store: Vec<String>,

    /// Fill every store that can be written
    #[arg(long)]
    all_stores: bool,

    /// Keep the stores that succeed if others fail, which is the default
    #[arg(long, conflicts_with = "disallow_failure")]
    allow_failure: bool,

    /// Undo the import if any store fails
    #[arg(long)]
    disallow_failure: bool,

    /// Follow the import store by store, and fail if any does
    #[arg(long)]
    wait: bool,

    #[command(flatten)]
    output: ShowOutput,
}

#[derive(clap::Subcommand)]
enum Info {
    /// Show the import methods that the cloud offers
    #[command(after_help = "Examples:\n  cairn image import info")]
    Info(ShowOutput),
}

impl Import {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if let Some(Info::Info(output)) = self.info {
            let methods = cx.session.cloud()?.images().import_methods().await?;
            return output.print(cx.console, vec![("import-methods", Cell::list(methods.into()))]);
        }
        let method = self.method()?;
        self.output.check(&show::FIELDS)?;
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        let before = cloud.images().find(&self.image.unwrap_or_default()).await?;
        let (all_stores, allow_failure, wait) = (self.all_stores, !self.disallow_failure, self.wait);
        let request = image::Import { method, stores: self.store, all_stores, allow_failure, wait };
        let after = image::import(cloud.images(), before.id(), request, Progress::new(cx.console, false)).await?;
        self.output.print(cx.console, show::fields(after.unwrap_or(before)))
    }

    fn method(&self) -> Result<Value> {
        // Each flag, the method that it belongs to, and whether that method needs it.
        let flags = [
            ("--uri", &self.uri, "web-download", true),
            ("--remote-image", &self.remote_image, "glance-download", true),
            ("--remote-region", &self.remote_region, "glance-download", true),
            ("--remote-service-interface", &self.remote_service_interface, "glance-download", false),
        ];
        for (flag, value, method, is_needed) in flags {
            match (value, self.method == method) {
                (Some(_), false) => return Err(Error::usage(format!("{flag} needs --method {method}"))),
                (None, true) if is_needed => return Err(Error::usage(format!("--method {method} needs {flag}"))),
                _ => {}
            }
        }
        if self.method == "copy-image" && self.store.is_empty() && !self.all_stores {
            return Err(Error::usage("--method copy-image needs --store or --all-stores"));
        }
        Ok(Value::from_iter(present([
            ("name", self.method.as_str().into()),
            ("uri", self.uri.clone().into()),
            ("glance_image_id", self.remote_image.clone().into()),
            ("glance_region", self.remote_region.clone().into()),
            ("glance_service_interface", self.remote_service_interface.clone().into()),
        ])))
    }
}
