//! Does to JSON what a trip through the real server's structs would.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use serde_json::Value;

use super::{Field, Leaf, Shape, Type};
use crate::model::kube::quantity::Quantity;
use crate::model::text::nearest;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Fault {
    /// The field was dropped. `nearest` is the valid name that it resembles.
    Unknown { nearest: Option<&'static str> },
    /// The value was left as it is, and the object is unusable.
    Mismatch { expected: &'static str },
}

#[derive(Debug, PartialEq)]
pub(crate) struct Finding {
    pub(crate) path: Vec<Step>,
    pub(crate) fault: Fault,
}

impl Finding {
    /// As in `spec.containers[0].image`.
    pub(crate) fn field(&self) -> String {
        let piece = |step: &Step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        };
        let path: String = self.path.iter().map(piece).collect();
        path.strip_prefix('.').unwrap_or(&path).to_owned()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Unknown { .. } => write!(f, "unknown field {:?}", self.field()),
            Fault::Mismatch { expected } => write!(f, "field {:?} must be {expected}", self.field()),
        }
    }
}

/// Drops unknown fields, nulls and meaningless zeros, adds the objects that are written even when empty, and puts
/// quantities and times in canonical form.
pub(crate) fn conform(value: &mut Value, of: &Type) -> Vec<Finding> {
    let mut walk = Walk { findings: Vec::new() };
    walk.object(value, of);
    // Paths are built on the way out, so a sound object costs no allocation.
    walk.findings.iter_mut().for_each(|finding| finding.path.reverse());
    walk.findings
}

struct Walk {
    findings: Vec<Finding>,
}

impl Walk {
    fn report(&mut self, fault: Fault) {
        self.findings.push(Finding { path: Vec::new(), fault });
    }

    fn within(&mut self, step: impl Fn() -> Step, visit: impl FnOnce(&mut Self)) {
        let known = self.findings.len();
        visit(self);
        self.findings[known..].iter_mut().for_each(|finding| finding.path.push(step()));
    }

    fn object(&mut self, value: &mut Value, of: &Type) {
        let Value::Object(members) = value else { return self.report(Fault::Mismatch { expected: "an object" }) };
        for field in of.fields.iter().filter(|field| field.always_written) {
            if members.get(field.name).is_none_or(Value::is_null) {
                members.insert(field.name.to_owned(), Value::Object(Default::default()));
            }
        }
        members.retain(|name, member| {
            let step = || Step::Key(name.clone());
            let Some(field) = of.field(name) else {
                let type_marker = !of.kind.is_empty() && matches!(name.as_str(), "apiVersion" | "kind");
                if !type_marker {
                    let nearest = nearest(name, of.fields.iter().map(|field| field.name));
                    self.within(step, |walk| walk.report(Fault::Unknown { nearest }));
                }
                return type_marker;
            };
            if member.is_null() {
                return false;
            }
            let known = self.findings.len();
            self.within(step, |walk| walk.shaped(member, field, field.shape));
            self.findings.len() > known || !is_omitted(member, field)
        });
    }

    fn shaped(&mut self, value: &mut Value, field: &Field, shape: Shape) {
        match (shape, value) {
            (Shape::One, value) => self.leaf(value, field),
            (Shape::List, Value::Array(items)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.within(|| Step::Index(index), |walk| walk.leaf(item, field));
                }
            }
            (Shape::Map | Shape::MapOfLists, Value::Object(members)) => {
                let inner = if shape == Shape::Map { Shape::One } else { Shape::List };
                for (key, member) in members {
                    self.within(|| Step::Key(key.clone()), |walk| walk.shaped(member, field, inner));
                }
            }
            (Shape::List, _) => self.report(Fault::Mismatch { expected: "a list" }),
            (_, _) => self.report(Fault::Mismatch { expected: "a map" }),
        }
    }

    fn leaf(&mut self, value: &mut Value, field: &Field) {
        if value.is_null() {
            *value = zero(field.leaf);
        }
        match field.object() {
            Some(of) => self.object(value, of),
            None => scalar(value, field).unwrap_or_else(|expected| self.report(Fault::Mismatch { expected })),
        }
    }
}

