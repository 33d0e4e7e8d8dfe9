//! A pod joins a gang with the label `gang`, and says with the label `gang-size` how many pods that takes.

use std::time::Duration;

use cairn::scheduler::{self, NodeInfo, Permit, Plugin, PodInfo, Refusal, Snapshot};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Gang {
    /// How long members keep their room while they wait for the rest.
    patience_seconds: u64,
}

/// The pod's gang and its size, if it is in one.
fn membership(pod: &PodInfo) -> Result<Option<(&str, usize)>, Refusal> {
    let Some(gang) = pod.label("gang") else { return Ok(None) };
    let size = pod.label("gang-size").and_then(|size| size.parse().ok());
    size.map(|size| Some((gang, size)))
        .ok_or_else(|| Refusal::unsuitable("waiting for a number in the label gang-size"))
}

impl Plugin for Gang {
    fn pre_enqueue(&self, pod: &PodInfo) -> Result<(), Refusal> {
        membership(pod).map(drop)
    }

    /// The snapshot shows the members that wait here as well as those that are bound, so the plugin keeps no state.
    fn permit(&self, pod: &PodInfo, _: &NodeInfo, snapshot: &Snapshot) -> Permit {
        let Ok(Some((gang, size))) = membership(pod) else { return Permit::Allow };
        let is_member = |other: &&PodInfo| {
            other.namespace() == pod.namespace() && other.label("gang") == Some(gang) && !other.is_terminating()
        };
        if snapshot.nodes().flat_map(NodeInfo::pods).filter(is_member).count() >= size {
            Permit::Allow
        } else {
            Permit::Wait(Duration::from_secs(self.patience_seconds))
        }
    }
}

pub fn register() {
    scheduler::register("Gang", |args| serde_json::from_value::<Gang>(args).map_err(|cause| cause.to_string()));
}
