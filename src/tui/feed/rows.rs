//! Lists in the server's columns, kept current through the informer.

use std::sync::Arc;

use serde_json::Value;

use super::{Outlet, object};
use crate::client::Session;
use crate::client::config::contexts::Files;
use crate::client::kube::{Collection, Column, Include, Kube, ListMeta, Reader, Resource, Row, TableReader, decode};
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector::Labels;
use crate::ops::kube::describe::events_of;
use crate::ops::kube::logs::pods_selected_by;
use crate::ops::whoami;
use crate::output::kube::cell_text;
use crate::tui::item::{Item, Shape, Subject};
use crate::tui::kinds;
use crate::tui::state::News;

/// How many namespaces are tried for a user who is refused the one that they asked for.
const MOST_TRIES: usize = 30;

pub(super) async fn of_kind(session: &Session, name: &str, namespace: Option<&str>, out: &Outlet) -> Result<()> {
    let kube = session.kube()?;
    let resource = match name {
        kinds::PODS => Resource::pods(),
        kinds::NODES => nodes(),
        _ => kube.resource(name).await?,
    };
    let outcome = relay(&kube, Collection::new(resource.clone(), namespace), None, out).await;
    if outcome.as_ref().is_err_and(|error| error.reason == Reason::Forbidden) && resource.namespaced {
        // Who may list pods here is in the right place, and only lacks this kind.
        let is_at_home = namespace.is_some() && may_list(&kube, &Resource::pods(), namespace).await;
        for other in if is_at_home { Vec::new() } else { likely_namespaces(session, &kube).await } {
            if Some(other.as_str()) != namespace && may_list(&kube, &resource, Some(&other)).await {
                out.send(News::Confined(other)).await;
                break;
            }
        }
    }
    outcome
}

pub(super) fn nodes() -> Arc<Resource> {
    Resource::builtin("v1", "Node", false)
}

pub(super) async fn namespace_names(kube: &Kube) -> Result<Vec<String>> {
    let call = Collection::new(Resource::builtin("v1", "Namespace", false), None).list()?;
    let body = kube.send(&call.in_columns(Include::Metadata)).await?.bytes().await?;
    Ok(TableReader::default().read(&body)?.rows.into_iter().map(|(row, _)| row.meta.name).collect())
}

async fn may_list(kube: &Kube, resource: &Arc<Resource>, namespace: Option<&str>) -> bool {
    let Ok(call) = Collection::new(resource.clone(), namespace).list() else { return false };
    kube.send(&call.query("limit", 1)).await.is_ok()
}

/// No API says where a user has rights, so these are the namespaces that something about the user points to.
async fn likely_namespaces(session: &Session, kube: &Kube) -> Vec<String> {
    let mut names = vec![kube.namespace.clone()];
    names.extend(kube.config.context.namespace.clone());
    if let Ok(Some(identity)) = whoami::cluster(session).await {
        let user = identity.user.unwrap_or_default().username;
        names.extend(user.trim_start_matches("system:serviceaccount:").split([':', '@']).next().map(str::to_owned));
        if identity.login == "keystone"
            && let Ok(Some(cloud)) = whoami::cloud(session).await
        {
            names.extend(cloud.project.into_iter().flat_map(|project| [project.name, project.id]));
        }
    }
    let kubeconfig = session.contexts().kubeconfig(&Files::Kubectl).unwrap_or_default();
    let siblings = kubeconfig.contexts().filter(|context| context.cluster == kube.config.context.cluster);
    names.extend(siblings.filter_map(|context| context.namespace.clone()));
    names.extend(namespace_names(kube).await.unwrap_or_default());
    let mut seen = std::collections::HashSet::new();
    names.into_iter().filter(|name| !name.is_empty() && seen.insert(name.clone())).take(MOST_TRIES).collect()
}

pub(super) async fn warnings(kube: &Arc<Kube>, namespace: Option<&str>, out: &Outlet) -> Result<()> {
    let events = Collection::new(Resource::builtin("v1", "Event", true), namespace);
    relay(kube, events.with_field("type", "Warning"), None, out).await
}

pub(super) async fn events(kube: &Arc<Kube>, of: &Item, out: &Outlet) -> Result<()> {
    relay(kube, events_of(&object(kube, of).await?), None, out).await
}

