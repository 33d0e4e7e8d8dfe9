use serde_json::Value;

use crate::cli::Invocation;
use crate::client::identity::{Cloud, Kind};
use crate::error::Result;
use crate::output::noun::{Cell, ListOutput, ShowOutput};

const FIELDS: [&str; 6] = ["created_at", "image_id", "member_id", "schema", "status", "updated_at"];

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Share an image with a project
    #[command(subcommand)]
    Add(Add),
    /// Stop sharing an image with a project
    #[command(subcommand)]
    Remove(Remove),
    /// See which projects an image is shared with
    #[command(subcommand)]
    Member(Member),
}

#[derive(clap::Subcommand)]
pub(crate) enum Add {
    /// Offer a shared image to a project, which can then accept it with `image set --accept`
    #[command(after_help = "Example:\n  cairn image add project base demo")]
    Project(ShownMembership),
}

#[derive(clap::Subcommand)]
pub(crate) enum Remove {
    /// Take a shared image away from a project
    #[command(after_help = "Example:\n  cairn image remove project base demo")]
    Project(Membership),
}

#[derive(clap::Subcommand)]
pub(crate) enum Member {
    /// List the projects that an image is offered to
    #[command(after_help = "Example:\n  cairn image member list base")]
    List {
        /// The image's name or ID
        image: String,

        /// Accepted for scripts written for the openstack client, where it has no effect either
        #[arg(long = "project-domain", value_name = "DOMAIN", hide_short_help = true)]
        _project_domain: Option<String>,

        #[command(flatten)]
        output: ListOutput,
    },
    /// Show one project's membership of an image
    #[command(after_help = "Example:\n  cairn image member get base demo")]
    Get(ShownMembership),
}

#[derive(clap::Args)]
pub(crate) struct Membership {
    /// The image's name or ID
    image: String,

    /// The project's name or ID
    project: String,

    /// The project's domain, by name or ID
    #[arg(long, value_name = "DOMAIN")]
    project_domain: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct ShownMembership {
    #[command(flatten)]
    membership: Membership,

    #[command(flatten)]
    output: ShowOutput,
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let images = cloud.images();
        let fields = |member: Value| FIELDS.map(|name| (name, Cell::from(member[name].clone()))).to_vec();
        match self {
            Self::Add(Add::Project(ShownMembership { membership, output })) => {
                output.check(&FIELDS)?;
                cx.session.announce_cloud_write()?;
                let (image, project) = membership.ids(&cloud).await?;
                output.print(cx.console, fields(images.add_member(&image, &project).await?))
            }
            Self::Remove(Remove::Project(membership)) => {
                cx.session.announce_cloud_write()?;
                let (image, project) = membership.ids(&cloud).await?;
                images.remove_member(&image, &project).await
            }
            Self::Member(Member::Get(ShownMembership { membership, output })) => {
                let (image, project) = membership.ids(&cloud).await?;
                output.print(cx.console, fields(images.member(&image, &project).await?))
            }
            Self::Member(Member::List { image, output, .. }) => {
                let members = images.members(images.find(&image).await?.id()).await?;
                let rows = super::rows(&members, &["image_id", "member_id", "status"]);
                output.print(cx.console, &["Image ID", "Member ID", "Status"], rows)
            }
        }
    }
}

impl Membership {
    /// The image's and the project's.
    async fn ids(&self, cloud: &Cloud) -> Result<(String, String)> {
        let image = cloud.images().find(&self.image).await?;
        let project = match cloud.find_id(Kind::PROJECT, &self.project, self.project_domain.as_deref()).await {
            // A member outlives its project, and must still be removable.
            Err(error) if error.code == Some(404) && cloud.images().member(image.id(), &self.project).await.is_ok() => {
                self.project.clone()
            }
            outcome => outcome?,
        };
        Ok((image.id().to_owned(), project))
    }
}
