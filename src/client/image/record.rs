//! An image as Glance sent it, so that no field of a newer server is lost.

use serde_json::Value;

use crate::error::Result;
use crate::model::disk::digest::Algorithm;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Image(pub(crate) Value);

impl Image {
    pub(super) fn checked(body: Value) -> Result<Self> {
        if body["id"].is_string() { Ok(Self(body)) } else { Err(super::unexpected("no image")) }
    }

    /// A field or property; empty if it is missing or not text.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.0[name].as_str().unwrap_or_default()
    }

    pub(crate) fn id(&self) -> &str {
        self.text("id")
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.0["name"].as_str()
    }

    /// What to call it in a message.
    pub(crate) fn label(&self) -> &str {
        self.name().unwrap_or(self.id())
    }

    pub(crate) fn status(&self) -> &str {
        self.text("status")
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.0["size"].as_u64()
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = &str> {
        self.0["tags"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// The items of a comma-separated property, such as `stores`.
    pub(crate) fn listed(&self, name: &str) -> impl Iterator<Item = &str> {
        self.text(name).split(',').filter(|item| !item.is_empty())
    }

    /// The strongest hash of its data that we can compute too.
    pub(crate) fn hash(&self) -> Option<(Algorithm, String)> {
        let secure = Algorithm::named(self.text("os_hash_algo")).map(|algorithm| (algorithm, "os_hash_value"));
        let mut offered = secure.into_iter().chain([(Algorithm::Md5, "checksum")]);
        offered.find_map(|(algorithm, field)| Some((algorithm, self.0[field].as_str()?.to_lowercase())))
    }
}
