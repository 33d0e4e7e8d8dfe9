use std::path::PathBuf;

use serde::Serialize;

use crate::cli::Invocation;
use crate::error::Result;
use crate::home::Endpoints;
use crate::local::{ClockReading, Control, RunDir, RuntimeKind};
use crate::model::duration;
use crate::output::PlainOutput;

/// Show where the plane serves and keeps its files; exit 1 if it is not running
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn local status\n  cairn local status --jq .stateDir")]
pub(crate) struct Status {
    #[command(flatten)]
    output: PlainOutput,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    pid: u32,
    version: String,
    ephemeral: bool,
    runtime: RuntimeKind,
    endpoints: Endpoints,
    clock: ClockReading,
    state_dir: PathBuf,
    kubeconfig: PathBuf,
    clouds_yaml: PathBuf,
}

impl Status {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let plane = run.require_running()?;
        let report = Report {
            clock: Control::of(&plane, &cx.session)?.clock().await?,
            pid: plane.pid,
            version: plane.version,
            ephemeral: plane.settings.ephemeral,
            runtime: plane.settings.cluster.node.default_runtime(),
            endpoints: plane.endpoints,
            state_dir: plane.state_dir,
            kubeconfig: run.home.plane_kubeconfig(),
            clouds_yaml: run.home.plane_clouds(),
        };
        self.output.print(cx.console, &report, |table| {
            let ahead = match report.clock.offset_seconds {
                0 => String::new(),
                seconds => format!(" ({} ahead)", duration::human(seconds.cast_signed())),
            };
            let is_sim = report.runtime == RuntimeKind::Sim;
            let simulated = if is_sim { " (simulated: pods go through their phases and run nothing)" } else { "" };
            let kept = if report.ephemeral { " (ephemeral)" } else { "" };
            table.row(["Status:", &format!("running (pid {}, cairn {})", report.pid, report.version)]);
            table.row(["Keystone:", &report.endpoints.identity]);
            table.row(["Glance:", &report.endpoints.image]);
            table.row(["Registry:", &report.endpoints.registry]);
            table.row(["Kubernetes:", &report.endpoints.kubernetes]);
            table.row(["Runtime:", &format!("{}{simulated}", report.runtime)]);
            table.row(["Time:", &format!("{:.0}{ahead}", report.clock.now)]);
            table.row(["State:", &format!("{}{kept}", report.state_dir.display())]);
            table.row(["Kubeconfig:", &report.kubeconfig.to_string_lossy()]);
            table.row(["clouds.yaml:", &report.clouds_yaml.to_string_lossy()]);
        })
    }
}
