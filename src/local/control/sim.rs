use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::sim::{PATH, SimRule};

impl Control {
    pub(crate) async fn sim_rules(&self) -> Result<Vec<SimRule>> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn add_sim_rule(&self, rule: &SimRule) -> Result<SimRule> {
        self.call(Method::POST, PATH, Some(rule)).await
    }

    /// Without an id, all.
    pub(crate) async fn clear_sim_rules(&self, id: Option<u32>) -> Result<()> {
        self.call(Method::DELETE, PATH, Some(id)).await
    }
}
