use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::keys::{KeyListing, PATH};

impl Control {
    pub(crate) async fn keys(&self) -> Result<KeyListing> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn rotate_keys(&self) -> Result<KeyListing> {
        self.call(Method::POST, PATH, None::<()>).await
    }
}
