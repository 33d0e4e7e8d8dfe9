//! The managed fields of a write. They travel beside the object, as JSON, which is empty where there are none.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{DEEPEST_OBJECT, Kind, Part, Registry, Subresource, Write};
use crate::model::kube::operations::is_deeper;
use crate::model::kube::ownership::{Author, Owners, Topology};
use crate::plane::apiserver::ApiResult;

const CONTROLLERS: &str = "kube-controller-manager";

pub(super) fn decode(json: &[u8]) -> ApiResult<Owners> {
    Ok(if json.is_empty() { Owners::default() } else { serde_json::from_slice(json)? })
}

pub(super) fn encode(owners: &Owners) -> ApiResult<Vec<u8>> {
    Ok(if owners.is_empty() { Vec::new() } else { serde_json::to_vec(owners)? })
}

/// Takes out the managed fields that a client sent. They count if they are sound; `[]` and `[{}]` clear them.
pub(super) fn take_sent(object: &mut Value) -> Option<Owners> {
    let sent = object.get_mut("metadata")?.as_object_mut()?.remove("managedFields")?;
    // The list, an entry and a path's `.` are all that sound ones add to an object's depth.
    if is_deeper(&sent, DEEPEST_OBJECT + 3) {
        return None;
    }
    if sent == json!([{}]) { Some(Owners::default()) } else { Owners::deserialize(&sent).ok() }
}

impl Registry {
    pub(super) fn author<'a>(&self, kind: &'a Kind, part: Part, write: &'a Write) -> Author<'a> {
        let out_of_reach: &[&str] = match part {
            Part::Status if matches!(kind.topology, Topology::Custom(_)) => &["metadata", "spec"],
            Part::Status => &["spec"],
            _ if kind.has(Subresource::Status) => &["status"],
            _ => &[],
        };
        Author {
            manager: write.manager.as_deref().unwrap_or(CONTROLLERS),
            api_version: &kind.api_version,
            subresource: part.subresource(),
            out_of_reach,
            topology: &kind.topology,
            now: (part != Part::Scale).then(|| self.clock.now()),
        }
    }
}
