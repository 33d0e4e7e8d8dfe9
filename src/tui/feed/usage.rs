//! What the pods, containers or nodes of a list use. A cluster without metrics is no trouble: the columns stay away.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::{Outlet, object, rows};
use crate::client::kube::{Collection, Kube, RawList, Resource, decode};
use crate::error::{Reason, Result};
use crate::informer::object_key;
use crate::model::kube::quantity::Quantity;
use crate::ops::kube::logs::pods_selected_by;
use crate::ops::kube::usage::metrics_of;
use crate::ops::kube::wait::is_passing;
use crate::tui::kinds;
use crate::tui::state::{News, Pair, Source, Usage};

/// A metrics server has nothing newer any sooner.
const SHORTEST_PAUSE: Duration = Duration::from_secs(15);
/// Metrics cannot be watched or paged, so a long list of them is asked for less often.
const PAUSE_A_ROW: Duration = Duration::from_millis(6);

/// A node's, a pod's or a container's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Metrics {
    metadata: Names,
    name: String,
    usage: Amounts,
    containers: Option<Vec<Metrics>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    name: String,
    namespace: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Amounts {
    cpu: String,
    memory: String,
}

impl Metrics {
    /// Rounded once, after the sum, as `top` does it.
    fn used(&self) -> Pair {
        let parts = self.containers.as_deref().unwrap_or(std::slice::from_ref(self));
        let sum = |amount: fn(&Amounts) -> &str| {
            parts.iter().filter_map(|part| amount(&part.usage).parse().ok()).fold(Quantity::count(0), Quantity::plus)
        };
        [sum(|usage| &usage.cpu).millis(), sum(|usage| &usage.memory).units()]
    }
}

pub(super) async fn feed(kube: &Arc<Kube>, source: &Source, namespace: Option<&str>, out: &Outlet) -> Result<()> {
    if !super::load::has_metrics(kube).await? {
        return Ok(());
    }
    let pods = |namespace| Collection::new(Resource::pods(), namespace);
    let mut measured = match source {
        Source::Containers(pod) => pods(Some(pod.namespace())).only(pod.name()),
        Source::Pods(of) if !of.namespace().is_empty() => pods_selected_by(&object(kube, of).await?)?,
        // Metrics cannot be selected by node or by image.
        Source::Pods(_) => pods(None),
        _ if *source == Source::kind(kinds::NODES) => Collection::new(rows::nodes(), None),
        _ => pods(namespace),
    };
    loop {
        let start = Instant::now();
        let usage = match read(kube, &measured, matches!(source, Source::Containers(_))).await {
            Ok(usage) => usage,
            Err(error) if is_passing(&error) => HashMap::new(),
            Err(error) if error.reason == Reason::Forbidden && measured.namespace.is_none() && namespace.is_some() => {
                measured = pods(namespace);
                continue;
            }
            Err(error) => {
                out.send(News::Usage(Usage::default())).await;
                return Err(error);
            }
        };
        let pause = (PAUSE_A_ROW * usage.len() as u32).max(start.elapsed() * super::IDLE_FACTOR);
        out.send(News::Usage(Usage(usage))).await;
        tokio::time::sleep(pause.clamp(SHORTEST_PAUSE, super::LONGEST_PAUSE)).await;
    }
}

async fn read(kube: &Arc<Kube>, of: &Collection, by_container: bool) -> Result<HashMap<String, Pair>> {
    let (mut pages, mut usage) = (kube.pages(metrics_of(of).list()?, 0), HashMap::new());
    while let Some(page) = pages.next().await? {
        for item in decode::<RawList>(&page)?.items() {
            let each: Metrics = decode(item.as_bytes())?;
            if by_container {
                usage.extend(each.containers.iter().flatten().map(|part| (part.name.clone(), part.used())));
            } else {
                usage.insert(object_key(Some(&each.metadata.namespace), &each.metadata.name), each.used());
            }
        }
    }
    Ok(usage)
}
