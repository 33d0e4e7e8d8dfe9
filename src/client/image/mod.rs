//! The client of Glance v2.

mod data;
mod record;

use reqwest::Method;
use reqwest::header::{CONTENT_TYPE, HeaderValue};
use serde_json::{Map, Value, json};

pub(crate) use data::{Destination, Download};
pub(crate) use record::Image;

use super::identity::{Call, Cloud, Kind, Service};
use super::paging::Paging;
use crate::error::{Error, Reason, Result};

const IMAGE: Kind = Kind { one: "image", many: "images" };
/// The most that Glance gives by default. One that allows fewer sends fewer.
const PAGE: usize = 1000;

/// A list's query: pairs of a parameter and its value.
pub(crate) type Filters = Vec<(&'static str, String)>;

/// The image service of a cloud.
#[derive(Clone, Copy)]
pub(crate) struct Images<'a>(&'a Cloud);

impl Cloud {
    pub(crate) fn images(&self) -> Images<'_> {
        Images(self)
    }
}

fn call(method: Method, path: &[&str]) -> Call {
    Call::new(Service::IMAGE, method, path)
}

/// The filter for exactly this name. Glance reads what precedes a colon as an operator.
pub(crate) fn named(name: &str) -> (&'static str, String) {
    ("name", if name.contains(':') { format!("eq:{name}") } else { name.to_owned() })
}

