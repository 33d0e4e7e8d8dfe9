//! The patch of a client-side apply: what to change so that the live object says what the file says.
//!
//! It sets what the file has, removes what the file had last time and has no more, and leaves the rest to whoever
//! put it there. With a built-in type it is a strategic merge patch; without, a JSON merge patch.

use serde_json::{Map, Value, json};

use super::loose::Loose;
use super::schema::{Field, Shape, Type};
use super::strategic::{DELETE_PREFIX, DIRECTIVE, ORDER_PREFIX, RETAIN_KEYS};

/// Where kubectl, and so cairn, keeps the file as it was last applied.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Clone, Copy)]
pub(crate) struct Versions<'a> {
    pub(crate) last: &'a Value,
    pub(crate) wanted: &'a Value,
    pub(crate) live: &'a Value,
}

/// Empty if there is nothing to do.
pub(crate) fn patch(versions: Versions, of: Option<&Type>) -> Map<String, Value> {
    let Versions { last, wanted, live } = versions;
    let mut patch = Map::new();
    let dropped = last.entries().chain(wanted.entries()).map(|(key, _)| key).filter(|key| wanted[key].is_null());
    patch.extend(dropped.filter(|key| !live[key].is_null()).map(|key| (key.to_owned(), Value::Null)));

    for (key, value) in wanted.entries().filter(|(_, value)| !value.is_null()) {
        let inner = Versions { last: &last[key], wanted: value, live: &live[key] };
        match (value, inner.live, of.and_then(|of| of.field(key))) {
            (Value::Object(_), Value::Object(_), field) => {
                let changes = object(inner, field.filter(|field| field.shape == Shape::One));
                patch.extend((!changes.is_empty()).then(|| (key.to_owned(), changes.into())));
            }
            (Value::Array(_), Value::Array(_), Some(field @ Field { merge_key: Some(merge_key), .. })) => {
                merged_list(inner, field, merge_key, &mut patch);
            }
            _ if value == inner.live => {}
            _ => drop(patch.insert(key.to_owned(), value.clone())),
        }
    }
    patch
}

fn object(versions: Versions, field: Option<&Field>) -> Map<String, Value> {
    let mut changes = patch(versions, field.and_then(Field::object));
    // Of a union, such as a volume's source, only the members in the file may stay.
    if field.is_some_and(|field| field.retain_keys) {
        let kept: Vec<_> =
            versions.wanted.entries().filter(|(_, value)| !value.is_null()).map(|(key, _)| key).collect();
        let has_others = versions.live.entries().any(|(key, _)| !kept.contains(&key));
        if !kept.is_empty() && (has_others || !changes.is_empty()) {
            changes.insert(RETAIN_KEYS.to_owned(), kept.into());
        }
    }
    changes
}

fn merged_list(versions: Versions, field: &Field, merge_key: &str, patch: &mut Map<String, Value>) {
    let identities = |list: &Value| -> Vec<Value> {
        list.list().iter().map(|item| if merge_key.is_empty() { item } else { &item[merge_key] }.clone()).collect()
    };
    let (last, wanted, live) = (identities(versions.last), identities(versions.wanted), identities(versions.live));
    let ambiguous = |ids: &[Value]| ids.iter().enumerate().any(|(at, id)| id.is_null() || ids[..at].contains(id));
    if !merge_key.is_empty() && (ambiguous(&wanted) || ambiguous(&live)) {
        let foreign =
            versions.live.list().iter().zip(&live).filter(|(_, id)| !last.contains(id) && !wanted.contains(id));
        let whole = replaced_list(versions, field, foreign.map(|(item, _)| item).collect());
        return patch.extend(whole.map(|list| (field.name.to_owned(), list)));
    }

    let mut changes = Vec::new();
    for (item, id) in versions.wanted.list().iter().zip(&wanted) {
        let find = |ids: &[Value]| ids.iter().position(|found| found == id);
        let Some(at) = find(&live) else {
            changes.push(item.clone());
            continue;
        };
        let last = find(&last).map_or(&Value::Null, |at| &versions.last[at]);
        let mut change = object(Versions { last, wanted: item, live: &versions.live[at] }, Some(field));
        if !change.is_empty() {
            change.insert(merge_key.to_owned(), id.clone());
            changes.push(change.into());
        }
    }
    let dropped: Vec<_> = last.iter().filter(|id| !wanted.contains(id) && live.contains(id)).cloned().collect();
    let in_order = live.iter().filter(|id| wanted.contains(id)).eq(&wanted);
    if changes.is_empty() && dropped.is_empty() && in_order {
        return;
    }
    let named = |id: Value| if merge_key.is_empty() { id } else { json!({merge_key: id}) };
    if !merge_key.is_empty() {
        changes.extend(dropped.into_iter().map(|id| json!({merge_key: id, DIRECTIVE: "delete"})));
    } else if !dropped.is_empty() {
        patch.insert(format!("{DELETE_PREFIX}{}", field.name), dropped.into());
    }
    patch.extend((!changes.is_empty()).then(|| (field.name.to_owned(), changes.into())));
    if !wanted.is_empty() {
        patch.insert(format!("{ORDER_PREFIX}{}", field.name), wanted.into_iter().map(named).collect());
    }
}

