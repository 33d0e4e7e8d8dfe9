//! The logs of a container, a pod or a whole workload, followed through restarts, new pods and lost connections.

use std::sync::Arc;

use serde_json::Value;

use super::{Outlet, object};
use crate::client::kube::Kube;
use crate::error::{Reason, Result};
use crate::model::text::printable;
use crate::ops::kube::logs::{self, Log, Options};
use crate::ops::kube::tail::{self, End, Heard, Tail};
use crate::tui::item::Item;
use crate::tui::state::{Line, News};

const TAIL: i64 = 1000;
/// Each is a connection to a kubelet.
const MOST_STREAMS: usize = 40;

pub(super) async fn feed(kube: &Arc<Kube>, of: &Item, turn: usize, previous: bool, out: &Outlet) -> Result<()> {
    let owner = object(kube, of).await?;
    let is_pod = owner["kind"] == "Pod";
    let collection = if is_pod { of.collection()?.only(of.name()) } else { logs::pods_selected_by(&owner)? };
    let (options, only) =
        (Options { previous, tail: Some(TAIL), ..Options::default() }, of.container().map(str::to_owned));
    let choice = move |pod: &Value| only.clone().map_or_else(|| containers(pod, turn), |only| vec![only]);
    let mut tail = Tail::new(kube, collection, options, MOST_STREAMS, End::Never, choice)?;
    if is_pod {
        tail.see(&owner);
    }
    let (mut about, mut has_several) = (String::new(), false);
    let mut heard = Some(Heard::Changed);
    while let Some(news) = heard {
        let source = |log: &Log| source(log, (!is_pod).then(|| of.name()), has_several);
        let remark = |log: &Log, text: &str| News::Logged(vec![Line::logged(&format!("({text})"), source(log), None)]);
        match news {
            Heard::Lines(log, lines) => {
                let source = source(&log);
                let line = |it: &tail::Line| Line::logged(&String::from_utf8_lossy(it.text()), source.clone(), it.time);
                out.send(News::Logged(lines.iter().map(line).collect())).await;
            }
            Heard::Delayed(log, why) => out.send(remark(&log, &why)).await,
            Heard::Unreadable(log, error) => out.send(remark(&log, &error.message)).await,
            Heard::Synced => out.send(News::Loaded).await,
            // A pod's log can be read without the right to watch the pod.
            Heard::Lost(error) if is_pod && error.reason == Reason::Forbidden => out.send(News::Loaded).await,
            Heard::Lost(error) => out.bear(error).await?,
            Heard::Changed | Heard::Crowded => {
                has_several |= tail.logs().any(|logs| logs.len() > 1);
                if std::mem::replace(&mut about, caption(&tail, is_pod, previous)) != about {
                    out.send(News::Caption(about.clone())).await;
                }
            }
        }
        heard = tail.next().await;
    }
    Ok(())
}

fn containers(pod: &Value, turn: usize) -> Vec<String> {
    let names: Vec<_> = logs::containers(pod).into_iter().map(|(_, name)| name.to_owned()).collect();
    (turn % (names.len() + 1)).checked_sub(1).map(|at| vec![names[at].clone()]).unwrap_or(names)
}

fn source(log: &Log, workload: Option<&str>, has_several: bool) -> Option<Arc<str>> {
    // The pods of a workload differ only in how their names end.
    let end = workload.map(|name| log.pod.strip_prefix(name).and_then(|end| end.strip_prefix('-')).unwrap_or(&log.pod));
    let parts: Vec<_> = end.into_iter().chain(has_several.then_some(&*log.container)).collect();
    (!parts.is_empty()).then(|| printable(&format!("[{}] ", parts.join("/"))).into())
}

fn caption(tail: &Tail, is_pod: bool, previous: bool) -> String {
    let (pods, running) = (tail.logs().len(), tail.running());
    let mut parts = vec![match tail.logs().next().as_deref() {
        Some([only]) => only.container.clone(),
        Some(_) => "all containers".to_owned(),
        None => if is_pod { "deleted" } else { "no pods" }.to_owned(),
    }];
    parts.extend((!is_pod && pods > 0).then(|| format!("{pods} pod{}", if pods > 1 { "s" } else { "" })));
    parts.extend((running > MOST_STREAMS && !previous).then(|| format!("{MOST_STREAMS} of {running} logs")));
    parts.extend(previous.then(|| "previous run".to_owned()));
    parts.join(" · ")
}
