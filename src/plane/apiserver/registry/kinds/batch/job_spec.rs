//! Validation of a Job's spec, alone or in a CronJob.

use std::collections::HashSet;

use serde_json::Value;

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::{common, pod_spec, workload};

const MOST_INDEXES: i64 = 100_000;
const MOST_RULES: usize = 20;
const FOR_INDEXED: &str = "requires indexed completion mode";

pub(super) fn validate(spec: Field) {
    spec.none_negative(&[
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
        "backoffLimitPerIndex",
        "maxFailedIndexes",
    ]);
    spec.at("managedBy").check(common::domain_prefixed);
    spec.at("managedBy").at_most_bytes(63);
    validate_indexing(spec);
    spec.find("podFailurePolicy").into_iter().for_each(|policy| validate_failure_policy(policy, spec));
    let replacements: &[&str] =
        if spec.has("podFailurePolicy") { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.at("podReplacementPolicy").one_of(replacements);
    workload::validate_template(spec.at("template"));
    let restart = spec.at("template.spec.restartPolicy");
    match restart.text() {
        "Always" => restart.required("valid values: \"OnFailure\", \"Never\""),
        "OnFailure" => restart
            .invalid_if(spec.has("podFailurePolicy"), "only \"Never\" is supported when podFailurePolicy is specified"),
        _ => restart.one_of(&["OnFailure", "Never"]),
    }
}

fn validate_indexing(spec: Field) {
    spec.at("completionMode").one_of(&["NonIndexed", "Indexed"]);
    let (per_index, most_failed) = (spec.at("backoffLimitPerIndex"), spec.at("maxFailedIndexes"));
    per_index.required_if(most_failed.given() && !per_index.given(), "when maxFailedIndexes is specified");
    if spec.text_at("completionMode") != "Indexed" {
        return spec
            .find_all(&["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"])
            .for_each(|field| field.invalid(FOR_INDEXED));
    }
    let completions = spec.int_at("completions");
    spec.at("completions").required_if(completions.is_none(), "when completion mode is Indexed");
    spec.at("parallelism").invalid_if(
        spec.int_at("parallelism") > Some(MOST_INDEXES),
        "must be less than or equal to 100000 when completion mode is Indexed",
    );
    most_failed.invalid_if(
        completions.is_some() && most_failed.value.as_i64() > completions,
        "must be less than or equal to completions",
    );
    most_failed.invalid_if(most_failed.value.as_i64() > Some(MOST_INDEXES), "must be less than or equal to 100000");
    most_failed.required_if(
        per_index.given() && completions > Some(MOST_INDEXES) && !most_failed.given(),
        "must be specified when completions is above 100000",
    );
    if let Some(policy) = spec.find("successPolicy") {
        policy.at("rules").need();
        policy.at("rules").at_most_items(MOST_RULES);
        policy.each("rules").for_each(|rule| validate_success_rule(rule, completions.unwrap_or(0)));
    }
}

fn validate_success_rule(rule: Field, completions: i64) {
    let (count, indexes) = (rule.at("succeededCount"), rule.at("succeededIndexes"));
    rule.required_if(
        !count.given() && !indexes.given(),
        "at least one of succeededCount or succeededIndexes must be specified",
    );
    let named = indexes.given().then(|| count_indexes(indexes.text(), completions));
    indexes.invalid_if(named == Some(None), "must be rising indexes and ranges below spec.completions, such as 0,2-4");
    count.between(0, named.map_or(completions, |named| named.unwrap_or(0)));
}

/// How many indexes `0,2-4` names, if they rise and are all below `completions`.
fn count_indexes(text: &str, completions: i64) -> Option<i64> {
    let (mut count, mut previous) = (0, -1);
    for range in text.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (i64, i64) = (first.parse().ok()?, last.parse().ok()?);
        if first <= previous || last >= completions || (range.contains('-') && last <= first) {
            return None;
        }
        (count, previous) = (count + last - first + 1, last);
    }
    Some(count)
}

fn validate_failure_policy(policy: Field, spec: Field) {
    policy.at("rules").at_most_items(MOST_RULES);
    for rule in policy.each("rules") {
        let action = rule.at("action");
        action.require_one_of(&["Count", "FailIndex", "FailJob", "Ignore"]);
        action.invalid_if(
            action.text() == "FailIndex" && !spec.has("backoffLimitPerIndex"),
            "requires the backoffLimitPerIndex to be set",
        );
        rule.invalid_if(
            rule.has("onExitCodes") == rule.has("onPodConditions"),
            "specifying exactly one of onExitCodes and onPodConditions is required",
        );
        rule.find("onExitCodes").into_iter().for_each(|codes| validate_exit_codes(codes, spec));
        rule.at("onPodConditions").at_most_items(MOST_RULES);
        for pattern in rule.each("onPodConditions") {
            pattern.at("type").must_pass(names::qualified_name);
            pattern.at("status").require_one_of(&["False", "True", "Unknown"]);
        }
    }
}

fn validate_exit_codes(codes: Field, spec: Field) {
    codes.at("operator").require_one_of(&["In", "NotIn"]);
    let (name, pod) = (codes.at("containerName"), spec.at("template.spec"));
    let known = pod_spec::containers(&pod).any(|container| container.text_at("name") == name.text());
    name.invalid_if(name.given() && !known, "must be one of the container or initContainer names in the pod template");
    let (values, mut seen) = (codes.list_at("values"), HashSet::new());
    codes.at("values").invalid_if(values.is_empty(), "at least one value is required");
    codes.at("values").invalid_if(!values.is_sorted_by_key(Value::as_i64), "must be ordered");
    codes.at("values").at_most_items(255);
    for value in codes.each("values") {
        value.invalid_if(value.value == 0 && codes.text_at("operator") == "In", "must not be 0 for the In operator");
        value.unique(&mut seen);
    }
}
