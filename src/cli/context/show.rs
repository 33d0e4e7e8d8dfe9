use serde::Serialize;

use crate::cli::Invocation;
use crate::client::config::contexts::{CloudRef, ClusterRef, Contexts};
use crate::error::Result;
use crate::output::PlainOutput;

/// Show a context, or the cloud and cluster in effect and what chose each; contacts no server
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context show\n  cairn context show local -o json")]
pub(crate) struct Show {
    /// The context to show instead of the target in effect
    name: Option<String>,

    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Halves {
    cloud: Option<String>,
    cluster: Option<String>,
    keystone_auth: bool,
}

impl Halves {
    pub(super) fn of(contexts: Contexts<'_>, name: &str) -> Result<Self> {
        Ok(Self::new(contexts.cloud_of(name)?.as_ref(), contexts.cluster_of(name)?.as_ref()))
    }

    fn new(cloud: Option<&CloudRef>, cluster: Option<&ClusterRef>) -> Self {
        let keystone_auth = cluster.is_some_and(|cluster| cluster.keystone.is_some());
        Self { cloud: cloud.and_then(CloudRef::name), cluster: cluster.and_then(ClusterRef::name), keystone_auth }
    }

    pub(super) fn cells(&self) -> [&str; 3] {
        let login = self.cluster.as_ref().map(|_| if self.keystone_auth { "keystone" } else { "kubeconfig" });
        [self.cloud.as_deref(), self.cluster.as_deref(), login].map(|cell| cell.unwrap_or("<none>"))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    #[serde(flatten)]
    halves: Halves,
    cloud_chosen_by: Option<String>,
    cluster_chosen_by: Option<String>,
}

impl Show {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let contexts = cx.session.contexts();
        let report = match &self.name {
            Some(name) => {
                Report { halves: Halves::of(contexts, name)?, cloud_chosen_by: None, cluster_chosen_by: None }
            }
            None => in_effect(contexts)?,
        };
        self.output.print(cx.console, &report, |table| {
            let [cloud, cluster, login] = report.halves.cells();
            let with = |name: &str, by: &Option<String>| {
                by.as_ref().map_or(name.to_owned(), |by| format!("{name} (from {by})"))
            };
            table.row(["Cloud:", &with(cloud, &report.cloud_chosen_by)]);
            table.row(["Cluster:", &with(cluster, &report.cluster_chosen_by)]);
            table.row(["Cluster login:", login]);
        })
    }
}

fn in_effect(contexts: Contexts<'_>) -> Result<Report> {
    let (cloud, mut cluster) = (contexts.choose_cloud()?, contexts.choose_cluster()?);
    if cluster.what.context.is_none() {
        cluster.what.context = contexts.kubeconfig(&cluster.what.files)?.current_context().map(str::to_owned);
    }
    let mut halves = Halves::new(Some(&cloud.what), Some(&cluster.what));
    // A cloud that only variables describe has no name but its address.
    let address =
        contexts.selection.os_settings.get("auth_url").map(String::as_str).or(contexts.env.get("OS_AUTH_URL"));
    halves.cloud = halves.cloud.or(address.map(str::to_owned));
    Ok(Report {
        cloud_chosen_by: halves.cloud.as_ref().map(|_| cloud.by.to_string()),
        cluster_chosen_by: halves.cluster.as_ref().map(|_| cluster.by.to_string()),
        halves,
    })
}
