use serde_json::{Value, json};

use super::change::WriteFlags;
use super::create::{object, submit};
use super::select::{Objects, require_choice};
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::quantity::Quantity;
use crate::ops::kube::DryRun;
use crate::ops::kube::targets::Scope;
use crate::ops::kube::write::Found;

/// Create a horizontal pod autoscaler for a workload
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn autoscale deployment web --min=2 --max=10 --cpu=80%")]
pub(crate) struct Autoscale {
    #[command(flatten)]
    objects: Objects,

    /// The most pods
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(i32).range(1..))]
    max: i32,

    /// The fewest pods [default: 1]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    min: Option<i32>,

    /// The use of CPU to aim for: 80% of the request, or 500m
    #[arg(long, value_name = "TARGET", value_parser = |text: &str| target(text, "m"))]
    cpu: Option<Value>,

    /// The same as --cpu with a percentage
    #[arg(long, value_name = "PERCENT", conflicts_with_all = ["cpu", "memory"], hide_short_help = true)]
    #[arg(value_parser = |text: &str| target(&format!("{text}%"), ""))]
    cpu_percent: Option<Value>,

    /// The use of memory to aim for: 60% of the request, or 200Mi
    #[arg(long, value_name = "TARGET", value_parser = |text: &str| target(text, "Mi"))]
    memory: Option<Value>,

    /// The autoscaler's name [default: the workload's]
    #[arg(long)]
    name: Option<String>,

    /// Record the autoscaler as it was made, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    #[command(flatten)]
    write: WriteFlags,
}

/// A bare number counts in `unit`.
fn target(text: &str, unit: &str) -> Result<Value, String> {
    if let Some(percent) = text.strip_suffix('%') {
        let percent =
            percent.parse::<std::num::NonZeroU16>().map_err(|_| "a percentage is a whole number from 1 up")?;
        return Ok(json!({"type": "Utilization", "averageUtilization": percent}));
    }
    let amount: Quantity = format!("{text}{}", if text.parse::<f64>().is_ok() { unit } else { "" }).parse()?;
    Ok(json!({"type": "AverageValue", "averageValue": amount.to_string()}))
}

impl Autoscale {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if self.min > Some(self.max) {
            return Err(Error::usage("--max must be larger or equal to --min"));
        }
        let mut changes = self.write.begin(cx, "kubectl-autoscale")?;
        let targets = self.objects.targets(cx, &Scope::default(), &mut changes.failures).await?;
        require_choice(&targets, &Scope::default(), false).map_err(|error| error.hint("add a name"))?;
        let kube = changes.kube()?;
        for target in &targets {
            for workload in changes.failures.keep(target.objects(&kube).await)?.unwrap_or_default() {
                let made = async {
                    let found = Found::new(target.resource().clone(), workload);
                    found.part(&kube, "scale").await.map_err(|error| match error.code {
                        Some(404) => Error::invalid(format!("cannot autoscale a {}", found.resource.kind))
                            .hint("name a deployment, or another kind that `cairn scale` takes"),
                        _ => error,
                    })?;
                    let mut scaler = self.autoscaler(&found.object);
                    if changes.write.dry_run != DryRun::Client || found.object.namespace() != kube.namespace {
                        scaler["metadata"]["namespace"] = found.object.namespace().into();
                    }
                    submit(cx, &changes, scaler, self.save_config).await
                };
                changes.tell(made.await.map(|scaler| (scaler, "autoscaled")))?;
            }
        }
        changes.finish()
    }

    fn autoscaler(&self, workload: &Value) -> Value {
        let targets = [("cpu", self.cpu.as_ref().or(self.cpu_percent.as_ref())), ("memory", self.memory.as_ref())];
        let metric = |(name, target): (&str, Option<&Value>)| {
            Some(json!({"type": "Resource", "resource": {"name": name, "target": target?}}))
        };
        let spec = json!({
            "scaleTargetRef": {"apiVersion": workload["apiVersion"], "kind": workload["kind"], "name": workload.name()},
            "minReplicas": self.min.filter(|count| *count > 0),
            "maxReplicas": self.max,
            "metrics": targets.into_iter().filter_map(metric).collect::<Value>(),
        });
        let name = self.name.as_deref().unwrap_or(workload.name());
        object("autoscaling/v2", "HorizontalPodAutoscaler", name, json!({"spec": spec}))
    }
}