pub(super) async fn pods(kube: &Arc<Kube>, of: &Subject, namespace: Option<&str>, out: &Outlet) -> Result<()> {
    if !of.namespace().is_empty() {
        return relay(kube, pods_selected_by(&object(kube, of).await?)?, None, out).await;
    }
    let within = async |namespace| {
        let pods = Collection::new(Resource::pods(), namespace);
        match of.kind().name {
            kinds::IMAGES => relay(kube, pods, Some(of.clone()), out).await,
            _ => relay(kube, pods.with_field("spec.nodeName", of.name()), None, out).await,
        }
    };
    match within(None).await {
        Err(error) if error.reason == Reason::Forbidden && namespace.is_some() => within(namespace).await,
        outcome => outcome,
    }
}

async fn relay(kube: &Arc<Kube>, collection: Collection, image: Option<Subject>, out: &Outlet) -> Result<()> {
    let resource = collection.resource.clone();
    out.send(News::Resolved(resource.clone())).await;
    let call = collection.list()?.in_columns(if image.is_some() { Include::Object } else { Include::Metadata });
    let (tables, shape, labels) = Default::default();
    let mut updates = kube.watch_with(call, ItemReader { kube: kube.clone(), resource, image, tables, shape, labels });
    loop {
        let deltas = out.changes(&mut updates).await?;
        let changed = deltas.iter().map(|delta| (delta.object().clone(), delta.is_gone() || !delta.object().belongs));
        if !deltas.is_empty() {
            out.send(News::Changed(changed.collect())).await;
        }
    }
}

/// Packs each row as it is read, so that the informer and the screen share the one small copy.
#[derive(Clone)]
struct ItemReader {
    kube: Arc<Kube>,
    resource: Arc<Resource>,
    /// Only the pods that use this image belong.
    image: Option<Subject>,
    tables: TableReader,
    /// With the server's columns that it was made of.
    shape: Option<(Arc<[Column]>, Arc<Shape>)>,
    /// Those of the row before, which its siblings share.
    labels: Arc<Labels>,
}

impl ItemReader {
    fn item(&mut self, Row { columns, cells, meta }: Row, object: &str) -> Item {
        self.shape.take_if(|(known, _)| !Arc::ptr_eq(known, &columns));
        let (_, shape) = self.shape.get_or_insert_with(|| {
            let has_usage = matches!(kinds::of_resource(&self.resource).name, kinds::PODS | kinds::NODES);
            let all = if has_usage { Shape::with_usage(&columns) } else { columns.clone() };
            (columns, Shape::of_resource(&self.resource, all))
        });
        let whole = |cell: Value| if let Value::String(text) = cell { text } else { cell_text(&cell) };
        let mut item = Item::new(shape, meta, &cells.into_iter().map(whole).collect::<Vec<_>>(), self.kube.now());
        if item.labels != self.labels {
            self.labels = item.labels.clone();
        }
        item.labels = self.labels.clone();
        item.belongs =
            self.image.as_ref().is_none_or(|image| uses(&decode(object.as_bytes()).unwrap_or_default(), image));
        item
    }
}

impl Reader for ItemReader {
    type Object = Item;

    fn page(&mut self, body: &[u8]) -> Result<(ListMeta, Vec<Item>)> {
        let table = self.tables.read(body)?;
        Ok((table.metadata, table.rows.into_iter().map(|(row, object)| self.item(row, object)).collect()))
    }

    fn event(&mut self, object: &str) -> Result<Option<Item>> {
        Ok(self.page(object.as_bytes())?.1.pop())
    }
}

/// Whether a container's image, less its registry and perhaps its tag, has the name or the ID of this one of Glance's.
fn uses(pod: &Value, image: &Item) -> bool {
    let containers = ["containers", "initContainers", "ephemeralContainers"].map(|key| pod["spec"][key].list());
    containers.into_iter().flatten().any(|container| {
        let tagged = container["image"].text().split('@').next().unwrap_or_default();
        let bare = tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(tagged, |(bare, _)| bare);
        let ends_in = |reference: &str, name| {
            reference.strip_suffix(name).is_some_and(|front| front.is_empty() || front.ends_with('/'))
        };
        [image.name(), image.id()].into_iter().any(|name| ends_in(tagged, name) || ends_in(bare, name))
    })
}
