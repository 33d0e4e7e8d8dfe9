//! Reads the protobuf bodies that Go clients send, as the JSON that they stand for.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use serde_json::{Map, Value};

use super::edit::Edit;
use super::schema::{self, Field, Leaf, Shape, Type};

const MAGIC: &[u8] = b"k8s\0";
/// Only a CRD's schema can nest without end.
const DEEPEST: usize = 60;

type Result<T> = std::result::Result<T, String>;

/// Go writes many zero values that JSON leaves out; [`schema::conform`] drops them afterwards.
pub(crate) fn decode(body: &[u8]) -> Result<Value> {
    let envelope = Message::parse(body.strip_prefix(MAGIC).ok_or("the body lacks the k8s protobuf prefix")?)?;
    let marker = Message::parse(envelope.get(1).bytes()?)?;
    let (api_version, kind) = (marker.get(1).text()?, marker.get(2).text()?);
    // Every group has these under its own version.
    let home = if kind == "DeleteOptions" { "v1" } else { api_version };
    let of = schema::of_kind(home, kind)
        .ok_or_else(|| format!("no kind {kind:?} is registered for version {api_version:?}"))?;

    let mut object = Value::Object(Map::new());
    read_fields(envelope.get(2).bytes()?, of, &[], &mut object, 0)?;
    object.set("apiVersion", api_version);
    object.set("kind", kind);
    Ok(object)
}

/// `via` holds the tags of the inlined messages that lead from `of` to these bytes.
fn read_fields(bytes: &[u8], of: &Type, via: &[u8], object: &mut Value, depth: usize) -> Result<()> {
    if depth > DEEPEST {
        return Err("the message nests too deeply".to_owned());
    }
    for (tag, wire) in Message::parse(bytes)?.0 {
        let leads_here = |field: &&Field| {
            field.tags.starts_with(via) && field.tags.get(via.len()).is_some_and(|next| u64::from(*next) == tag)
        };
        let Some(field) = of.fields.iter().find(leads_here) else { continue };
        if field.tags.len() > via.len() + 1 {
            read_fields(wire.bytes()?, of, &field.tags[..=via.len()], object, depth)?;
            continue;
        }
        match field.shape {
            Shape::One => object.set(field.name, leaf(wire, field, depth)?),
            Shape::List => object.append(field.name, leaf(wire, field, depth)?),
            Shape::Map | Shape::MapOfLists => {
                let pair = Message::parse(wire.bytes()?)?;
                let value = if field.shape == Shape::Map {
                    leaf(pair.get(2), field, depth)?
                } else {
                    let items = Message::parse(pair.get(2).bytes()?)?.0.into_iter();
                    items.map(|(_, item)| leaf(item, field, depth)).collect::<Result<_>>()?
                };
                object[field.name].set(pair.get(1).text()?, value);
            }
        }
    }
    Ok(())
}

fn leaf(wire: Wire<'_>, field: &Field, depth: usize) -> Result<Value> {
    let inner = || Message::parse(wire.bytes()?);
    Ok(match field.leaf {
        Leaf::String => wire.text()?.into(),
        Leaf::Boolean => (wire.number()? != 0).into(),
        Leaf::Int32 | Leaf::Int64 => wire.number()?.cast_signed().into(),
        Leaf::Double => f64::from_bits(wire.number()?).into(),
        Leaf::Bytes => STANDARD.encode(wire.bytes()?).into(),
        Leaf::Quantity => inner()?.get(1).text()?.into(),
        Leaf::IntOrString => match inner()? {
            choice if choice.get(1).number()? == 0 => choice.get(2).number()?.cast_signed().into(),
            choice => choice.get(3).text()?.into(),
        },
        Leaf::Time | Leaf::MicroTime | Leaf::Any if wire.bytes()?.is_empty() => Value::Null,
        Leaf::Time | Leaf::MicroTime => {
            let parts = inner()?;
            let nanos = i32::try_from(parts.get(2).number()?).map_err(|cause| cause.to_string())?;
            Timestamp::new(parts.get(1).number()?.cast_signed(), nanos)
                .map_err(|cause| cause.to_string())?
                .to_string()
                .into()
        }
        Leaf::Any => {
            serde_json::from_slice(inner()?.get(1).bytes()?).map_err(|cause| format!("{}: {cause}", field.name))?
        }
        Leaf::Object(_) => {
            let mut object = Value::Object(Map::new());
            field.object().map_or(Ok(()), |of| read_fields(wire.bytes()?, of, &[], &mut object, depth + 1))?;
            object
        }
    })
}

