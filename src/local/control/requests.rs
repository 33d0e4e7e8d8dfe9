use reqwest::Method;
use serde_json::Value;

use super::Control;
use crate::error::Result;
use crate::plane::control::faults::Matcher;
use crate::plane::control::requests::{PATH, ROLES_PATH, Requests};

impl Control {
    pub(crate) async fn requests(&self, matcher: &Matcher) -> Result<Requests> {
        let service = matcher.service.map(|service| ("service", service.name()));
        let pairs = service.into_iter().chain(matcher.resource.as_deref().map(|resource| ("resource", resource)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        let mut requests: Requests = self.call(Method::GET, &format!("{PATH}?{query}"), None::<()>).await?;
        requests.latest.retain(|request| matcher.matches(&request.asked));
        Ok(requests)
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
