use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::LimitRange;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::names::Check;
use crate::plane::apiserver::registry::kind::{column, typed_column};
use crate::plane::apiserver::registry::kinds::pod_spec::resources;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), typed_column("Created At", "date", 0)];

pub(super) fn kind() -> Kind {
    Kind::built_in::<LimitRange>(Rules { defaults, validate, cells, ..Rules::NONE })
        .made_by_put()
        .short_names(&["limits"])
        .columns(COLUMNS)
}

fn defaults(range: &mut Value) {
    range.default_to("spec", json!({}));
    for limit in range["spec"].items_mut("limits").iter_mut().filter(|limit| limit["type"] == "Container") {
        for (from, to) in [("max", "default"), ("default", "defaultRequest"), ("min", "defaultRequest")] {
            for (name, amount) in limit.get(from).and_then(Value::as_object).cloned().unwrap_or_default() {
                limit[to].default_to(&name, amount);
            }
        }
    }
}

/// From the least to the greatest.
const BOUNDS: [&str; 4] = ["min", "defaultRequest", "default", "max"];

fn validate(range: Field) {
    let mut types = HashSet::new();
    for limit in range.each("spec.limits") {
        let scope = limit.at("type");
        scope.unique(&mut types);
        let standard = ["Pod", "Container", "PersistentVolumeClaim"].contains(&scope.text());
        scope.invalid_if(!standard && !scope.text().contains('/'), "must be a standard limit type or fully qualified");
        match scope.text() {
            "Pod" => limit
                .find_all(&BOUNDS[1..3])
                .for_each(|field| field.forbidden("may not be specified when `type` is 'Pod'")),
            "PersistentVolumeClaim" => limit.at("limits").required_if(
                !limit.has("min.storage") && !limit.has("max.storage"),
                "either minimum or maximum storage value is required",
            ),
            _ => {}
        }
        let lists = BOUNDS.map(|bound| limit.at(bound));
        let name_check: Check = if ["Pod", "Container"].contains(&scope.text()) {
            resources::container_resource
        } else {
            names::qualified_name
        };
        lists.iter().flat_map(Field::entries).for_each(|(name, amount)| amount.check_text(name, name_check));
        for name in BTreeSet::from_iter(lists.iter().flat_map(Field::entries).map(|(name, _)| name)) {
            validate_order(name, lists.each_ref().map(|list| list.key(name)));
        }
        for (name, ratio) in limit.at("maxLimitRequestRatio").entries() {
            let (least, most) = (lists[0].key(name).amount(), lists[3].key(name).amount());
            ratio.invalid_if(ratio.amount() < 1_000_000_000, "ratio is less than 1");
            ratio.invalid_if(
                least > 0 && most > 0 && ratio.amount() as f64 / 1e9 > most as f64 / least as f64,
                "ratio is greater than max/min",
            );
        }
    }
}

fn validate_order(name: &str, [min, request, default, max]: [Field; 4]) {
    for (low, high, blamed) in [
        (min, max, min),
        (min, request, request),
        (request, max, request),
        (request, default, request),
        (min, default, default),
        (default, max, default),
    ] {
        if low.given() && high.given() && low.amount() > high.amount() {
            blamed.invalid(&format!("{} is greater than {}", low.text(), high.text()));
        }
    }
    let differ = request.given() && default.given() && request.amount() != default.amount();
    request.invalid_if(differ && !resources::can_overcommit(name), &format!("must equal the default limit of {name}"));
}

fn cells(object: &Value, _: Timestamp) -> Vec<Value> {
    row![cell::name(object), object["metadata"]["creationTimestamp"]]
}
