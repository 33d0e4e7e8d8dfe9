//! What an import was asked to do.

use serde_json::{Value, json};
use url::Url;

use crate::model::disk::digest::Algorithm;
use crate::plane::image::catalogue::Status;
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::stores::Stores;
use crate::plane::image::web;

pub(crate) const METHODS: [&str; 3] = ["glance-direct", "web-download", "copy-image"];

pub(super) enum Method {
    Staged,
    Web(Url),
    Copy,
    /// The bytes stay where they are, and the http store refers to them.
    Location {
        url: Url,
        expected: Option<(Algorithm, String)>,
    },
}

pub(crate) struct Request {
    pub(super) method: Method,
    pub(super) stores: Vec<String>,
    pub(super) all_stores: bool,
    pub(super) all_must_succeed: bool,
    /// As the task shows it.
    body: Value,
}

impl Method {
    pub(super) fn needs(&self) -> Status {
        match self {
            Self::Staged => Status::Uploading,
            Self::Web(_) | Self::Location { .. } => Status::Queued,
            Self::Copy => Status::Active,
        }
    }
}

impl Request {
    /// The body of `POST /import`, and the store that its header may name.
    pub(in crate::plane::image) fn import(mut body: Value, header: Option<&str>, known: &Stores) -> Outcome<Self> {
        let method = match body["method"]["name"].as_str() {
            Some("glance-direct") => Method::Staged,
            Some("web-download") => Method::Web(take_url(&mut body["method"]["uri"])?),
            Some("copy-image") => Method::Copy,
            Some(other) => return Err(Fault::bad_request(format!("Unknown import method name '{other}'."))),
            None => return Err(Fault::bad_request("An import needs a method with a name")),
        };
        let flag = |name, default| match body.get(name) {
            Some(given) => given.as_bool().ok_or_else(|| Fault::bad_request(format!("{name} must be true or false"))),
            None => Ok(default),
        };
        let (all_stores, all_must_succeed) = (flag("all_stores", false)?, flag("all_stores_must_succeed", true)?);
        let mut stores: Vec<String> = match (all_stores, body.get("stores"), header) {
            (true, None, None) => known.names(false).cloned().collect(),
            (false, Some(stores), None) => serde_json::from_value(stores.clone()).unwrap_or_default(),
            (false, None, header) => vec![header.unwrap_or(&known.default).to_owned()],
            _ => return Err(Fault::bad_request("Give only one of all_stores, stores and X-Image-Meta-Store")),
        };
        if stores.is_empty() {
            return Err(Fault::bad_request("stores must be a list of at least one name"));
        }
        let mut seen = std::collections::HashSet::new();
        stores.retain(|store| seen.insert(store.clone()));
        stores.iter().try_for_each(|store| known.writable(store).map(drop))?;
        Ok(Self { method, stores, all_stores, all_must_succeed, body })
    }

    /// The body of `POST /locations`.
    pub(in crate::plane::image) fn location(mut body: Value, known: &Stores) -> Outcome<Self> {
        let store = known.names(true).next();
        let store = store.ok_or_else(|| Fault::forbidden("A location needs an http store, and none is declared"))?;
        let url = take_url(&mut body["url"])?;
        let validation = &body["validation_data"];
        let expected = match (&validation["os_hash_algo"], &validation["os_hash_value"]) {
            (Value::Null, Value::Null) => None,
            (name, hash) => {
                let both = name.as_str().and_then(Algorithm::named).zip(hash.as_str().map(str::to_lowercase));
                let fits =
                    both.filter(|(algorithm, hash)| hash.len() == algorithm.digits() && hex::decode(hash).is_ok());
                Some(fits.ok_or_else(|| Fault::bad_request("os_hash_value must be a hash of a known os_hash_algo"))?)
            }
        };
        let method = Method::Location { url, expected };
        Ok(Self { method, stores: vec![store.clone()], all_stores: false, all_must_succeed: true, body })
    }

    pub(super) fn task_kind(&self) -> &'static str {
        if matches!(self.method, Method::Location { .. }) { "location_import" } else { "api_image_import" }
    }

    pub(super) fn task_input(&self, image_id: &str) -> Value {
        let body = &self.body;
        match self.method {
            Method::Location { .. } => {
                json!({"image_id": image_id, "loc_url": body["url"], "validation_data": body["validation_data"]})
            }
            _ => json!({"image_id": image_id, "import_req": body, "backend": self.stores}),
        }
    }
}

/// Reads a URL, and leaves it without its password: the whole project sees the task.
fn take_url(given: &mut Value) -> Outcome<Url> {
    let url = given.as_str().and_then(|text| Url::parse(text).ok());
    let url = url.ok_or_else(|| Fault::bad_request("The URI does not pass filtering: it is missing or malformed"))?;
    *given = web::shown(&url).into();
    Ok(url)
}