/// Items that share a merge key, such as one port for TCP and for UDP, cannot be patched one by one.
fn replaced_list(versions: Versions, field: &Field, foreign: Vec<&Value>) -> Option<Value> {
    let ours: Vec<_> = versions.live.list().iter().filter(|item| !foreign.contains(item)).collect();
    let wanted = versions.wanted.list();
    let same = |(at, live): (usize, &&Value)| {
        object(Versions { last: &versions.last[at], wanted: &wanted[at], live }, Some(field)).is_empty()
    };
    let unchanged = ours.len() == wanted.len() && ours.iter().enumerate().all(same);
    (!unchanged).then(|| wanted.iter().chain(foreign).cloned().chain([json!({DIRECTIVE: "replace"})]).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::model::kube::{schema, strategic};

    fn pod_patch(last: &Value, wanted: &Value, live: &Value) -> Value {
        patch(Versions { last, wanted, live }, schema::of_kind("v1", "Pod")).into()
    }

    fn applied(last: &Value, wanted: &Value, mut live: Value) -> Value {
        let patch = pod_patch(last, wanted, &live);
        strategic::apply(&mut live, &patch, schema::of_kind("v1", "Pod").unwrap()).unwrap();
        live
    }

    #[test]
    fn only_what_the_file_once_had_is_removed() {
        let pod = |labels: Value, finalizers: Value, containers: Value| json!({"metadata": {"labels": labels, "finalizers": finalizers}, "spec": {"containers": containers}});
        let last = pod(json!({"a": "1", "b": "1"}), json!(["x"]), json!([{"name": "a"}, {"name": "old"}]));
        let wanted = pod(json!({"a": "2"}), json!(["y"]), json!([{"name": "a", "image": "new"}]));
        let containers = json!([{"name": "sidecar"}, {"name": "a", "tty": true}, {"name": "old"}]);
        let live = pod(json!({"a": "1", "b": "1", "theirs": "1"}), json!(["x", "theirs"]), containers);
        let containers = json!([{"name": "sidecar"}, {"name": "a", "image": "new", "tty": true}]);
        let result = pod(json!({"a": "2", "theirs": "1"}), json!(["y", "theirs"]), containers);
        assert_eq!(applied(&last, &wanted, live), result);
    }

    #[test]
    fn a_volume_keeps_only_its_new_source() {
        let pod = |volume: Value| json!({"spec": {"volumes": [volume]}});
        let wanted = pod(json!({"name": "v", "secret": {}}));
        assert_eq!(applied(&Value::Null, &wanted, pod(json!({"name": "v", "emptyDir": {}}))), wanted);
    }

    #[test]
    fn items_that_share_a_key_are_replaced_together() {
        let pod = |ports: Value| json!({"spec": {"containers": [{"name": "a", "ports": ports}]}});
        let (tcp, udp) =
            (json!({"containerPort": 53, "protocol": "TCP"}), json!({"containerPort": 53, "protocol": "UDP"}));
        let (one, both) = (pod(json!([tcp])), pod(json!([tcp, udp])));
        assert_eq!(pod_patch(&both, &both, &both), json!({}));
        let ports = &pod_patch(&one, &both, &one)["spec"]["containers"][0]["ports"];
        assert_eq!(*ports, json!([tcp, udp, {"$patch": "replace"}]));
    }

    #[test]
    fn a_custom_resource_gets_a_plain_merge_patch() {
        let (last, wanted) = (json!({"spec": {"a": 1, "list": [1]}}), json!({"spec": {"list": [2]}}));
        let live = json!({"spec": {"a": 1, "theirs": 1, "list": [1, 3]}});
        let patch = patch(Versions { last: &last, wanted: &wanted, live: &live }, None);
        assert_eq!(Value::from(patch), json!({"spec": {"a": null, "list": [2]}}));
    }

    fn pods() -> impl Strategy<Value = Value> {
        let names = || proptest::sample::subsequence(vec!["a", "b", "c", "d"], 1..=4).prop_shuffle();
        (names(), names(), names(), "[xy]").prop_map(|(containers, variables, finalizers, value)| {
            let env: Vec<_> = variables.iter().map(|name| json!({"name": name, "value": value})).collect();
            let containers: Vec<_> = containers.iter().map(|name| json!({"name": name, "env": env})).collect();
            json!({"metadata": {"finalizers": finalizers}, "spec": {"containers": containers}})
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_object_that_nobody_else_changed_becomes_the_file(last in pods(), wanted in pods()) {
            prop_assert_eq!(&applied(&last, &wanted, last.clone()), &wanted);
            prop_assert_eq!(pod_patch(&wanted, &wanted, &wanted), json!({}));
        }
    }
}
