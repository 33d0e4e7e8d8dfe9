//! A pod's status, from what its sandbox holds.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Container, Pod, PodSpec};
use serde_json::{Value, json};

use super::NODE_ADDRESS;
use super::runtime::{Run, Sandbox};
use crate::model::kube::edit::{self, Edit, time, truth};
use crate::model::kube::pod::{is_sidecar, true_condition};

pub(super) struct Observation<'a> {
    pub(super) pod: &'a Pod,
    pub(super) spec: &'a PodSpec,
    pub(super) sandbox: Option<&'a Sandbox>,
    /// The containers that cannot be configured, and why.
    pub(super) misconfigured: &'a [(&'a str, String)],
    /// Whether it was stopped for outlasting `activeDeadlineSeconds`.
    pub(super) expired: bool,
    pub(super) now: Timestamp,
}

impl Observation<'_> {
    pub(super) fn write(&self, status: &mut Value) {
        let inits = self.spec.init_containers.as_deref().unwrap_or_default();
        let waiting = if inits.is_empty() { "ContainerCreating" } else { "PodInitializing" };
        let statuses =
            |containers: &[Container]| containers.iter().map(|each| self.container(each, waiting)).collect::<Value>();
        status.set("phase", self.phase());
        status.set("observedGeneration", self.pod.metadata.generation);
        status.default_to("startTime", time(self.now));
        status.set("hostIP", NODE_ADDRESS);
        status.set("hostIPs", json!([{"ip": NODE_ADDRESS}]));
        status.set("podIP", self.sandbox.map(|sandbox| sandbox.address.as_str()));
        status.set("podIPs", self.sandbox.map(|sandbox| json!([{"ip": sandbox.address}])));
        status.set("initContainerStatuses", statuses(inits));
        status.set("containerStatuses", statuses(&self.spec.containers));

        let lacking = |what: &str, names: Vec<&str>| {
            (!names.is_empty()).then(|| format!("containers with {what} status: [{}]", names.join(" ")))
        };
        let unstarted = inits.iter().filter(|init| self.run(init).is_none());
        let unready = inits
            .iter()
            .filter(|init| is_sidecar(init))
            .chain(&self.spec.containers)
            .filter(|each| !self.is_running(each));
        let incomplete = lacking("incomplete", unstarted.map(|init| init.name.as_str()).collect())
            .map(|text| ("ContainersNotInitialized", text));
        let not_ready = match self.phase() {
            "Succeeded" => Some(("PodCompleted", String::new())),
            "Failed" => Some(("PodFailed", String::new())),
            _ => lacking("unready", unready.map(|each| each.name.as_str()).collect())
                .map(|text| ("ContainersNotReady", text)),
        };
        let gate = self
            .spec
            .readiness_gates
            .iter()
            .flatten()
            .find(|gate| true_condition(self.pod, &gate.condition_type).is_none());
        let gated = gate.map(|gate| {
            ("ReadinessGatesNotReady", format!("the readiness gate {:?} is not True", gate.condition_type))
        });
        for (name, objection) in [
            ("PodReadyToStartContainers", self.sandbox.is_none().then(|| ("", String::new()))),
            ("Initialized", incomplete),
            ("Ready", not_ready.clone().or(gated)),
            ("ContainersReady", not_ready),
            ("PodScheduled", None),
        ] {
            let (holds, (reason, message)) = (truth(objection.is_none()), objection.unwrap_or_default());
            let condition = json!({"type": name, "status": holds, "reason": reason, "message": message,
                "observedGeneration": self.pod.metadata.generation});
            edit::set_condition(status, condition, self.now);
        }
    }

    fn run(&self, container: &Container) -> Option<&Run> {
        self.sandbox?.run_of(&container.name)
    }

    fn is_running(&self, container: &Container) -> bool {
        self.run(container).is_some_and(|run| run.exit.is_none())
    }

    fn phase(&self) -> &'static str {
        let runs: Option<Vec<_>> = self.spec.containers.iter().map(|container| self.run(container)).collect();
        match runs {
            _ if self.expired => "Failed",
            None if self.pod.metadata.deletion_timestamp.is_some() => "Failed",
            None => "Pending",
            Some(runs) if runs.iter().any(|run| run.exit.is_none()) => "Running",
            Some(runs) if runs.iter().flat_map(|run| &run.exit).all(|exit| exit.code == 0) => "Succeeded",
            Some(_) => "Failed",
        }
    }

    fn container(&self, container: &Container, waiting: &str) -> Value {
        let (run, running) = (self.run(container), self.is_running(container));
        let state = match (run, self.misconfigured.iter().find(|(name, _)| *name == container.name)) {
            (Some(Run { exit: None, started, .. }), _) => json!({"running": {"startedAt": time(*started)}}),
            (Some(Run { exit: Some(exit), started, id, .. }), _) => {
                json!({"terminated": {"exitCode": exit.code, "containerID": format!("sim://{id}"),
                "reason": if exit.code == 0 { "Completed" } else { "Error" }, "startedAt": time(*started), "finishedAt": time(exit.at)}})
            }
            (None, Some((_, cause))) => json!({"waiting": {"reason": "CreateContainerConfigError", "message": cause}}),
            (None, None) => json!({"waiting": {"reason": waiting}}),
        };
        let finished_init = run.is_some()
            && !is_sidecar(container)
            && self.spec.containers.iter().all(|main| main.name != container.name);
        json!({"name": container.name, "state": state, "lastState": {}, "ready": running || finished_init, "started": running,
            "image": run.map(|run| &run.image).or(container.image.as_ref()), "imageID": "", "containerID": run.map(|run| format!("sim://{}", run.id)),
            "restartCount": run.map_or(0, |run| run.attempt)})
    }
}
