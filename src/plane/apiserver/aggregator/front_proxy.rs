//! The certificate by which an extension server knows that it may believe the aggregator's `X-Remote-*` headers.

use std::sync::Arc;

use http::{HeaderMap, HeaderName, HeaderValue};
use k8s_openapi::api::core::v1::ConfigMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::plane::apiserver::access::User;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::pki::{Authority, Certified};
use crate::plane::store::{Reader, Record, Transaction};
use crate::sys::tls::ClientCertificate;

const CLIENT_NAME: &str = "front-proxy-client";
/// Where extension servers look all this up.
const PUBLISHED: (&str, &str) = ("kube-system", "extension-apiserver-authentication");
pub(super) const HEADER_PREFIX: &str = "x-remote-";
const NOT_IN_HEADER_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// It has an authority of its own, so that it is no user's certificate and no user's is it.
#[derive(Serialize, Deserialize)]
struct FrontProxy {
    authority: String,
    client: Certified,
}

impl Record for FrontProxy {
    const PREFIX: &'static str = "/cairn/front-proxy";

    fn id(&self) -> String {
        String::new()
    }
}

pub(super) fn certificate(registry: &Registry) -> Option<ClientCertificate> {
    let Certified { certificate, key } = &registry.store.record::<FrontProxy>("")?.client;
    Some(ClientCertificate { chain: certificate.as_bytes().into(), key: key.expose().into() })
}

/// Makes the certificate if there is none, and tells extension servers of it and of `users`, the users' authority.
pub(crate) async fn ensure(registry: &Arc<Registry>, users: &str) -> ApiResult<()> {
    let (authority, fresh) = match registry.store.record::<FrontProxy>("") {
        Some(kept) => (kept.authority.clone(), None),
        None => {
            let issuer = Authority::new("cairn-front-proxy-ca").map_err(ApiError::internal)?;
            let client = issuer.client(CLIENT_NAME, None).map_err(ApiError::internal)?;
            (issuer.certificate(), Some(FrontProxy { authority: issuer.certificate(), client }))
        }
    };
    let save = registry.store.transact(|transaction: &mut Transaction<'_>| {
        fresh.iter().for_each(|record| transaction.save(record));
        ApiResult::Ok(())
    });
    let data = json!({
        "client-ca-file": users,
        "requestheader-client-ca-file": authority,
        "requestheader-allowed-names": json!([CLIENT_NAME]).to_string(),
        "requestheader-username-headers": r#"["X-Remote-User"]"#,
        "requestheader-group-headers": r#"["X-Remote-Group"]"#,
        "requestheader-extra-headers-prefix": r#"["X-Remote-Extra-"]"#,
    });
    let (maps, (namespace, name)) = (Api::<ConfigMap>::new(registry), PUBLISHED);
    let publish = async {
        match maps.get(namespace, name)? {
            Some(map) => maps.edit(&map, Part::Main, |map: &mut Value| map["data"] = data.clone()).await,
            None => maps.create(namespace, json!({"metadata": {"name": name}, "data": data})).await,
        }
    };
    tokio::try_join!(save, publish).map(drop)
}

/// A name or value that no header can hold is an error, since leaving it out would pass for another user.
pub(super) fn introduce(user: &User, headers: &mut HeaderMap) -> Result<(), String> {
    let extras = user.extra.iter().flat_map(|(key, values)| {
        let name = format!("extra-{}", utf8_percent_encode(key, NOT_IN_HEADER_NAMES));
        values.iter().map(move |value| (name.clone(), value))
    });
    let groups = user.groups.iter().map(|group| ("group".to_owned(), group));
    for (name, value) in [("user".to_owned(), &user.name)].into_iter().chain(groups).chain(extras) {
        let header = HeaderName::try_from([HEADER_PREFIX, &name].concat()).ok().zip(HeaderValue::try_from(value).ok());
        let (name, value) =
            header.filter(|_| value.trim() == value).ok_or_else(|| format!("{value:?} cannot be sent in a header"))?;
        headers.append(name, value);
    }
    Ok(())
}
