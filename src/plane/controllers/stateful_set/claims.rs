//! The claims of a StatefulSet's pods, and the owners that decide how long they are kept.

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde_json::{Value, json};

use super::{Members, StatefulSets};
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::Typed;

impl<'a> Members<'a> {
    /// Each template, and the name of its claim for this pod.
    pub(super) fn claims(&self, ordinal: i64) -> impl Iterator<Item = (&'a PersistentVolumeClaim, String)> {
        let (templates, pod) = (self.spec.volume_claim_templates.iter().flatten(), self.pod_name(ordinal));
        templates.map(move |template| (template, format!("{}-{pod}", template.name())))
    }

    /// What the claims go with: a pod that is being scaled away, the set, or nothing.
    fn claim_owner(&self, ordinal: i64, pod: Option<&Pod>) -> Option<Value> {
        let policy = self.spec.persistent_volume_claim_retention_policy.as_ref()?;
        let [scaled, deleted] = [&policy.when_scaled, &policy.when_deleted].map(|it| it.as_deref() == Some("Delete"));
        let leaving = pod.filter(|_| scaled && !self.is_wanted(ordinal));
        leaving.map(Typed::as_controller).or_else(|| deleted.then(|| self.set.as_controller()))
    }
}

impl StatefulSets {
    /// Makes those that are missing. Returns false while one of them is on its way out with an earlier pod.
    pub(super) async fn provide_claims(&self, members: &Members<'_>, ordinal: i64) -> ApiResult<bool> {
        let (set, pod) = (members.set, members.pod_name(ordinal));
        let is_doomed = |claim: &PersistentVolumeClaim| {
            claim.is_deleting() || claim.controller().is_some_and(|owner| owner.kind == "Pod" && owner.name == pod)
        };
        for (template, name) in members.claims(ordinal) {
            match self.claims.get(&set.key_beside(&name)) {
                Some(claim) if is_doomed(&claim) => return Ok(false),
                Some(_) => {}
                None => {
                    let mut labels = template.metadata.labels.clone().unwrap_or_default();
                    labels.extend(members.spec.selector.match_labels.clone().unwrap_or_default());
                    let owners = Vec::from_iter(members.claim_owner(ordinal, None));
                    let metadata = json!({"name": name, "labels": labels, "annotations": template.metadata.annotations,
                        "finalizers": template.metadata.finalizers, "ownerReferences": owners});
                    let claim = json!({"metadata": metadata, "spec": template.spec});
                    let outcome = self.claims.create(set.namespace(), claim).await.map(drop);
                    let action = format!("create Claim {name} Pod {pod} in StatefulSet {}", set.name());
                    self.report(set, &action, "success", outcome).await?;
                }
            }
        }
        Ok(true)
    }

    /// Gives the pod's claims the owner that the retention policy asks for, unless something else controls them.
    pub(super) async fn assign_claims(&self, members: &Members<'_>, ordinal: i64, pod: &Pod) -> ApiResult<()> {
        let (ours, wanted) = ([members.set.uid(), pod.uid()], members.claim_owner(ordinal, Some(pod)));
        let is_ours = |owner: &OwnerReference| ours.contains(&owner.uid.as_str());
        for (_, name) in members.claims(ordinal) {
            let Some(claim) = self.claims.get(&pod.key_beside(&name)) else { continue };
            let present = claim.controller();
            let is_right = present.map(|owner| owner.uid.as_str()) == wanted.as_ref().map(|owner| owner.text("uid"));
            if !is_right && present.is_none_or(is_ours) {
                let assign = |claim: &mut Value| {
                    claim["metadata"].keep("ownerReferences", |owner| !ours.contains(&owner.text("uid")));
                    wanted.iter().for_each(|owner| claim["metadata"].append("ownerReferences", owner.clone()));
                };
                self.claims.edit(&claim, Part::Main, assign).await?;
            }
        }
        Ok(())
    }
}
