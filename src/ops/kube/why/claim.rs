//! A claim: why it has no volume.

use k8s_openapi::api::core::v1::{PersistentVolume, Pod};
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::Value;

use super::pod::claims_of;
use super::{Inquiry, last_warning, quoted};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::model::kube::volume::{NO_PROVISIONER, SELECTED_NODE};
use crate::ops::kube::survey::collection_of;
use crate::output::kube::page::some_of;
use crate::output::kube::why::Cause;

impl Inquiry<'_> {
    pub(super) async fn claim(&mut self, claim: &Value) -> Result<String> {
        if claim["status"]["phase"] == "Bound" {
            return Ok(format!("is bound to the volume {}", claim["spec"]["volumeName"].text()));
        }
        let users = self.users_of(claim).await?;
        if users.iter().any(|pod| pod["spec"]["nodeName"].is_null()) {
            // They look into their claims.
            self.pods(&users).await?;
        } else {
            self.unbindable(claim).await?;
        }
        if self.report.causes.is_empty() {
            let message = "its class binds a claim only once a pod uses it, and none does";
            self.add(Cause::new(claim.label(), "WaitForFirstConsumer", message).remedy("mount it in a pod"));
        }
        Ok(format!("is {}", claim["status"]["phase"].as_str().unwrap_or("Pending")))
    }

    pub(super) async fn users_of(&self, claim: &Value) -> Result<Vec<Value>> {
        let mut pods = self.list(collection_of::<Pod>(Some(claim.namespace()))).await?.unwrap_or_default();
        pods.retain(|pod| claims_of(pod).any(|name| name == claim.name()));
        Ok(pods)
    }

    /// Adds what keeps the claim unbound, unless that is only that it waits for a pod to be placed.
    pub(super) async fn unbindable(&mut self, claim: &Value) -> Result<()> {
        if claim["status"]["phase"] != "Bound" {
            let cause = match claim["spec"]["volumeName"].as_str() {
                Some(name) => self.named_volume(claim, name).await?,
                None => self.any_volume(claim).await?,
            };
            self.report.causes.extend(cause);
        }
        Ok(())
    }

    async fn named_volume(&mut self, claim: &Value, name: &str) -> Result<Option<Cause>> {
        let events = self.events(claim).await;
        let cause =
            |reason, state: &str| Cause::new(claim.label(), reason, format!("the volume {name} that it names {state}"));
        Ok(self.find::<PersistentVolume>(None, name).await?.map(|volume| {
            let Some(volume) = volume else { return cause("VolumeNotFound", "does not exist") };
            let holder = &volume["spec"]["claimRef"];
            if holder.get("uid").is_some_and(|uid| *uid != claim["metadata"]["uid"]) {
                cause("VolumeTaken", &format!("is kept for {}/{}", holder["namespace"].text(), holder["name"].text()))
            } else {
                let said =
                    last_warning(&events, &["VolumeMismatch", "FailedBinding"]).map(|event| quoted(claim, event));
                said.unwrap_or_else(|| cause("Binding", "has not been bound to it yet"))
            }
        }))
    }

    async fn any_volume(&mut self, claim: &Value) -> Result<Option<Cause>> {
        let name = claim["spec"]["storageClassName"].text();
        let Some(classes) = self.list(collection_of::<StorageClass>(None)).await? else { return Ok(None) };
        let names: Vec<_> = classes.iter().map(Loose::name).collect();
        let choice = if names.is_empty() { String::new() } else { format!(", or use one of {}", some_of(&names, 5)) };
        let class = classes.iter().find(|class| class.name() == name);
        let modes: Vec<_> = claim["spec"]["accessModes"].list().iter().map(Loose::text).collect();
        let wanted = format!("{} with {}", claim["spec"]["resources"]["requests"]["storage"].text(), modes.join(", "));
        let unmatched = |reason, why: String| {
            Cause::new(claim.label(), reason, format!("{why}, and no free volume offers {wanted}"))
        };
        Ok(Some(match class {
            None if name.is_empty() => unmatched("NoStorageClass", "it has no storage class".to_owned())
                .remedy(format!("add such a volume{choice}")),
            None => unmatched("StorageClassNotFound", format!("the storage class {name} does not exist"))
                .remedy(format!("create the class{choice}")),
            Some(class)
                if class["volumeBindingMode"] == "WaitForFirstConsumer"
                    && claim["metadata"]["annotations"][SELECTED_NODE].is_null() =>
            {
                return Ok(None);
            }
            Some(class) if class["provisioner"] == NO_PROVISIONER => {
                unmatched("NoVolume", format!("the class {name} makes no volumes")).remedy("add such a volume")
            }
            Some(class) => match last_warning(&self.events(claim).await, &["ProvisioningFailed"]) {
                Some(event) => quoted(claim, event),
                None => {
                    let message = format!("the provisioner {} has not made its volume", class["provisioner"].text());
                    Cause::new(claim.label(), "ExternalProvisioning", message)
                        .remedy("check that it runs, and read its log")
                }
            },
        }))
    }
}
