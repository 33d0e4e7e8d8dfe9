//! Quotas, disruption budgets and priority classes.

use serde_json::{Value, json};

use super::{mapping, number_or_text, object};
use crate::cli::kube::set::amount;
use crate::error::{Error, Result};
use crate::model::kube::selector::Selector;

/// Create a resource quota
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create quota modest --hard=pods=50,services=20")]
pub(super) struct Quota {
    /// Its name
    name: String,

    /// The limits
    #[arg(long, value_name = "RESOURCE=AMOUNT", value_delimiter = ',', value_parser = amount)]
    hard: Vec<(String, String)>,

    /// Count only the objects in all these scopes
    #[arg(long, value_name = "SCOPE", value_delimiter = ',')]
    scopes: Vec<String>,
}

impl Quota {
    pub(super) fn object(&self) -> Value {
        let spec = json!({"hard": mapping(&self.hard), "scopes": self.scopes});
        object("v1", "ResourceQuota", &self.name, json!({"spec": spec, "status": {}}))
    }
}

/// Create a pod disruption budget
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create pdb web --selector=app=web --min-available=1")]
pub(super) struct Budget {
    /// Its name
    name: String,

    /// The pods that it protects
    #[arg(long, value_name = "LABELS")]
    selector: Selector,

    /// How many of them, or what percentage, must stay available
    #[arg(long, value_name = "COUNT", required_unless_present = "max_unavailable")]
    min_available: Option<String>,

    /// How many of them, or what percentage, may be unavailable
    #[arg(long, value_name = "COUNT", conflicts_with = "min_available")]
    max_unavailable: Option<String>,
}

impl Budget {
    pub(super) fn object(&self) -> Result<Value> {
        let selector = self.selector.to_spec().filter(|_| !self.selector.is_empty());
        let spec = json!({
            "selector": selector.ok_or_else(|| Error::usage("--selector must select by labels, without < or >"))?,
            "minAvailable": self.min_available.as_deref().map(number_or_text),
            "maxUnavailable": self.max_unavailable.as_deref().map(number_or_text),
        });
        let status = json!({"disruptionsAllowed": 0, "currentHealthy": 0, "desiredHealthy": 0, "expectedPods": 0});
        Ok(object("policy/v1", "PodDisruptionBudget", &self.name, json!({"spec": spec, "status": status})))
    }
}

/// Create a priority class
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create priorityclass urgent --value=1000 --description='Goes first'")]
pub(super) struct PriorityClass {
    /// Its name
    name: String,

    /// The priority
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    value: i32,

    /// What it is for
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,

    /// Give it to the pods that name no class
    #[arg(long)]
    global_default: bool,

    /// Whether its pods may push others out
    #[arg(long, value_name = "POLICY", default_value = "PreemptLowerPriority")]
    #[arg(value_parser = ["PreemptLowerPriority", "Never"])]
    preemption_policy: String,
}

impl PriorityClass {
    pub(super) fn object(&self) -> Value {
        let rest = json!({
            "value": self.value,
            "description": self.description,
            "globalDefault": self.global_default.then_some(true),
            "preemptionPolicy": self.preemption_policy,
        });
        object("scheduling.k8s.io/v1", "PriorityClass", &self.name, rest)
    }
}
