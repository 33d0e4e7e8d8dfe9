//! `clouds.yaml`, `secure.yaml` and `clouds-public.yaml`, with every value kept as it was typed.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{DuplicateKeyPolicy, UserMessageFormatter};

use super::keys;
use crate::error::{Error, Result};
use crate::model::kube::manifest::true_cause;
use crate::model::text;

pub(super) type Entries = BTreeMap<String, Option<Entry>>;

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Document {
    pub(super) clouds: Option<Entries>,
    pub(super) public_clouds: Option<Entries>,
}

/// One cloud or profile, with its `auth` block flattened into it.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) values: BTreeMap<String, String>,
    pub(super) regions: Vec<Region>,
}

#[derive(Deserialize)]
pub(super) struct Region {
    pub(super) name: String,
    pub(super) values: Option<Entry>,
}

impl Document {
    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let unusable = |cause: &dyn fmt::Display| Error::config(format!("cannot use {}: {cause}", path.display()));
        let text = text::decode(bytes).map_err(|cause| unusable(&cause).hint("save it as UTF-8"))?;
        let options = serde_saphyr::options! { with_snippet: false, reject_unsupported_tags: true, duplicate_keys: DuplicateKeyPolicy::LastWins };
        let parsed = serde_saphyr::from_str_with_options::<Option<Self>>(&text, options);
        parsed.map(Option::unwrap_or_default).map_err(|cause| {
            let full = cause.render_with_formatter(&UserMessageFormatter);
            if let Some(slip) = cause.location().and_then(|at| true_cause(&text, at.line() as usize, &full)) {
                return unusable(&format_args!("line {}: {}", slip.line, slip.problem)).hint("correct that line");
            }
            // What the parser quotes may be a password.
            let gist = full.split(['`', '"', '!', '\n']).next().and_then(|gist| gist.split(" at line ").next());
            let line = cause.location().map(|at| format!("line {}: ", at.line())).unwrap_or_default();
            unusable(&format_args!("{line}{}", gist.unwrap_or_default().trim_end()))
                .hint("indent with spaces, and quote a value that begins with punctuation")
        })
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cloud's settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entry, A::Error> {
        let (mut entry, mut auth) = (Entry::default(), Entry::default());
        while let Some(written) = map.next_key::<String>()? {
            match (written.as_str(), keys::recognise(&written)) {
                ("auth", _) => auth = map.next_value::<Option<Entry>>()?.unwrap_or_default(),
                ("regions", _) => entry.regions = map.next_value::<Names>()?.0,
                (_, Some(key)) => {
                    // Asking for a string is what keeps `007123` and `yes` as typed.
                    let value = match key.name.as_str() {
                        "auth_methods" | "region_name" | "interface" => map.next_value::<Names>()?.joined(),
                        _ => map.next_value::<Option<String>>()?.unwrap_or_default(),
                    };
                    let yields = key.is_old && entry.values.contains_key(&key.name);
                    if !value.is_empty() && !yields {
                        entry.values.insert(key.name, value);
                    }
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        auth.values.append(&mut entry.values);
        Ok(Entry { values: auth.values, regions: entry.regions })
    }
}

/// A name or a list of them. In `regions`, a name may come with values of its own.
struct Names(Vec<Region>);

impl Names {
    fn joined(self) -> String {
        self.0.into_iter().map(|named| named.name).collect::<Vec<_>>().join(",")
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Names {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or a list of names")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, name: &str) -> Result<Self, E> {
        Ok(Self(vec![Region { name: name.to_owned(), values: None }]))
    }

    fn visit_u64<E: serde::de::Error>(self, name: u64) -> Result<Self, E> {
        self.visit_str(&name.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        Ok(Self(vec![Region::deserialize(MapAccessDeserializer::new(map))?]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(item)) = items.next_element()? {
            self.0.extend(item);
        }
        Ok(self)
    }
}
