//! The metrics that an autoscaler goes by.

use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::{cell, common};

/// Each type with the member that describes it.
const SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];
const SHOWN: usize = 2;

fn member(metric: &Value) -> Option<&'static str> {
    SOURCES.iter().find(|(name, _)| metric["type"] == *name).map(|(_, member)| *member)
}

pub(super) fn validate(metric: Field) {
    metric.at("type").need();
    metric.at("type").must_be_one_of(&SOURCES.map(|(name, _)| name));
    let (wanted, members) = (member(metric.value), SOURCES.map(|(_, member)| member));
    wanted.into_iter().for_each(|wanted| metric.need_all(&[wanted]));
    let given = Vec::from_iter(members.into_iter().filter(|member| metric.has(member)));
    given.first().into_iter().for_each(|first| validate_source(first, metric.at(first)));
    for other in given.iter().filter(|other| given.len() > 1 && Some(**other) != wanted) {
        metric.at(other).forbidden("must populate the given metric source only");
    }
}

fn validate_source(member: &str, source: Field) {
    let target = source.at("target");
    target.at("type").need();
    target.at("type").invalid_if(
        !["Utilization", "Value", "AverageValue"].contains(&target.text_at("type")),
        "must be either Utilization, Value, or AverageValue",
    );
    target
        .find_all(&["value", "averageValue"])
        .for_each(|amount| amount.invalid_if(amount.amount() <= 0, "must be positive"));
    target.at("averageUtilization").at_least(1);
    let (average, of_resource) = (target.at("averageValue"), matches!(member, "resource" | "containerResource"));
    let other = target.at(if of_resource { "averageUtilization" } else { "value" });
    let (none, both) = (!average.given() && !other.given(), average.given() && other.given());
    source.at(if of_resource { "name" } else { "metric.name" }).require(if of_resource {
        |_| Ok(())
    } else {
        names::path_segment
    });
    match member {
        "pods" => average.required_if(!average.given(), "must specify a positive target averageValue"),
        "object" => {
            common::typed_reference(source.at("describedObject"));
            average.required_if(none, "must set either a target value or averageValue");
        }
        "external" => {
            average.required_if(none, "must set either a target value for metric or a per-pod target");
            other.forbidden_if(both, "may not set both a target value for metric and a per-pod target");
        }
        _ => {
            other.required_if(none, "must set either a target raw value or a target utilization");
            average.forbidden_if(both, "may not set both a target raw value and a target utilization");
        }
    }
    if member == "containerResource" {
        source.at("container").require(names::dns_label);
    }
}

/// The Targets column: each metric as it is, and as it should be.
pub(super) fn summary(spec: &Value, status: &Value) -> String {
    let metrics = spec.items("metrics");
    let shown = metrics.iter().take(SHOWN).enumerate().map(|(index, metric)| {
        let member = member(metric).unwrap_or_default();
        let (source, current) = (&metric[member], &status["currentMetrics"][index][member]["current"]);
        let name = source["name"].as_str().map(|name| format!("{name}: ")).unwrap_or_default();
        let (field, unit, remark) = match (source["target"].get("averageValue"), member) {
            (Some(_), "object" | "external") => ("averageValue", "", " (avg)"),
            (Some(_), _) => ("averageValue", "", ""),
            (None, "object" | "external") => ("value", "", ""),
            (None, _) => ("averageUtilization", "%", ""),
        };
        let amount =
            |holder: &Value| holder.get(field).map_or("<unknown>".to_owned(), |amount| cell::or(amount, "") + unit);
        format!("{name}{}/{}{remark}", amount(current), amount(&source["target"]))
    });
    let shown = shown.collect::<Vec<_>>().join(", ");
    if metrics.len() > SHOWN { format!("{shown} + {} more...", metrics.len() - SHOWN) } else { shown }
}
