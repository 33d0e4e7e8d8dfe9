//! Reads JSON as serde_json does, and notes each key that an object gives twice.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The value, in which the last of each key counts, and the paths of those keys, as in `spec.ports[0].name`.
pub(crate) fn read(json: &[u8]) -> serde_json::Result<(Value, Vec<String>)> {
    let (mut deserializer, mut paths) = (serde_json::Deserializer::from_slice(json), Vec::new());
    let value = Reader(&mut paths).deserialize(&mut deserializer)?;
    deserializer.end()?;
    Ok((value, paths.iter().map(|path| path.strip_prefix('.').unwrap_or(path).to_owned()).collect()))
}

/// More would only be cut from the answer.
const MOST_NOTED: usize = 32;

struct Reader<'a>(&'a mut Vec<String>);

impl Reader<'_> {
    /// Paths grow on the way out, so that sound input pays nothing for them.
    fn lengthen(&mut self, known: usize, step: impl Fn() -> String) {
        self.0[known..].iter_mut().for_each(|path| path.insert_str(0, &step()));
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $of:ty),+) => { $(fn $method<E>(self, scalar: $of) -> Result<Value, E> { Ok(scalar.into()) })+ };
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        loop {
            let known = self.0.len();
            let Some(item) = list.next_element_seed(Reader(self.0))? else { return Ok(items.into()) };
            self.lengthen(known, || format!("[{}]", items.len()));
            items.push(item);
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            let known = self.0.len();
            let member = object.next_value_seed(Reader(self.0))?;
            if members.contains_key(&key) && self.0.len() < MOST_NOTED {
                self.0.push(String::new());
            }
            self.lengthen(known, || format!(".{key}"));
            members.insert(key, member);
        }
        Ok(members.into())
    }
}
