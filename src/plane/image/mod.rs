//! Glance v2.

use std::sync::Arc;

use axum::Router;

use super::Ground;
use super::identity::Identity;
use crate::error::Result;

/// The image service's flags of `local up` and `local serve`.
#[derive(Clone, Default, clap::Args, serde::Serialize, serde::Deserialize, PartialEq)]
pub(crate) struct ImageOptions {}

pub(super) async fn open(_ground: Ground, _identity: Arc<Identity>, _options: ImageOptions) -> Result<Router> {
    Ok(Router::new())
}
