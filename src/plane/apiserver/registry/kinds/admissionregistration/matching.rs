//! The rules and selectors by which a webhook, a policy or a binding picks its writes.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;

const RULE_LISTS: [&str; 3] = ["rules", "resourceRules", "excludeResourceRules"];

pub(super) fn defaults(owner: &mut Value) {
    owner.default_to("matchPolicy", "Equivalent");
    owner.default_to("namespaceSelector", json!({}));
    owner.default_to("objectSelector", json!({}));
    for list in RULE_LISTS {
        owner.items_mut(list).iter_mut().for_each(|rule| rule.default_to("scope", "*"));
    }
}

pub(super) fn validate(owner: Field) {
    owner.at("matchPolicy").one_of(&["Equivalent", "Exact"]);
    owner.at("namespaceSelector").selector();
    owner.at("objectSelector").selector();
    RULE_LISTS.iter().flat_map(|list| owner.each(list)).for_each(validate_rule);
}

fn validate_rule(rule: Field) {
    for (list, wildcard) in [("operations", "*"), ("apiGroups", "*"), ("apiVersions", "*"), ("resources", "*/*")] {
        let items = rule.list_at(list);
        rule.at(list).need();
        let crowded = items.len() > 1 && items.iter().any(|item| item == wildcard);
        rule.at(list).invalid_if(crowded, &format!("if '{wildcard}' is present, must not specify others"));
    }
    rule.each("operations").for_each(|operation| operation.one_of(&["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]));
    for item in rule.each("apiVersions").chain(rule.each("resources")) {
        item.need();
    }
    let plain: Vec<_> = rule.each("resources").map(Field::text).filter(|name| !name.contains('/')).collect();
    let crowded = plain.contains(&"*") && plain.last() != Some(&"*");
    rule.at("resources")
        .invalid_if(crowded, "if '*' is present, must not specify other resources without subresources");
    rule.at("scope").one_of(&["*", "Cluster", "Namespaced"]);
    let mut seen = HashSet::new();
    for name in rule.each("resourceNames") {
        name.check(names::path_segment);
        name.unique(&mut seen);
    }
}
