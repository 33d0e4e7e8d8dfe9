//! An image's bytes: upload, stage, import, download and locations.

use std::ops::Range;
use std::sync::Arc;

use axum::body::Body;
use axum::response::Response;
use futures_util::{StreamExt, TryStreamExt, stream};
use http::{Method, StatusCode};
use serde_json::json;

use super::{Answer, Call, accepted, done, ok, set};
use crate::model::disk::digest::Algorithm;
use crate::plane::image::catalogue::{Image, Status};
use crate::plane::image::chunks::{self, Chunks};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::import::{self, Request};
use crate::plane::image::intake::Intake;
use crate::plane::image::quota::Allowance;
use crate::plane::journal;
use crate::plane::store::Reader;

const OCTETS: &str = "application/octet-stream";
const STORE_HEADER: &str = "x-image-meta-store";

pub(super) async fn upload(mut call: Call) -> Answer {
    let (size, body) = incoming(&mut call)?;
    let glance = &call.glance;
    let store = call.header(STORE_HEADER).unwrap_or(&glance.stores.default);
    glance.stores.writable(store).map_err(|fault| Fault::bad_request(fault.message))?;
    let image = call.change(|image| image.leave_queue(Status::Saving).and(image.formats().map(drop))).await?;
    let save = async {
        let mut allowance = Allowance::new(glance, &image);
        allowance.reach(size.unwrap_or(0))?;
        let mut intake = Intake::new(image.formats()?, glance.caps, Algorithm::Sha512)?;
        let location = glance.stores.write(store, &image, intake.pass(allowance.limit(body))).await?;
        let activate = async {
            let content = intake.finish().await?;
            let activated = glance.change(&image.id, |image, _| {
                image.locations.push(location.clone());
                image.activate(content);
                Ok(())
            });
            activated.await
        };
        let activated = activate.await;
        glance.stores.discard(&[location]).await;
        activated
    };
    conclude(&call, save.await).await
}

pub(super) async fn stage(mut call: Call) -> Answer {
    let (size, body) = incoming(&mut call)?;
    let glance = &call.glance;
    let image = call.change(|image| image.leave_queue(Status::Uploading)).await?;
    let save = async {
        let mut allowance = Allowance::new(glance, &image);
        allowance.reach(size.unwrap_or(0))?;
        let file = glance.folders.staging.join(&image.id);
        let size = chunks::write_file(&file, allowance.limit(body), glance.ground.keep).await?;
        let staged = glance.change(&image.id, |image, _| {
            image.size = Some(size);
            Ok(())
        });
        staged.await
    };
    conclude(&call, save.await).await
}

/// The announced size, and the bytes.
fn incoming(call: &mut Call) -> Outcome<(Option<u64>, Chunks<'static>)> {
    if call.content_type() != OCTETS {
        return Err(Fault::unsupported(format!("Image data must have the Content-Type {OCTETS}")));
    }
    let size = call.header("x-openstack-image-size").or_else(|| call.header("content-length"));
    let size = size.map(str::parse).transpose().map_err(|_| Fault::bad_request("The image size is not a number"))?;
    // Clients send 0 for a size that they do not know.
    let size = size.filter(|size| *size > 0);
    Ok((size, call.body.take(size)))
}

/// After a failed transfer the image is queued again.
async fn conclude(call: &Call, outcome: Outcome<Image>) -> Answer {
    let (Err(fault), id) = (outcome, &call.ids[0]) else { return done() };
    journal::info(format_args!("refused data for the image {id}: {fault}"));
    let requeued = call.glance.requeue(id).await;
    if call.glance.ground.store.record::<Image>(id).is_none() {
        return Err(Fault::deleted_meanwhile());
    }
    requeued.and(Err(fault))
}

pub(super) async fn import(mut call: Call) -> Answer {
    let request = Request::import(call.object().await?, call.header(STORE_HEADER), &call.glance.stores)?;
    import::begin(&call.glance, &call.who, &call.ids[0], &call.request_id, request).await?;
    accepted()
}

