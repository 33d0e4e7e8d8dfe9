//! Who and where the user is.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::{Outlet, SHORTEST_PAUSE, cloud};
use crate::client::Session;
use crate::client::config::contexts::Saved;
use crate::client::kube::{Call, RowMeta};
use crate::error::{Error, Reason, Result};
use crate::home::LOCAL;
use crate::model::kube::loose::Loose;
use crate::ops::whoami;
use crate::tui::item::Item;
use crate::tui::state::{CloudFacts, ClusterFacts, Half, News, Whereabouts};

/// A watch cannot tell a quiet cluster from one that has stopped answering, so the cluster is also asked this often.
const HEARTBEAT: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// By the cluster's clock, which is the one that ages are counted on.
pub(in crate::tui) fn now(session: &Session) -> Timestamp {
    session.kube().map_or_else(|_| Timestamp::now(), |kube| kube.now())
}

/// Reads files, and sends nothing. If the protections cannot be read, the guard refuses each write and says why.
pub(in crate::tui) fn whereabouts(session: &Session) -> Whereabouts {
    let kube = session.kube().ok();
    let cloud = session.cloud().ok().map(|cloud| {
        let plane = || session.is_the_planes_cloud(cloud.settings()).then(|| LOCAL.to_owned());
        let own = || cloud.settings().name.clone().or_else(plane);
        let chosen = session.contexts().choose_cloud().ok().and_then(|chosen| chosen.context).or_else(own);
        let name = chosen.unwrap_or_else(|| cloud.auth_url().host_str().unwrap_or_default().to_owned());
        Half { name, protection: cloud.guard.protection().ok().flatten() }
    });
    let cluster = kube.as_ref().map(|kube| {
        let chosen = session.contexts().choose_cluster().ok().and_then(|chosen| chosen.context);
        let name = chosen.unwrap_or_else(|| kube.config.context.name.clone());
        Half { name, protection: kube.guard.protection().ok().flatten() }
    });
    Whereabouts { cluster, cloud, namespace: kube.map(|kube| kube.namespace.clone()).unwrap_or_default() }
}

/// A context may be protected from another terminal. The names stay: they are of the servers that we are talking to.
pub(super) async fn place(session: &Session, out: &Outlet) -> Result<()> {
    let mut place = whereabouts(session);
    loop {
        sleep(SHORTEST_PAUSE).await;
        let before = place.clone();
        if let (Some(half), Ok(kube)) = (&mut place.cluster, session.kube()) {
            half.protection = kube.guard.protection().ok().flatten();
        }
        if let (Some(half), Ok(cloud)) = (&mut place.cloud, session.cloud()) {
            half.protection = cloud.guard.protection().ok().flatten();
        }
        if place != before {
            out.send(News::Place(place.clone())).await;
        }
    }
}

pub(super) async fn cluster(session: &Session, out: &Outlet) -> Result<()> {
    let kube = session.kube()?;
    let mut facts = ClusterFacts { server: kube.config.server.origin().ascii_serialization(), ..Default::default() };
    let silent = |_| Error::new(Reason::Timeout, "the cluster does not answer");
    let mut is_known = false;
    loop {
        match timeout(LONGEST_SILENCE, kube.json::<Value>(&Call::get("/version"))).await.map_err(silent)? {
            Ok(version) => facts.version = version["gitVersion"].shown(),
            // A refusal is an answer too.
            Err(error) if matches!(error.reason, Reason::Forbidden | Reason::NotFound) => {}
            Err(error) => return Err(error),
        }
        if !std::mem::replace(&mut is_known, true) {
            out.send(News::Loaded).await;
            let user = whoami::cluster(session).await.ok().flatten().and_then(|identity| identity.user);
            facts.user = user.map(|user| user.username).or(kube.config.context.user.clone()).unwrap_or_default();
            out.send(News::Cluster(facts.clone())).await;
        }
        sleep(HEARTBEAT).await;
    }
}

/// Asking for the token sends nothing until it nears its end, and then renews it.
pub(super) async fn cloud(session: &Session, out: &Outlet) -> Result<()> {
    let cloud = session.cloud()?;
    loop {
        let token = cloud.token().await?;
        let mut roles: Vec<_> = token.details.roles.iter().map(|role| role.name.as_str()).collect();
        roles.sort_unstable();
        let left = SignedDuration::try_from(token.time_left()).unwrap_or_default();
        out.send(News::Cloud(CloudFacts {
            server: cloud.auth_url().origin().ascii_serialization(),
            user: token.details.user.name.clone(),
            scope: token.scope_name(),
            roles: roles.join(", "),
            expires: now(session).checked_add(left).unwrap_or(Timestamp::MAX),
        }))
        .await;
        out.send(News::Loaded).await;
        sleep(SHORTEST_PAUSE).await;
    }
}

pub(super) fn contexts(session: &Session) -> Result<Vec<Item>> {
    let (contexts, protected) = (session.contexts(), Saved::load(&session.home)?.protected);
    let (names, current) = (Vec::from_iter(contexts.names()?), contexts.names_in_effect().unwrap_or_default());
    let protection =
        |name: &String| protected.get(name).map_or("", |it| if it.readonly { "read-only" } else { "protected" });
    Ok(cloud::items(
        "contexts",
        &names,
        &[
            ("Name", &String::clone),
            ("Current", &|name| if current.contains(name) { "✓" } else { "" }.to_owned()),
            ("Cluster", &|name| contexts.cluster_of(name).ok().flatten().and_then(|it| it.name()).unwrap_or_default()),
            ("Cloud", &|name| contexts.cloud_of(name).ok().flatten().and_then(|it| it.name()).unwrap_or_default()),
            ("Protection?", &|name| protection(name).to_owned()),
        ],
        |name| RowMeta { name: name.clone(), ..RowMeta::default() },
    ))
}
