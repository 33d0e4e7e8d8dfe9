//! The fields of the built-in types. One table drives strict validation, protobuf, merges and OpenAPI.

mod conform;
#[rustfmt::skip]
#[path = "generated/table.rs"]
mod table;

pub(crate) use conform::{Fault, Finding, Step, conform};

pub(crate) struct Type {
    /// As OpenAPI names it: `io.k8s.api.core.v1.Pod`.
    pub(crate) name: &'static str,
    /// Empty, like `kind`, unless the type is a whole object. Those two are then not among `fields`.
    pub(crate) api_version: &'static str,
    pub(crate) kind: &'static str,
    /// Whether one manager owns all of such a value.
    pub(crate) atomic: bool,
    /// Sorted by name.
    pub(crate) fields: &'static [Field],
}

pub(crate) struct Field {
    pub(crate) name: &'static str,
    /// The protobuf tag, after those of any messages that JSON inlines.
    pub(crate) tags: &'static [u8],
    pub(crate) shape: Shape,
    pub(crate) leaf: Leaf,
    pub(crate) required: bool,
    /// Whether `0`, `false` or `""` means the same as no value.
    pub(crate) omit_zero: bool,
    /// For a list that strategic patches merge: the key that identifies an item, or `""` for scalars.
    pub(crate) merge_key: Option<&'static str>,
    pub(crate) retain_keys: bool,
    /// Whether an absent object is written as an empty one.
    pub(crate) always_written: bool,
    /// For a list whose items have owners of their own: the members that identify an item, or none for scalars.
    pub(crate) keys: Option<&'static [&'static str]>,
    /// Whether one manager owns all of this map or object, where the field says so itself.
    pub(crate) atomic: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    One,
    List,
    Map,
    MapOfLists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaf {
    String,
    Boolean,
    Int32,
    Int64,
    Double,
    Bytes,
    Time,
    MicroTime,
    Quantity,
    IntOrString,
    Any,
    /// An index into the table.
    Object(u16),
}

/// The built-in type of a whole object; custom resources have none.
pub(crate) fn of_kind(api_version: &str, kind: &str) -> Option<&'static Type> {
    table::TYPES.iter().find(|found| !kind.is_empty() && found.kind == kind && found.api_version == api_version)
}

impl Type {
    pub(crate) fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.binary_search_by_key(&name, |field| field.name).ok().map(|index| &self.fields[index])
    }
}

impl Field {
    /// The type of this field's value, items or map values, where those are objects.
    pub(crate) fn object(&self) -> Option<&'static Type> {
        match self.leaf {
            Leaf::Object(index) => Some(&table::TYPES[usize::from(index)]),
            _ => None,
        }
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn omit_zero(self) -> Self {
        Self { omit_zero: true, ..self }
    }

    const fn merged_by(self, key: &'static str) -> Self {
        Self { merge_key: Some(key), ..self }
    }

    const fn retain_keys(self) -> Self {
        Self { retain_keys: true, ..self }
    }

    const fn always_written(self) -> Self {
        Self { always_written: true, ..self }
    }

    const fn keyed(self, keys: &'static [&'static str]) -> Self {
        Self { keys: Some(keys), ..self }
    }

    const fn atomic(self, atomic: bool) -> Self {
        Self { atomic: Some(atomic), ..self }
    }
}

const fn field(name: &'static str, tags: &'static [u8], shape: Shape, leaf: Leaf) -> Field {
    Field {
        name,
        tags,
        shape,
        leaf,
        required: false,
        omit_zero: false,
        merge_key: None,
        retain_keys: false,
        always_written: false,
        keys: None,
        atomic: None,
    }
}
