use std::path::Path;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use reqwest::Method;
use serde_json::{Value, json};

use super::each;
use crate::cli::Invocation;
use crate::client::identity::{Call, Cloud, Kind, id_of};
use crate::error::{AtPath, Error, Result};
use crate::model::text;
use crate::output::noun::{Cell, ListOutput, ShowOutput};

const KIND: Kind = Kind { one: "application_credential", many: "application_credentials" };
/// The secret comes last, as only `create` ever sees it.
const COLUMNS: [&str; 9] =
    ["ID", "Name", "Description", "Project ID", "Roles", "Unrestricted", "Access Rules", "Expires At", "Secret"];
const WITHOUT_SECRET: &[&str] = COLUMNS.split_at(COLUMNS.len() - 1).0;

/// Manage application credentials
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Manage the credentials that let a program act for you in one project
    #[command(subcommand)]
    Credential(Verb),
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Create one in the current project, and print its secret this once
    #[command(
        after_help = "Examples:\n  cairn application credential create ci --role member --expiration 2099-01-01T00:00:00"
    )]
    Create(Create),
    /// Delete some of yours
    #[command(after_help = "Examples:\n  cairn application credential delete old")]
    Delete {
        /// Name or ID
        #[arg(required = true)]
        credential: Vec<String>,
    },
    /// List yours, or another user's
    #[command(after_help = "Examples:\n  cairn application credential list")]
    List {
        /// The user whose credentials to list
        #[arg(long)]
        user: Option<String>,
        /// The domain of that user
        #[arg(long, value_name = "DOMAIN", requires = "user")]
        user_domain: Option<String>,
        #[command(flatten)]
        output: ListOutput,
    },
    /// Show one of yours
    #[command(after_help = "Examples:\n  cairn application credential show backup")]
    Show {
        /// Name or ID
        credential: String,
        #[command(flatten)]
        output: ShowOutput,
    },
}

#[derive(clap::Args)]
pub(crate) struct Create {
    /// Name
    name: String,
    /// The secret [default: one that Keystone makes]
    #[arg(long, allow_hyphen_values = true)]
    secret: Option<String>,
    /// A role to pass on; repeat for more [default: all yours in the project]
    #[arg(long)]
    role: Vec<String>,
    /// When it ends, as YYYY-MM-DDTHH:MM:SS in UTC or with an offset [default: never]
    #[arg(long, value_name = "TIME")]
    expiration: Option<String>,
    /// Description
    #[arg(long)]
    description: Option<String>,
    /// Let it create and delete application credentials and trusts
    #[arg(long, conflicts_with = "restricted")]
    unrestricted: bool,
    /// Do not let it, which is the default
    #[arg(long)]
    restricted: bool,
    /// The only requests that it may make: a JSON list of {"service", "method", "path"}, or a file that holds one
    #[arg(long, value_name = "RULES")]
    access_rules: Option<String>,
    #[command(flatten)]
    output: ShowOutput,
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (Self::Credential(verb), cloud) = (self, cx.session.cloud()?);
        let me = cloud.checked_token().await?.details.user.id.clone();
        match verb {
            Verb::Create(create) => {
                create.output.check(&COLUMNS)?;
                let call = Call::identity(Method::POST, &["users", &me, KIND.many]).json(&create.body()?);
                cx.session.announce_cloud_write()?;
                create.output.print(cx.console, fields(&COLUMNS, &cloud.object(KIND, &call).await?))
            }
            Verb::Delete { credential } => {
                cx.session.announce_cloud_write()?;
                let delete = async |name: &str| {
                    let found = find(&cloud, &me, name).await?;
                    cloud
                        .send(&Call::identity(Method::DELETE, &["users", &me, KIND.many, id_of(&found)]))
                        .await
                        .map(drop)
                };
                each(cx, &credential, delete).await
            }
            Verb::List { user, user_domain, output } => {
                let owner = match user {
                    Some(user) => cloud.find_id(Kind::USER, &user, user_domain.as_deref()).await?,
                    None => me,
                };
                let row = |credential| WITHOUT_SECRET.iter().map(|column| cell(column, credential)).collect();
                output.print(cx.console, WITHOUT_SECRET, all_of(&cloud, &owner).await?.iter().map(row).collect())
            }
            Verb::Show { credential, output } => {
                let listed = find(&cloud, &me, &credential).await?;
                output.print(cx.console, fields(WITHOUT_SECRET, &listed))
            }
        }
    }
}

impl Create {
    fn body(&self) -> Result<Value> {
        let by = |role: &String| {
            if uuid::Uuid::try_parse(role).is_ok() { json!({"id": role}) } else { json!({"name": role}) }
        };
        let mut credential = json!({
            "name": self.name,
            "description": self.description,
            "secret": self.secret,
            "roles": self.role.iter().map(by).collect::<Vec<_>>(),
            "expires_at": self.expiration.as_deref().map(expiry).transpose()?,
            "unrestricted": self.unrestricted,
        });
        credential["access_rules"] = self.access_rules.as_deref().map_or(Ok(Vec::new()), access_rules)?.into();
        Ok(json!({KIND.one: credential}))
    }
}

fn expiry(text: &str) -> Result<String> {
    let in_utc = |_| text.parse::<DateTime>().and_then(|time| TimeZone::UTC.to_timestamp(time));
    let time = text.parse::<Timestamp>().or_else(in_utc);
    let unreadable = |_| Error::invalid(format!("{text:?} is not a time")).hint("write it like 2030-01-31T12:00:00");
    Ok(time.map_err(unreadable)?.strftime("%Y-%m-%dT%H:%M:%S").to_string())
}

fn access_rules(given: &str) -> Result<Vec<Value>> {
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("cannot use the access rules: {cause}"))
            .hint(r#"write them like [{"service": "image", "method": "GET", "path": "/v2/images"}]"#)
    };
    let json = if given.trim_start().starts_with(['[', '{']) {
        given.to_owned()
    } else {
        text::decode(&std::fs::read(given).at("read", Path::new(given))?).map_err(|cause| unusable(&cause))?
    };
    serde_json::from_str(&json).map_err(|cause| unusable(&cause))
}

async fn all_of(cloud: &Cloud, user: &str) -> Result<Vec<Value>> {
    cloud.list(KIND, &Call::identity(Method::GET, &["users", user, KIND.many])).await
}

async fn find(cloud: &Cloud, user: &str, name: &str) -> Result<Value> {
    KIND.among(all_of(cloud, user).await?, name, None)
}

fn fields<'a>(columns: &[&'a str], credential: &Value) -> Vec<(&'a str, Cell)> {
    columns.iter().map(|column| (*column, cell(column, credential))).collect()
}

fn cell(column: &str, credential: &Value) -> Cell {
    let value = credential[column.to_lowercase().replace(' ', "_")].clone();
    if column != "Roles" {
        return value.into();
    }
    let mut names: Vec<_> = value.as_array().into_iter().flatten().filter_map(|role| role["name"].as_str()).collect();
    names.sort_unstable();
    let shown = names.join(", ");
    Cell::shown_as(value, shown)
}
