//! Turns a request into a stream, in the best protocol that the server and whatever stands before it will carry.

use super::{Call, Kube};
use crate::error::{Error, Reason, Result, root_cause};
use crate::model::kube::stream::handshake::Offer;
use crate::model::kube::stream::{Connection, Protocol, Purpose};

impl Kube {
    /// `call` gives the path and the query.
    pub(crate) async fn upgrade(&self, call: &Call, purpose: Purpose) -> Result<(Connection, Protocol)> {
        let mut refusals = Vec::new();
        for protocol in purpose.protocols() {
            match self.upgrade_to(call, purpose, protocol).await {
                Ok(connection) => return Ok((connection, protocol)),
                // Only after a refusal is it certain that no command has started. A 403 may be about the method.
                Err(error) if error.code.is_some_and(|code| ![401, 404].contains(&code)) => refusals.push(error),
                Err(error) => return Err(error),
            }
        }
        // The POST's refusal names the permission that counts, unless all it says is that a proxy dropped the upgrade.
        let is_telling = |error: &Error| error.reason == Reason::Forbidden && error.message.contains("is forbidden");
        let telling = [1, 0].into_iter().find(|at| is_telling(&refusals[*at]));
        Err(refusals.swap_remove(telling.unwrap_or(0)))
    }

    async fn upgrade_to(&self, call: &Call, purpose: Purpose, protocol: Protocol) -> Result<Connection> {
        let offer = Offer::new(purpose, protocol);
        let call = Call { method: protocol.method(), ..call.clone() }.accept("*/*").headers(offer.headers.clone());
        let response = self.send(&call).await?.response;
        let status = response.status();
        if !offer.is_accepted(status, response.headers()) {
            let message = format!("unable to upgrade connection: the answer was {status}, in none of the protocols");
            let error = Error::new(Reason::Server, message).hint("a proxy on the way must pass WebSockets or SPDY");
            return Err(Error { code: status.is_success().then_some(status.as_u16()), ..error });
        }
        let broken = |cause| Error::new(Reason::Unreachable, format!("unable to upgrade connection: {cause}"));
        Ok(Box::new(response.upgrade().await.map_err(|cause| broken(root_cause(&cause)))?))
    }
}
