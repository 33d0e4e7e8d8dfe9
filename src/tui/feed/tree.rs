//! An object among its owners and all that it owns, as rows that every key works on.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::Value;

use super::object;
use crate::client::kube::{Collection, Column, Include, Kube, PAGE_SIZE, Resource, RowMeta, TableReader, decode};
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;
use crate::output::kube::cell_text;
use crate::tui::item::{Item, Shape};

/// Owners may form a circle.
const DEEPEST: usize = 8;

/// What built-in kinds own. For any other kind, every kind of the cluster is searched.
const OWNED: [(&str, &[&str]); 9] = [
    ("deployments.apps", &["replicasets.apps", "pods"]),
    ("replicasets.apps", &["pods"]),
    ("replicationcontrollers", &["pods"]),
    ("statefulsets.apps", &["pods", "controllerrevisions.apps"]),
    ("daemonsets.apps", &["pods", "controllerrevisions.apps"]),
    ("cronjobs.batch", &["jobs.batch", "pods"]),
    ("jobs.batch", &["pods"]),
    ("services", &["endpointslices.discovery.k8s.io"]),
    ("pods", &[]),
];

struct Member {
    resource: Arc<Resource>,
    meta: RowMeta,
    owners: Vec<String>,
    ready: String,
    status: String,
}

pub(super) async fn rows(kube: &Arc<Kube>, of: &Item) -> Result<Vec<Item>> {
    let (resource, root) = root(kube, of).await?;
    let name = resource.qualified(&resource.plural);
    let mut collections = vec![Collection::new(resource, Some(root.namespace())).only(root.name())];
    let known = OWNED.iter().find(|(owner, _)| *owner == name).map(|(_, owned)| *owned);
    let labels = selector::of_pods(&root).filter(|_| known.is_some() && name != "services");
    for kind in kube.catalog(&|_| true).await?.preferred() {
        let is_searched = match known {
            Some(owned) => owned.contains(&kind.qualified(&kind.plural).as_str()),
            None => kind.kind != "Event" && kind.verbs.iter().any(|verb| verb == "watch"),
        };
        if is_searched && (kind.namespaced || root.namespace().is_empty()) {
            collections.push(Collection { labels: labels.clone(), ..Collection::new(kind, Some(root.namespace())) });
        }
    }
    let mut all = Vec::new();
    for (at, found) in join_all(collections.iter().map(|it| members(kube, it))).await.into_iter().enumerate() {
        match found {
            Err(error) if at > 0 && error.code.is_some() => {}
            found => all.extend(found?.into_iter().filter(|member| at == 0 || !member.owners.is_empty())),
        }
    }
    let mut owned = HashMap::<&str, Vec<&Member>>::new();
    for member in all.iter().skip(1) {
        member.owners.iter().for_each(|owner| owned.entry(owner).or_default().push(member));
    }
    let mut tree = Tree { kube, owned, columns: Shape::columns(&["Name", "Ready", "Status", "Age"]), rows: Vec::new() };
    all.first().inspect(|root| tree.add(root, "", ""));
    Ok(tree.rows)
}

/// The topmost owner that exists and may be read.
async fn root(kube: &Kube, of: &Item) -> Result<(Arc<Resource>, Value)> {
    let (mut resource, mut root) = (of.collection()?.resource, object(kube, of).await?);
    for _ in 0..DEEPEST {
        let owners = root["metadata"]["ownerReferences"].list();
        let Some(owner) = owners.iter().find(|owner| owner["controller"] == true).or(owners.first()) else { break };
        let found = async {
            let resource = kube.resource_of(owner["apiVersion"].text(), owner["kind"].text()).await?;
            let collection = Collection::new(resource.clone(), Some(root.namespace()));
            kube.get(&collection, owner["name"].text()).await.map(|object| (resource, object))
        };
        match found.await {
            Ok(above) if above.1["metadata"]["uid"] == owner["uid"] => (resource, root) = above,
            Err(error) if !matches!(error.reason, Reason::NotFound | Reason::Forbidden) => return Err(error),
            _ => break,
        }
    }
    Ok((resource, root))
}

async fn members(kube: &Arc<Kube>, collection: &Collection) -> Result<Vec<Member>> {
    let mut pages = kube.pages(collection.list()?.in_columns(Include::Metadata), PAGE_SIZE);
    let (mut tables, mut members) = (TableReader::default(), Vec::new());
    while let Some(page) = pages.next().await? {
        for (row, object) in tables.read(&page)?.rows {
            let cell = |name: &str| {
                let found =
                    row.columns.iter().zip(&row.cells).find(|(column, _)| column.name.eq_ignore_ascii_case(name));
                found.map(|(_, cell)| cell_text(cell))
            };
            let ready = cell("Ready").into_iter().chain(cell("Desired")).collect::<Vec<_>>().join("/");
            let (status, object) = (cell("Status").unwrap_or_default(), decode::<Value>(object.as_bytes())?);
            let owners = object["metadata"]["ownerReferences"].list().iter().map(|it| it["uid"].shown()).collect();
            members.push(Member { resource: collection.resource.clone(), meta: row.meta, owners, ready, status });
        }
    }
    Ok(members)
}

struct Tree<'a> {
    kube: &'a Kube,
    /// By their owner's uid. Each list is taken out as it is drawn, which ends any circle.
    owned: HashMap<&'a str, Vec<&'a Member>>,
    columns: Arc<[Column]>,
    rows: Vec<Item>,
}

impl Tree<'_> {
    /// `branch` goes before the member's name, and `trunk` before the branches of what it owns.
    fn add(&mut self, member: &Member, branch: &str, trunk: &str) {
        let name = format!("{branch}{}/{}", member.resource.kind.to_lowercase(), member.meta.name);
        let (shape, cells) = (
            Shape::of_resource(&member.resource, self.columns.clone()),
            [name, member.ready.clone(), member.status.clone()],
        );
        self.rows.push(Item::new(&shape, member.meta.clone(), &cells, self.kube.now()));
        let owned = self.owned.remove(member.meta.uid.as_str()).unwrap_or_default();
        for (at, below) in owned.iter().enumerate() {
            let (fork, line) = if at + 1 == owned.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.add(below, &format!("{trunk}{fork}"), &format!("{trunk}{line}"));
        }
    }
}
