use reqwest::Method;
use serde_json::{Map, Value, json};

use super::report::{DryRunFlag, Failures, Report};
use crate::cli::Invocation;
use crate::client::kube::{Call, Collection, JSON, Resource};
use crate::error::{Error, Result};
use crate::ops::kube::DryRun;
use crate::output::kube::OutputFlags;

/// Create a pod that runs one image
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn run proxy --image=nginx --port=80
  cairn run once --image=busybox --restart=Never --command -- echo hello
  cairn run draft --image=nginx --dry-run=client -o yaml")]
pub(crate) struct Run {
    /// The name of the pod and of its container
    name: String,

    /// The container's arguments, after --
    #[arg(value_name = "ARGUMENT")]
    arguments: Vec<String>,

    /// The container image
    #[arg(long)]
    image: String,

    /// Take the arguments as the command, in place of the image's
    #[arg(long)]
    command: bool,

    /// Set a variable in the container
    #[arg(long, value_name = "NAME=VALUE")]
    env: Vec<String>,

    /// The port that the container listens on
    #[arg(long)]
    port: Option<u16>,

    /// The pod's labels [default: run=NAME]
    #[arg(short, long, value_name = "KEY=VALUE,...", value_delimiter = ',')]
    labels: Vec<String>,

    /// Add an annotation
    #[arg(long, value_name = "KEY=VALUE")]
    annotations: Vec<String>,

    /// When to start the container again
    #[arg(long, value_name = "POLICY", default_value = "Always", value_parser = ["Always", "OnFailure", "Never"])]
    restart: String,

    /// When to pull the image
    #[arg(long, value_name = "POLICY", value_parser = ["Always", "IfNotPresent", "Never"])]
    image_pull_policy: Option<String>,

    /// Run the container with every privilege
    #[arg(long)]
    privileged: bool,

    /// A JSON merge patch to apply to the pod before it is sent
    #[arg(long, value_name = "JSON")]
    overrides: Option<String>,

    #[command(flatten)]
    dry_run: DryRunFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl Run {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (resource, dry_run) = (Resource::pods(), self.dry_run.dry_run);
        let mut pod = self.pod(cx.session.selection.namespace.as_deref())?;
        let mut report = Report::new(cx.console, &self.output, true, dry_run)?;
        if dry_run != DryRun::Client {
            let kube = cx.session.kube()?;
            let call = Call::new(Method::POST, Collection::new(resource.clone(), Some(&kube.namespace)).path()?);
            let call = call.query("fieldManager", "cairn-run").query_if("dryRun", dry_run.parameter());
            self.dry_run.announce(cx)?;
            let explain = |error: Error| if error.hint.is_none() { error.hint("correct the arguments") } else { error };
            pod = kube.object(&call.body(JSON, &pod)).await.map_err(explain)?;
        }
        report.done(&resource, &pod, "created");
        report.finish(Failures::default())
    }

    fn pod(&self, namespace: Option<&str>) -> Result<Value> {
        if self.image.is_empty() || self.image.contains(char::is_whitespace) {
            return Err(Error::invalid(format!("invalid image name {:?}", self.image)).hint("write it as nginx:1.29"));
        }
        let map = |pairs: Vec<(&str, &str)>| {
            pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect::<Map<_, _>>()
        };
        let labels = if self.labels.is_empty() { vec![("run", &*self.name)] } else { pairs("--labels", &self.labels)? };
        let variable = |(name, value): (&str, &str)| without_empties(json!({"name": name, "value": value}));
        let mut container = without_empties(json!({
            "name": self.name,
            "image": self.image,
            if self.command { "command" } else { "args" }: self.arguments,
            "env": pairs("--env", &self.env)?.into_iter().map(variable).collect::<Value>(),
            "ports": self.port.map(|port| json!([{"containerPort": port}])),
            "imagePullPolicy": self.image_pull_policy,
            "securityContext": self.privileged.then(|| json!({"privileged": true})),
        }));
        container["resources"] = json!({});
        let annotations = map(pairs("--annotations", &self.annotations)?);
        let metadata =
            json!({"name": self.name, "namespace": namespace, "labels": map(labels), "annotations": annotations});
        let spec = json!({"containers": [container], "dnsPolicy": "ClusterFirst", "restartPolicy": self.restart});
        let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": without_empties(metadata), "spec": spec, "status": {}});
        if let Some(overrides) = &self.overrides {
            let patch = serde_json::from_str::<Map<_, _>>(overrides).map_err(|cause| {
                Error::invalid(format!("--overrides is not a JSON object: {cause}")).hint("check the shell's quoting")
            })?;
            json_patch::merge(&mut pod, &patch.into());
        }
        Ok(pod)
    }
}

fn pairs<'a>(flag: &str, given: &'a [String]) -> Result<Vec<(&'a str, &'a str)>> {
    let pair = |text: &'a String| text.split_once('=').filter(|(key, _)| !key.is_empty());
    let pairs = given.iter().map(pair).collect::<Option<_>>();
    pairs.ok_or_else(|| {
        Error::usage(format!("a value of {flag} has no name before an equals sign")).hint("write it as KEY=VALUE")
    })
}

fn without_empties(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| ![Value::Null, json!(""), json!([]), json!({})].contains(value));
    }
    object
}
