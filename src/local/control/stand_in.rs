use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::stand_in::{PATH, StandIn, Wanted};

impl Control {
    pub(crate) async fn stand_in(&self, wanted: Wanted) -> Result<StandIn> {
        self.call(Method::POST, PATH, Some(wanted)).await
    }
}
