use crate::scheduler::plugin::{Scoring, scorer_if};
use crate::scheduler::{MAX_SCORE, NodeInfo, Plugin, PodInfo, Snapshot};

/// Less than this is not worth a point.
const LEAST: i64 = 23 << 20;
/// This much for each container earns the full score.
const PLENTY: i64 = 1000 << 20;

/// Prefers a node that has the pod's images. A rare image counts for less, or its few nodes would get every pod.
#[derive(Default)]
pub(super) struct ImageLocality;

impl Plugin for ImageLocality {
    fn pre_score<'a>(&'a self, pod: &'a PodInfo, _: &[&NodeInfo], snapshot: &'a Snapshot) -> Scoring<'a> {
        let (images, nodes) = (snapshot.images(), snapshot.nodes.len());
        if images.is_empty() {
            return Ok(None);
        }
        let (mut bytes, mut plenty) = (vec![0_i64; nodes], 0);
        for container in pod.spec().init_containers.iter().flatten().chain(&pod.spec().containers) {
            plenty += PLENTY;
            let name = container.image.as_deref().unwrap_or_default();
            let tag = if name.rfind(':') > name.rfind('/') { "" } else { ":latest" };
            let holders = images.get(&format!("{name}{tag}")).map(Vec::as_slice).unwrap_or_default();
            let spread = holders.len() as f64 / nodes as f64;
            for (slot, size) in holders {
                bytes[*slot] = bytes[*slot].saturating_add((*size as f64 * spread) as i64);
            }
        }
        scorer_if(plenty > 0, move |node: &NodeInfo| {
            MAX_SCORE * (bytes[node.slot].clamp(LEAST, plenty) - LEAST) / (plenty - LEAST)
        })
    }
}