/// What a null item of a list or map stands for.
fn zero(leaf: Leaf) -> Value {
    match leaf {
        Leaf::Object(_) => Value::Object(Default::default()),
        Leaf::String | Leaf::Bytes => "".into(),
        Leaf::Int32 | Leaf::Int64 | Leaf::Quantity => 0.into(),
        _ => Value::Null,
    }
}

fn is_omitted(value: &Value, field: &Field) -> bool {
    match value {
        _ if field.required => false,
        Value::Array(items) => field.shape == Shape::List && items.is_empty(),
        Value::Object(members) => field.shape != Shape::One && members.is_empty(),
        _ => field.omit_zero && (*value == 0 || *value == false || *value == ""),
    }
}

fn scalar(value: &mut Value, field: &Field) -> Result<(), &'static str> {
    let is_int32 = value.as_i64().is_some_and(|number| i32::try_from(number).is_ok());
    let check = |holds: bool, expected| if holds { Ok(()) } else { Err(expected) };
    match field.leaf {
        Leaf::String => check(value.is_string(), "a string"),
        Leaf::Boolean => check(value.is_boolean(), "true or false"),
        Leaf::Int32 => check(is_int32, "a 32-bit integer"),
        Leaf::Int64 => check(value.is_i64(), "an integer"),
        Leaf::Double => check(value.is_number(), "a number"),
        Leaf::IntOrString => check(is_int32 || value.is_string(), "an integer or a string"),
        Leaf::Any | Leaf::Object(_) => Ok(()),
        Leaf::Bytes => {
            // Go reads past the line ends that `base64` leaves.
            let bytes = value.as_str().and_then(|text| STANDARD.decode(text.replace(['\r', '\n'], "")).ok());
            *value = STANDARD.encode(bytes.ok_or("base64 text")?).into();
            Ok(())
        }
        Leaf::Time | Leaf::MicroTime => {
            let time = value.as_str().and_then(|text| text.parse::<Timestamp>().ok()).ok_or("an RFC 3339 time")?;
            *value = format!("{time:.*}", if field.leaf == Leaf::Time { 0 } else { 6 }).into();
            Ok(())
        }
        Leaf::Quantity => {
            let text = match &*value {
                // YAML's `1e9` arrives as a float, and Go would have written it out in digits.
                Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
                Value::String(text) => text.trim().to_owned(),
                other => other.to_string(),
            };
            let amount: Quantity = text.parse().map_err(|_| "a quantity such as 500m, 2 or 1Gi")?;
            *value = if field.shape == Shape::Map { amount.rounded_to_millis() } else { amount }.to_string().into();
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::kube::schema::of_kind;

    #[test]
    fn a_pod_comes_out_as_the_server_would_keep_it() {
        let mut pod = json!({"kind": "Pod", "metadata": {"creationTimestamp": null, "labels": {}}, "spec": {
            "hostNetwork": false, "automountServiceAccountToken": false, "nodeName": "",
            "containers": [{"name": "a", "resources": {"limits": {"cpu": 0.5, "memory": 1e9}}}]}});
        assert_eq!(conform(&mut pod, of_kind("v1", "Pod").unwrap()), []);
        let limits = json!({"cpu": "500m", "memory": "1G"});
        let spec = json!({"automountServiceAccountToken": false, "containers": [{"name": "a", "resources": {"limits": limits}}]});
        assert_eq!(pod, json!({"kind": "Pod", "metadata": {}, "spec": spec, "status": {}}));
    }

    #[test]
    fn faults_name_their_place() {
        let mut pod = json!({"metadata": {"labels": {"a": true}}, "spec": {"containers": [{"imgae": "x"}]}});
        let findings = conform(&mut pod, of_kind("v1", "Pod").unwrap());
        let shown: Vec<_> = findings.iter().map(Finding::to_string).collect();
        assert_eq!(
            shown,
            [r#"field "metadata.labels.a" must be a string"#, r#"unknown field "spec.containers[0].imgae""#]
        );
        assert_eq!(findings[1].fault, Fault::Unknown { nearest: Some("image") });
    }
}
