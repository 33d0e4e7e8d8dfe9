//! What an eviction leaves on a pod and on its budget.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::edit::{self, Edit, truth};

/// Says why a pod is about to be deleted, which a Job's failure policy can ask.
pub(crate) fn mark_pod(pod: &mut Value, reason: &str, message: &str, now: Timestamp) {
    let condition = json!({"type": "DisruptionTarget", "status": "True", "reason": reason, "message": message});
    edit::set_condition(&mut pod["status"], condition, now);
}

/// Writes how many more pods may go into a budget's status, or why that cannot be known.
pub(crate) fn allow(status: &mut Value, allowed: Result<i64, &str>, now: Timestamp) {
    let (count, reason, message) = match allowed {
        Ok(count @ 1..) => (count, "SufficientPods", ""),
        Ok(_) => (0, "InsufficientPods", ""),
        Err(cause) => (0, "SyncFailed", cause),
    };
    status.set("disruptionsAllowed", count);
    let condition = json!({"type": "DisruptionAllowed", "status": truth(count > 0), "reason": reason,
        "message": message, "observedGeneration": status["observedGeneration"]});
    edit::set_condition(status, condition, now);
}
