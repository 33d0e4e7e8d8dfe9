use serde_json::{Value, json};

use super::change::{ChangeFlags, Changes, split_changes};
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit as _;
use crate::model::kube::loose::Loose;
use crate::model::kube::names;
use crate::ops::kube::DryRun;
use crate::ops::kube::write::{Found, Patch};

const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
const ATTEMPTS: usize = 5;

/// Add or remove the taints of nodes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn taint nodes --all dedicated=batch:PreferNoSchedule --overwrite
  cairn taint nodes --all spot:PreferNoSchedule && cairn taint nodes --all spot-")]
pub(crate) struct Taint {
    /// nodes NAME..., then KEY[=VALUE]:EFFECT to add and KEY[:EFFECT]- to remove
    #[arg(value_name = "NODES CHANGES")]
    words: Vec<String>,

    /// Allow a taint with the same key and effect to be replaced
    #[arg(long)]
    overwrite: bool,

    #[command(flatten)]
    change: ChangeFlags,
}

struct Change {
    key: String,
    value: Option<String>,
    /// Only a removal may lack it, and then removes every taint of the key.
    effect: Option<String>,
    removes: bool,
}

impl Change {
    fn parse(word: &str) -> Result<Self> {
        let (text, removes) = word.strip_suffix('-').map_or((word, false), |text| (text, true));
        let (pair, effect) = text.split_once(':').map_or((text, None), |(pair, effect)| (pair, Some(effect)));
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let invalid = |problem: String| Error::usage(format!("invalid taint spec: {word}, {problem}"));
        names::qualified_name(key).and(names::label_value(value)).map_err(invalid)?;
        if !effect.map_or(removes, |effect| EFFECTS.contains(&effect)) {
            return Err(invalid(format!("its effect must be one of {}", EFFECTS.join(", "))));
        }
        let value = (!value.is_empty()).then(|| value.to_owned());
        Ok(Self { key: key.to_owned(), value, effect: effect.map(str::to_owned), removes })
    }

    fn covers(&self, taint: &Value) -> bool {
        taint["key"] == self.key && self.effect.as_ref().is_none_or(|effect| taint["effect"] == *effect)
    }

    fn taint(&self) -> Value {
        let mut taint = json!({"key": self.key, "effect": self.effect});
        taint.set("value", self.value.clone());
        taint
    }
}

/// `KEY[=VALUE]:EFFECT`, for a flag.
pub(crate) fn parse_taint(word: &str) -> Result<Value, String> {
    match Change::parse(word).map_err(|error| error.message)? {
        change if change.removes => Err("write it as KEY[=VALUE]:EFFECT".to_owned()),
        change => Ok(change.taint()),
    }
}

impl Taint {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let is_change = |word: &str| (word.contains(['=', ':']) || word.ends_with('-')).then(|| Change::parse(word));
        let (words, asked) = split_changes(&self.words, "taint", is_change)?;
        let asked = asked.into_iter().collect::<Result<Vec<_>>>()?;
        if asked.is_empty() {
            return Err(Error::usage("at least one taint update is required").hint("add KEY=VALUE:EFFECT"));
        }
        let is_repeated = |added: &&Change| asked.iter().filter(|other| other.covers(&added.taint())).count() > 1;
        if let Some(twice) = asked.iter().filter(|change| !change.removes).find(is_repeated) {
            return Err(Error::usage(format!("the taint {:?} is changed twice", twice.key)));
        }
        let (nodes, mut changes) = self.change.begin(cx, words, "kubectl-taint").await?;
        if let Some(other) = nodes.iter().find(|found| !found.resource.is("", "Node")) {
            return Err(Error::usage(format!(
                "invalid resource type {}, only nodes have taints",
                other.resource.plural
            )));
        }
        for node in nodes {
            changes.tell(self.change_node(&changes, node, &asked).await)?;
        }
        changes.finish()
    }

    /// Taints are written as one list, which controllers change too, so a write is for one version of it.
    async fn change_node(
        &self,
        changes: &Changes<'_>,
        mut node: Found,
        asked: &[Change],
    ) -> Result<(Value, &'static str)> {
        let word = match (asked.iter().any(|it| !it.removes), asked.iter().any(|it| it.removes)) {
            _ if self.overwrite => "modified",
            (true, true) => "modified",
            (true, false) => "tainted",
            (false, _) => "untainted",
        };
        let mut attempts = 1..ATTEMPTS;
        loop {
            let taints = Some(self.taints(&node.object, asked)?).filter(|taints| !taints.is_empty());
            let version = node.object["metadata"]["resourceVersion"].as_str();
            let patch = Patch::merge(json!({"spec": {"taints": taints}}));
            match changes
                .patch(&node, &patch.only_at(version.filter(|_| changes.write.dry_run != DryRun::Client)))
                .await
            {
                Err(error) if error.reason == Reason::Conflict && attempts.next().is_some() => {
                    node = Found::fetch(&*changes.kube()?, &node.collection(), node.object.name()).await?;
                }
                outcome => return Ok((outcome?, word)),
            }
        }
    }

    fn taints(&self, node: &Value, asked: &[Change]) -> Result<Vec<Value>> {
        let (old, name) = (node["spec"]["taints"].list(), node.name());
        for change @ Change { key, removes, .. } in asked {
            match old.iter().any(|taint| change.covers(taint)) {
                false if *removes => {
                    return Err(Error::new(Reason::NotFound, format!("taint {key:?} not found on node {name}")));
                }
                true if !removes && !self.overwrite => {
                    let message = format!("node {name} already has {key} taint(s) with same effect(s)");
                    return Err(Error::new(Reason::Conflict, message + " and --overwrite is false"));
                }
                _ => {}
            }
        }
        let kept = old.iter().filter(|taint| !asked.iter().any(|change| change.covers(taint))).cloned();
        Ok(asked.iter().filter(|change| !change.removes).map(Change::taint).chain(kept).collect())
    }
}
