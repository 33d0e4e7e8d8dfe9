//! The flags that several image commands share.

use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::client::identity::{Cloud, Kind};
use crate::error::{Error, Result};
use crate::model::disk::{CONTAINER_FORMATS, DISK_FORMATS};
use crate::model::text::key_value;
use crate::ops::image::Source;

/// What `create` and `set` can both write.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Fields {
    /// The format of the disk; `create` detects it by default
    #[arg(long, value_name = "FORMAT", value_parser = DISK_FORMATS)]
    pub(super) disk_format: Option<String>,

    /// What the disk is wrapped in; `create` assumes bare
    #[arg(long, value_name = "FORMAT", value_parser = CONTAINER_FORMATS)]
    pub(super) container_format: Option<String>,

    /// The disk that booting needs
    #[arg(long, value_name = "GB")]
    min_disk: Option<u32>,

    /// The memory that booting needs
    #[arg(long, value_name = "MB")]
    min_ram: Option<u32>,

    /// Refuse deletion
    #[arg(long, conflicts_with = "unprotected")]
    protected: bool,

    /// Allow deletion
    #[arg(long)]
    unprotected: bool,

    #[command(flatten)]
    visibility: Visibility,

    /// Set a property; can be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    property: Vec<(String, String)>,

    /// Add a tag; can be repeated
    #[arg(long)]
    pub(super) tag: Vec<String>,
}

impl Fields {
    /// Those that were given, but for the tags, by Glance's names.
    pub(super) fn given(&self) -> Map<String, Value> {
        let fields = [
            ("disk_format", Value::from(self.disk_format.clone())),
            ("container_format", self.container_format.clone().into()),
            ("min_disk", self.min_disk.into()),
            ("min_ram", self.min_ram.into()),
            ("protected", chosen([(self.protected, true), (self.unprotected, false)]).into()),
            ("visibility", self.visibility.chosen().into()),
        ];
        let properties = self.property.iter().map(|(key, value)| (key.clone(), value.as_str().into()));
        properties.chain(present(fields)).collect()
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
#[group(id = "visibility", multiple = false)]
pub(super) struct Visibility {
    /// Visibility public: listed for every project
    #[arg(long)]
    public: bool,

    /// Visibility private: for its owner alone
    #[arg(long)]
    private: bool,

    /// Visibility community: usable by every project, listed for its owner
    #[arg(long)]
    community: bool,

    /// Visibility shared: for its owner and its members
    #[arg(long)]
    shared: bool,
}

impl Visibility {
    pub(super) fn chosen(&self) -> Option<&'static str> {
        let Self { public, private, community, shared } = *self;
        chosen([(public, "public"), (private, "private"), (community, "community"), (shared, "shared")])
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Owner {
    /// The image's project, by name or ID
    #[arg(long)]
    project: Option<String>,

    /// That project's domain, by name or ID
    #[arg(long, value_name = "DOMAIN", requires = "project")]
    project_domain: Option<String>,
}

impl Owner {
    pub(super) async fn id(&self, cloud: &Cloud) -> Result<Option<String>> {
        let Some(project) = &self.project else { return Ok(None) };
        cloud.find_id(Kind::PROJECT, project, self.project_domain.as_deref()).await.map(Some)
    }

    /// The named project, or else the token's.
    pub(super) async fn id_or_own(&self, cloud: &Cloud) -> Result<String> {
        let own = cloud.token().await?.details.project.as_ref().map(|project| project.id.clone());
        let unscoped = || Error::config("the token is not scoped to a project").hint("name one with --project");
        self.id(cloud).await?.or(own).ok_or_else(unscoped)
    }
}

/// Where an upload's bytes come from.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Data {
    /// The file to upload [default: stdin, unless it is a terminal]
    #[arg(long)]
    file: Option<PathBuf>,

    /// The length of the data, if it comes through a pipe
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,

    /// Report progress even when stderr is not a terminal
    #[arg(long)]
    pub(super) progress: bool,
}

impl Data {
    pub(super) fn open(&self) -> Result<Option<Source>> {
        if self.size.is_some() {
            self.open_for("--size").map(Some)
        } else {
            Source::file_or_stdin(self.file.as_deref())
        }
    }

    /// The source that `what` cannot do without.
    pub(super) fn open_for(&self, what: &str) -> Result<Source> {
        let missing = || Error::invalid(format!("{what} needs the image's data")).hint("give --file, or pipe it in");
        let mut source = Source::file_or_stdin(self.file.as_deref())?.ok_or_else(missing)?;
        source.size = self.size.or(source.size);
        Ok(source)
    }
}

/// The value of the one flag that is set among flags that exclude each other.
pub(super) fn chosen<T, const N: usize>(flags: [(bool, T); N]) -> Option<T> {
    flags.into_iter().find_map(|(is_set, value)| is_set.then_some(value))
}

/// The fields that are not null.
pub(super) fn present<const N: usize>(fields: [(&str, Value); N]) -> impl Iterator<Item = (String, Value)> {
    fields.into_iter().filter(|field| !field.1.is_null()).map(|(name, value)| (name.to_owned(), value))
}
