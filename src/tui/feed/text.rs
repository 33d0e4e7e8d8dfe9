//! Loads descriptions, YAML and logs.

use std::sync::Arc;

use futures_util::FutureExt;
use serde_json::Value;

use super::Outlet;
use crate::client::Session;
use crate::client::kube::Kube;
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::describe::gather;
use crate::ops::kube::logs::{self, Log, Options};
use crate::ops::kube::targets::Target;
use crate::output::kube::describe::mask_secret;
use crate::output::kube::{hide_managed_fields, to_yaml};
use crate::tui::state::Content;
use crate::tui::update::News;

const TAIL: i64 = 1000;
const LARGEST_BATCH: usize = 256;

pub(super) async fn feed(session: &Session, content: &Content, out: &Outlet) -> Result<()> {
    let text = match content {
        Content::Logs { of, turn, previous } => return follow(&session.kube()?, of, *turn, *previous, out).await,
        Content::Image(id) => to_yaml(&session.cloud()?.images().get(id).await?.0),
        Content::Description(target) => {
            let kube = session.kube()?;
            gather(&kube, object(&kube, target).await?, true).await.text()
        }
        Content::Yaml(target) => {
            let mut object = object(&session.kube()?, target).await?;
            hide_managed_fields(&mut object);
            mask_secret(&mut object);
            to_yaml(&object)
        }
    };
    out.send(News::Lines(text.lines().map(str::to_owned).collect())).await;
    out.send(News::Loaded).await;
    Ok(())
}

async fn object(kube: &Arc<Kube>, target: &Target) -> Result<Value> {
    kube.get(&target.collection, target.name.as_deref().unwrap_or_default()).await
}

async fn follow(kube: &Arc<Kube>, of: &Target, turn: usize, previous: bool, out: &Outlet) -> Result<()> {
    let pod = logs::pods_of(kube, object(kube, of).await?).await?.swap_remove(0);
    let names: Vec<_> = logs::containers(&pod).into_iter().map(|(_, name)| name).collect();
    let first = names.iter().position(|name| Some(*name) == logs::annotated_container(&pod)).unwrap_or(0);
    let container = names.get((first + turn) % names.len().max(1)).copied().unwrap_or_default();
    let title = format!("{} · {container}{}", pod.label(), if previous { " · previous run" } else { "" });
    out.send(News::Titled(title.clone())).await;

    let options = Options { follow: !previous, previous, tail: Some(TAIL), ..Options::default() };
    let mut lines = Log::of(&pod, container).open(kube, &options).await?;
    out.send(News::Loaded).await;
    while let Some(first) = lines.next().await? {
        let mut batch = vec![first];
        while batch.len() < LARGEST_BATCH
            && let Some(Some(line)) = lines.next().now_or_never().transpose()?
        {
            batch.push(line);
        }
        out.send(News::Lines(batch.iter().map(|line| String::from_utf8_lossy(line).into_owned()).collect())).await;
    }
    out.send(News::Titled(title + " · ended")).await;
    Ok(())
}
