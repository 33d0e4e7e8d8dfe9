use std::sync::Arc;

use serde_json::{Value, json};

use super::change::{WriteFlags, kind_of};
use super::create::{Port, mapping, object, service, submit};
use super::removal::{RemovalFlags, outlast};
use super::streams::{PatienceFlag, StreamFlags, until_signalled};
use crate::cli::Invocation;
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::yaml_to_json;
use crate::model::text::key_value;
use crate::ops::kube::targets::Target;
use crate::ops::kube::write::{Found, Patch, PatchKind};
use crate::ops::kube::{DryRun, delete};

/// Create a pod that runs one image
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn run proxy --image=nginx --port=80
  cairn run once --image=busybox --restart=Never --command -- echo hello
  cairn run shell --image=busybox --restart=Never --rm -it -- sh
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
    #[arg(long, value_name = "NAME=VALUE", value_parser = key_value)]
    env: Vec<(String, String)>,

    /// The port that the container listens on
    #[arg(long)]
    port: Option<u16>,

    /// The pod's labels [default: run=NAME]
    #[arg(short, long, value_name = "KEY=VALUE,...", value_delimiter = ',', value_parser = key_value)]
    labels: Vec<(String, String)>,

    /// Add an annotation
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    annotations: Vec<(String, String)>,

    /// When to start the container again
    #[arg(long, value_name = "POLICY", default_value = "Always", value_parser = ["Always", "OnFailure", "Never"])]
    restart: String,

    /// When to pull the image
    #[arg(long, value_name = "POLICY", value_parser = ["Always", "IfNotPresent", "Never"])]
    image_pull_policy: Option<String>,

    /// Run the container with every privilege
    #[arg(long)]
    privileged: bool,

    /// Also create a service for --port
    #[arg(long, requires = "port")]
    expose: bool,

    #[command(flatten)]
    streams: StreamFlags,

    /// Wait for the container, show its output and end as it does [default: true with -i]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    attach: Option<bool>,

    /// Delete the pod afterwards
    #[arg(long)]
    rm: bool,

    #[command(flatten)]
    removal: RemovalFlags,

    /// With --rm, wait until the pod is gone
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    wait: Option<bool>,

    /// Keep the container's input open when this command's ends
    #[arg(long)]
    leave_stdin_open: bool,

    #[command(flatten)]
    patience: PatienceFlag,

    #[command(flatten)]
    overrides: OverrideFlags,

    /// Record the pod as it was made, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    #[command(flatten)]
    write: WriteFlags,
}

