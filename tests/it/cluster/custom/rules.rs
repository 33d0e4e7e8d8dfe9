use serde_json::{Value, json};

use super::{DEFINITIONS, THINGS, define, definition, refusal, thing, version};
use crate::cluster::{create, plane};

fn numbers(rules: &[Value]) -> Value {
    json!({"type": "array", "maxItems": 1000, "items": {"type": "integer"}, "x-kubernetes-validations": rules})
}

#[test]
fn rules_judge_objects_and_their_changes() {
    let (_sandbox, api) = plane();
    let sorted = json!({"rule": "self.isSorted()", "messageExpression": "string(self[0]) + ' is out of place'"});
    let growing =
        json!({"rule": "size(self) >= size(oldSelf)", "message": "may only grow", "reason": "FieldValueForbidden"});
    define(&api, numbers(&[sorted, growing]));

    assert!(refusal(&api, &format!("POST {THINGS}"), thing("a", json!([2, 1])), 422).ends_with("2 is out of place"));
    create(&api, THINGS, thing("a", json!([1, 2])));
    assert!(
        refusal(&api, &format!("MERGE {THINGS}/a"), json!({"spec": [1]}), 422)
            .ends_with("spec: Forbidden: may only grow")
    );
    api.ok(&format!("MERGE {THINGS}/a"), json!({"spec": [1, 2, 3]}));
}

#[test]
fn the_language_is_that_of_kubernetes() {
    let (_sandbox, api) = plane();
    let truths = [
        "self.all(i, n, n == i + 1) && self.transformList(i, n, i > 0, n * 2) == [4, 6]",
        "self.transformMap(i, n, n)[2] == 3 && self.transformMapEntry(i, n, {n: i})[1] == 0",
        "self[?7].orValue(0) == 0 && {'a': 1}.?b.or(optional.of(2)).value() == 2",
        "type(self[0]) == int && type('a') != int && size('é') == 1",
        "self.exists(n, 1 / (n - 1) == 1) && !(self[9] == 1 && false)",
        "self.map(n, string(n)).join('-').matches('^[\\\\d-]+$') && self.exists_one(n, n > 2)",
        "quantity('1Gi').isGreaterThan(quantity('1G')) && sets.contains(self, [1]) && ip('::1').family() == 6",
    ];
    define(&api, numbers(&truths.map(|rule| json!({"rule": rule}))));
    create(&api, THINGS, thing("a", json!([1, 2, 3])));
    let refused = refusal(&api, &format!("POST {THINGS}"), thing("b", json!([1, 2])), 422);
    assert!(refused.contains("failed rule: self.all(i, n,") && refused.contains("index out of bounds: 2"), "{refused}");
}

#[test]
fn a_rule_that_cannot_work_is_refused_with_its_definition() {
    let (_sandbox, api) = plane();
    for (rule, phrase) in [
        ("self >", "Syntax error"),
        ("self.size", "does not support field selection"),
        ("self[0] == 'a'", "no matching overload"),
        ("self.shuffle() == self", "undeclared reference to 'shuffle'"),
        ("self.sort() == self", "undeclared reference to 'sort'"),
        ("size(self)", "must evaluate to a bool"),
        ("self.all(a, self.all(b, self.all(c, a + b > c)))", "exceeds budget"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "compilation failed"),
        (&format!("1{} > 0", "+1".repeat(2000)), "may nest at most"),
    ] {
        let sent = definition("example.test", &[version("v1", numbers(&[json!({"rule": rule})]))]);
        let refused = refusal(&api, &format!("POST {DEFINITIONS}"), sent, 422);
        assert!(refused.contains(phrase), "{refused}");
    }
}

#[test]
fn a_rule_that_runs_away_is_stopped() {
    let (_sandbox, api) = plane();
    let rule = json!({"rule": "self.split(',').all(a, self.split(',').all(b, a == b))"});
    define(&api, json!({"type": "string", "maxLength": 10_000, "x-kubernetes-validations": [rule]}));
    create(&api, THINGS, thing("a", json!("a,a")));
    let refused = refusal(&api, &format!("POST {THINGS}"), thing("b", json!(",".repeat(5000))), 422);
    assert!(refused.contains("cost limit exceeded"), "{refused}");
}

#[test]
fn an_apply_may_state_null_only_where_the_schema_has_a_use_for_it() {
    let (_sandbox, api) = plane();
    let properties = json!({"plain": {"type": "string"}, "nullable": {"type": "string", "nullable": true},
        "defaulted": {"type": "string", "default": "d"}});
    define(&api, json!({"type": "object", "properties": properties}));
    let apply = format!("APPLY {THINGS}/a?fieldManager=test");
    let message = refusal(&api, &apply, thing("a", json!({"plain": null})), 422);
    assert!(message.contains("spec.plain in body must be of type string"), "{message}");
    let applied = api.ok(&apply, thing("a", json!({"nullable": null, "defaulted": null})));
    assert_eq!(applied["spec"], json!({"nullable": null, "defaulted": "d"}));
    assert_eq!(create(&api, THINGS, thing("b", json!({"plain": null})))["spec"], json!({"defaulted": "d"}));
}
