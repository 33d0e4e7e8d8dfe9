//! The calls that the API server itself makes: to webhooks, and to the servers behind APIServices.

mod config;
mod route;

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::{Method, header};
use k8s_openapi::api::core::v1::Service;
use parking_lot::Mutex;
use reqwest::{Client, RequestBuilder, Response, Url};
use serde_json::Value;

pub(crate) use config::{REVIEW_VERSIONS, validate_client_config, validate_review_versions};
pub(crate) use route::{Route, ServicePort};

use super::registry::{LARGEST_OBJECT, Registry, stored};
use crate::model::kube::edit::Edit;
use crate::plane::calls;
use crate::plane::store::Reader;
use crate::sys::tls::{ClientCertificate, TlsSettings};

const MOST_CLIENTS: usize = 64;
/// A conversion answers with a whole list.
const LARGEST_ANSWER: usize = 32 * LARGEST_OBJECT;

/// A client, with its open connections, for each way of trusting.
#[derive(Default)]
pub(crate) struct Outbound(Mutex<Vec<(TlsSettings, Client)>>);

pub(crate) struct Destination {
    client: Client,
    url: Url,
    /// Where the URL is only the way to a Service.
    host: Option<String>,
}

impl Outbound {
    fn client(&self, settings: TlsSettings) -> Result<Client, String> {
        let mut clients = self.0.lock();
        if let Some((_, client)) = clients.iter().find(|(known, _)| *known == settings) {
            return Ok(client.clone());
        }
        let client = calls::client(settings.clone())?;
        if clients.len() == MOST_CLIENTS {
            clients.remove(0);
        }
        clients.push((settings, client.clone()));
        Ok(client)
    }
}

impl Registry {
    /// `config` is a webhook's `clientConfig` or an APIService's `spec`, which have the same members for this.
    pub(crate) fn destination(
        &self,
        config: &Value,
        certificate: Option<ClientCertificate>,
    ) -> Result<Destination, String> {
        let (url, host) = match config.get("service") {
            None => (config.text("url").to_owned(), None),
            Some(named) => {
                let port = named["port"].as_u64().and_then(|port| port.try_into().ok()).unwrap_or(443);
                let [namespace, service] = ["namespace", "name"].map(|member| named.text(member).to_owned());
                let wanted = ServicePort { namespace, service, port };
                (format!("https://{}{}", self.address_of(&wanted)?, named.text("path")), Some(wanted.host()))
            }
        };
        let authorities = STANDARD.decode(config.text("caBundle")).ok().filter(|pem| !pem.is_empty());
        let insecure = config["insecureSkipTLSVerify"] == true;
        let client =
            self.outbound.client(TlsSettings { authorities, certificate, insecure, server_name: host.clone() })?;
        Ok(Destination { client, url: url.parse().map_err(|cause| format!("{url:?} is no URL: {cause}"))?, host })
    }

    fn address_of(&self, wanted: &ServicePort) -> Result<String, String> {
        if let Some(route) = self.store.record::<Route>(&wanted.to_string()) {
            return Ok(route.to.to_string());
        }
        let entry = self.store.get(&self.built_in::<Service>().key(&wanted.namespace, &wanted.service));
        let service = entry.and_then(|entry| stored::typed::<Service>(&entry).ok());
        let spec = service.as_ref().and_then(|service| service.spec.as_ref());
        match spec
            .filter(|spec| spec.type_.as_deref() == Some("ExternalName"))
            .and_then(|spec| spec.external_name.as_ref())
        {
            Some(host) => Ok(format!("{host}:{}", wanted.port)),
            None => Err(format!(
                "the local plane does not route Service addresses; run `cairn local route {wanted} 127.0.0.1:PORT`"
            )),
        }
    }

    /// Posts a review to a webhook and returns its answer, or why there is none.
    pub(crate) async fn call_webhook(
        &self,
        config: &Value,
        review: &Value,
        patience: Duration,
    ) -> Result<Value, String> {
        let destination = self.destination(config, None)?;
        let target = format!("{}?timeout={}s", destination.url.path(), patience.as_secs());
        let request = destination.request(Method::POST, &target).header(header::ACCEPT, "application/json");
        let response = request.json(review).timeout(patience).send().await.map_err(calls::cause)?;
        read_json(response).await
    }
}

impl Destination {
    /// `target` is a path, perhaps with a query.
    pub(crate) fn request(&self, method: Method, target: &str) -> RequestBuilder {
        let (mut url, (path, query)) = (self.url.clone(), target.split_once('?').unwrap_or((target, "")));
        url.set_path(path);
        url.set_query(Some(query).filter(|query| !query.is_empty()));
        self.host.iter().fold(self.client.request(method, url), |request, host| request.header(header::HOST, host))
    }
}

pub(crate) async fn read_json(mut response: Response) -> Result<Value, String> {
    if !response.status().is_success() {
        return Err(format!("the server answered {}", response.status()));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(calls::cause)? {
        if bytes.len() + chunk.len() > LARGEST_ANSWER {
            return Err(format!("the answer is over {LARGEST_ANSWER} bytes"));
        }
        bytes.extend_from_slice(&chunk);
    }
    serde_json::from_slice(&bytes).map_err(|cause| format!("the answer is not JSON: {cause}"))
}
