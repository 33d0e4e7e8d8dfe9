//! The points after Permit, which write to the cluster through whoever drives the scheduler.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::profile::{Point, Step};
use super::{PodInfo, Profile, Refusal};

/// Work at the PreBind or Bind point. If it fails, the pod gives up its room and is tried again after a pause.
pub type Task<'a> = Pin<Box<dyn Future<Output = Result<(), Refusal>> + Send + 'a>>;

/// The writes that plugins need.
pub(crate) trait Api: Send + Sync {
    fn assign<'a>(&'a self, pod: &'a PodInfo, node: &'a str) -> Task<'a>;
    /// Each of these takes a merge patch.
    fn patch_pod<'a>(&'a self, pod: &'a PodInfo, patch: Value) -> Task<'a>;
    fn patch_claim<'a>(&'a self, namespace: &'a str, name: &'a str, patch: Value) -> Task<'a>;
    /// Fails if the volume has been promised to another claim.
    fn promise_volume<'a>(&'a self, name: &'a str, claim: Value) -> Task<'a>;
    fn claim_bound<'a>(&'a self, namespace: &'a str, name: &'a str, patience: Duration) -> Task<'a>;
}

/// A pod on its way to its node.
pub struct Binding {
    pub(super) pod: Arc<PodInfo>,
    pub(super) node: String,
    pub(super) profile: Arc<Profile>,
    pub(super) api: Arc<dyn Api>,
}

impl Binding {
    /// The pod, as it was when it was judged.
    pub fn pod(&self) -> &PodInfo {
        &self.pod
    }

    /// The name of the chosen node.
    pub fn node(&self) -> &str {
        &self.node
    }

    /// Writes the binding. This is all that the default binder does.
    pub fn assign(&self) -> Task<'_> {
        self.api.assign(&self.pod, &self.node)
    }

    /// Sets an annotation of the pod.
    pub fn annotate(&self, key: &str, value: &str) -> Task<'_> {
        self.api.patch_pod(&self.pod, json!({"metadata": {"annotations": {key: value}}}))
    }

    /// Runs PreBind, Bind and PostBind, and returns the message of a failure.
    pub(crate) async fn run(&self) -> Result<(), String> {
        let failed = |point, step: &Step, refusal: Refusal| step.failure(point, &refusal);
        for step in self.profile.at(Point::PreBind) {
            if let Some(task) = step.plugin.pre_bind(self) {
                task.await.map_err(|refusal| failed(Point::PreBind, step, refusal))?;
            }
        }
        let binder = self.profile.at(Point::Bind).iter().find_map(|step| Some((step, step.plugin.bind(self)?)));
        let (step, task) = binder.ok_or("no Bind plugin took the pod")?;
        task.await.map_err(|refusal| failed(Point::Bind, step, refusal))?;
        self.profile.at(Point::PostBind).iter().for_each(|step| step.plugin.post_bind(self));
        Ok(())
    }
}
