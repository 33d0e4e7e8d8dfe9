//! Calls the controls of a running plane with its admin certificate, a file a control.

mod clock;
mod faults;
mod keys;
mod nodes;
mod requests;
mod routes;
mod settle;
mod sim;
mod snapshots;
mod stand_in;

use reqwest::{Method, Request, Response, header};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Running;
use crate::client::Session;
use crate::client::guard::Guard;
use crate::client::http::{ClientCertificate, TlsSettings, Transport, TransportSettings, readable};
use crate::error::{Error, Reason, Result};
use crate::plane::Pki;

pub(crate) struct Control {
    server: String,
    transport: Transport,
    guard: Guard,
}

impl Control {
    pub(crate) fn of(plane: &Running, session: &Session) -> Result<Self> {
        let pki = Pki::load(&plane.state_dir)?.ok_or_else(|| {
            Error::new(Reason::Corrupt, format!("the certificates in {} are gone", plane.state_dir.display()))
                .hint("restart the plane")
        })?;
        let certificate =
            Some(ClientCertificate { chain: pki.admin.certificate.into(), key: pki.admin.key.expose().into() });
        let tls =
            TlsSettings { authorities: Some(pki.authority.certificate.into()), certificate, ..Default::default() };
        let transport = Transport::new(
            TransportSettings { tls, proxy: None, patience: session.selection.request_timeout },
            session.user.clone(),
        )?;
        let server = plane.endpoints.kubernetes.clone();
        let address = server.parse().map_err(|cause| Error::new(Reason::Corrupt, format!("{server:?}: {cause}")))?;
        Ok(Self { server, transport, guard: Guard::new(session, &address) })
    }

    async fn call<T: DeserializeOwned>(&self, method: Method, path: &str, body: Option<impl Serialize>) -> Result<T> {
        self.read(self.transport.send(self.request(method, path, body)?).await?).await
    }

    /// For a control that may rightly take longer than any request should.
    async fn call_and_wait<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<impl Serialize>,
    ) -> Result<T> {
        self.read(self.transport.send_once(self.request(method, path, body)?).await?).await
    }

    fn request(&self, method: Method, path: &str, body: Option<impl Serialize>) -> Result<Request> {
        if !method.is_safe() {
            self.guard.permit()?;
        }
        let unsendable = |cause: &dyn std::fmt::Display| Error::invalid(format!("cannot ask the plane: {cause}"));
        let mut request =
            Request::new(method, format!("{}{path}", self.server).parse().map_err(|cause| unsendable(&cause))?);
        if let Some(body) = body {
            request.headers_mut().insert(header::CONTENT_TYPE, header::HeaderValue::from_static("application/json"));
            *request.body_mut() = Some(serde_json::to_vec(&body).map_err(|cause| unsendable(&cause))?.into());
        }
        Ok(request)
    }

    async fn read<T: DeserializeOwned>(&self, response: Response) -> Result<T> {
        let status = response.status();
        if status.is_success() {
            return self.transport.json(response).await;
        }
        let body = self.transport.bytes(response).await?;
        Err(serde_json::from_slice(&body).unwrap_or_else(|_| {
            Error::http(status.as_u16(), format!("the plane answered {status}: {}", readable(&body)))
                .hint("if another version of cairn started it, restart it")
        }))
    }
}
