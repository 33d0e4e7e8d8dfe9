use std::path::Path;

use serde_json::{Value, json};

use super::{MANAGER, change_each, containers};
use crate::cli::Invocation;
use crate::cli::kube::change::{Assignment, ChangeFlags, split_changes};
use crate::client::kube::Collection;
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::ops::kube::files;

/// Set, remove or list the environment variables of containers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn set env deployment/web MODE=fast OLD-
  cairn set env deployment/web --list")]
pub(crate) struct Env {
    /// TYPE NAME... or TYPE/NAME..., then NAME=VALUE to set, NAME- to remove, or - to read such lines
    #[arg(value_name = "OBJECTS CHANGES")]
    words: Vec<String>,

    /// The same as such a change
    #[arg(short, long, value_name = "NAME=VALUE")]
    env: Vec<String>,

    /// Add a reference to each key of this object
    #[arg(long, value_name = "configmap/NAME|secret/NAME")]
    from: Option<String>,

    /// With --from, only these keys
    #[arg(long, value_name = "KEY", value_delimiter = ',', requires = "from")]
    keys: Vec<String>,

    /// Put this before the name of each variable that is set
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,

    /// Whether a value may be replaced
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", default_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true, action = clap::ArgAction::Set)]
    overwrite: bool,

    /// Print the variables as they would be, and change nothing
    #[arg(long)]
    list: bool,

    /// The containers; * matches any text
    #[arg(short, long, value_name = "NAME", default_value = "*")]
    containers: String,

    #[command(flatten)]
    change: ChangeFlags,
}

/// A variable's name, and its whole entry or `None` to remove it.
type Variable = (String, Option<Value>);

impl Env {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let is_change = |word: &str| (word == "-" || Assignment::parse(word).is_some()).then(|| word.to_owned());
        let (words, given) = split_changes(&self.words, "environment", is_change)?;
        let variables = self.variables(cx, &given).await?;
        let edit = |object: &mut Value| {
            let (label, found) = (object.label(), containers(object, &self.containers)?);
            if found.is_empty() {
                cx.session.user.warn(&format!("{label} does not have any containers matching {:?}", self.containers));
            }
            found.into_iter().try_for_each(|container| self.set(container, &variables))
        };
        if !self.list {
            if variables.is_empty() && self.from.is_none() {
                return Err(Error::usage("at least one environment variable must be provided").hint("or add --list"));
            }
            let (objects, changes) = self.change.begin(cx, words, MANAGER).await?;
            return change_each(&objects, changes, "env updated", &edit).await;
        }
        let (objects, mut changes) = self.change.look(cx, words, MANAGER).await?;
        for mut object in objects.into_iter().map(|found| found.object) {
            match changes.failures.keep(edit(&mut object))? {
                Some(()) if changes.prints_objects => changes.tell(Ok((object, "")))?,
                Some(()) => self.print(cx, &mut object)?,
                None => {}
            }
        }
        changes.finish()
    }

    async fn variables(&self, cx: &Invocation, given: &[String]) -> Result<Vec<Variable>> {
        let mut lines = Vec::new();
        for word in self.env.iter().chain(given) {
            if word == "-" {
                let text = files::text(Path::new("-"))?;
                let is_variable = |line: &&str| line.contains('=') && !line.starts_with('#');
                lines.extend(text.lines().map(str::trim_start).filter(is_variable).map(str::to_owned));
            } else {
                lines.push(word.clone());
            }
        }
        let mut variables = Vec::new();
        for line in lines {
            let misuse = || Error::usage("environment variables must be of the form NAME=VALUE or NAME-");
            variables.push(match Assignment::parse(&line).ok_or_else(misuse)? {
                Assignment { key, value: None } => (key, None),
                Assignment { key, value } => self.variable(&key, "value", value.filter(|text| !text.is_empty()).into()),
            });
        }
        if let Some(from) = &self.from {
            variables.extend(self.references(cx, from).await?);
        }
        Ok(variables)
    }

    fn variable(&self, name: &str, field: &str, value: Value) -> Variable {
        let name = format!("{}{name}", self.prefix);
        let mut entry = json!({"name": name});
        entry.set(field, value);
        (name, Some(entry))
    }

    async fn references(&self, cx: &Invocation, from: &str) -> Result<Vec<Variable>> {
        let misuse =
            || Error::usage("unsupported resource specified in --from").hint("use configmap/NAME or secret/NAME");
        let (kube, (kind, name)) = (cx.session.kube()?, from.split_once('/').ok_or_else(misuse)?);
        let resource = kube.resource(kind).await?;
        let reference = match (&*resource.group, &*resource.kind) {
            ("", "ConfigMap") => "configMapKeyRef",
            ("", "Secret") => "secretKeyRef",
            _ => return Err(misuse()),
        };
        let source = kube.get(&Collection::new(resource, Some(&kube.namespace)), name).await?;
        if let Some(missing) = self.keys.iter().find(|key| source["data"].get(key).is_none()) {
            return Err(Error::new(Reason::NotFound, format!("{from} has no key {missing:?}")).hint("check --keys"));
        }
        let keys = source["data"].entries().map(|(key, _)| key);
        let wanted = keys.filter(|key| self.keys.is_empty() || self.keys.iter().any(|wanted| wanted == key));
        let variable = |key: &str| {
            let own = key.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_uppercase();
            self.variable(&own, "valueFrom", json!({reference: {"name": name, "key": key}}))
        };
        Ok(wanted.map(variable).collect())
    }

    /// A variable that is replaced keeps its place, since later ones may refer to it.
    fn set(&self, container: &mut Value, variables: &[Variable]) -> Result<()> {
        for (name, entry) in variables {
            match (container.items_mut("env").iter_mut().find(|old| old["name"] == *name), entry) {
                (_, None) => container.keep("env", |old| old["name"] != *name),
                (None, Some(entry)) => container.append("env", entry.clone()),
                (Some(old), Some(entry)) if self.overwrite || old == entry => *old = entry.clone(),
                (Some(old), _) => {
                    let message =
                        format!("'{name}' already has a value ({}), and --overwrite is false", old["value"].shown());
                    return Err(Error::new(Reason::Conflict, message));
                }
            }
        }
        Ok(())
    }

    fn print(&self, cx: &Invocation, object: &mut Value) -> Result<()> {
        let owner = format!("{} {}", object["kind"].shown(), object.name());
        for container in containers(object, &self.containers)? {
            cx.console.line(format_args!("# {owner}, container {}", container["name"].shown()))?;
            for variable in container["env"].list() {
                let name = variable["name"].shown();
                let keyed =
                    |kind, from: &Value| format!("{kind} {}, key {}", from["name"].shown(), from["key"].shown());
                let source = variable["valueFrom"].entries().next().map(|(kind, from)| match kind {
                    "configMapKeyRef" => keyed("configmap", from),
                    "secretKeyRef" => keyed("secret", from),
                    "fieldRef" => format!("field path {}", from["fieldPath"].shown()),
                    "resourceFieldRef" => format!("resource field {}", from["resource"].shown()),
                    _ => format!("{kind} {from}"),
                });
                let plain = || format!("{name}={}", variable["value"].shown());
                cx.console.line(source.map_or_else(plain, |source| format!("# {name} from {source}")))?;
            }
        }
        Ok(())
    }
}
