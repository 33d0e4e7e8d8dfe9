use reqwest::Method;
use serde_json::{Value, json};

use super::change::print_object;
use crate::cli::Invocation;
use crate::client::kube::{Call, JSON, Kube};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::text::nearest;
use crate::output::TabWriter;
use crate::output::kube::OutputFlags;
use crate::output::kube::describe::{RULE_HEADINGS, bracketed, rule_rows};

const VERBS: [&str; 17] = [
    "*",
    "get",
    "list",
    "watch",
    "create",
    "update",
    "patch",
    "delete",
    "deletecollection",
    "proxy",
    "use",
    "bind",
    "escalate",
    "impersonate",
    "approve",
    "sign",
    "attest",
];
/// What rules may name though no server lists it.
const UNLISTED: [&str; 6] = ["*", "users", "groups", "userextras", "uids", "signers"];

/// Ask the cluster who you are, and what you may do
#[derive(clap::Subcommand)]
pub(crate) enum Auth {
    CanI(CanI),
    /// Print the user and groups that the cluster takes you for
    #[command(
        after_help = "Examples:\n  cairn auth whoami\n  cairn auth whoami -o jsonpath='{.status.userInfo.username}'"
    )]
    Whoami(OutputFlags),
}

/// Print yes and exit 0 if you may do something, or else no and exit 1
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn auth can-i create deployments
  cairn auth can-i get pods --subresource=log -A
  cairn auth can-i --list")]
pub(crate) struct CanI {
    /// The verb, such as get or *
    #[arg(required_unless_present = "list")]
    verb: Option<String>,

    /// TYPE, TYPE/NAME, or a path such as /healthz
    #[arg(required_unless_present = "list")]
    what: Option<String>,

    /// A part of the object, such as log or scale
    #[arg(long, value_name = "NAME")]
    subresource: Option<String>,

    /// In every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,

    /// Print nothing
    #[arg(short, long)]
    quiet: bool,

    /// List all that you may do in the namespace
    #[arg(long, conflicts_with_all = ["verb", "subresource", "all_namespaces", "quiet"])]
    list: bool,

    /// Leave out the list's heading
    #[arg(long)]
    no_headers: bool,

    #[command(flatten)]
    output: OutputFlags,
}

impl Auth {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let kube = cx.session.kube()?;
        match self {
            Self::CanI(command) if command.list => command.list(cx, &kube).await,
            Self::CanI(command) => command.ask(cx, &kube).await,
            Self::Whoami(output) => whoami(cx, &kube, &output).await,
        }
    }
}

async fn review(kube: &Kube, group: &str, kind: &str, mut body: Value) -> Result<Value> {
    json_patch::merge(&mut body, &json!({"apiVersion": format!("{group}.k8s.io/v1"), "kind": kind}));
    let path = format!("/apis/{group}.k8s.io/v1/{}s", kind.to_lowercase());
    kube.object(&Call::new(Method::POST, path).body(JSON, &body)).await
}

async fn whoami(cx: &Invocation, kube: &Kube, output: &OutputFlags) -> Result<()> {
    let answer = review(kube, "authentication", "SelfSubjectReview", json!({})).await?;
    if print_object(cx, output, &answer)? {
        return Ok(());
    }
    let (user, mut table) = (&answer["status"]["userInfo"], TabWriter::default());
    let own =
        [("Username", "username"), ("UID", "uid"), ("Groups", "groups")].map(|(name, key)| (name.into(), &user[key]));
    let extra = user["extra"].entries().map(|(key, values)| (format!("Extra: {key}"), values));
    table.row(["ATTRIBUTE", "VALUE"]);
    for (name, value) in own.into_iter().chain(extra).filter(|(_, value)| !value.is_null()) {
        table.row([name, if value.is_array() { bracketed(value) } else { value.shown() }]);
    }
    table.flush(&mut cx.console.stdout()).map_err(Error::output)
}

