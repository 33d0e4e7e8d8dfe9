use reqwest::Method;
use serde_json::Value;

use super::Control;
use crate::error::Result;
use crate::plane::control::requests::{PATH, ROLES_PATH, Requests};

impl Control {
    pub(crate) async fn requests(&self) -> Result<Requests> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn clear_requests(&self) -> Result<()> {
        self.call(Method::DELETE, PATH, None::<()>).await
    }

    /// The Roles and the ClusterRole that cover what `user` asked of Kubernetes.
    pub(crate) async fn roles_needed_by(&self, user: &str) -> Result<Vec<Value>> {
        let user: String = form_urlencoded::byte_serialize(user.as_bytes()).collect();
        self.call(Method::GET, &format!("{ROLES_PATH}?user={user}"), None::<()>).await
    }
}
