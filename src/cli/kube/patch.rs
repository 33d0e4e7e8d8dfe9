use std::path::PathBuf;

use serde_json::Value;

use super::change::{ChangeFlags, Changes};
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::manifest::yaml_to_json;
use crate::ops::kube::files;
use crate::ops::kube::write::{self, Found, PatchKind};

/// Change some fields of objects with a patch in JSON or YAML
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  cairn patch deployment web -p '{"spec":{"minReadySeconds":1}}'
  cairn patch service/web --type=json -p '[{"op":"replace","path":"/spec/ports/0/port","value":8080}]'
  cairn patch deployment web --subresource=scale --type=merge -p 'spec: {replicas: 2}'"#)]
pub(crate) struct Patch {
    /// TYPE NAME..., or TYPE/NAME...
    #[arg(value_name = "TYPE NAME")]
    words: Vec<String>,

    /// The patch
    #[arg(short, long, required_unless_present = "patch_file", allow_hyphen_values = true)]
    patch: Option<String>,

    /// A file that holds the patch, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "patch")]
    patch_file: Option<PathBuf>,

    /// The kind of patch
    #[arg(long = "type", value_enum, value_name = "KIND", default_value = "strategic", ignore_case = true)]
    kind: PatchKind,

    /// Patch this part of the object: status, scale or resize
    #[arg(long, value_name = "NAME", conflicts_with = "local")]
    subresource: Option<String>,

    #[command(flatten)]
    change: ChangeFlags,
}

impl Patch {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let patch = write::Patch { kind: self.kind, body: self.body()? };
        let (objects, mut changes) = self.change.begin(cx, &self.words, "kubectl-patch").await?;
        for found in objects {
            changes.tell(self.send(&changes, found, &patch).await)?;
        }
        changes.finish()
    }

    fn body(&self) -> Result<Value> {
        let text = match &self.patch_file {
            Some(file) => files::text(file)?,
            None => self.patch.clone().unwrap_or_default(),
        };
        let unreadable = |problem: &str| Error::invalid(format!("unable to parse the patch: {problem}"));
        match (yaml_to_json(&text).map_err(|bad| unreadable(&bad.problem).hint("check its quoting"))?, self.kind) {
            (body @ Value::Array(_), PatchKind::Json) => Ok(body),
            (_, PatchKind::Json) => Err(unreadable("a JSON patch is a list of operations").hint("or try --type=merge")),
            (body @ Value::Object(_), _) => Ok(body),
            (Value::Array(_), _) => Err(unreadable("it is a list").hint("add --type=json")),
            _ => Err(unreadable("it is not a mapping").hint("check its quoting")),
        }
    }

    async fn send(
        &self,
        changes: &Changes<'_>,
        mut found: Found,
        patch: &write::Patch,
    ) -> Result<(Value, &'static str)> {
        if let Some(part) = &self.subresource {
            found = found.part(&*changes.kube()?, part).await?;
        }
        let explain = |error: Error| match error.code {
            Some(415) => error.hint("a custom resource takes no strategic merge patch; try --type=merge"),
            _ => error,
        };
        let patched = changes.patch(&found, patch).await.map_err(explain)?;
        let word = if patched == found.object { "patched (no change)" } else { "patched" };
        Ok((patched, word))
    }
}
