use std::time::Duration;

use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::settle::PATH;

impl Control {
    pub(crate) async fn settle(&self, timeout: Duration) -> Result<()> {
        self.call_and_wait(Method::GET, &format!("{PATH}?millis={}", timeout.as_millis()), None::<()>).await
    }
}
