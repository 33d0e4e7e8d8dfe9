//! A port-forward, which lasts until it is stopped or no pod is left.

use std::time::Duration;

use parking_lot::Mutex;

use super::{Desk, Report, cluster};
use crate::error::Result;
use crate::ops::kube::container::forward::{Address, Event, Forward};
use crate::ops::kube::container::ports::{self, Mapping};
use crate::tui::item::Item;
use crate::tui::state::Forwarding;

/// For a running pod, as with `port-forward`.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) async fn run(desk: &Desk, subject: &Item, ports: &[Mapping]) -> Result<Option<String>> {
    let kube = desk.session.kube()?;
    let object = cluster::fetch(&kube, subject).await?.object;
    let ports = if ports.is_empty() { ports::declared(&object, subject.container())? } else { ports.to_vec() };
    let forward = Forward::start(kube.clone(), object, &ports, &[Address::Localhost], PATIENCE).await?;
    let pairs = forward.listeners.iter().map(|each| format!("localhost:{} → {}", each.local.port(), each.remote));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.dedup();
    let first = Forwarding {
        context: kube.config.context.name.clone(),
        ports: pairs.join(", "),
        pod: forward.pod_name(),
        connections: 0,
        last_failure: String::new(),
        since: kube.now(),
    };
    let (sender, serial, latest) = (&desk.sender, desk.serial, Mutex::new(first.clone()));
    desk.report(Report::Forwarding(serial, first));
    let tell = |event| {
        let mut latest = latest.lock();
        match event {
            Event::Connection(_) => latest.connections += 1,
            Event::Failed(_, error) => latest.last_failure = error.message,
            Event::Lost(_) => latest.pod = None,
            Event::Moved(pod) => latest.pod = Some(pod),
        }
        // Nobody listens only when the dashboard is ending.
        let _ = sender.send(Report::Forwarding(serial, latest.clone()));
    };
    Err(forward.run(&tell).await)
}
