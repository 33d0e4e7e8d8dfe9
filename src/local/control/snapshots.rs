use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::snapshots::{PATH, Place, RESET_PATH, RESTORE_PATH, Summary};

impl Control {
    pub(crate) async fn snapshots(&self) -> Result<Vec<Summary>> {
        self.call_and_wait(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn save_snapshot(&self, place: &Place) -> Result<Summary> {
        self.call_and_wait(Method::POST, PATH, Some(place)).await
    }

    pub(crate) async fn restore_snapshot(&self, place: &Place) -> Result<Summary> {
        self.call_and_wait(Method::POST, RESTORE_PATH, Some(place)).await
    }

    pub(crate) async fn delete_snapshot(&self, name: &str) -> Result<()> {
        self.call_and_wait(Method::DELETE, PATH, Some(name)).await
    }

    /// Returns the volumes whose data it left alone.
    pub(crate) async fn reset(&self) -> Result<Vec<String>> {
        self.call_and_wait(Method::POST, RESET_PATH, None::<()>).await
    }
}
