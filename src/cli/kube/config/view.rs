use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{context, current};
use crate::cli::Invocation;
use crate::cli::kube::change::print_object;
use crate::client::config::kubeconfig::{Kubeconfig, document};
use crate::error::{AtPath, Result};
use crate::model::kube::edit::Edit as _;
use crate::model::kube::loose::Loose;
use crate::output::kube::{OutputFlags, to_yaml};

/// Keys that name a file, each of which has a twin that ends in `-data`.
const FILES: [&str; 3] = ["certificate-authority", "client-certificate", "client-key"];
const SECRETS: [&str; 6] = ["token", "password", "access-token", "id-token", "refresh-token", "client-secret"];

/// Print the kubeconfig files as one, with secrets hidden
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn config view
  cairn config view --minify -o jsonpath='{.clusters[0].cluster.server}'")]
pub(crate) struct View {
    /// Only the current context, or that of --context, with its cluster and user
    #[arg(long)]
    minify: bool,

    /// Show certificates and secrets
    #[arg(long)]
    raw: bool,

    /// Put in the files that it names, so that it stands alone; shows secrets
    #[arg(long)]
    flatten: bool,

    /// Whether to merge the files; if not, the first is shown
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, action = clap::ArgAction::Set)]
    merge: bool,

    #[command(flatten)]
    output: OutputFlags,
}

impl View {
    pub(super) fn run(&self, cx: &Invocation, merged: &Kubeconfig) -> Result<()> {
        let chosen = || cx.session.selection.context.as_deref().map_or_else(|| current(merged), Ok);
        let only = self.minify.then(|| context(merged, chosen()?)).transpose()?;
        let current = only.map(|context| context.name.as_str()).or(merged.current_context()).unwrap_or_default();
        let paths = merged.searched().iter().take(if self.merge { usize::MAX } else { 1 });
        let files = paths.map(|path| Ok((path, document::read(path)?))).collect::<Result<Vec<_>>>()?;
        let mut whole = json!({"apiVersion": "v1", "kind": "Config", "current-context": current});
        let lists = [
            ("clusters", "cluster", only.map(|context| context.cluster.as_str())),
            ("contexts", "context", only.map(|context| context.name.as_str())),
            ("users", "user", only.map(|context| context.user.as_deref().unwrap_or_default())),
        ];
        for (list, key, wanted) in lists {
            let mut entries = BTreeMap::new();
            for (path, file) in &files {
                for entry in file[list].list().iter().filter(|it| wanted.is_none_or(|name| it["name"] == name)) {
                    entries.entry(entry["name"].shown()).or_insert((*path, entry));
                }
            }
            let shown = entries
                .into_iter()
                .map(|(name, (path, it))| Ok(json!({"name": name, key: self.shown(&it[key], path)?})));
            whole[list] = Some(shown.collect::<Result<Vec<_>>>()?).filter(|all| !all.is_empty()).into();
        }
        for key in ["preferences", "extensions"] {
            let is_set = |value: &&Value| !value.is_null() && **value != json!({});
            whole.set(key, files.iter().map(|(_, file)| &file[key]).find(is_set).cloned());
        }
        if print_object(cx, &self.output, &whole)? { Ok(()) } else { cx.console.write(&to_yaml(&whole)) }
    }

    fn shown(&self, section: &Value, kubeconfig: &Path) -> Result<Value> {
        let mut section = if section.is_null() { json!({}) } else { section.clone() };
        for key in FILES {
            let inline = format!("{key}-data");
            if let Some(name) = section[key].as_str().filter(|name| self.flatten && !name.is_empty()) {
                let file = kubeconfig.parent().unwrap_or(Path::new("")).join(name);
                section.default_to(&inline, STANDARD.encode(std::fs::read(&file).at("read", &file)?));
                section.set(key, Value::Null);
            }
            if !self.flatten && !self.raw && !section[&inline].is_null() {
                section.set(&inline, "DATA+OMITTED");
            }
        }
        if !self.flatten && !self.raw {
            hide_secrets(&mut section);
        }
        Ok(section)
    }
}

fn hide_secrets(section: &mut Value) {
    for (key, value) in section.as_object_mut().into_iter().flatten() {
        match SECRETS.contains(&key.as_str()) {
            true if !value.shown().is_empty() => *value = "REDACTED".into(),
            _ => hide_secrets(value),
        }
    }
}
