//! An image's record, and how the API shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::stamp;
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::intake::Formats;
use crate::plane::store::Record;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Image {
    pub(crate) id: String,
    pub(crate) name: Option<String>,
    pub(crate) status: Status,
    pub(crate) visibility: Visibility,
    pub(crate) protected: bool,
    pub(crate) hidden: bool,
    pub(crate) owner: Option<String>,
    pub(crate) disk_format: Option<String>,
    pub(crate) container_format: Option<String>,
    pub(crate) min_disk: u64,
    pub(crate) min_ram: u64,
    /// Known once the bytes are stored, or staged whole.
    pub(crate) size: Option<u64>,
    pub(crate) virtual_size: Option<u64>,
    pub(crate) hashes: Option<Hashes>,
    pub(crate) created_at: Timestamp,
    pub(crate) updated_at: Timestamp,
    pub(crate) tags: BTreeSet<String>,
    pub(crate) properties: BTreeMap<String, String>,
    /// In the order in which they are read.
    pub(crate) locations: Vec<Location>,
    pub(crate) members: Vec<Member>,
    #[serde(skip)]
    pub(super) shown: Shown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    #[default]
    Queued,
    /// An upload is arriving.
    Saving,
    /// Data is arriving in the staging area, or waits there.
    Uploading,
    Importing,
    Active,
    Deactivated,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Visibility {
    Public,
    Community,
    #[default]
    Shared,
    Private,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hashes {
    pub(crate) md5: String,
    pub(crate) algorithm: String,
    pub(crate) value: String,
}

/// What was learnt of an image's bytes on their way in.
#[derive(Clone)]
pub(crate) struct Content {
    pub(crate) size: u64,
    pub(crate) virtual_size: Option<u64>,
    pub(crate) hashes: Hashes,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Location {
    pub(crate) store: String,
    pub(crate) key: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) project: String,
    pub(crate) status: MemberStatus,
    pub(crate) created_at: Timestamp,
    pub(crate) updated_at: Timestamp,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MemberStatus {
    Pending,
    Accepted,
    Rejected,
}

/// The image's JSON, encoded once a version. A clone is about to be changed, so it starts without.
#[derive(Default)]
pub(super) struct Shown(OnceLock<String>);

impl Clone for Shown {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Record for Image {
    const PREFIX: &'static str = "/image/images/";

    fn id(&self) -> String {
        self.id.clone()
    }
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Saving => "saving",
            Self::Uploading => "uploading",
            Self::Importing => "importing",
            Self::Active => "active",
            Self::Deactivated => "deactivated",
        }
    }
}

impl Location {
    pub(crate) fn id(&self) -> String {
        format!("{}/{}", self.store, self.key)
    }
}

impl Image {
    /// Gives the one transfer that may run the image's first status after `queued`.
    pub(crate) fn leave_queue(&mut self, next: Status) -> Outcome<()> {
        if self.status != Status::Queued {
            let (from, to) = (self.status.name(), next.name());
            return Err(Fault::conflict(format!("Image status transition from {from} to {to} is not allowed")));
        }
        self.status = next;
        Ok(())
    }

    pub(crate) fn activate(&mut self, content: Content) {
        self.status = Status::Active;
        (self.size, self.virtual_size, self.hashes) = (Some(content.size), content.virtual_size, Some(content.hashes));
    }

    pub(crate) fn formats(&self) -> Outcome<Formats> {
        let both = self.disk_format.clone().zip(self.container_format.clone());
        both.map(|(disk, container)| Formats { disk, container }).ok_or_else(|| {
            Fault::bad_request("Properties disk_format, container_format must be set prior to saving data.")
        })
    }

    pub(crate) fn member(&self, project: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.project == project)
    }

    pub(crate) fn is_in(&self, store: &str) -> bool {
        self.locations.iter().any(|location| location.store == store)
    }

    /// A name for a file of the image `id` that no earlier one had.
    pub(crate) fn fresh_key(id: &str) -> String {
        format!("{id}.{:08x}", rand::random::<u32>())
    }

    pub(crate) fn json(&self) -> &str {
        self.shown.0.get_or_init(|| self.view().to_string())
    }

    fn view(&self) -> Value {
        let hashes = self.hashes.as_ref();
        let mut view = json!({
            "id": self.id, "name": self.name, "status": self.status, "visibility": self.visibility,
            "protected": self.protected, "os_hidden": self.hidden, "owner": self.owner, "tags": self.tags,
            "disk_format": self.disk_format, "container_format": self.container_format,
            "min_disk": self.min_disk, "min_ram": self.min_ram, "size": self.size, "virtual_size": self.virtual_size,
            "checksum": hashes.map(|hashes| &hashes.md5),
            "os_hash_algo": hashes.map(|hashes| &hashes.algorithm),
            "os_hash_value": hashes.map(|hashes| &hashes.value),
            "created_at": stamp(self.created_at), "updated_at": stamp(self.updated_at),
            "self": format!("/v2/images/{}", self.id), "file": format!("/v2/images/{}/file", self.id),
            "schema": "/v2/schemas/image",
        });
        for (name, value) in &self.properties {
            view[name] = value.as_str().into();
        }
        if !self.locations.is_empty() {
            view["stores"] = self.locations.iter().map(|at| at.store.as_str()).collect::<Vec<_>>().join(",").into();
        }
        view
    }
}
