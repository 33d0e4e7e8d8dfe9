use jiff::Timestamp;
use k8s_openapi::api::apps::v1::StatefulSet;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::pod::defaults;
use crate::plane::apiserver::registry::kind::{column, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, pod_spec, row, workload};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Ready"), column("Age"), wide("Containers"), wide("Images")];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<StatefulSet>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        warnings,
        cells,
        ..Rules::NONE
    }))
    .short_names(&["sts"])
    .named_by(names::dns_label)
    .columns(COLUMNS)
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

fn validate(set: Field) {
    let spec = set.at("spec");
    spec.at("selector").need();
    if !workload::validate_selector(spec) {
        spec.at("selector").invalid("invalid label selector");
    }
    workload::validate_lasting(spec);
    validate_template(spec);
    spec.at("podManagementPolicy").invalid_if(
        !matches!(spec.text_at("podManagementPolicy"), "OrderedReady" | "Parallel"),
        "must be 'OrderedReady' or 'Parallel'",
    );
    spec.none_negative(&["ordinals.start"]);
    let (strategy, rolling) = (spec.at("updateStrategy"), spec.at("updateStrategy.rollingUpdate"));
    match strategy.text_at("type") {
        "OnDelete" => rolling.invalid_if(rolling.given(), "only allowed for updateStrategy 'RollingUpdate'"),
        "RollingUpdate" => rolling.at("partition").at_least(0),
        _ => strategy.invalid("must be 'RollingUpdate' or 'OnDelete'"),
    }
    for moment in spec.at("persistentVolumeClaimRetentionPolicy").find_all(&["whenDeleted", "whenScaled"]) {
        moment.one_of(&["Retain", "Delete"]);
    }
    if !set.is_update() {
        spec.find("serviceName")
            .filter(|name| name.value != "")
            .into_iter()
            .for_each(|name| name.check(names::dns_label));
        spec.each("volumeClaimTemplates").for_each(|claim| pod_spec::claim::validate(claim.at("spec")));
    }
    let fixed = ["selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"];
    spec.forbidden_if(
        fixed.iter().any(|field| spec.at(field).changed()),
        "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
    );
}

/// As the pods will be: with a volume for each claim, and the controller's own host name.
fn validate_template(spec: Field) {
    let (field, claims) = (spec.at("template"), spec.list_at("volumeClaimTemplates"));
    let mut template = field.value.clone();
    let pod = &mut template["spec"];
    pod.keep("volumes", |volume| claims.iter().all(|claim| claim["metadata"]["name"] != volume["name"]));
    let claimed = claims
        .iter()
        .map(|claim| &claim["metadata"]["name"])
        .map(|name| json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
    pod.set("volumes", Value::from_iter(claimed.chain(pod.items("volumes").iter().cloned())));
    ["hostname", "subdomain"].into_iter().for_each(|name| pod.set(name, Value::Null));
    workload::validate_template(field.holding(&template));
}

fn validate_status(set: Field) {
    let status = set.at("status");
    workload::validate_counts(
        status,
        &["readyReplicas", "currentReplicas", "updatedReplicas", "availableReplicas"],
        &[],
    );
    workload::validate_collisions(status);
}

fn warnings(object: Field) {
    workload::warnings(object);
}

fn cells(set: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&set["spec"], &set["status"]);
    row![
        cell::name(set),
        format!("{}/{}", cell::number(&status["readyReplicas"]), spec["replicas"]),
        cell::age(set, now),
        cell::containers(&spec["template"]),
        cell::images(&spec["template"])
    ]
}
