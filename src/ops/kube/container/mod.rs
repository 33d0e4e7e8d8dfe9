//! What reaches into a running container: exec, attach, cp, port-forward and debug.

mod archive;
pub(crate) mod copy;
pub(crate) mod debug;
pub(crate) mod forward;
pub(crate) mod pods;
pub(crate) mod ports;
pub(crate) mod profile;

use serde_json::Value;

use super::logs::{self, Role};
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::stream::process::{self, Wanted};
use crate::model::kube::stream::{Connection, Protocol, Purpose, Stdio};

const LISTS: [(&str, &str); 3] = [
    ("containers", "containerStatuses"),
    ("initContainers", "initContainerStatuses"),
    ("ephemeralContainers", "ephemeralContainerStatuses"),
];

/// One container of a pod, as the pod was when it was read.
#[derive(Clone)]
pub(crate) struct Container {
    pub(crate) pod: Value,
    pub(crate) name: String,
}

impl Container {
    /// The one that is wanted, or else kubectl's default. If there was a choice, also what to say about it.
    pub(crate) fn choose(pod: Value, wanted: Option<&str>) -> Result<(Self, Option<String>)> {
        let all = logs::containers(&pod);
        let labelled = all.iter().map(|(role, name)| match role {
            Role::Main => (*name).to_owned(),
            Role::Init => format!("{name} (init)"),
            Role::Ephemeral => format!("{name} (ephem)"),
        });
        let choices = labelled.collect::<Vec<_>>().join(", ");
        let named = wanted.filter(|name| !name.is_empty()).or(logs::annotated_container(&pod));
        let Some(name) = all.iter().map(|(_, name)| *name).find(|name| named.is_none_or(|named| named == *name)) else {
            let message = format!("container {} is not valid for pod {}", named.unwrap_or_default(), pod.name());
            return Err(Error::new(Reason::NotFound, message).hint(format!("choose one of {choices}")));
        };
        let note =
            (named.is_none() && all.len() > 1).then(|| format!("Defaulted container {name:?} out of: {choices}"));
        Ok((Self { name: name.to_owned(), pod }, note))
    }

    pub(crate) fn spec(&self) -> &Value {
        named(LISTS.iter().flat_map(|(list, _)| self.pod["spec"][list].list()), &self.name)
    }

    /// Holds one of `waiting`, `running` and `terminated`, once the node has reported it.
    pub(crate) fn state(&self) -> &Value {
        state_of(&self.pod, &self.name)
    }

    /// Starts a command.
    pub(crate) async fn exec(&self, kube: &Kube, command: &[String], wanted: Wanted) -> Result<Process> {
        self.open(kube, ("exec", "exec into"), command, wanted).await
    }

    /// Joins the container's own process.
    pub(crate) async fn attach(&self, kube: &Kube, wanted: Wanted) -> Result<Process> {
        self.open(kube, ("attach", "attach"), &[], wanted).await
    }

    async fn open(
        &self,
        kube: &Kube,
        (part, verb): (&str, &str),
        command: &[String],
        wanted: Wanted,
    ) -> Result<Process> {
        if pods::has_finished(&self.pod) {
            let phase = self.pod["status"]["phase"].text();
            let message = format!("cannot {verb} a container in a completed pod; current phase is {phase}");
            return Err(Error::new(Reason::Failed, message));
        }
        let Wanted { stdin, stdout, stderr, tty } = wanted;
        let call = collection_of(&self.pod).get_part(self.pod.name(), part)?.query("container", &self.name);
        let call = command.iter().fold(call, |call, word| call.query("command", word));
        let streams = [("stdin", stdin), ("stdout", stdout), ("stderr", stderr && !tty), ("tty", tty)];
        let call = streams.into_iter().fold(call, |call, (name, is_on)| call.query_if(name, is_on.then_some(true)));
        let (connection, protocol) = kube.upgrade(&call, Purpose::Process).await?;
        if protocol == Protocol::ChannelsV4 && stdin && !tty {
            kube.warn("this server cannot be told that the input has ended, so the command may wait for more".into());
        }
        Ok(Process { connection, protocol })
    }
}

/// A process in a container, which waits for its streams.
pub(crate) struct Process {
    connection: Connection,
    protocol: Protocol,
}

impl Process {
    /// `io` has the streams that were wanted. Returns the exit code; dropping it hangs up.
    pub(crate) async fn run(self, io: Stdio) -> Result<i32> {
        process::run(self.connection, self.protocol, io).await.map_err(|cause| {
            Error::new(if cause == process::LOST { Reason::Unreachable } else { Reason::Server }, cause)
        })
    }
}

pub(crate) fn collection_of(pod: &Value) -> Collection {
    Collection::new(Resource::pods(), Some(pod.namespace()))
}

fn named<'a>(mut items: impl Iterator<Item = &'a Value>, name: &str) -> &'a Value {
    items.find(|item| item["name"] == name).unwrap_or(&Value::Null)
}

fn state_of<'a>(pod: &'a Value, container: &str) -> &'a Value {
    &named(LISTS.iter().flat_map(|(_, list)| pod["status"][list].list()), container)["state"]
}
