//! Where on this machine the calls to a Service go, since Service addresses are not routed.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::kube::names;
use crate::plane::store::Record;

/// `NAMESPACE/SERVICE:PORT`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ServicePort {
    pub(crate) namespace: String,
    pub(crate) service: String,
    pub(crate) port: u16,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Route {
    #[serde(flatten)]
    pub(crate) from: ServicePort,
    pub(crate) to: SocketAddr,
}

impl Record for Route {
    const PREFIX: &'static str = "/cairn/routes/";

    fn id(&self) -> String {
        self.from.to_string()
    }
}

impl ServicePort {
    /// The name that its certificate must hold.
    pub(super) fn host(&self) -> String {
        format!("{}.{}.svc", self.service, self.namespace)
    }
}

impl fmt::Display for ServicePort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}:{}", self.namespace, self.service, self.port)
    }
}

impl FromStr for ServicePort {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(namespace, rest)| Some((namespace, rest.split_once(':')?)));
        let (namespace, (service, port)) = parts.ok_or("write it as NAMESPACE/SERVICE:PORT")?;
        names::dns_label(namespace).and(names::dns_label(service))?;
        let port = port.parse().ok().filter(|port| *port > 0).ok_or("the port must be a number from 1 to 65535")?;
        Ok(Self { namespace: namespace.to_owned(), service: service.to_owned(), port })
    }
}
