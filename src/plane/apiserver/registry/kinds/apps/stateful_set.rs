use k8s_openapi::api::apps::v1::StatefulSet;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::workload;

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<StatefulSet>(Rules { defaults, on_create, ..Rules::NONE })).short_names(&["sts"])
}

fn defaults(set: &mut Value) {
    workload::defaults(set);
    let spec = &mut set["spec"];
    spec.default_to("serviceName", "");
    spec.default_to("podManagementPolicy", "OrderedReady");
    spec.default_to("revisionHistoryLimit", 10);
    for moment in ["whenDeleted", "whenScaled"] {
        spec["persistentVolumeClaimRetentionPolicy"].default_to(moment, "Retain");
    }
    let strategy = &mut spec["updateStrategy"];
    if strategy.get("type").is_none() {
        strategy.set("type", "RollingUpdate");
        strategy.default_to("rollingUpdate", json!({}));
    }
    if strategy["type"] == "RollingUpdate"
        && let Some(rolling) = strategy.get_mut("rollingUpdate")
    {
        rolling.default_to("partition", 0);
        // Behind a feature gate that is off.
        rolling.set("maxUnavailable", Value::Null);
    }
    for claim in spec.items_mut("volumeClaimTemplates") {
        claim.set("apiVersion", "v1");
        claim.set("kind", "PersistentVolumeClaim");
        claim.default_to("metadata", json!({}));
        defaults::claim_spec(&mut claim["spec"]);
        claim["status"].default_to("phase", "Pending");
    }
    for count in ["replicas", "availableReplicas"] {
        set["status"].default_to(count, 0);
    }
}

fn on_create(set: &mut Value) {
    set.set("status", json!({"replicas": 0, "availableReplicas": 0}));
}
