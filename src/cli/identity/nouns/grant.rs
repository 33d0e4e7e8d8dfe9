//! Who has which role, and on what.

use clap::ArgGroup;
use reqwest::Method;
use serde_json::Value;

use crate::cli::Invocation;
use crate::client::identity::{Call, Cloud, Kind};
use crate::error::{Error, Reason, Result};
use crate::output::noun::{Cell, ListOutput};

#[derive(clap::Subcommand)]
pub(super) enum Verb {
    /// Give a user or group a role on a project, a domain or the system
    Add(Grant),
    /// Take a role from a user or group
    Remove(Grant),
    /// See who has which role
    #[command(subcommand)]
    Assignment(AssignmentVerb),
}

#[derive(clap::Subcommand)]
pub(super) enum AssignmentVerb {
    /// List role assignments
    List(Assignments),
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("actor").args(["user", "group"]).required(true)))]
#[command(group(ArgGroup::new("place").args(["project", "domain", "system"]).required(true)))]
pub(super) struct Grant {
    /// The role's name or ID
    role: String,

    #[command(flatten)]
    parties: Parties,
}

#[derive(clap::Args)]
pub(super) struct Assignments {
    /// Only this role
    #[arg(long)]
    role: Option<String>,

    #[command(flatten)]
    parties: Parties,

    /// Only your own
    #[arg(long, conflicts_with_all = ["user", "group"])]
    auth_user: bool,

    /// Only those on your token's project
    #[arg(long, conflicts_with_all = ["project", "domain", "system"])]
    auth_project: bool,

    /// Resolve groups, inheritance and implied roles
    #[arg(long)]
    effective: bool,

    /// Print names instead of IDs
    #[arg(long)]
    names: bool,

    #[command(flatten)]
    output: ListOutput,
}

#[derive(clap::Args)]
struct Parties {
    /// The user who has the role
    #[arg(long, conflicts_with = "group")]
    user: Option<String>,
    /// The group that has the role
    #[arg(long)]
    group: Option<String>,
    /// The project that the role is on
    #[arg(long, conflicts_with_all = ["domain", "system"])]
    project: Option<String>,
    /// The domain that the role is on
    #[arg(long, conflicts_with = "system")]
    domain: Option<String>,
    /// The role is on the whole system
    #[arg(long, value_parser = ["all"])]
    system: Option<String>,
    /// The role holds in the projects below, and not in the domain or project itself
    #[arg(long, conflicts_with = "system")]
    inherited: bool,
    /// The domain of the user
    #[arg(long, value_name = "DOMAIN")]
    user_domain: Option<String>,
    /// The domain of the group
    #[arg(long, value_name = "DOMAIN")]
    group_domain: Option<String>,
    /// The domain of the project
    #[arg(long, value_name = "DOMAIN")]
    project_domain: Option<String>,
    /// The domain of a role that is not global
    #[arg(long, value_name = "DOMAIN")]
    role_domain: Option<String>,
}

impl Parties {
    /// The IDs of what is named, in the order of a grant's path: place, actor, role.
    async fn resolve(&self, cloud: &Cloud, role: Option<&String>, may_be_gone: bool) -> Result<Vec<(Kind, String)>> {
        let mut ids = Vec::new();
        for (kind, name, domain) in [
            (Kind::PROJECT, self.project.as_ref(), &self.project_domain),
            (Kind::DOMAIN, self.domain.as_ref(), &None),
            (Kind::USER, self.user.as_ref(), &self.user_domain),
            (Kind::GROUP, self.group.as_ref(), &self.group_domain),
            (Kind::ROLE, role, &self.role_domain),
        ] {
            let Some(name) = name else { continue };
            // A grant can outlive a user or group of an outside directory, and then only its ID is left.
            let is_orphan = may_be_gone && name.len() >= 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
            match cloud.find_id(kind, name, domain.as_deref()).await {
                Err(error) if error.reason == Reason::NotFound && is_orphan => ids.push((kind, name.clone())),
                found => ids.push((kind, found?)),
            }
        }
        Ok(ids)
    }
}

impl Verb {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Add(grant) => grant.change(cx, Method::PUT).await,
            Self::Remove(grant) => grant.change(cx, Method::DELETE).await,
            Self::Assignment(AssignmentVerb::List(list)) => list.run(cx).await,
        }
    }
}

impl Grant {
    async fn change(self, cx: &Invocation, method: Method) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let ids = self.parties.resolve(&cloud, Some(&self.role), method == Method::DELETE).await?;
        let mut path: Vec<_> = ids.iter().flat_map(|(kind, id)| [kind.many, id]).collect();
        if self.parties.system.is_some() {
            path.insert(0, "system");
        } else if self.parties.inherited {
            path.insert(0, "OS-INHERIT");
            path.push("inherited_to_projects");
        }
        cx.session.announce_cloud_write()?;
        cloud.send(&Call::identity(method, &path)).await.map(drop).map_err(|error| match error.code {
            Some(404) => error.hint("see `cairn role assignment list --names`"),
            _ => error,
        })
    }
}

impl Assignments {
    async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let mut ids = self.parties.resolve(&cloud, self.role.as_ref(), false).await?;
        let token = cloud.token().await?;
        if self.auth_user {
            ids.push((Kind::USER, token.details.user.id.clone()));
        }
        if self.auth_project {
            let none = || Error::invalid("the token is for no project").hint("name one with --project");
            ids.push((Kind::PROJECT, token.details.project.as_ref().ok_or_else(none)?.id.clone()));
        }
        let mut call = Call::identity(Method::GET, &[Kind::ASSIGNMENT.many]);
        for (kind, id) in ids {
            let scope = if matches!(kind, Kind::PROJECT | Kind::DOMAIN) { "scope." } else { "" };
            call = call.query(&format!("{scope}{}.id", kind.one), id);
        }
        let switches = [
            (self.parties.system.is_some(), "scope.system", "all"),
            (self.parties.inherited, "scope.OS-INHERIT:inherited_to", "projects"),
            (self.effective, "effective", "true"),
            (self.names, "include_names", "true"),
        ];
        let call = switches.iter().filter(|(on, ..)| *on).fold(call, |call, (_, name, value)| call.query(name, *value));
        let rows = cloud.list(Kind::ASSIGNMENT, &call).await?.iter().map(|assignment| self.row(assignment)).collect();
        self.output.print(cx.console, &["Role", "User", "Group", "Project", "Domain", "System", "Inherited"], rows)
    }

    fn row(&self, assignment: &Value) -> Vec<Cell> {
        let label = |party: &Value| match (self.names, party["name"].as_str(), party["domain"]["name"].as_str()) {
            (true, Some(name), Some(domain)) => format!("{name}@{domain}").into(),
            (true, Some(name), None) => name.into(),
            _ => party["id"].as_str().unwrap_or_default().into(),
        };
        let scope = &assignment["scope"];
        let parties =
            [&assignment["role"], &assignment["user"], &assignment["group"], &scope["project"], &scope["domain"]];
        let system = if scope["system"].is_null() { "" } else { "all" };
        let inherited = scope["OS-INHERIT:inherited_to"] == "projects";
        parties.into_iter().map(label).chain([system.into(), inherited.into()]).collect()
    }
}
