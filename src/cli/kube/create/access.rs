//! Roles and their bindings.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{mapping, object};
use crate::cli::Invocation;
use crate::cli::kube::auth::{resource_named, warn_of_verb};
use crate::error::{Error, Result};
use crate::model::text::key_value;

const GROUP: &str = "rbac.authorization.k8s.io";
const VERSION: &str = "rbac.authorization.k8s.io/v1";

/// Create a role with one set of verbs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cairn create role reader --verb=get,list,watch --resource=pods,pods/log,deployments"
)]
pub(super) struct Role {
    /// Its name
    name: String,

    /// The verbs that it allows
    #[arg(long, value_delimiter = ',')]
    verb: Vec<String>,

    /// The resources that it allows them on
    #[arg(long, value_name = "TYPE[.GROUP][/SUBRESOURCE]", value_delimiter = ',')]
    resource: Vec<String>,

    /// Only the object of this name
    #[arg(long, value_name = "NAME")]
    resource_name: Vec<String>,
}

impl Role {
    pub(super) async fn object(&self, cx: &Invocation) -> Result<Value> {
        Ok(object(VERSION, "Role", &self.name, json!({"rules": self.rules(cx, &[]).await?})))
    }

    /// A rule for each API group, and one for the URLs.
    async fn rules(&self, cx: &Invocation, urls: &[String]) -> Result<Vec<Value>> {
        if self.verb.is_empty() || (self.resource.is_empty() && urls.is_empty()) {
            let missing = if self.verb.is_empty() { "verb" } else { "resource" };
            return Err(
                Error::usage(format!("at least one {missing} must be specified")).hint(format!("add --{missing}"))
            );
        }
        let verbs = if self.verb.iter().any(|verb| verb == "*") { vec!["*"] } else { distinct(&self.verb) };
        let mut groups = BTreeMap::<String, Vec<String>>::new();
        for word in &self.resource {
            let (kind, part) = word.split_at(word.find('/').unwrap_or(word.len()));
            let (group, plural, _) = resource_named(&*cx.session.kube()?, kind).await?;
            groups.entry(group).or_default().push(plural + part);
        }
        verbs.iter().filter(|_| urls.is_empty()).for_each(|verb| warn_of_verb(cx, verb));
        let names = distinct(&self.resource_name);
        let rule = |(group, resources): (&String, &Vec<String>)| {
            let resources = distinct(resources);
            json!({"verbs": verbs, "apiGroups": [group], "resources": resources, "resourceNames": names})
        };
        let for_urls = (!urls.is_empty()).then(|| json!({"verbs": verbs, "nonResourceURLs": urls}));
        Ok(groups.iter().map(rule).chain(for_urls).collect())
    }
}

fn distinct(words: &[String]) -> Vec<&str> {
    let firsts = words.iter().enumerate().filter(|(at, word)| !words[..*at].contains(word));
    firsts.map(|(_, word)| word.as_str()).collect()
}

/// Create a cluster role with one set of verbs, or one that gathers others
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create clusterrole node-reader --verb=get,list --resource=nodes
  cairn create clusterrole monitoring --aggregation-rule=example.com/monitoring=true")]
pub(super) struct ClusterRole {
    #[command(flatten)]
    role: Role,

    /// A path that it allows the verbs on; it may end in *
    #[arg(long, value_name = "PATH", value_delimiter = ',', value_parser = url)]
    non_resource_url: Vec<String>,

    /// Take the rules of the cluster roles with these labels
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = key_value)]
    #[arg(conflicts_with_all = ["verb", "resource", "resource_name", "non_resource_url"])]
    aggregation_rule: Vec<(String, String)>,
}

fn url(text: &str) -> Result<String, &'static str> {
    let before_star = text.strip_suffix('*').unwrap_or(text);
    let is_valid = text == "*" || (text.starts_with('/') && !before_star.contains('*'));
    is_valid.then(|| text.to_owned()).ok_or("it must start with /, and may have a * only at its end")
}

impl ClusterRole {
    pub(super) async fn object(&self, cx: &Invocation) -> Result<Value> {
        if self.aggregation_rule.is_empty() {
            let rules = json!({"rules": self.role.rules(cx, &self.non_resource_url).await?});
            return Ok(object(VERSION, "ClusterRole", &self.role.name, rules));
        }
        let mut role = object(VERSION, "ClusterRole", &self.role.name, json!({}));
        role["aggregationRule"] = json!({"clusterRoleSelectors": [{"matchLabels": mapping(&self.aggregation_rule)}]});
        role["rules"] = Value::Null;
        Ok(role)
    }
}

#[derive(clap::Args)]
struct Binding {
    /// Its name
    name: String,

    /// A user who gets the role
    #[arg(long, value_name = "NAME")]
    user: Vec<String>,

    /// A group that gets the role
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,

    /// A service account that gets the role
    #[arg(long, value_name = "NAMESPACE:NAME", value_parser = service_account)]
    serviceaccount: Vec<Value>,
}

fn service_account(text: &str) -> Result<Value, &'static str> {
    match text.split(':').collect::<Vec<_>>()[..] {
        [namespace, name] if !namespace.is_empty() && !name.is_empty() => {
            Ok(json!({"kind": "ServiceAccount", "namespace": namespace, "name": name}))
        }
        _ => Err("serviceaccount must be <namespace>:<name>"),
    }
}

impl Binding {
    fn object(&self, kind: &str, role_kind: &str, role: &str) -> Value {
        let named = |kind: &str, name: &str| json!({"apiGroup": GROUP, "kind": kind, "name": name});
        let users = self.user.iter().map(|name| named("User", name));
        let groups = self.group.iter().map(|name| named("Group", name));
        let subjects: Value = users.chain(groups).chain(self.serviceaccount.iter().cloned()).collect();
        object(VERSION, kind, &self.name, json!({"roleRef": named(role_kind, role), "subjects": subjects}))
    }
}

/// Give a role or a cluster role within one namespace
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create rolebinding viewers --clusterrole=view --user=ann --group=staff")]
pub(super) struct RoleBinding {
    #[command(flatten)]
    binding: Binding,

    /// The role
    #[arg(long, value_name = "NAME", required_unless_present = "clusterrole")]
    role: Option<String>,

    /// The cluster role
    #[arg(long, value_name = "NAME", conflicts_with = "role")]
    clusterrole: Option<String>,
}

impl RoleBinding {
    pub(super) fn object(&self) -> Value {
        match &self.role {
            Some(role) => self.binding.object("RoleBinding", "Role", role),
            None => self.binding.object("RoleBinding", "ClusterRole", self.clusterrole.as_deref().unwrap_or_default()),
        }
    }
}

/// Give a cluster role everywhere
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create clusterrolebinding watchers --clusterrole=view --serviceaccount=default:default")]
pub(super) struct ClusterRoleBinding {
    #[command(flatten)]
    binding: Binding,

    /// The cluster role
    #[arg(long, value_name = "NAME")]
    clusterrole: String,
}

impl ClusterRoleBinding {
    pub(super) fn object(&self) -> Value {
        self.binding.object("ClusterRoleBinding", "ClusterRole", &self.clusterrole)
    }
}
