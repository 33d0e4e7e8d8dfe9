use serde_json::json;

use super::secret_input::read_secret;
use crate::cli::Invocation;
use crate::client::config::clouds::{self, keys};
use crate::client::identity::{Cloud, Given, Token};
use crate::error::Result;
use crate::model::duration;
use crate::model::secret::Secret;
use crate::output::PlainOutput;
use crate::output::shell::{Assignment, Shell};

/// Log in to the cloud and keep the token
///
/// Other commands log in by themselves when the credentials are at hand. The token goes to the system keyring, or to a
/// file only you can read. A password is never stored.
///
/// Every command takes a cloud's settings as flags, which win over OS_* variables and clouds.yaml: --os-auth-url,
/// --os-auth-type, --os-username, --os-user-domain-name, --os-project-name, --os-project-id, --os-project-domain-name,
/// --os-domain-name, --os-system-scope, --os-region-name, --os-interface, --os-cacert, --os-passcode, and likewise
/// --os-NAME for each other key under `auth`.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn login --os-cloud work\n  pass show work | cairn login --password-stdin\n  \
                        cairn login --project staging\n  eval \"$(cairn login --print-env)\"")]
pub(crate) struct Login {
    /// Read the password, or an application credential's secret, from stdin
    #[arg(long, conflicts_with = "token_stdin")]
    password_stdin: bool,

    /// Read a Keystone token from stdin
    #[arg(long)]
    token_stdin: bool,

    /// Work in this project (name or ID) until the next login or logout; a kept token spares the password
    #[arg(long)]
    project: Option<String>,

    /// Print the OS_* variables that hand the token to Terraform, Ansible or openstack
    #[arg(long, conflicts_with = "output")]
    print_env: bool,

    /// The shell that --print-env writes for [default: the calling shell on Linux, else bash, or powershell on Windows]
    #[arg(long, value_enum, requires = "print_env")]
    shell: Option<Shell>,

    #[command(flatten)]
    output: PlainOutput,
}

impl Login {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let given = match (self.password_stdin, self.token_stdin) {
            (true, _) => Some(Given::Password(read_secret(cx, "password")?)),
            (_, true) => Some(Given::Token(Secret::new(read_secret(cx, "token")?.expose().trim()))),
            _ => None,
        };
        let token = match (given, self.project.as_deref()) {
            // Asking for the variables must not undo a switch of project.
            (None, None) if self.print_env => cloud.checked_token().await?,
            (given, project) => cloud.login(given, project).await?,
        };
        let details = &token.details;
        let left = duration::human(token.time_left().as_secs().try_into().unwrap_or(i64::MAX));
        cx.console.note(format_args!("Logged in as {} to {}, for {left}.", details.user.name, token.scope_name()));
        if self.print_env {
            let shell = self.shell.unwrap_or_else(Shell::of_caller);
            return cx.console.write(&shell.script(&handover(cx, &cloud, &token)));
        }
        let data = json!({
            "cloud": cloud.settings().name,
            "authUrl": cloud.auth_url().as_str(),
            "user": details.user,
            "project": details.project,
            "domain": details.domain,
            "system": details.system.is_some(),
            "roles": details.roles.iter().map(|role| &role.name).collect::<Vec<_>>(),
            "expiresAt": details.expires_at,
        });
        self.output.print(cx.console, &data, |_| {})
    }
}

/// The variables of a token login. All other `OS_*` go, as a leftover password or cloud name would win over them.
fn handover(cx: &Invocation, cloud: &Cloud, token: &Token) -> Vec<Assignment> {
    let (env, settings, details) = (&cx.session.env, cloud.settings(), &token.details);
    let mut ours = vec![
        Assignment::set("OS_AUTH_TYPE", "token"),
        Assignment::set("OS_AUTH_URL", cloud.auth_url().as_str()),
        Assignment::set("OS_TOKEN", token.id.expose()),
    ];
    ours.extend(details.project.as_ref().map(|project| Assignment::set("OS_PROJECT_ID", &project.id)));
    ours.extend(details.domain.as_ref().map(|domain| Assignment::set("OS_DOMAIN_ID", &domain.id)));
    ours.extend(details.system.as_ref().map(|_| Assignment::set("OS_SYSTEM_SCOPE", "all")));
    for (key, value, _) in settings.shown() {
        let value = match (key, value) {
            ("cacert" | "cert" | "key", Some(path)) => {
                let path = clouds::expand(env, path);
                std::path::absolute(&path).unwrap_or(path).display().to_string()
            }
            ("region_name" | "interface", Some(value)) => value.to_owned(),
            (_, Some(value)) if key.ends_with("_endpoint_override") => value.to_owned(),
            _ => continue,
        };
        ours.push(Assignment::set(&keys::variable(key), value));
    }
    let is_stale = |name: &&str| {
        name.starts_with("OS_") && !name.starts_with("OS_CLIENT_CONFIG") && ours.iter().all(|own| own.name != *name)
    };
    let mut assignments: Vec<_> = env.iter().map(|(name, _)| name).filter(is_stale).map(Assignment::unset).collect();
    assignments.extend(ours);
    assignments
}
