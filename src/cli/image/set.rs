use std::collections::BTreeSet;

use super::flags::{Fields, Owner, chosen, present};
use crate::cli::Invocation;
use crate::error::Result;

/// Change an image, or answer the offer of a shared one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn image set --property os_distro=debian --tag golden --protected base
  cairn image set --accept 2f1c7f0e-6d0b-4b53-9a55-0d6f3c8e7a41")]
pub(crate) struct Set {
    /// The image's name or ID
    image: String,

    /// A new name
    #[arg(long)]
    name: Option<String>,

    #[command(flatten)]
    fields: Fields,

    #[command(flatten)]
    owner: Owner,

    /// Set the property architecture
    #[arg(long)]
    architecture: Option<String>,

    /// Set the property instance_id
    #[arg(long, alias = "instance-uuid", value_name = "ID")]
    instance_id: Option<String>,

    /// Set the property kernel_id
    #[arg(long, value_name = "ID")]
    kernel_id: Option<String>,

    /// Set the property ramdisk_id
    #[arg(long, value_name = "ID")]
    ramdisk_id: Option<String>,

    /// Set the property os_distro
    #[arg(long, value_name = "NAME")]
    os_distro: Option<String>,

    /// Set the property os_version
    #[arg(long, value_name = "VERSION")]
    os_version: Option<String>,

    /// Let only admins download it
    #[arg(long, conflicts_with = "activate")]
    deactivate: bool,

    /// Undo --deactivate
    #[arg(long)]
    activate: bool,

    /// Leave it out of lists
    #[arg(long, conflicts_with = "unhidden")]
    hidden: bool,

    /// Undo --hidden
    #[arg(long)]
    unhidden: bool,

    /// Accept it for your project, or for --project
    #[arg(long, group = "answer")]
    accept: bool,

    /// Reject it for your project, or for --project
    #[arg(long, group = "answer")]
    reject: bool,

    /// Take back --accept or --reject
    #[arg(long, group = "answer")]
    pending: bool,
}

impl Set {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        let images = cloud.images();
        let image = images.find(&self.image).await?;
        let answer = chosen([(self.accept, "accepted"), (self.reject, "rejected"), (self.pending, "pending")]);
        let tags: BTreeSet<_> = image.tags().chain(self.fields.tag.iter().map(String::as_str)).collect();

        let mut fields = self.fields.given();
        fields.extend(present([
            ("name", self.name.into()),
            ("owner", if answer.is_none() { self.owner.id(&cloud).await? } else { None }.into()),
            ("tags", (!self.fields.tag.is_empty()).then(|| Vec::from_iter(tags)).into()),
            ("os_hidden", chosen([(self.hidden, true), (self.unhidden, false)]).into()),
            ("architecture", self.architecture.into()),
            ("instance_id", self.instance_id.into()),
            ("kernel_id", self.kernel_id.into()),
            ("ramdisk_id", self.ramdisk_id.into()),
            ("os_distro", self.os_distro.into()),
            ("os_version", self.os_version.into()),
        ]));
        if !fields.is_empty() {
            images.update(&image, fields.into_iter().map(|(name, value)| (name, Some(value))).collect()).await?;
        }
        if let Some(is_active) = chosen([(self.activate, true), (self.deactivate, false)]) {
            images.set_active(image.id(), is_active).await?;
        }
        if let Some(answer) = answer {
            images.set_member_status(image.id(), &self.owner.id_or_own(&cloud).await?, answer).await?;
        }
        Ok(())
    }
}
