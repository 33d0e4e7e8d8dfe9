use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::faults::{Fault, FaultRule, PATH};

impl Control {
    pub(crate) async fn faults(&self) -> Result<Vec<Fault>> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn add_fault(&self, rule: &FaultRule) -> Result<Fault> {
        self.call(Method::POST, PATH, Some(rule)).await
    }

    /// Without an id, all. Returns those that were cleared.
    pub(crate) async fn clear_faults(&self, id: Option<u32>) -> Result<Vec<Fault>> {
        self.call(Method::DELETE, PATH, Some(id)).await
    }
}
