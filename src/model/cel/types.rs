//! What is known of a value before a program runs.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// The numbers are the greatest size, or 0 where that is not known.
#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// Anything; it is checked when the program runs.
    Dyn,
    Bool,
    Int,
    Uint,
    Double,
    Timestamp,
    Duration,
    String(u64),
    Bytes(u64),
    List(Arc<Type>, u64),
    /// With text for keys.
    Map(Arc<Type>, u64),
    Object(Arc<BTreeMap<String, Type>>),
    Optional(Arc<Type>),
}

impl Type {
    pub(super) fn list(of: Self, size: u64) -> Self {
        Self::List(Arc::new(of), size)
    }

    pub(crate) fn optional(self) -> Self {
        Self::Optional(Arc::new(self))
    }

    pub(super) fn size(&self) -> u64 {
        match self {
            Self::String(size) | Self::Bytes(size) | Self::List(_, size) | Self::Map(_, size) => *size,
            _ => 0,
        }
    }

    /// Whether one value could be of both types.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Dyn, _) | (_, Self::Dyn) => true,
            (Self::List(one, _), Self::List(other, _))
            | (Self::Map(one, _), Self::Map(other, _))
            | (Self::Optional(one), Self::Optional(other)) => one.fits(other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Uint | Self::Double)
    }

    /// The types of a collection's indexes or keys, and of its values.
    pub(super) fn parts(&self) -> Option<(Self, Self)> {
        match self {
            Self::Dyn => Some((Self::Dyn, Self::Dyn)),
            Self::List(item, _) => Some((Self::Int, (**item).clone())),
            Self::Map(value, _) => Some((Self::String(0), (**value).clone())),
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dyn => "dyn",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::Timestamp => "timestamp",
            Self::Duration => "duration",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Object(_) => "object",
            Self::List(item, _) => return write!(f, "list({item})"),
            Self::Map(value, _) => return write!(f, "map(string, {value})"),
            Self::Optional(inner) => return write!(f, "optional_type({inner})"),
        })
    }
}
