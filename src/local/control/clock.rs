use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::clock::{Advance, ClockReading, PATH};

impl Control {
    pub(crate) async fn clock(&self) -> Result<ClockReading> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn advance_clock(&self, advance: Advance) -> Result<ClockReading> {
        self.call_and_wait(Method::POST, PATH, Some(advance)).await
    }
}
