use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::select::FileFlags;
use super::streams::{StreamFlags, object, until_signalled};
use crate::cli::Invocation;
use crate::client::kube::Kube;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::yaml_to_json;
use crate::model::text::key_value;
use crate::ops::kube::container::debug::{self, CopyOptions, Debugger};
use crate::ops::kube::container::profile::Profile;
use crate::ops::kube::container::{Container, collection_of};
use crate::ops::kube::{delete, files};

/// Add a container with your tools to a pod, to a copy of it, or to a node
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn debug proxy -it --image=busybox --target=proxy
  cairn debug proxy --copy-to=proxy-debug --set-image='*=nginx:1.29'
  cairn debug node/local --image=busybox --profile=sysadmin -- sleep 600")]
pub(crate) struct Debug {
    /// A pod's name, or node/NAME
    #[arg(value_name = "POD", required_unless_present_any = ["filename", "kustomize"])]
    name: Option<String>,

    /// The container's command
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,

    /// The debugging container's image
    #[arg(long, required_unless_present = "copy_to")]
    image: Option<String>,

    /// Its name; in a copy, also a container to change [default: a new name]
    #[arg(short, long, value_name = "NAME")]
    container: Option<String>,

    /// Take COMMAND as arguments to the image's own command
    #[arg(long)]
    arguments_only: bool,

    /// Set variables in the container
    #[arg(long, value_name = "NAME=VALUE,...", value_delimiter = ',', value_parser = key_value)]
    env: Vec<(String, String)>,

    /// When to pull the image
    #[arg(long, value_name = "POLICY", value_parser = ["Always", "IfNotPresent", "Never"])]
    image_pull_policy: Option<String>,

    /// What the container may do
    #[arg(long, value_enum, default_value = "legacy")]
    profile: Profile,

    /// A file with more of the container's fields, as JSON or YAML
    #[arg(long, value_name = "FILE")]
    custom: Option<PathBuf>,

    /// Share the processes of this container of the pod
    #[arg(long, value_name = "NAME", conflicts_with = "copy_to")]
    target: Option<String>,

    /// Wait for the container and join it [default: true with -i]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    attach: Option<bool>,

    #[command(flatten)]
    streams: StreamFlags,

    /// Leave the pod as it is, and debug a copy with this name
    #[arg(long, value_name = "NAME")]
    copy_to: Option<String>,

    /// Delete the pod once its copy is made
    #[arg(long, requires = "copy_to")]
    replace: bool,

    #[command(flatten)]
    copy: CopyOptions,

    #[command(flatten)]
    files: FileFlags,
}

impl Debug {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        self.streams.check()?;
        let (kube, object) = (cx.session.kube()?, object(cx, self.name.as_deref(), &self.files).await?);
        let (pod, name) = match (object["kind"].text(), &self.copy_to) {
            ("Pod", None) => self.add_container(cx, &kube, object).await?,
            ("Pod", Some(copy)) => self.copy_pod(cx, &kube, &object, copy).await?,
            ("Node", None) if self.target.is_none() => self.visit_node(cx, &kube, object.name()).await?,
            ("Node", _) => return Err(Error::usage("--copy-to and --target are for pods, and this is a node")),
            _ => return Err(Error::usage(format!("cannot debug {}", object.label())).hint("name a pod or a node")),
        };
        if !self.attach.unwrap_or(self.streams.stdin) {
            return Ok(());
        }
        let mut container =
            self.streams.choose(cx, pod.clone(), Some(&*name).filter(|_| debug::has_container(&pod, &name)))?;
        container.until_started(&kube, Duration::MAX).await?;
        until_signalled(self.streams.join_new(cx, &kube, &container)).await
    }

    async fn add_container(&self, cx: &Invocation, kube: &Kube, pod: Value) -> Result<(Value, String)> {
        if let Some(target) = &self.target {
            Container::choose(pod.clone(), Some(target))?;
            self.streams.note(cx, format_args!("Targeting container {target:?}."));
        }
        let debugger = self.debugger(self.name_in(cx, &pod))?;
        cx.session.announce_cluster_write()?;
        Ok((debugger.add_to(kube, pod, self.target.as_deref()).await?, debugger.name))
    }

    async fn copy_pod(&self, cx: &Invocation, kube: &Kube, pod: &Value, name: &str) -> Result<(Value, String)> {
        if self.image.is_none() && self.copy.set_image.is_empty() && self.command.is_empty() {
            return Err(Error::usage("you must specify --image, --set-image or command arguments"));
        }
        if self.image.is_none() && self.container.is_none() && !self.command.is_empty() {
            return Err(Error::usage("you must specify an existing container or a new image when specifying args"));
        }
        let debugger = self.debugger(self.name_in(cx, pod))?;
        let copy = debugger.in_copy(pod, name, &self.copy)?;
        cx.session.announce_cluster_write()?;
        let copy = debug::create(kube, &copy).await?;
        if self.replace {
            let at_once = delete::Options { grace_seconds: Some(0), ..delete::Options::default() };
            delete::delete(kube, &collection_of(pod), pod.name(), at_once).await?;
        }
        Ok((copy, debugger.name))
    }

    async fn visit_node(&self, cx: &Invocation, kube: &Kube, node: &str) -> Result<(Value, String)> {
        let debugger = self.debugger(self.container.clone().unwrap_or_else(|| "debugger".to_owned()))?;
        let pod = debugger.on_node(node, &kube.namespace)?;
        cx.session.announce_cluster_write()?;
        if !self.streams.quiet {
            let (pod, container) = (pod.name(), &debugger.name);
            cx.console.line(format_args!("Creating debugging pod {pod} with container {container} on node {node}."))?;
        }
        Ok((debug::create(kube, &pod).await?, debugger.name))
    }

    fn name_in(&self, cx: &Invocation, pod: &Value) -> String {
        self.container.clone().unwrap_or_else(|| {
            let name = debug::fresh_name(pod);
            if self.image.is_some() {
                self.streams.note(cx, format_args!("Defaulting debug container name to {name}."));
            }
            name
        })
    }

    fn debugger(&self, name: String) -> Result<Debugger> {
        let on = |flag: bool| flag.then_some(true);
        let mut fields = json!({"stdin": on(self.streams.stdin), "tty": on(self.streams.tty)});
        for (field, value) in [("image", &self.image), ("imagePullPolicy", &self.image_pull_policy)] {
            value.iter().for_each(|value| fields[field] = json!(value));
        }
        if !self.env.is_empty() {
            fields["env"] = self.env.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        if !self.command.is_empty() {
            fields["args"] = Value::Null;
            fields[if self.arguments_only { "args" } else { "command" }] = json!(self.command);
        }
        let read = |path: &PathBuf| {
            yaml_to_json(&files::text(path)?).map_err(|bad| Error::invalid(bad.problem).context(path.display()))
        };
        Ok(Debugger { name, fields, profile: self.profile, custom: self.custom.as_ref().map(read).transpose()? })
    }
}
