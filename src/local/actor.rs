//! `--as`: the credentials of somebody other than the plane's admin.

use std::str::FromStr;

use aws_lc_rs::digest::{SHA256, digest};
use reqwest::Method;
use serde_json::json;

use super::{Control, RunDir, access, exports};
use crate::client::Session;
use crate::client::environment::Environment;
use crate::client::kube::{Call, Collection, JSON, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::names;
use crate::model::secret::Secret;
use crate::output::shell::Assignment;
use crate::plane::REGION;
use crate::plane::control::stand_in::{PROJECT_LABEL, StandIn, Wanted};
use crate::sys::files::{self, Keep};

/// The longest that the API allows, so that a test may move the clock.
const ACCOUNT_TOKEN_SECONDS: u64 = 1 << 32;

#[derive(clap::Args)]
pub(crate) struct ActAs {
    /// Have only the rights of this Keystone user, or of serviceaccount:NAMESPACE/NAME
    #[arg(long = "as", value_name = "USER")]
    actor: Option<Actor>,

    /// That user's project [default: their default project, or their only one]
    #[arg(long, value_name = "NAME", requires = "actor")]
    project: Option<String>,
}

#[derive(Clone)]
enum Actor {
    User(String),
    Account { namespace: String, name: String },
}

impl FromStr for Actor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some(account) = text.strip_prefix("system:").unwrap_or(text).strip_prefix("serviceaccount:") else {
            return if text.is_empty() { Err("name a user") } else { Ok(Self::User(text.to_owned())) };
        };
        let parts = account.split_once(['/', ':']);
        let parts =
            parts.filter(|(namespace, name)| names::dns_label(namespace).and(names::dns_subdomain(name)).is_ok());
        let (namespace, name) = parts.ok_or("write it as serviceaccount:NAMESPACE/NAME")?;
        Ok(Self::Account { namespace: namespace.to_owned(), name: name.to_owned() })
    }
}

/// What clients need in order to be one actor.
struct Credentials {
    name: String,
    token: Secret,
    namespace: Option<String>,
    cloud: Vec<Assignment>,
}

impl ActAs {
    /// As [`Self::variables`], on a plane that nobody has used: a test finds only its own requests in the list.
    pub(crate) async fn first_variables(&self, run: &RunDir, session: &Session) -> Result<Vec<Assignment>> {
        let variables = self.variables(run, session).await?;
        if self.actor.is_some() {
            Control::of(&run.require_running()?, session)?.clear_requests().await?;
        }
        Ok(variables)
    }

    /// For when [`Self::variables`] fails. Whoever asked to be somebody else must not be left with the admin's rights.
    pub(crate) fn dead_end(&self, run: &RunDir, env: &Environment) -> Vec<Assignment> {
        match self.actor {
            None => exports::dead_end(&run.home.plane_kubeconfig(), "the-local-plane-was-down", env),
            Some(_) => exports::dead_end(&run.actors().join("nobody"), "local-env-has-failed", env),
        }
    }

    /// The variables that point every client at the running plane, as the actor or else as the admin.
    pub(crate) async fn variables(&self, run: &RunDir, session: &Session) -> Result<Vec<Assignment>> {
        let plane = run.require_running()?;
        let Some(actor) = &self.actor else { return exports::enter(&run.home, &session.env) };
        let admin = exports::admin_session(&run.home, session)?;
        let credentials = match (actor, &self.project) {
            (Actor::User(user), project) => {
                let wanted = Wanted { user: user.clone(), project: project.clone() };
                let found = Control::of(&plane, &admin)?.stand_in(wanted).await?;
                of_user(&admin, &plane.endpoints.identity, found).await?
            }
            (Actor::Account { namespace, name }, None) => match of_account(&admin, namespace, name).await {
                // A namespace gets its default account a moment after it is made.
                Err(error) if error.reason == Reason::NotFound => {
                    Control::of(&plane, &admin)?.catch_up().await?;
                    of_account(&admin, namespace, name).await?
                }
                found => found?,
            },
            (Actor::Account { .. }, Some(_)) => {
                return Err(Error::usage("a service account has no project").hint("leave out --project"));
            }
        };
        let Credentials { name, token, namespace, cloud } = credentials;
        let kubeconfig = access::kubeconfig_with_token(&plane, &name, &token, namespace.as_deref())?;
        // Shells that act as different users must not share a file.
        let key = digest(&SHA256, json!([name, self.project]).to_string().as_bytes());
        let path = run.actors().join(hex::encode(&key.as_ref()[..8]));
        files::write_private(&path, kubeconfig.as_bytes(), Keep::Cheaply)?;
        Ok(exports::enter_with(&path, cloud, &session.env))
    }
}

async fn of_user(admin: &Session, identity: &str, found: StandIn) -> Result<Credentials> {
    let mut namespace = None;
    let mut cloud = vec![
        Assignment::set("OS_AUTH_URL", format!("{identity}/v3")),
        Assignment::set("OS_REGION_NAME", REGION),
        Assignment::set("OS_USERNAME", &found.user.name),
        Assignment::set("OS_USER_DOMAIN_NAME", found.user.domain),
        Assignment::set("OS_PASSWORD", found.password.expose()),
    ];
    if let Some(project) = found.project {
        let namespaces = Collection::new(Resource::builtin("v1", "Namespace", false), None);
        let own = admin.kube()?.list(&namespaces.with_labels(format!("{PROJECT_LABEL}={}", project.id))).await?;
        namespace = own.first().map(|namespace| namespace.name().to_owned());
        cloud.push(Assignment::set("OS_PROJECT_NAME", project.name));
        cloud.push(Assignment::set("OS_PROJECT_DOMAIN_NAME", project.domain));
    }
    Ok(Credentials { name: found.user.id, token: found.token, namespace, cloud })
}

async fn of_account(admin: &Session, namespace: &str, name: &str) -> Result<Credentials> {
    let accounts = Collection::new(Resource::builtin("v1", "ServiceAccount", true), Some(namespace));
    let request = json!({"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest",
        "spec": {"expirationSeconds": ACCOUNT_TOKEN_SECONDS}});
    let call = Call::new(Method::POST, format!("{}/token", accounts.path_of(name)?)).body(JSON, &request);
    let answer = admin.kube()?.object(&call).await.map_err(|error| match error.reason {
        Reason::NotFound => Error::new(Reason::NotFound, format!("there is no service account {namespace}/{name}"))
            .hint("make it first, for example in a file for -f"),
        _ => error,
    })?;
    Ok(Credentials {
        name: format!("system:serviceaccount:{namespace}:{name}"),
        token: Secret::new(answer["status"]["token"].text()),
        namespace: Some(namespace.to_owned()),
        // With no cloud named, a client would take the only one in the user's clouds.yaml.
        cloud: vec![Assignment::set("OS_CLOUD", "a-service-account-has-no-cloud")],
    })
}
