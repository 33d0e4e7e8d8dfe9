//! `/v2/cache`, for admins. An image counts as queued until its copy is complete.

use jiff::Timestamp;
use serde_json::json;

use super::{Answer, Call, accepted, done, ok};
use crate::plane::image::catalogue::Status;
use crate::plane::image::fault::Fault;

const MANAGE: &str = "manage the image cache";

pub(super) async fn list(call: Call) -> Answer {
    call.who.must_be_admin(MANAGE)?;
    let seconds = |time: Timestamp| time.as_duration().as_secs_f64();
    let (mut cached, mut queued) = (Vec::new(), Vec::new());
    for (id, copy) in call.glance.cache.copies() {
        if copy.is_complete() {
            cached.push(json!({
                "image_id": id, "size": copy.size, "hits": copy.hits,
                "last_accessed": seconds(copy.used_at), "last_modified": seconds(copy.added_at),
            }));
        } else {
            queued.push(id);
        }
    }
    ok(&json!({"cached_images": cached, "queued_images": queued}))
}

pub(super) async fn queue(call: Call) -> Answer {
    let image = call.image()?;
    call.who.must_be_admin(MANAGE)?;
    if image.status != Status::Active {
        return Err(Fault::bad_request("Only an active image can be cached"));
    }
    call.glance.cached(&image).ok_or_else(|| Fault::too_large("The image does not fit in the cache"))?;
    accepted()
}

pub(super) async fn remove(call: Call) -> Answer {
    let image = call.image()?;
    call.who.must_be_admin(MANAGE)?;
    call.glance.cache.evict(|id, _| id == image.id).await;
    done()
}

pub(super) async fn clear(call: Call) -> Answer {
    call.who.must_be_admin(MANAGE)?;
    let complete = match call.header("x-image-cache-clear-target").unwrap_or_default().to_lowercase().as_str() {
        "" => None,
        "cache" => Some(true),
        "queue" => Some(false),
        _ => return Err(Fault::bad_request("X-Image-Cache-Clear-Target must be cache, queue or empty")),
    };
    call.glance.cache.evict(|_, copy| complete.is_none_or(|complete| complete == copy.is_complete())).await;
    done()
}

pub(super) async fn nodes(call: Call) -> Answer {
    call.who.must_be_admin(MANAGE)?;
    let has_copy = call.glance.cache.copies().get(&call.image()?.id).is_some_and(|copy| copy.is_complete());
    ok(&json!(Vec::from_iter(has_copy.then_some(&call.glance.ground.endpoints.image))))
}

/// The cache never outgrows its size and drops a failed copy at once, so cleaning and pruning find nothing.
pub(super) async fn tidy(call: Call) -> Answer {
    call.who.must_be_admin(MANAGE)?;
    ok(&json!({"total_files_pruned": 0, "total_bytes_pruned": 0}))
}
