//! The record of one import.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plane::store::Record;

const KEPT_FOR: Duration = Duration::from_secs(48 * 3600);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Task {
    pub(crate) id: String,
    pub(crate) kind: String,
    pub(crate) status: TaskStatus,
    pub(crate) image_id: String,
    pub(crate) owner: Option<String>,
    pub(crate) user_id: String,
    pub(crate) request_id: String,
    pub(crate) input: Value,
    pub(crate) message: String,
    pub(crate) created_at: Timestamp,
    pub(crate) updated_at: Timestamp,
    /// Set when the task ends.
    pub(crate) expires_at: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TaskStatus {
    Pending,
    Processing,
    Success,
    Failure,
}

impl Record for Task {
    const PREFIX: &'static str = "/image/tasks/";

    fn id(&self) -> String {
        self.id.clone()
    }
}

impl Task {
    pub(crate) fn moved_to(&self, status: TaskStatus, message: String, now: Timestamp) -> Self {
        let expires_at = matches!(status, TaskStatus::Success | TaskStatus::Failure).then(|| now + KEPT_FOR);
        Self { status, message, updated_at: now, expires_at, ..self.clone() }
    }

    pub(crate) fn has_expired(&self, now: Timestamp) -> bool {
        self.expires_at.is_some_and(|end| end <= now)
    }
}
