//! Keeps a list current through the informer.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;

use super::Outlet;
use super::images::ImageSource;
use crate::client::Session;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::Result;
use crate::informer::{self, Update, Watched};
use crate::ops::kube::logs::pods_selected_by;
use crate::ops::kube::wait::is_passing;
use crate::tui::kinds::Origin;
use crate::tui::state::{Item, Source};
use crate::tui::update::News;

const RETRY_PAUSE: Duration = Duration::from_secs(2);

pub(super) async fn feed(session: &Session, source: &Source, origin: Origin, out: &Outlet) -> Result<()> {
    if origin == Origin::Images {
        return relay(informer::updates(ImageSource::new(session.cloud()?)), Arc::clone, out).await;
    }
    let kube = session.kube()?;
    let collection = loop {
        match collection(&kube, source).await {
            Err(error) if is_passing(&error) => out.send(News::Failed { error, retrying: true }).await,
            outcome => break outcome?,
        }
        tokio::time::sleep(RETRY_PAUSE).await;
    };
    out.send(News::Resolved(collection.resource.clone())).await;
    relay(kube.watch_rows(&collection)?, |row| Arc::new(Item::new(row.key(), row.clone())), out).await
}

async fn collection(kube: &Kube, source: &Source) -> Result<Collection> {
    match source {
        Source::Kind { word, namespace } => Ok(Collection::new(kube.resource(word).await?, namespace.as_deref())),
        Source::PodsOf(owner) => {
            let name = owner.name.as_deref().unwrap_or_default();
            if owner.resource().is("", "Node") {
                return Ok(Collection::new(Resource::pods(), None).with_field("spec.nodeName", name));
            }
            pods_selected_by(&kube.get(&owner.collection, name).await?)
        }
    }
}

/// Ends at a failure that waiting will not cure. Above all, refused credentials are not offered again.
async fn relay<T>(
    mut updates: BoxStream<'static, Update<T>>,
    item: fn(&Arc<T>) -> Arc<Item>,
    out: &Outlet,
) -> Result<()> {
    while let Some(update) = updates.next().await {
        let news = match update {
            Update::Changed(deltas) => {
                News::Changed(deltas.iter().map(|delta| (item(delta.object()), delta.is_gone())).collect())
            }
            Update::Synced => News::Loaded,
            Update::Failed(error) if is_passing(&error) => News::Failed { error, retrying: true },
            Update::Failed(error) => return Err(error),
        };
        out.send(news).await;
    }
    Ok(())
}
