//! What the targets under `fuzz/` call. None of it is a promise.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::model::disk::{DISK_FORMATS, Sample};
use crate::model::kube::ownership::{Author, Force, Owners, Topology};
use crate::model::kube::quantity::Quantity;
use crate::model::kube::selector::{self, Selector};
use crate::model::kube::{manifest, operations, protobuf, schema, strategic};

/// Judges an image built from `input`, and panics if streaming and seeking disagree or a danger is admitted.
///
/// The input is cut in four, and the pieces are put where the formats keep their headers and tables.
pub fn disk_formats(input: &[u8]) {
    const PLACES: [usize; 4] = [0, 32 << 10, 192 << 10, 256 << 10];
    const PIECE: usize = 1024;
    let mut image = Vec::new();
    for (index, piece) in input.chunks(PIECE).enumerate() {
        image.resize(PLACES.get(index).copied().unwrap_or(image.len()), 0);
        image.extend_from_slice(piece);
    }
    let mut streamed = Sample::default();
    image.chunks(input.len() * 8 + 1).for_each(|chunk| streamed.feed(chunk));
    assert!(Sample::of(&mut Cursor::new(&image)).is_ok_and(|sought| sought == streamed));
    let inspection = streamed.inspect();
    let is_admitted = DISK_FORMATS.iter().any(|format| inspection.admit(format, streamed.length()).is_ok());
    assert_eq!(is_admitted, inspection.danger.is_none());
}

/// Reads `input` as the fields of a protobuf pod, and as a whole body. Whatever is read must settle under its schema.
pub fn protobuf(input: &[u8]) {
    const POD: &[u8] = b"k8s\0\x0a\x09\x0a\x02v1\x12\x03Pod\x12";
    let fields = &input[..input.len().min(0x3fff)];
    let [low, high] = [fields.len() & 0x7f | 0x80, fields.len() >> 7].map(|part| part as u8);
    for mut object in
        [input, &[POD, &[low, high], fields].concat()].into_iter().filter_map(|body| protobuf::decode(body).ok())
    {
        let marker = |name: &str| object[name].as_str().unwrap_or_default();
        let Some(of) = schema::of_kind(marker("apiVersion"), marker("kind")) else { continue };
        let (is_sound, once) = (schema::conform(&mut object, of).is_empty(), object.clone());
        assert!(!is_sound || (schema::conform(&mut object, of).is_empty() && object == once));
    }
}

/// A selector that is read must be shown as one that reads the same.
pub fn selector(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    drop(selector::parse_fields(&text));
    if let Ok(shown) = text.parse::<Selector>().map(|selector| selector.to_string()) {
        assert_eq!(shown.parse::<Selector>().map(|again| again.to_string()), Ok(shown));
    }
}

/// A quantity's canonical form must keep its amount.
pub fn quantity(input: &[u8]) {
    if let Ok(amount) = String::from_utf8_lossy(input).parse::<Quantity>() {
        assert_eq!(amount.to_string().parse().map(Quantity::nanos), Ok(amount.nanos()));
    }
}

/// Reads `input` as YAML and uses it as each kind of patch on a pod. A second apply must change nothing.
pub fn patch(input: &[u8]) {
    let Ok(patch) = manifest::yaml_to_json(&String::from_utf8_lossy(input)) else { return };
    let Some(of) = schema::of_kind("v1", "Pod") else { return };
    let containers = json!([{"name": "a", "args": ["a"], "ports": [{"containerPort": 1}]}, {"name": "b"}]);
    let pod = json!({"metadata": {"labels": {"a": "b"}, "finalizers": ["a", "b"]}, "spec": {"containers": containers}});

    drop(strategic::apply(&mut pod.clone(), &patch, of));
    if let Ok(steps) = serde_json::from_value::<json_patch::Patch>(patch.clone()) {
        drop(operations::apply(&mut pod.clone(), &steps));
    }
    let (topology, mut owners) = (Topology::BuiltIn(of), Owners::default());
    let author =
        Author { manager: "a", api_version: "v1", subresource: "", out_of_reach: &[], topology: &topology, now: None };
    owners.record_update(Author { manager: "b", ..author }, None, &pod);
    let mut apply = |live: &Value, force| owners.apply(author, live, &patch, &force).ok();
    if schema::conform(&mut patch.clone(), of).is_empty()
        && let Some(once) = apply(&pod, Force::Everything)
    {
        assert_eq!(apply(&once, Force::Nothing), Some(once));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// JSON made of the words that a pod and the patch languages know.
    fn patches() -> impl Strategy<Value = Value> {
        const WORDS: [&str; 20] = [
            "a",
            "b",
            "name",
            "containers",
            "ports",
            "containerPort",
            "args",
            "labels",
            "finalizers",
            "delete",
            "replace",
            "$patch",
            "$retainKeys",
            "$setElementOrder/containers",
            "$deleteFromPrimitiveList/finalizers",
            "op",
            "add",
            "path",
            "/spec/containers/0",
            "value",
        ];
        let word = || prop::sample::select(&WORDS[..]);
        let leaf = prop_oneof![Just(Value::Null), Just(json!(1)), word().prop_map(Value::from)];
        let tree = leaf.prop_recursive(4, 24, 3, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
                prop::collection::vec((word(), inner), 0..3).prop_map(Value::from_iter),
            ]
        });
        (tree, 0..5).prop_map(|(tree, place)| match place {
            0 => tree,
            1 => json!({"spec": tree}),
            2 => json!({"metadata": {"finalizers": tree}}),
            3 => json!({"spec": {"containers": [{"name": "b", "ports": tree}, {"name": "a"}]}}),
            _ => json!({"spec": {"containers": tree}}),
        })
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn the_protobuf_reader_holds(input in prop::collection::vec(0..40_u8, 0..16)) {
            protobuf(&input);
        }

        #[test]
        fn the_selector_and_quantity_readers_hold(input in r"([ab!=,() \\é]|in|notin|[0-9.+-]{1,20}|Ki|m|e){0,6}") {
            selector(input.as_bytes());
            quantity(input.as_bytes());
        }

        #[test]
        fn the_patch_readers_hold(input in patches()) {
            patch(input.to_string().as_bytes());
        }
    }
}