pub(super) async fn add_location(mut call: Call) -> Answer {
    call.image()?;
    let request = Request::location(call.object().await?, &call.glance.stores)?;
    import::begin(&call.glance, &call.who, &call.ids[0], &call.request_id, request).await?;
    accepted()
}

pub(super) async fn locations(call: Call) -> Answer {
    let image = call.image()?;
    call.who.may_see_storage()?;
    let shown = image.locations.iter().map(|location| {
        let url = call.glance.stores.backend(&location.store).map(|backend| backend.url(&location.key));
        json!({"url": url.ok(), "metadata": {"store": location.store}})
    });
    ok(&shown.collect())
}

pub(super) async fn delete_from_store(call: Call) -> Answer {
    let [store, id] = &call.ids;
    call.glance.stores.backend(store)?;
    let removed = call.glance.change(id, |image, _| {
        call.who.must_see(image)?;
        call.who.must_be_admin("delete an image from one store")?;
        if image.status != Status::Active {
            Err(Fault::conflict("Only an active image can be deleted from one store"))
        } else if image.locations.len() == 1 {
            Err(Fault::forbidden("The image is in one store only; delete the image itself"))
        } else if !image.is_in(store) {
            Err(Fault::not_found(format!("Image {id} is not stored in store {store}.")))
        } else {
            image.locations.retain(|location| location.store != *store);
            Ok(())
        }
    });
    removed.await?;
    done()
}

pub(super) async fn download(call: Call) -> Answer {
    let image = preferring(&call, call.image()?)?;
    call.who.may_download()?;
    call.who.admin_or(image.status != Status::Deactivated, "download a deactivated image")?;
    let Some((size, hashes)) = image.size.zip(image.hashes.as_ref()) else { return done() };
    let part = call.header("range").map(|range| part(range, size)).transpose()?;
    let range = part.clone().unwrap_or(0..size);

    let mut response = Response::default();
    if call.head.method != Method::HEAD && !range.is_empty() {
        let mut chunks = call.glance.read(&image, range.clone())?;
        // Until the first chunk is in hand, a failure can still be told as one.
        let first = chunks.try_next().await?;
        *response.body_mut() = Body::from_stream(stream::iter(first.map(Ok)).chain(chunks));
    }
    set(&mut response, "content-type", OCTETS.to_owned());
    set(&mut response, "content-length", (range.end - range.start).to_string());
    set(&mut response, "content-md5", hashes.md5.clone());
    if part.is_some() {
        *response.status_mut() = StatusCode::PARTIAL_CONTENT;
        set(&mut response, "content-range", format!("bytes {}-{}/{size}", range.start, range.end - 1));
    }
    Ok(response)
}

/// The image with the stores of `?prefer=` first.
fn preferring(call: &Call, mut image: Arc<Image>) -> Outcome<Arc<Image>> {
    let parameters = call.parameters();
    let preferred = parameters.all("prefer").flat_map(|stores| stores.split(',')).map(str::trim);
    for store in preferred.filter(|store| !store.is_empty()).collect::<Vec<_>>().into_iter().rev() {
        call.glance.stores.backend(store).map_err(|fault| Fault::bad_request(fault.message))?;
        Arc::make_mut(&mut image).locations.sort_by_key(|location| location.store != store);
    }
    Ok(image)
}

/// The one range of a `Range` header.
pub(in crate::plane::image) fn part(header: &str, size: u64) -> Outcome<Range<u64>> {
    if header.contains(',') {
        return Err(Fault::bad_request("Only one range can be asked for at a time"));
    }
    let number = |text: &str| text.parse::<u64>().ok();
    let range = header.strip_prefix("bytes=").and_then(|bounds| match bounds.trim().split_once('-')? {
        ("", last_bytes) => Some(size.saturating_sub(number(last_bytes)?)..size),
        (first, "") => Some(number(first)?..size),
        (first, last) => Some(number(first)?..size.min(number(last)?.saturating_add(1))),
    });
    let unsatisfiable = || Fault::new(StatusCode::RANGE_NOT_SATISFIABLE, format!("The range must lie in {size} bytes"));
    range.filter(|range| !range.is_empty()).ok_or_else(unsatisfiable)
}
