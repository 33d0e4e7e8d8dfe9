//! Deployments, jobs and cron jobs.

use serde_json::{Value, json};

use super::object;
use crate::cli::Invocation;
use crate::client::kube::Collection;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;

/// Create a deployment
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create deployment shop --image=nginx --replicas=2 --port=80
  cairn create deployment clock --image=busybox -- sleep 3600")]
pub(super) struct Deployment {
    /// Its name, and its pods' label `app`
    name: String,

    /// The container's command, after --
    command: Vec<String>,

    /// An image; each makes a container
    #[arg(long, required = true, value_delimiter = ',')]
    image: Vec<String>,

    /// How many pods
    #[arg(short, long, value_name = "COUNT", default_value_t = 1)]
    replicas: u32,

    /// The port that the first container listens on
    #[arg(long)]
    port: Option<u16>,
}

impl Deployment {
    pub(super) fn object(&self) -> Result<Value> {
        if self.image.len() > 1 && !self.command.is_empty() {
            return Err(Error::usage("cannot specify multiple --image options and command"));
        }
        let mut containers: Vec<_> = self.image.iter().map(|it| container(&name_of(it), it, &self.command)).collect();
        if let (Some(first), Some(port)) = (containers.first_mut(), self.port) {
            first["ports"] = json!([{"containerPort": port}]);
        }
        let labels = json!({"app": self.name});
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": containers}});
        let selector = json!({"matchLabels": labels});
        let spec = json!({"replicas": self.replicas, "selector": selector, "template": template, "strategy": {}});
        let rest = json!({"metadata": {"labels": labels}, "spec": spec, "status": {}});
        Ok(object("apps/v1", "Deployment", &self.name, rest))
    }
}

/// A container's name from its image's: `registry/team/my_app:1` gives `my-app`.
fn name_of(image: &str) -> String {
    let last = image.rsplit('/').next().unwrap_or_default();
    last.split([':', '@']).next().unwrap_or_default().replace(['_', '.'], "-").to_lowercase()
}

fn container(name: &str, image: &str, command: &[String]) -> Value {
    json!({"name": name, "image": image, "command": command, "resources": {}})
}

fn job_spec(container: Value, restart: &str) -> Value {
    json!({"template": {"metadata": {}, "spec": {"containers": [container], "restartPolicy": restart}}})
}

/// Create a job from an image, or from a cron job
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create job once --image=busybox -- echo hello")]
pub(super) struct Job {
    /// Its name
    name: String,

    /// The container's command, after --
    #[arg(conflicts_with = "from")]
    command: Vec<String>,

    /// The container image
    #[arg(long, required_unless_present = "from")]
    image: Option<String>,

    /// Run this cron job's template now
    #[arg(long, value_name = "cronjob/NAME", conflicts_with = "image")]
    from: Option<String>,
}

impl Job {
    pub(super) async fn object(&self, cx: &Invocation) -> Result<Value> {
        let Some(from) = &self.from else {
            let container = container(&self.name, self.image.as_deref().unwrap_or_default(), &self.command);
            let rest = json!({"spec": job_spec(container, "Never"), "status": {}});
            return Ok(object("batch/v1", "Job", &self.name, rest));
        };
        let (kube, misuse) = (cx.session.kube()?, Error::usage("--from takes a cron job").hint("write cronjob/NAME"));
        let (kind, name) = from.split_once('/').ok_or_else(|| misuse.clone())?;
        let resource = Some(kube.resource(kind).await?).filter(|it| it.is("batch", "CronJob")).ok_or(misuse)?;
        let cron = kube.get(&Collection::new(resource, Some(&kube.namespace)), name).await?;
        let template = &cron["spec"]["jobTemplate"];
        let mut annotations = template["metadata"]["annotations"].texts();
        annotations.entry("cronjob.kubernetes.io/instantiate".to_owned()).or_insert("manual".to_owned());
        let uid = &cron["metadata"]["uid"];
        let owner = json!({"apiVersion": "batch/v1", "kind": "CronJob", "name": name, "uid": uid, "controller": true});
        let labels = &template["metadata"]["labels"];
        let metadata = json!({"annotations": annotations, "labels": labels, "ownerReferences": [owner]});
        let rest = json!({"metadata": metadata, "spec": template["spec"], "status": {}});
        Ok(object("batch/v1", "Job", &self.name, rest))
    }
}

/// Create a cron job
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create cronjob nightly --image=busybox --schedule='0 3 * * *' -- date")]
pub(super) struct CronJob {
    /// Its name
    name: String,

    /// The container's command, after --
    command: Vec<String>,

    /// The container image
    #[arg(long)]
    image: String,

    /// When to run, as in a crontab
    #[arg(long)]
    schedule: String,

    /// Whether a container that fails is started again in its pod
    #[arg(long, value_name = "POLICY", default_value = "OnFailure", value_parser = ["OnFailure", "Never"])]
    restart: String,
}

impl CronJob {
    pub(super) fn object(&self) -> Value {
        let job = job_spec(container(&self.name, &self.image, &self.command), &self.restart);
        let spec = json!({"schedule": self.schedule, "jobTemplate": {"metadata": {"name": self.name}, "spec": job}});
        object("batch/v1", "CronJob", &self.name, json!({"spec": spec, "status": {}}))
    }
}
