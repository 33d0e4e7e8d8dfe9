use jiff::Timestamp;
use k8s_openapi::api::core::v1::Namespace;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{Selectable, Strategy, age, column, selectable};
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::{Column, Field, Kind, Problems, Subresource, stored};
use crate::plane::apiserver::{ApiResult, CONTENT_FINALIZER};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[column("Name"), column("Status"), column("Age")];
const SELECTABLE: &[Selectable] = &[selectable("status.phase")];

pub(super) fn kind() -> Kind {
    let kind = Kind::built_in::<Namespace>(Namespaces)
        .cluster_scoped()
        .short_names(&["ns"])
        .subresources(&[Subresource::Finalize, Subresource::Status])
        .selectable(SELECTABLE)
        .columns(COLUMNS)
        .named_by(names::dns_label)
        .returning_deleted();
    Kind { deletes_collections: false, ..kind }
}

struct Namespaces;

impl Strategy for Namespaces {
    fn defaults(&self, namespace: &mut Value) {
        if let Some(name) = namespace["metadata"].get("name").cloned() {
            namespace["metadata"]["labels"].set("kubernetes.io/metadata.name", name);
        }
        namespace.default_to("spec", json!({}));
        namespace["status"].default_to("phase", "Active");
    }

    fn on_create(&self, namespace: &mut Value) -> ApiResult<()> {
        // A generated name was not there yet the first time.
        self.defaults(namespace);
        namespace["spec"].keep("finalizers", |finalizer| finalizer != CONTENT_FINALIZER);
        namespace["spec"].append("finalizers", CONTENT_FINALIZER);
        namespace.set("status", json!({"phase": "Active"}));
        Ok(())
    }

    fn on_update(&self, new: &mut Value, old: &Value) {
        new.set("spec", old["spec"].clone());
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, Some(old), problems, |namespace| {
            let wanted = if namespace.has("metadata.deletionTimestamp") { "Terminating" } else { "Active" };
            let phase = namespace.at("status.phase").shown_as(namespace.at("status.Phase"));
            phase.invalid_if(phase.text() != wanted, &format!("may only be '{wanted}' with this `deletionTimestamp`"));
        });
        Ok(())
    }

    fn holds_deletion(&self, namespace: &Value) -> bool {
        !namespace["spec"].items("finalizers").is_empty()
    }

    fn on_delete(&self, namespace: &mut Value) {
        namespace["metadata"].set("deletionGracePeriodSeconds", Value::Null);
        namespace["status"].set("phase", "Terminating");
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let namespace = stored::typed::<Namespace>(entry)?;
        let phase = namespace.status.as_ref().and_then(|status| status.phase.as_deref()).unwrap_or_default();
        Ok(row![namespace.metadata.name, phase, age(&namespace.metadata, now)])
    }
}
