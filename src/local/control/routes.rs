use reqwest::Method;

use super::Control;
use crate::error::Result;
use crate::plane::control::routes::{PATH, Route, ServicePort};

impl Control {
    pub(crate) async fn routes(&self) -> Result<Vec<Route>> {
        self.call(Method::GET, PATH, None::<()>).await
    }

    pub(crate) async fn add_route(&self, route: Route) -> Result<Vec<Route>> {
        self.call(Method::POST, PATH, Some(route)).await
    }

    pub(crate) async fn remove_route(&self, from: ServicePort) -> Result<Vec<Route>> {
        self.call(Method::DELETE, PATH, Some(from)).await
    }
}
