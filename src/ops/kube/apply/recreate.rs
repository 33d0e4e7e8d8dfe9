//! `apply --force`: an object that cannot be changed as wanted is deleted and made anew.

use serde_json::Value;

use super::plan::Plan;
use super::{Batch, Step};
use crate::error::{Error, Reason, Result};
use crate::ops::kube::DryRun;

impl Batch {
    pub(super) fn may_recreate(&self, plan: &Plan, refusal: &Error) -> bool {
        self.options.recreate && matches!(plan, Plan::Patch { .. }) && refusal.code == Some(422)
    }

    /// Fails if the server would not take the object as a new one either, for which the old must not be lost.
    pub(super) async fn check_fresh(&self, step: &Step) -> Result<()> {
        match self.try_out(step, &Plan::first(step, &self.options)).await {
            // The old object still holds its name, and perhaps an address or a port.
            Err(error) if error.reason == Reason::AlreadyExists || error.message.contains("already allocated") => {
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub(super) async fn recreate(&self, step: &Step) -> Result<Value> {
        self.check_fresh(step).await?;
        let fresh = Plan::first(step, &self.options);
        let Some(call) = fresh.call(step, &self.options)?.filter(|_| self.options.dry_run == DryRun::None) else {
            return Ok(fresh.outcome(step, None).1);
        };
        self.remove(&step.target.collection, step.name(), true).await?;
        self.kube.object(&call).await
    }
}
