//! What the kubelet asks of a script where a real pod has an image, a probe or a hook.

use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;

use super::Sim;
use super::rules::Rules;
use crate::informer::Watched;
use crate::model::kube::script::{Ages, Script};

/// Why a container cannot start.
pub(in crate::plane::node) enum Hold {
    Until(Timestamp),
    Pull(String),
    /// The script makes no sense.
    Invalid(String),
}

#[derive(Clone, Copy)]
pub(in crate::plane::node) enum Probe {
    Startup,
    Liveness,
    Readiness,
}

#[derive(Clone, Copy)]
pub(in crate::plane::node) enum Hook {
    PostStart,
    PreStop,
}

impl Sim {
    pub(in crate::plane::node) fn script(&self, pod: &Pod, container: &str) -> Result<Script, String> {
        Rules::of(&self.store).script(pod, container)
    }

    /// Stands for getting the image, once the pod has a sandbox.
    pub(in crate::plane::node) fn prepare(&self, pod: &Pod, container: &str) -> Result<(), Hold> {
        let (script, now) = (self.script(pod, container).map_err(Hold::Invalid)?, self.clock.now());
        let times = self.read(pod.uid(), |stage| Some((stage.made, stage.turn_of(pod, container))));
        let (made, turn) = times.unwrap_or((now, Some(now)));
        outcome("fail-pull", is_within(&script.fail_pull, made, now)).map_err(Hold::Pull)?;
        let due = turn.filter(|_| !script.start_delay.is_zero()).map(|turn| turn + script.start_delay);
        due.filter(|due| *due > now).map_or(Ok(()), |due| Err(Hold::Until(due)))
    }

    /// `None` if the script leaves it alone: the container is then as good as one without that probe.
    pub(in crate::plane::node) fn probe(
        &self,
        uid: &str,
        id: &str,
        probe: Probe,
        at: Timestamp,
    ) -> Option<Result<(), String>> {
        self.read(uid, |stage| {
            let act = stage.act(id)?;
            let (setting, ages) = match probe {
                Probe::Startup => ("fail-startup", &act.script.fail_startup),
                Probe::Liveness => ("fail-liveness", &act.script.fail_liveness),
                Probe::Readiness => ("fail-readiness", &act.script.fail_readiness),
            };
            ages.is_some().then(|| outcome(setting, is_within(ages, act.run.started, at)))
        })
    }

    pub(in crate::plane::node) fn hook(&self, uid: &str, id: &str, hook: Hook) -> Result<(), String> {
        let script = self.read(uid, |stage| Some(stage.act(id)?.script.clone())).unwrap_or_default();
        match hook {
            Hook::PostStart => outcome("fail-post-start", script.fail_post_start),
            Hook::PreStop => outcome("fail-pre-stop", script.fail_pre_stop),
        }
    }
}

fn is_within(ages: &Ages, since: Timestamp, now: Timestamp) -> bool {
    let age = Duration::try_from(now.duration_since(since)).unwrap_or_default();
    ages.as_ref().is_some_and(|ages| ages.contains(&age))
}

fn outcome(setting: &str, fails: bool) -> Result<(), String> {
    if fails { Err(format!("simulated failure ({setting})")) } else { Ok(()) }
}
