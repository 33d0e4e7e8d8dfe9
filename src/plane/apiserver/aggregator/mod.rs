//! The first of the three servers: it hands a group's version to the server that its APIService names.

pub(crate) mod front_proxy;

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use futures_util::future::join_all;
use http::request::Parts;
use http::{HeaderMap, HeaderName, Method, header};
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use reqwest::RequestBuilder;
use serde_json::{Value, json};

use super::access::User;
use super::api_groups::GroupVersion;
use super::handlers::body;
use super::registry::{Registry, stored};
use super::status::Why;
use super::{ApiError, ApiResult, outbound};
use crate::model::kube::edit::{self, Edit};
use crate::plane::calls;
use crate::plane::pki::ADMIN_GROUP;
use crate::plane::store::{Entry, Reader};

const DISCOVERY_PATIENCE: Duration = Duration::from_secs(5);
/// For the head of an answer; a watch's body may take for ever.
const PATIENCE: Duration = Duration::from_secs(60);
const OWN_GROUP: &str = "apiregistration.k8s.io";
const OF_ONE_HOP: [HeaderName; 5] =
    [header::CONNECTION, header::HOST, header::TE, header::TRANSFER_ENCODING, header::UPGRADE];

pub(crate) enum Availability {
    Local,
    Passed,
    Failed { reason: &'static str, message: String },
}

impl Availability {
    pub(crate) fn condition(&self) -> Value {
        let (holds, reason, message) = match self {
            Self::Local => (true, "Local", "Local APIServices are always available"),
            Self::Passed => (true, "Passed", "all checks passed"),
            Self::Failed { reason, message } => (false, *reason, message.as_str()),
        };
        json!({"type": "Available", "status": edit::truth(holds), "reason": reason, "message": message})
    }
}

/// An APIService that names a server.
pub(crate) struct Remote(Arc<Value>);

impl Registry {
    pub(crate) fn remotes(&self) -> Vec<Remote> {
        self.store
            .list(&self.built_in::<APIService>().prefix(""))
            .iter()
            .filter_map(|entry| Remote::of(entry))
            .collect()
    }

    pub(crate) fn remote(&self, group: &str, version: &str) -> Option<Remote> {
        Remote::of(&*self.store.get(&self.built_in::<APIService>().key("", &format!("{version}.{group}")))?)
    }

    /// With `in_full`, those that are available are asked for their resources.
    pub(super) async fn remote_versions(&self, in_full: bool) -> Vec<GroupVersion> {
        let describe = async |remote: Remote| {
            let [of_group, of_version] =
                ["groupPriorityMinimum", "versionPriority"].map(|name| remote.spec()[name].as_i64().unwrap_or(0));
            let list = if in_full && remote.is_available() { remote.discover(self).await.ok() } else { None };
            GroupVersion {
                group: remote.group().to_owned(),
                version: remote.version().to_owned(),
                priority: (of_group, of_version),
                resources: list.map(|list| list.items("resources").to_vec()),
            }
        };
        let mut asked = Vec::new();
        for remote in self.remotes() {
            asked.push(describe(remote));
        }
        join_all(asked).await
    }

    /// The server for a path under `/apis/GROUP/VERSION`, or for that version's OpenAPI.
    pub(super) fn remote_at(&self, path: &str) -> Option<Remote> {
        let mut segments = path.strip_prefix("/openapi/v3").unwrap_or(path).strip_prefix("/apis/")?.split('/');
        self.remote(segments.next()?, segments.next()?)
    }
}

impl Remote {
    fn of(entry: &Entry) -> Option<Self> {
        let remote = Self(entry.view(|_| stored::json(entry)).ok()?);
        // The aggregator's own group stays here, so that any mistake can be undone.
        (remote.spec().get("service").is_some() && !["", OWN_GROUP].contains(&remote.group())).then_some(remote)
    }

    pub(crate) fn spec(&self) -> &Value {
        &self.0["spec"]
    }

    pub(crate) fn group(&self) -> &str {
        self.spec().text("group")
    }

    pub(crate) fn version(&self) -> &str {
        self.spec().text("version")
    }

    pub(super) fn is_available(&self) -> bool {
        self.0["status"]
            .items("conditions")
            .iter()
            .any(|found| found["type"] == "Available" && found["status"] == "True")
    }

    fn request(
        &self,
        registry: &Registry,
        user: &User,
        (method, target): (Method, &str),
        mut headers: HeaderMap,
    ) -> Result<RequestBuilder, String> {
        front_proxy::introduce(user, &mut headers)?;
        Ok(registry
            .destination(self.spec(), front_proxy::certificate(registry))?
            .request(method, target)
            .headers(headers))
    }

    /// Its `APIResourceList`.
    pub(crate) async fn discover(&self, registry: &Registry) -> Result<Value, String> {
        let user = User::new("system:kube-aggregator".to_owned(), vec![ADMIN_GROUP.to_owned()]);
        let path = format!("/apis/{}/{}", self.group(), self.version());
        let request = self.request(registry, &user, (Method::GET, &path), HeaderMap::new())?;
        outbound::read_json(request.timeout(DISCOVERY_PATIENCE).send().await.map_err(calls::cause)?).await
    }

    pub(super) async fn proxy(
        &self,
        registry: &Registry,
        user: &User,
        head: &Parts,
        body: Body,
    ) -> ApiResult<Response> {
        if head.headers.contains_key(header::UPGRADE) {
            return Err(ApiError::bad_request("the local plane does not pass upgraded connections to an APIService"));
        }
        // The request was authorized by its path as written, which a URL parser would shorten.
        if head
            .uri
            .path()
            .split(['/', '\\'])
            .any(|segment| [".", ".."].contains(&&*segment.to_lowercase().replace("%2e", ".")))
        {
            return Err(ApiError::bad_request("a path may not hold . or .."));
        }
        let unavailable = |cause: String| {
            let name = format_args!("{}.{}", self.version(), self.group());
            ApiError::new(Why::ServiceUnavailable, format_args!("error trying to reach the server of {name}: {cause}"))
        };
        let says_who = |name: &str| {
            name == "authorization" || name.starts_with("impersonate-") || name.starts_with(front_proxy::HEADER_PREFIX)
        };
        let target = head.uri.path_and_query().map_or("/", |target| target.as_str());
        let request = self.request(registry, user, (head.method.clone(), target), passed_on(&head.headers, says_who));
        let sent = request.map_err(unavailable)?.body(body::bytes(body).await?).send();
        let answer =
            tokio::time::timeout(PATIENCE, sent).await.map_err(|_| unavailable("it does not answer".to_owned()))?;
        let answer = answer.map_err(|cause| unavailable(calls::cause(cause)))?;

        let mut response = Response::default();
        (*response.status_mut(), *response.headers_mut()) = (answer.status(), passed_on(answer.headers(), |_| false));
        Ok(response.map(|()| Body::from_stream(answer.bytes_stream())))
    }
}

fn passed_on(headers: &HeaderMap, withheld: impl Fn(&str) -> bool) -> HeaderMap {
    let kept = headers.iter().filter(|(name, _)| !OF_ONE_HOP.contains(name) && !withheld(name.as_str()));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}