#[derive(Clone, Copy)]
enum Wire<'a> {
    /// Reads as any type's zero.
    Absent,
    Number(u64),
    Bytes(&'a [u8]),
}

impl<'a> Wire<'a> {
    fn number(self) -> Result<u64> {
        match self {
            Self::Absent => Ok(0),
            Self::Number(number) => Ok(number),
            Self::Bytes(_) => Err("found bytes where a number belongs".to_owned()),
        }
    }

    fn bytes(self) -> Result<&'a [u8]> {
        match self {
            Self::Absent => Ok(&[]),
            Self::Bytes(bytes) => Ok(bytes),
            Self::Number(_) => Err("found a number where bytes belong".to_owned()),
        }
    }

    fn text(self) -> Result<&'a str> {
        std::str::from_utf8(self.bytes()?).map_err(|_| "a string is not UTF-8".to_owned())
    }
}

/// Tags and values, in the order sent.
struct Message<'a>(Vec<(u64, Wire<'a>)>);

impl<'a> Message<'a> {
    fn parse(mut rest: &'a [u8]) -> Result<Self> {
        let mut fields = Vec::new();
        while !rest.is_empty() {
            fields.push(next_field(&mut rest).ok_or("the protobuf message is cut short or malformed")?);
        }
        Ok(Self(fields))
    }

    fn get(&self, tag: u64) -> Wire<'a> {
        self.0.iter().rfind(|(found, _)| *found == tag).map_or(Wire::Absent, |(_, wire)| *wire)
    }
}

fn next_field<'a>(rest: &mut &'a [u8]) -> Option<(u64, Wire<'a>)> {
    let key = varint(rest)?;
    let wire = match key & 7 {
        0 => Wire::Number(varint(rest)?),
        1 => Wire::Number(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?)),
        2 => {
            let length = usize::try_from(varint(rest)?).ok()?;
            Wire::Bytes(rest.split_off(..length)?)
        }
        5 => Wire::Number(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?).into()),
        _ => return None,
    };
    Some((key >> 3, wire))
}

fn varint(rest: &mut &[u8]) -> Option<u64> {
    let length = rest.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(rest.split_off(..length)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn nested(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
        let body = parts.concat();
        [&[tag << 3 | 2, u8::try_from(body.len()).unwrap() & 0x7f], &body[..]].concat()
    }

    fn pod(raw: &[u8]) -> Vec<u8> {
        [MAGIC, &nested(1, &[&nested(1, &[b"v1"]), &nested(2, &[b"Pod"])]), &nested(2, &[raw])].concat()
    }

    #[test]
    fn maps_times_and_inlined_messages_take_their_json_form() {
        let label = nested(11, &[&nested(1, &[b"app"])]);
        let metadata = nested(1, &[&label, &nested(8, &[&[1 << 3, 60]]), &nested(9, &[])]);
        let volume = nested(1, &[&nested(1, &[b"v"]), &nested(2, &[&nested(2, &[])])]);
        let spec = nested(2, &[&volume, &[4 << 3, 0xac, 0x02]]);
        let expected = json!({"apiVersion": "v1", "kind": "Pod",
            "metadata": {"labels": {"app": ""}, "creationTimestamp": "1970-01-01T00:01:00Z"},
            "spec": {"volumes": [{"name": "v", "emptyDir": {}}], "terminationGracePeriodSeconds": 300}});
        assert_eq!(decode(&pod(&[metadata, spec].concat())), Ok(expected));
        assert!(decode(&pod(&[1 << 3 | 2, 9])).unwrap_err().contains("cut short"));
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn any_bytes_give_a_pod_or_an_error(tag in 1..4_u8, inner in prop::collection::vec(0..40_u8, 0..12)) {
            if let Ok(object) = decode(&pod(&nested(tag, &[&inner]))) {
                prop_assert_eq!(object.text("kind"), "Pod");
            }
        }
    }
}
