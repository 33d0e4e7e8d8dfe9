use std::time::Duration;

use reqwest::Method;

use super::Control;
use crate::error::{Reason, Result};
use crate::plane::control::settle::{COURTESY, PATH};

impl Control {
    pub(crate) async fn settle(&self, timeout: Duration) -> Result<()> {
        self.call_and_wait(Method::GET, &format!("{PATH}?millis={}", timeout.as_millis()), None::<()>).await
    }

    /// As [`Self::settle`], but a plane that stays busy is no failure.
    pub(in crate::local) async fn catch_up(&self) -> Result<()> {
        self.settle(COURTESY).await.or_else(|error| if error.reason == Reason::Timeout { Ok(()) } else { Err(error) })
    }
}
