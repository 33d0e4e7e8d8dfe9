//! The users of a group, and the projects tied to an endpoint.

use reqwest::Method;
use serde_json::json;

use crate::cli::Invocation;
use crate::cli::identity::each;
use crate::client::identity::{Call, Kind};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum GroupVerb {
    /// Add users to a group
    #[command(subcommand)]
    Add(OfUsers),
    /// Remove users from a group
    #[command(subcommand)]
    Remove(OfUsers),
    /// Say whether users are in a group
    #[command(subcommand)]
    Contains(AboutUser),
}

#[derive(clap::Subcommand)]
pub(super) enum OfUsers {
    /// Name the group, then the users
    User(Members),
}

#[derive(clap::Subcommand)]
pub(super) enum AboutUser {
    /// Name the group, then the user. A member is reported on stdout, anyone else on stderr; both exit with 0
    User {
        #[command(flatten)]
        members: Members,
        /// Print a JSON object instead, with true or false for each user
        #[arg(short, long, value_parser = ["json"], value_name = "FORMAT")]
        output: Option<String>,
    },
}

#[derive(clap::Args)]
pub(super) struct Members {
    /// The group's name or ID
    group: String,
    /// A user's name or ID
    #[arg(required = true)]
    user: Vec<String>,
    /// The domain of the group
    #[arg(long, value_name = "DOMAIN")]
    group_domain: Option<String>,
    /// The domain of the users
    #[arg(long, value_name = "DOMAIN")]
    user_domain: Option<String>,
}

impl GroupVerb {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (method, members, as_json) = match self {
            Self::Add(OfUsers::User(members)) => (Method::PUT, members, false),
            Self::Remove(OfUsers::User(members)) => (Method::DELETE, members, false),
            Self::Contains(AboutUser::User { members, output }) => (Method::GET, members, output.is_some()),
        };
        let cloud = cx.session.cloud()?;
        let group = cloud.find_id(Kind::GROUP, &members.group, members.group_domain.as_deref()).await?;
        let call = async |name: &str| {
            let user = cloud.find_id(Kind::USER, name, members.user_domain.as_deref()).await?;
            Result::<_>::Ok(Call::identity(method.clone(), &["groups", &group, "users", &user]))
        };
        if method != Method::GET {
            cx.session.announce_cloud_write()?;
            return each(cx, &members.user, async |name| cloud.send(&call(name).await?).await.map(drop)).await;
        }
        let mut answers = json!({});
        for name in &members.user {
            let is_member = match cloud.send(&call(name).await?).await {
                Err(error) if error.code == Some(404) => false,
                answer => answer.map(|_| true)?,
            };
            match (as_json, is_member) {
                (true, _) => answers[name] = is_member.into(),
                (false, true) => cx.console.line(format_args!("{name} in group {}", members.group))?,
                (false, false) => cx.console.note(format_args!("{name} not in group {}", members.group)),
            }
        }
        if as_json { cx.console.json(&answers) } else { Ok(()) }
    }
}

#[derive(clap::Subcommand)]
pub(super) enum EndpointVerb {
    /// Tie an endpoint to a project, whose catalog then holds only the endpoints tied to it
    #[command(subcommand)]
    Add(OfProject),
    /// Untie an endpoint from a project
    #[command(subcommand)]
    Remove(OfProject),
}

#[derive(clap::Subcommand)]
pub(super) enum OfProject {
    /// Name the endpoint, then the project
    Project {
        /// The endpoint's ID
        endpoint: String,
        /// The project's name or ID
        project: String,
        /// The domain of the project
        #[arg(long, value_name = "DOMAIN")]
        project_domain: Option<String>,
    },
}

impl EndpointVerb {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let method = if matches!(self, Self::Add(_)) { Method::PUT } else { Method::DELETE };
        let (Self::Add(tie) | Self::Remove(tie)) = self;
        let OfProject::Project { endpoint, project, project_domain } = tie;
        let cloud = cx.session.cloud()?;
        let project = cloud.find_id(Kind::PROJECT, &project, project_domain.as_deref()).await?;
        cx.session.announce_cloud_write()?;
        cloud
            .send(&Call::identity(method, &["OS-EP-FILTER", "projects", &project, "endpoints", &endpoint]))
            .await
            .map(drop)
    }
}
