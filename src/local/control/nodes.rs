use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::nodes::{Change, PATH, Summary};

impl Control {
    pub(crate) async fn nodes(&self) -> Result<Vec<Summary>> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn change_nodes(&self, change: Change) -> Result<Vec<Summary>> {
        self.call_and_wait(Method::POST, PATH, Some(change)).await
    }
}