impl Images<'_> {
    /// The images that pass the filters, over all pages or up to `most`. No filters give the default list.
    pub(crate) async fn list(self, filters: &Filters, most: Option<usize>) -> Result<Vec<Image>> {
        Ok(self.pages(IMAGE.many, filters, most).await?.into_iter().map(Image).collect())
    }

    pub(crate) async fn get(self, id: &str) -> Result<Image> {
        Image::checked(self.read(&["images", id]).await?)
    }

    /// The image with this ID, else the only one with this name. Hidden images come last.
    pub(crate) async fn find(self, name: &str) -> Result<Image> {
        if name.parse::<uuid::Uuid>().is_ok() {
            match self.get(name).await {
                Err(error) if error.reason == Reason::NotFound => {}
                outcome => return outcome,
            }
        }
        let mut found = self.called(name, false).await?;
        if found.is_empty() {
            found = self.called(name, true).await?;
        }
        Self::only(found, name)
    }

    pub(crate) async fn called(self, name: &str, hidden: bool) -> Result<Vec<Image>> {
        let filters = [named(name)].into_iter().chain(hidden.then(|| ("os_hidden", "true".to_owned())));
        let mut found = self.list(&filters.collect(), None).await?;
        // Some databases compare without regard to case.
        found.retain(|image| image.name() == Some(name));
        Ok(found)
    }

    /// The one image of `found`, all of which have this name.
    pub(crate) fn only(found: Vec<Image>, name: &str) -> Result<Image> {
        IMAGE.only(found.into_iter().map(|image| image.0).collect(), name).map(Image)
    }

    pub(crate) async fn create(self, fields: Map<String, Value>) -> Result<Image> {
        Image::checked(self.0.json(&call(Method::POST, &["images"]).json(&fields.into())).await?)
    }

    /// Sets fields and properties, and removes the properties whose value is `None`, all in one patch.
    pub(crate) async fn update(self, image: &Image, changes: Vec<(String, Option<Value>)>) -> Result<Image> {
        let differing = changes.into_iter().filter(|(name, value)| image.0.get(name) != value.as_ref());
        let patch = differing.map(|(name, value)| {
            let path = format!("/{}", name.replace('~', "~0").replace('/', "~1"));
            match value {
                Some(value) if image.0.get(&name).is_some() => json!({"op": "replace", "path": path, "value": value}),
                Some(value) => json!({"op": "add", "path": path, "value": value}),
                None => json!({"op": "remove", "path": path}),
            }
        });
        let content_type = HeaderValue::from_static("application/openstack-images-v2.1-json-patch");
        let call = call(Method::PATCH, &["images", image.id()]).header(CONTENT_TYPE, content_type);
        Image::checked(self.0.json(&call.json(&patch.collect())).await?)
    }

    pub(crate) async fn delete(self, id: &str) -> Result<()> {
        self.order(call(Method::DELETE, &["images", id])).await
    }

    pub(crate) async fn delete_from_store(self, id: &str, store: &str) -> Result<()> {
        self.order(call(Method::DELETE, &["stores", store, id])).await
    }

    pub(crate) async fn set_active(self, id: &str, is_active: bool) -> Result<()> {
        let action = if is_active { "reactivate" } else { "deactivate" };
        self.order(call(Method::POST, &["images", id, "actions", action])).await
    }

    pub(crate) async fn members(self, id: &str) -> Result<Vec<Value>> {
        items(&mut self.read(&["images", id, "members"]).await?, "members")
    }

    pub(crate) async fn member(self, id: &str, project: &str) -> Result<Value> {
        self.read(&["images", id, "members", project]).await
    }

    pub(crate) async fn add_member(self, id: &str, project: &str) -> Result<Value> {
        self.0.json(&call(Method::POST, &["images", id, "members"]).json(&json!({"member": project}))).await
    }

    pub(crate) async fn set_member_status(self, id: &str, project: &str, status: &str) -> Result<()> {
        self.order(call(Method::PUT, &["images", id, "members", project]).json(&json!({"status": status}))).await
    }

    pub(crate) async fn remove_member(self, id: &str, project: &str) -> Result<()> {
        self.order(call(Method::DELETE, &["images", id, "members", project])).await
    }

    pub(crate) async fn import(self, id: &str, request: &Value) -> Result<()> {
        self.order(call(Method::POST, &["images", id, "import"]).json(request)).await
    }

    pub(crate) async fn import_methods(self) -> Result<Vec<Value>> {
        let mut info = self.read(&["info", "import"]).await.map_err(lacking("does not offer imports"))?;
        items(info.get_mut("import-methods").unwrap_or(&mut Value::Null), "value")
    }

    pub(crate) async fn stores(self, in_detail: bool) -> Result<Vec<Value>> {
        let path: &[&str] = if in_detail { &["info", "stores", "detail"] } else { &["info", "stores"] };
        items(&mut self.read(path).await.map_err(lacking("has no named stores"))?, "stores")
    }

    pub(crate) async fn tasks(self, filters: &Filters, most: Option<usize>) -> Result<Vec<Value>> {
        self.pages("tasks", filters, most).await
    }

    pub(crate) async fn task(self, id: &str) -> Result<Value> {
        self.read(&["tasks", id]).await
    }

    /// None on a Glance too old to list them.
    pub(crate) async fn tasks_of(self, id: &str) -> Result<Vec<Value>> {
        match self.read(&["images", id, "tasks"]).await {
            Err(error) if matches!(error.code, Some(403 | 404)) => Ok(Vec::new()),
            outcome => items(&mut outcome?, "tasks"),
        }
    }

    async fn read(self, path: &[&str]) -> Result<Value> {
        self.0.json(&call(Method::GET, path)).await
    }

    async fn order(self, call: Call) -> Result<()> {
        self.0.send(&call).await.map(drop)
    }

    /// Only the marker is taken from a `next` link: it may name another host, and it drops repeated filters.
    async fn pages(self, collection: &str, filters: &Filters, most: Option<usize>) -> Result<Vec<Value>> {
        let (markers, filters): (Vec<_>, Vec<_>) = filters.iter().cloned().partition(|filter| filter.0 == "marker");
        let (mut marker, mut paging) = (markers.into_iter().next_back().map(|marker| marker.1), Paging::new());
        let first = filters.into_iter().fold(call(Method::GET, &[collection]), |call, (name, is)| call.query(name, is));
        let (mut found, most) = (Vec::new(), most.unwrap_or(usize::MAX));
        while found.len() < most {
            let call = first.clone().query("limit", PAGE.min(most - found.len()).to_string());
            let call = marker.iter().fold(call, |call, marker| call.query("marker", marker));
            let mut page: Value = self.0.json(&call).await?;
            found.extend(items(&mut page, collection)?);
            let query = page["next"].as_str().and_then(|next| next.split_once('?')).unwrap_or_default().1;
            let Some((_, next)) = form_urlencoded::parse(query.as_bytes()).find(|pair| pair.0 == "marker") else {
                break;
            };
            paging.follow(&next)?;
            marker = Some(next.into_owned());
        }
        found.truncate(most);
        Ok(found)
    }
}

fn items(body: &mut Value, key: &str) -> Result<Vec<Value>> {
    match body.get_mut(key).map(Value::take) {
        Some(Value::Array(items)) => Ok(items),
        _ => Err(unexpected(&format!("no {key}"))),
    }
}

fn unexpected(what: &str) -> Error {
    Error::new(Reason::Server, format!("Glance's answer has {what}")).hint("check the catalog's image endpoint")
}

/// A Glance answers 404 for a feature that is turned off.
fn lacking(what: &str) -> impl FnOnce(Error) -> Error {
    move |error| if error.code == Some(404) { Error::http(404, format!("this Glance {what}")) } else { error }
}