impl Run {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let attaches = self.attach.unwrap_or(self.streams.stdin);
        self.streams.check()?;
        if self.rm && !attaches {
            return Err(Error::usage("--rm should only be used for attached containers").hint("pass -i or --attach"));
        }
        if attaches && self.write.dry_run() != DryRun::None {
            return Err(Error::usage("--dry-run can't be used with attached containers").hint("pass --attach=false"));
        }
        let labels = if self.labels.is_empty() { json!({"run": self.name}) } else { mapping(&self.labels) };
        let pod = self.overrides.apply(self.pod(&labels)?)?;
        let mut changes = self.write.begin(cx, "kubectl-run")?;
        let pod = submit(cx, &changes, pod, self.save_config).await?;
        let mut made = vec![pod.clone()];
        if let Some(port) = self.port.filter(|_| self.expose) {
            let spec = json!({"selector": labels, "ports": [Port::plain(port)]});
            let created =
                submit(cx, &changes, service(&self.name, mapping(&self.labels), spec), self.save_config).await;
            made.extend(created.as_ref().ok().cloned());
            changes.tell(created.map(|service| (service, "created")))?;
        }
        if !attaches {
            changes.tell(Ok((pod, "created")))?;
            return changes.finish();
        }
        let kube = changes.kube()?;
        let outcome = until_signalled(async { changes.finish().map(|()| self.join(cx, &kube, pod))?.await }).await;
        let removed = if self.rm { self.remove(cx, &kube, &made).await } else { Ok(()) };
        removed.and(outcome)
    }

    async fn join(&self, cx: &Invocation, kube: &Arc<Kube>, pod: Value) -> Result<()> {
        let mut container = self.streams.choose(cx, pod, None)?;
        container.until_started(kube, self.patience.pod_running_timeout).await?;
        self.streams.join_new(cx, kube, &container).await?;
        if self.leave_stdin_open || container.pod["spec"]["restartPolicy"] == "Always" {
            return Ok(());
        }
        container.until_pod_has_finished(kube).await?;
        let (pod, end) = (&container.pod, &container.state()["terminated"]);
        if pod["status"]["phase"] == "Succeeded" {
            return Ok(());
        }
        let said = if end.is_null() { &pod["status"] } else { end };
        let (reason, detail) = (said["reason"].text(), said["message"].text());
        let message = format!("pod {}/{} terminated ({reason}) {detail}", pod.namespace(), pod.name());
        let exit = u8::try_from(end["exitCode"].number()).ok().filter(|code| *code > 0);
        Err(Error { exit, ..Error::new(Reason::Failed, message.trim_end()) })
    }

    async fn remove(&self, cx: &Invocation, kube: &Arc<Kube>, made: &[Value]) -> Result<()> {
        let mut lingering = Vec::new();
        for object in made {
            let target = Target::named(kind_of(object), object.namespace(), object.name());
            let uid = match delete::delete(kube, &target.collection, object.name(), self.removal.options()).await {
                Err(error) if error.reason == Reason::NotFound => continue,
                outcome => outcome?,
            };
            if !self.streams.quiet {
                // The rest is deleted whether or not anyone still reads.
                let _ = cx.console.line(super::delete::line(&target.collection, object.name(), "deleted"));
            }
            lingering.extend(uid.filter(|_| self.wait == Some(true)).map(|uid| (target, uid)));
        }
        let deadline = self.removal.deadline();
        for (target, uid) in lingering {
            until_signalled(outlast(kube, &target, &[uid], deadline)).await?;
        }
        Ok(())
    }

    fn pod(&self, labels: &Value) -> Result<Value> {
        if self.image.is_empty() || self.image.contains(char::is_whitespace) {
            return Err(Error::invalid(format!("invalid image name {:?}", self.image)).hint("write it as nginx:1.29"));
        }
        let variable =
            |(name, value): &(String, String)| json!({"name": name, "value": (!value.is_empty()).then_some(value)});
        let container = json!({
            "name": self.name,
            "image": self.image,
            if self.command { "command" } else { "args" }: self.arguments,
            "env": self.env.iter().map(variable).collect::<Value>(),
            "ports": self.port.map(|port| json!([{"containerPort": port}])),
            "imagePullPolicy": self.image_pull_policy,
            "securityContext": self.privileged.then(|| json!({"privileged": true})),
            "stdin": self.streams.stdin.then_some(true),
            "stdinOnce": (self.streams.stdin && !self.leave_stdin_open).then_some(true),
            "tty": self.streams.tty.then_some(true),
            "resources": {},
        });
        let metadata = json!({"labels": labels, "annotations": mapping(&self.annotations)});
        let spec = json!({"containers": [container], "dnsPolicy": "ClusterFirst", "restartPolicy": self.restart});
        Ok(object("v1", "Pod", &self.name, json!({"metadata": metadata, "spec": spec, "status": {}})))
    }
}

#[derive(clap::Args)]
pub(super) struct OverrideFlags {
    /// A patch to apply to the object before it is sent
    #[arg(long, value_name = "JSON")]
    overrides: Option<String>,

    /// The kind of that patch
    #[arg(long, value_enum, value_name = "KIND", default_value = "merge")]
    override_type: PatchKind,
}

impl OverrideFlags {
    pub(super) fn apply(&self, object: Value) -> Result<Value> {
        let Some(text) = &self.overrides else { return Ok(object) };
        let unfit = |problem: &str| Error::invalid(format!("--overrides {problem}")).hint("check the shell's quoting");
        let body = yaml_to_json(text).map_err(|bad| unfit(&format!("is not a JSON object: {}", bad.problem)))?;
        if self.override_type != PatchKind::Json && !body.is_object() {
            return Err(unfit("is not a JSON object"));
        }
        let patched = Found::new(kind_of(&object), object).patched(&Patch { kind: self.override_type, body })?;
        if patched.name().is_empty() { Err(unfit("leaves the object without a name")) } else { Ok(patched) }
    }
}
