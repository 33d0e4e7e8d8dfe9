//! Discovery: versions, import methods, stores and usage.

use axum::response::Response;
use serde_json::{Value, json};

use super::{Answer, Call, encoded, ok};
use crate::plane::image::Glance;
use crate::plane::image::import::METHODS;
use crate::plane::image::quota;

const LATEST_MINOR: u32 = 18;
const MIB: u64 = 1 << 20;

pub(super) fn versions(glance: &Glance) -> Response {
    let links = json!([{"rel": "self", "href": format!("{}/v2/", glance.ground.endpoints.image)}]);
    let versions = (0..=LATEST_MINOR).rev().map(|minor| {
        let status = if minor == LATEST_MINOR { "CURRENT" } else { "SUPPORTED" };
        json!({"id": format!("v2.{minor}"), "status": status, "links": links})
    });
    encoded(json!({"versions": versions.collect::<Value>()}).to_string())
}

pub(super) async fn import() -> Answer {
    ok(&json!({"import-methods": {"description": "Import methods available.", "type": "array", "value": METHODS}}))
}

pub(super) async fn stores(call: Call, in_detail: bool) -> Answer {
    if in_detail {
        call.who.may_see_storage()?;
    }
    let stores = &call.glance.stores;
    let shown = stores.named.iter().map(|(name, store)| {
        let mut view = json!({"id": name});
        if let Some(description) = &store.description {
            view["description"] = description.as_str().into();
        }
        for (flag, is_set) in [("default", *name == stores.default), ("read-only", store.backend.is_read_only())] {
            if is_set {
                view[flag] = "true".into();
            }
        }
        if in_detail {
            view["type"] = store.backend.kind().into();
            (view["properties"], view["weight"]) = (store.backend.properties(), 0.into());
        }
        view
    });
    ok(&json!({"stores": shown.collect::<Value>()}))
}

pub(super) async fn usage(call: Call) -> Answer {
    let (limit, used) = (call.glance.caps.project, quota::total(&call.glance, &call.who.project));
    ok(&json!({"usage": {"image_size_total": {"limit": limit / MIB, "usage": used / MIB}}}))
}
