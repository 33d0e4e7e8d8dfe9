//! `/v2/images`: the records.

use http::StatusCode;
use serde_json::Value;

use super::{Answer, Call, done, encoded, set};
use crate::plane::image::catalogue::edit::{self, Dialect};
use crate::plane::image::catalogue::{Image, Status, query};
use crate::plane::image::fault::Fault;
use crate::plane::image::import::METHODS;
use crate::plane::store::Reader;

const PATCH: &str = "application/openstack-images-v2.1-json-patch";
const DRAFT_PATCH: &str = "application/openstack-images-v2.0-json-patch";

pub(super) async fn list(call: Call) -> Answer {
    call.who.may_list()?;
    let parameters = call.parameters();
    let page = query::page(call.glance.ground.store.records::<Image>(), &parameters, &call.who)?;
    let link = |marker| Value::from(parameters.link("/v2/images", marker));
    let next = page.last().filter(|_| parameters.limit().is_ok_and(|limit| limit == page.len()));
    let next = next.map(|last| format!(r#","next":{}"#, link(Some(&last.id)))).unwrap_or_default();
    let (images, first) = (page.iter().map(|image| image.json()).collect::<Vec<_>>().join(","), link(None));
    Ok(encoded(format!(r#"{{"images":[{images}],"first":{first},"schema":"/v2/schemas/images"{next}}}"#)))
}

pub(super) async fn create(mut call: Call) -> Answer {
    let Value::Object(fields) = call.json().await? else { return Err(Fault::bad_request("An image is an object")) };
    let Call { glance, who, .. } = &call;
    let image = edit::create(fields, who, glance.ground.clock.now())?;
    glance.add(&image).await?;
    let mut response = encoded(image.json().to_owned());
    *response.status_mut() = StatusCode::CREATED;
    let stores: Vec<_> = glance.stores.named.keys().cloned().collect();
    set(&mut response, "location", format!("{}/v2/images/{}", glance.ground.endpoints.image, image.id));
    set(&mut response, "openstack-image-import-methods", METHODS.join(","));
    set(&mut response, "openstack-image-store-ids", stores.join(","));
    Ok(response)
}

pub(super) async fn show(call: Call) -> Answer {
    Ok(encoded(call.image()?.json().to_owned()))
}

pub(super) async fn patch(mut call: Call) -> Answer {
    let dialect = match call.content_type() {
        PATCH => Dialect::Current,
        DRAFT_PATCH => Dialect::Draft,
        _ => return Err(Fault::unsupported(format!("A patch must have the Content-Type {PATCH}"))),
    };
    let Value::Array(changes) = call.json().await? else { return Err(Fault::bad_request("A patch is a list")) };
    if changes.is_empty() {
        return show(call).await;
    }
    let image = call.change(|image| edit::patch(image, changes, dialect, &call.who)).await?;
    Ok(encoded(image.json().to_owned()))
}

pub(super) async fn delete(call: Call) -> Answer {
    call.glance.delete(&call.who, &call.ids[0]).await?;
    done()
}

pub(super) async fn tag(call: Call) -> Answer {
    let tag = edit::text("tag", &call.ids[1].as_str().into(), edit::LONGEST_NAME)?;
    let add = |image: &mut Image| {
        image.tags.insert(tag);
        edit::check_counts(image)
    };
    call.change(add).await?;
    done()
}

pub(super) async fn untag(call: Call) -> Answer {
    let missing = || Fault::not_found(format!("The image has no tag {}", call.ids[1]));
    call.change(|image| image.tags.take(&call.ids[1]).map(drop).ok_or_else(missing)).await?;
    done()
}

pub(super) async fn set_active(call: Call, is_active: bool) -> Answer {
    let switch = |image: &mut Image| {
        if !matches!(image.status, Status::Active | Status::Deactivated) {
            let status = image.status.name();
            return Err(Fault::forbidden(format!("An image that is {status} cannot be deactivated or reactivated")));
        }
        image.status = if is_active { Status::Active } else { Status::Deactivated };
        Ok(())
    };
    call.change(switch).await?;
    done()
}