impl CanI {
    async fn ask(&self, cx: &Invocation, kube: &Kube) -> Result<()> {
        let (verb, what) = (self.verb.as_deref().unwrap_or_default(), self.what.as_deref().unwrap_or_default());
        let spec = match what.starts_with('/') {
            true if self.subresource.is_some() => return Err(Error::usage("--subresource does not go with a path")),
            true => json!({"nonResourceAttributes": {"verb": verb, "path": what}}),
            false => json!({"resourceAttributes": self.attributes(cx, kube, verb, what).await?}),
        };
        let answer = review(kube, "authorization", "SelfSubjectAccessReview", json!({"spec": spec})).await?;
        let (status, allowed) = (&answer["status"], answer["status"]["allowed"] == true);
        if !self.quiet && !print_object(cx, &self.output, &answer)? {
            let why =
                ["reason", "evaluationError"].map(|key| status[key].text()).into_iter().filter(|it| !it.is_empty());
            let refusal = || ["no"].into_iter().chain(why).collect::<Vec<_>>().join(" - ");
            let told = cx.console.line(if allowed { "yes".to_owned() } else { refusal() });
            // A closed pipe ends a command with 0, which must not pass for a yes.
            told.or_else(|error| if allowed { Err(error) } else { Ok(()) })?;
        }
        if allowed { Ok(()) } else { Err(Error::silent(1)) }
    }

    async fn attributes(&self, cx: &Invocation, kube: &Kube, verb: &str, what: &str) -> Result<Value> {
        let (kind, name) = what.split_once('/').unwrap_or((what, ""));
        let warn = |text: String| (!self.quiet).then(|| kube.warn(text));
        let (group, plural, namespaced) = match resource_named(kube, kind).await {
            Err(error) if error.reason == Reason::NotFound => {
                warn(error.to_string());
                let (plural, group) = kind.split_once('.').unwrap_or((kind, ""));
                (group.to_owned(), plural.to_owned(), true)
            }
            found => found?,
        };
        if !self.quiet {
            warn_of_verb(cx, verb);
        }
        // Asked within a namespace, a role there would seem to grant what only a cluster role can.
        let is_within = !self.all_namespaces && (namespaced || (plural == "namespaces" && name == kube.namespace));
        Ok(json!({
            "namespace": is_within.then_some(&kube.namespace),
            "verb": verb,
            "group": group,
            "resource": plural,
            "subresource": self.subresource,
            "name": name,
        }))
    }

    async fn list(&self, cx: &Invocation, kube: &Kube) -> Result<()> {
        let body = json!({"spec": {"namespace": kube.namespace}});
        let answer = review(kube, "authorization", "SelfSubjectRulesReview", body).await?;
        let (status, mut table) = (&answer["status"], TabWriter::default());
        if status["incomplete"] == true {
            kube.warn(format!("the list may be incomplete: {}", status["evaluationError"].text()));
        }
        if print_object(cx, &self.output, &answer)? {
            return Ok(());
        }
        if !self.no_headers {
            table.row(RULE_HEADINGS);
        }
        let rules = [status["resourceRules"].list(), status["nonResourceRules"].list()].concat();
        rule_rows(&rules).into_iter().for_each(|row| table.row(row));
        table.flush(&mut cx.console.stdout()).map_err(Error::output)
    }
}

/// The group and plural that a rule would name `TYPE[.GROUP]` by, and whether its objects lie in namespaces.
pub(super) async fn resource_named(kube: &Kube, word: &str) -> Result<(String, String, bool)> {
    let (plural, group) = word.split_once('.').unwrap_or((word, ""));
    let found = if plural == "*" || group == "*" { None } else { Some(kube.resource(word).await) };
    match found {
        Some(Ok(resource)) => Ok((resource.group.clone(), resource.plural.clone(), resource.namespaced)),
        Some(Err(error)) if error.reason != Reason::NotFound || !UNLISTED.contains(&plural) => Err(error),
        _ => Ok((group.to_owned(), plural.to_owned(), true)),
    }
}

/// Any word is a verb to the server, so a misspelt one would fail in silence.
pub(super) fn warn_of_verb(cx: &Invocation, verb: &str) {
    if !VERBS.contains(&verb) {
        let hint = nearest(verb, VERBS).map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        cx.session.user.warn(&format!("'{verb}' is not a standard resource verb{hint}"));
    }
}
