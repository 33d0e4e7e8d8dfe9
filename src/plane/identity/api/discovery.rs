//! Version discovery and health: all that answers without credentials.

use http::StatusCode;
use http::header::LOCATION;
use serde_json::{Value, json};

use super::{Answer, Request, empty, json_response, ok, with_header};

pub(super) fn versions(request: &Request) -> Answer {
    let body = json!({"versions": {"values": [describe(request)]}});
    Ok(with_header(json_response(StatusCode::MULTIPLE_CHOICES, &body), LOCATION, request.url("")))
}

pub(super) fn version(request: &Request) -> Answer {
    ok(&json!({"version": describe(request)}))
}

pub(super) fn health(_: &Request) -> Answer {
    Ok(empty(StatusCode::OK))
}

fn describe(request: &Request) -> Value {
    json!({
        "id": "v3.14",
        "status": "stable",
        "updated": "2020-04-07T00:00:00Z",
        "links": [{"rel": "self", "href": request.url("")}],
        "media-types": [{"base": "application/json", "type": "application/vnd.openstack.identity-v3+json"}],
    })
}
