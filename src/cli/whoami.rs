use serde::Serialize;

use super::Invocation;
use crate::error::{Error, Result};
use crate::model::duration;
use crate::ops::whoami::{self, CloudIdentity, ClusterIdentity};
use crate::output::{PlainOutput, TabWriter};

/// Show who you are to the cloud and to the cluster, and where each setting came from
///
/// Both servers are asked. If one fails, the other is still shown and the exit code is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn whoami\n  cairn whoami --jq .cloud.project.id")]
pub(super) struct Whoami {
    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Serialize)]
struct Report<'a> {
    cloud: Option<&'a CloudIdentity>,
    cluster: Option<&'a ClusterIdentity>,
}

impl Whoami {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (cloud, cluster) = tokio::join!(whoami::cloud(&cx.session), whoami::cluster(&cx.session));
        let report = Report {
            cloud: cloud.as_ref().ok().and_then(Option::as_ref),
            cluster: cluster.as_ref().ok().and_then(Option::as_ref),
        };
        if report.cloud.is_some() || report.cluster.is_some() {
            self.output.print(cx.console, &report, |table| {
                let absent = |failed| if failed { "<failed>" } else { "<none>" };
                match report.cloud {
                    Some(cloud) => cloud_rows(cloud, table),
                    None => table.row(["Cloud:", absent(cloud.is_err())]),
                }
                match report.cluster {
                    Some(cluster) => cluster_rows(cluster, table),
                    None => table.row(["Cluster:", absent(cluster.is_err())]),
                }
            })?;
        }
        match (cloud, cluster) {
            (Ok(None), Ok(None)) => Err(Error::config("no cloud or cluster is chosen")
                .hint("see `cairn context list`, or start a local plane with `cairn local up`")),
            (Err(first), Err(second)) if first.message != second.message => {
                cx.console.fail(&second, false);
                Err(first)
            }
            (cloud, cluster) => cloud.and(cluster).map(drop),
        }
    }
}

fn cloud_rows(cloud: &CloudIdentity, table: &mut TabWriter) {
    let domain = cloud.user.domain.as_ref().map(|domain| format!(" in domain {}", domain.name)).unwrap_or_default();
    table.row(["Cloud:", &format!("{} (from {})", cloud.name.as_ref().unwrap_or(&cloud.auth_url), cloud.chosen_by)]);
    table.row(["  User:", &format!("{}{domain}", cloud.user.name)]);
    table.row(["  Scope:", &cloud.scope]);
    table.row(["  Roles:", &cloud.roles.join(", ")]);
    table.row(["  Token:", &format!("valid for {}", duration::human(cloud.seconds_left.cast_signed()))]);
    for (key, setting) in &cloud.settings {
        table.row([
            format!("  {key}:"),
            format!("{} (from {})", setting.value.as_deref().unwrap_or("<hidden>"), setting.from),
        ]);
    }
}

fn cluster_rows(cluster: &ClusterIdentity, table: &mut TabWriter) {
    table.row(["Cluster:", &format!("{} (from {})", cluster.context, cluster.chosen_by)]);
    table.row(["  User:", cluster.user.as_ref().map_or("<unknown>", |user| &user.username)]);
    table.row(["  Groups:", &cluster.user.as_ref().map_or("<unknown>".to_owned(), |user| user.groups.join(", "))]);
    table.row(["  Login:", cluster.login]);
    table.row(["  Server:", &cluster.server]);
    table.row(["  Namespace:", &cluster.namespace]);
    table.row(["  Kubeconfig:", &cluster.kubeconfig.to_string_lossy()]);
}
