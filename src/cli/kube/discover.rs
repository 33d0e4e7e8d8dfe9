//! `api-resources`, `api-versions` and `cluster-info`: what a cluster serves, and where.

use serde_json::{Value, json};

use super::change::print_object;
use crate::cli::Invocation;
use crate::client::kube::{Call, Collection, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit as _;
use crate::model::kube::loose::Loose;
use crate::output::kube::OutputFlags;
use crate::output::{PlainOutput, TabWriter};

/// List the kinds that the cluster serves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn api-resources -o wide
  cairn api-resources --namespaced --verbs=list -o name")]
pub(crate) struct ApiResources {
    /// Only those of this group; an empty one is the core API
    #[arg(long, value_name = "GROUP")]
    api_group: Option<String>,

    /// Only those whose objects lie in namespaces, or only the others
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    #[arg(hide_possible_values = true)]
    namespaced: Option<bool>,

    /// Only those that take all these verbs
    #[arg(long, value_name = "VERB", value_delimiter = ',')]
    verbs: Vec<String>,

    /// Only those in all these categories
    #[arg(long, value_name = "CATEGORY", value_delimiter = ',')]
    categories: Vec<String>,

    /// The order [default: by group, then name]
    #[arg(long, value_name = "FIELD", value_parser = ["name", "kind"])]
    sort_by: Option<String>,

    /// Use the list that is kept on disk, if there is one
    #[arg(long)]
    cached: bool,

    /// Leave out the heading
    #[arg(long)]
    no_headers: bool,

    #[command(flatten)]
    output: OutputFlags,
}

impl ApiResources {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cached = self.cached;
        let mut resources = cx.session.kube()?.catalog(&|_| cached).await?.preferred();
        resources.retain(|resource| self.admits(resource));
        resources.sort_by_cached_key(|it| {
            let first = match self.sort_by.as_deref() {
                Some("name") => &it.plural,
                Some(_) => &it.kind,
                None => &it.group,
            };
            (first.clone(), it.plural.clone())
        });
        if self.output.is_name() {
            return resources.iter().try_for_each(|resource| cx.console.line(resource.qualified(&resource.plural)));
        }
        let entries: Value = resources.iter().map(|resource| entry(resource)).collect();
        let list = json!({"apiVersion": "v1", "kind": "APIResourceList", "groupVersion": "", "resources": entries});
        if print_object(cx, &self.output, &list)? {
            return Ok(());
        }
        let (mut table, columns) = (TabWriter::default(), if self.output.is_wide() { 7 } else { 5 });
        if !self.no_headers {
            table.row(&["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"][..columns]);
        }
        for it in resources {
            let [short, verbs, categories] = [&it.short_names, &it.verbs, &it.categories].map(|words| words.join(","));
            let (version, namespaced) = (it.api_version(), it.namespaced.to_string());
            table.row(&[&it.plural, &short, &version, &namespaced, &it.kind, &verbs, &categories][..columns]);
        }
        table.flush(&mut cx.console.stdout()).map_err(Error::output)
    }

    fn admits(&self, resource: &Resource) -> bool {
        !resource.verbs.is_empty()
            && self.api_group.as_ref().is_none_or(|group| *group == resource.group)
            && self.namespaced.is_none_or(|namespaced| namespaced == resource.namespaced)
            && self.verbs.iter().all(|verb| resource.verbs.contains(verb))
            && self.categories.iter().all(|category| resource.categories.contains(category))
    }
}

fn entry(it: &Resource) -> Value {
    let mut entry = json!({
        "name": it.plural,
        "singularName": it.singular,
        "namespaced": it.namespaced,
        "version": it.version,
        "kind": it.kind,
        "verbs": it.verbs,
    });
    entry.set("group", (!it.group.is_empty()).then_some(&*it.group));
    entry.set("shortNames", (!it.short_names.is_empty()).then(|| it.short_names.clone()));
    entry.set("categories", (!it.categories.is_empty()).then(|| it.categories.clone()));
    entry
}

/// List the API groups and versions that the cluster serves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn api-versions")]
pub(crate) struct ApiVersions {
    #[command(flatten)]
    output: PlainOutput,
}

impl ApiVersions {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (kube, calls) = (cx.session.kube()?, [Call::get("/api"), Call::get("/apis")]);
        let (core, named) = tokio::try_join!(kube.object(&calls[0]), kube.object(&calls[1]))?;
        let grouped = named["groups"].list().iter().flat_map(|group| group["versions"].list());
        let all = core["versions"].list().iter().chain(grouped.map(|version| &version["groupVersion"]));
        let mut versions: Vec<_> = all.map(Loose::text).collect();
        versions.sort_unstable();
        self.output.print(cx.console, &versions, |table| versions.iter().for_each(|version| table.row([version])))
    }
}

/// Print the addresses of the API server and of the cluster's own services
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn cluster-info")]
pub(crate) struct ClusterInfo {
    #[command(flatten)]
    output: PlainOutput,
}

impl ClusterInfo {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (kube, namespace) = (cx.session.kube()?, cx.session.selection.namespace.as_deref());
        let mut address = kube.config.server.clone();
        // Neither can fail for a URL with a host.
        let _ = (address.set_username(""), address.set_password(None));
        let server = address.as_str().trim_end_matches('/');
        let all = Collection::new(Resource::builtin("v1", "Service", true), namespace.or(Some("kube-system")));
        let services = match kube.list(&all.with_labels("kubernetes.io/cluster-service=true".to_owned())).await {
            // The server has answered, which is what was asked.
            Err(error) if error.reason == Reason::Forbidden => Vec::new(),
            listed => listed?,
        };
        let named = |service: &Value| {
            let name = service["metadata"]["labels"]["kubernetes.io/name"].as_str().unwrap_or(service.name());
            json!({"name": name, "url": link(server, service)})
        };
        let data = json!({"server": server, "services": Value::from_iter(services.iter().map(named))});
        self.output.print(cx.console, &data, |table| {
            table.row([format!("Kubernetes control plane is running at {server}")]);
            for service in data["services"].list() {
                table.row([format!("{} is running at {}", service["name"].shown(), service["url"].shown())]);
            }
        })
    }
}

/// Its load balancer if it has one, or else its path through the API server.
fn link(server: &str, service: &Value) -> String {
    let (port, balancer) = (&service["spec"]["ports"][0], &service["status"]["loadBalancer"]["ingress"][0]);
    if let Some(host) = balancer["ip"].as_str().or(balancer["hostname"].as_str()) {
        return format!("http://{host}:{}", port["port"]);
    }
    let name = match port["name"].as_str().unwrap_or_default() {
        own if own == "https" || port["port"] == 443 => format!("https:{}:{own}", service.name()),
        "" => service.name().to_owned(),
        own => format!("{}:{own}", service.name()),
    };
    format!("{server}/api/v1/namespaces/{}/services/{name}/proxy", service.namespace())
}
