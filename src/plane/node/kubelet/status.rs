//! A pod's phase and conditions, and the write of its status.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{HostIP, Pod, PodCondition, PodIP, PodStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::Value;

use super::Kubelet;
use super::observe::whole_seconds;
use super::slot::{Role, Slot};
use super::turn::Turn;
use crate::model::kube::edit::{self, Edit, truth};
use crate::model::kube::pod::has_finished;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Part;
use crate::plane::controllers::Note;
use crate::plane::node::NODE_ADDRESS;

/// The kubelet's part of a status, beside its conditions. Others may write the rest meanwhile.
const OWN_FIELDS: [&str; 12] = [
    "phase",
    "reason",
    "message",
    "observedGeneration",
    "startTime",
    "hostIP",
    "hostIPs",
    "podIP",
    "podIPs",
    "initContainerStatuses",
    "containerStatuses",
    "ephemeralContainerStatuses",
];

/// The reason and the message of a condition that does not hold.
type Objection = Option<(&'static str, String)>;

pub(super) struct Change {
    status: Value,
    conditions: Value,
    now: Timestamp,
}

impl Change {
    pub(super) async fn write(self, kubelet: &Kubelet, pod: &Pod) -> ApiResult<()> {
        let write = |object: &mut Value| {
            let status = &mut object["status"];
            // A finished pod stays finished, whoever said so.
            if !matches!(status.text("phase"), "Succeeded" | "Failed") {
                OWN_FIELDS.iter().for_each(|field| status.set(field, self.status[field].clone()));
                for condition in self.conditions.as_array().into_iter().flatten() {
                    edit::set_condition(status, condition.clone(), self.now);
                }
            }
        };
        kubelet.pods.edit(pod, Part::Status, write).await.map(drop)
    }
}

impl Turn<'_> {
    /// `is_over` says that nothing runs and nothing will.
    pub(super) fn change_of_status(&mut self, slots: &[Slot<'_>], is_over: bool) -> ApiResult<Option<Change>> {
        let Some(old) = self.pod.status.as_ref().filter(|_| !has_finished(self.pod)) else { return Ok(None) };
        let mains = || slots.iter().filter(|slot| slot.role == Role::Main);
        let phase = match is_over {
            true if !self.has_expired() && mains().all(|slot| slot.exit_code() == Some(0)) => "Succeeded",
            true => "Failed",
            false if mains().any(Slot::has_never_run) => "Pending",
            false => "Running",
        };
        let has_inits = self.spec.init_containers.as_ref().is_some_and(|inits| !inits.is_empty());
        let idle = if has_inits { "PodInitializing" } else { "ContainerCreating" };
        let statuses = |roles: &[Role]| {
            let listed = slots.iter().filter(|slot| roles.contains(&slot.role));
            Some(listed.map(|slot| slot.status(idle)).collect::<Vec<_>>()).filter(|list| !list.is_empty())
        };
        let (host, address) = (self.node_address().to_owned(), self.address().map(str::to_owned));
        let mut new = PodStatus {
            phase: Some(phase.to_owned()),
            observed_generation: self.pod.metadata.generation,
            start_time: old.start_time.clone().or(Some(Time(whole_seconds(self.now)))),
            host_ips: Some(vec![HostIP { ip: host.clone() }]),
            host_ip: Some(host),
            pod_ips: address.clone().map(|ip| vec![PodIP { ip }]),
            pod_ip: address,
            init_container_statuses: statuses(&[Role::Init, Role::Sidecar]),
            container_statuses: statuses(&[Role::Main]),
            ephemeral_container_statuses: statuses(&[Role::Ephemeral]),
            ..old.clone()
        };
        if is_over && self.has_expired() {
            let (reason, message) =
                ("DeadlineExceeded", "Pod was active on the node longer than the specified deadline");
            (new.reason, new.message) = (Some(reason.to_owned()), Some(message.to_owned()));
            self.notes.push(Note::normal(reason, message));
        }
        let conditions = self.conditions(slots, phase, old);
        let is_told = |new: &PodCondition| {
            let mut told = old.conditions.iter().flatten().filter(|old| old.type_ == new.type_);
            told.any(|old| PodCondition { last_transition_time: None, ..old.clone() } == *new)
        };
        if new == *old && conditions.iter().all(is_told) {
            return Ok(None);
        }
        Ok(Some(Change {
            status: serde_json::to_value(new)?,
            conditions: serde_json::to_value(conditions)?,
            now: self.now,
        }))
    }

    fn conditions(&self, slots: &[Slot<'_>], phase: &str, old: &PodStatus) -> [PodCondition; 5] {
        let lacking = |reason, what: &str, lacks: fn(&Slot<'_>) -> bool| {
            let names: Vec<_> = slots.iter().filter(|slot| lacks(slot)).map(|slot| slot.spec.name.as_str()).collect();
            (!names.is_empty()).then(|| (reason, format!("containers with {what} status: [{}]", names.join(" "))))
        };
        let has_begun = slots.iter().any(|slot| slot.role == Role::Main && !slot.is_unborn());
        let incomplete = lacking("ContainersNotInitialized", "incomplete", |slot| !slot.lets_pass());
        let unready = match phase {
            "Succeeded" => Some(("PodCompleted", String::new())),
            "Failed" => Some(("PodFailed", String::new())),
            _ => lacking("ContainersNotReady", "unready", |slot| {
                matches!(slot.role, Role::Main | Role::Sidecar) && !slot.is_ready
            }),
        };
        let has_sandbox = self.is_up() && matches!(phase, "Pending" | "Running");
        let condition = |(name, objection): (&str, Objection)| {
            let (status, (reason, message)) = (truth(objection.is_none()), objection.unwrap_or_default());
            PodCondition {
                type_: name.to_owned(),
                status: status.to_owned(),
                reason: Some(reason.to_owned()).filter(|text| !text.is_empty()),
                message: Some(message).filter(|text| !text.is_empty()),
                observed_generation: self.pod.metadata.generation,
                ..PodCondition::default()
            }
        };
        [
            ("PodReadyToStartContainers", (!has_sandbox).then(|| ("", String::new()))),
            ("Initialized", incomplete.filter(|_| !has_begun)),
            ("Ready", unready.clone().or_else(|| self.closed_gates(old))),
            ("ContainersReady", unready),
            ("PodScheduled", None),
        ]
        .map(condition)
    }

    fn closed_gates(&self, status: &PodStatus) -> Objection {
        let closed = self.spec.readiness_gates.iter().flatten().filter_map(|gate| {
            let name = &gate.condition_type;
            match status.conditions.iter().flatten().find(|it| it.type_ == *name).map(|it| it.status.as_str()) {
                Some("True") => None,
                Some(other) => Some(format!("the status of pod readiness gate {name:?} is not \"True\", but {other}")),
                None => Some(format!("corresponding condition of pod readiness gate {name:?} does not exist.")),
            }
        });
        let closed: Vec<_> = closed.collect();
        (!closed.is_empty()).then(|| ("ReadinessGatesNotReady", closed.join(", ")))
    }

    pub(super) fn node_address(&self) -> &str {
        let mut addresses = self.node.status.iter().flat_map(|status| status.addresses.iter().flatten());
        addresses.find(|it| it.type_ == "InternalIP").map_or(NODE_ADDRESS, |it| &it.address)
    }
}
