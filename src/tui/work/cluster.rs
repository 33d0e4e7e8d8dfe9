//! Changes to the objects of a cluster.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Desk;
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::drain::{self, Drain};
use crate::ops::kube::edit::{Edit, Round, Style};
use crate::ops::kube::write::{Found, Write};
use crate::ops::kube::{delete, rollout, scale};
use crate::tui::item::Item;
use crate::tui::state::Deed;

const MANAGER: &str = "cairn-dashboard";

/// For a container, its pod.
pub(super) async fn fetch(kube: &Kube, subject: &Item) -> Result<Found> {
    let found = Found::fetch(kube, &subject.collection()?, subject.name()).await?;
    // A question may stay open for long, and the answer was about the object that the screen showed.
    if found.object["metadata"]["uid"].as_str().is_some_and(|uid| subject.id().split(' ').next() != Some(uid)) {
        return Err(Error::new(Reason::Conflict, "another object has taken its name, and was left alone"));
    }
    Ok(found)
}

pub(super) async fn act(desk: &Desk, deed: &Deed, subject: &Item) -> Result<Option<String>> {
    let (kube, collection, write) = (desk.session.kube()?, subject.collection()?, Write::by(MANAGER));
    let found = fetch(&kube, subject).await?;
    match deed {
        Deed::Delete { at_once } => {
            let options = delete::Options { grace_seconds: at_once.then_some(0), ..Default::default() };
            delete::delete(&kube, &collection, subject.name(), options).await?;
        }
        Deed::Scale(replicas) => {
            drop(scale::scale(&kube, &found, (*replicas).into(), &Default::default(), &write).await?)
        }
        Deed::Restart => drop(rollout::restart(&kube, &found, &write).await?),
        Deed::Cordon(cordoned) => drop(drain::cordon(&kube, &found, *cordoned, &write).await?),
        Deed::Drain => empty(desk, &kube, &found).await?,
        Deed::Edit => return edit(desk, &kube, found).await,
        _ => return Err(Error::invalid("that is not for an object of a cluster")),
    }
    Ok(None)
}

/// Pods that would be lost for good, or lose data, stop it before anything is changed.
async fn empty(desk: &Desk, kube: &Arc<Kube>, node: &Found) -> Result<()> {
    let (name, options) = (node.object.name(), drain::Options { ignore_daemonsets: true, ..Default::default() });
    let plan = Drain::plan(kube, name, options).await.map_err(|error| match error.reason {
        Reason::Failed => error.hint(format!("`cairn drain {name}` takes those flags")),
        _ => error,
    })?;
    drain::cordon(kube, node, true, &Write::by(MANAGER)).await?;
    let (gone, all, progress) = (AtomicUsize::new(0), plan.pods.len(), desk.progress());
    let tell = |step: drain::Progress| match step {
        drain::Progress::Refused(pod, error) => progress.note(format_args!("{}: {}", pod.name(), error.message)),
        step => {
            let more = usize::from(matches!(step, drain::Progress::Gone(_)));
            progress.note(format_args!("{} of {all} pods gone", gone.fetch_add(more, Ordering::Relaxed) + more));
        }
    };
    plan.run(kube, &tell).await
}

async fn edit(desk: &Desk, kube: &Kube, found: Found) -> Result<Option<String>> {
    let mut edit = Edit::begin(vec![found], Style::default())?;
    loop {
        let env = desk.session.env.clone();
        edit = desk.on_terminal(move || edit.open(&env).map(|()| edit)).await??;
        match edit.save(kube, &Write::by(MANAGER), &mut drop).await? {
            Round::Again(_) => {}
            Round::Cancelled(why) => return Ok(Some(why.to_owned())),
            Round::Saved => return Ok(None),
        }
    }
}
