//! A plane that runs real containers, with the lab's busybox in its Glance.

use std::fs::File;
use std::ops::Deref;
use std::os::fd::AsFd;
use std::path::Path;

use serde_json::{Value, json};

use super::leftovers::Traces;
use crate::support::kube_api::KubeApi;
use crate::support::{CAIRN, Run, Sandbox, lab};

pub const IMAGE: &str = "glance.local/busybox:1";
pub const PODS: &str = "/api/v1/namespaces/default/pods";
const NAMESPACE: &str = "/api/v1/namespaces/default";
pub const CLIENTS: [&str; 2] = ["kubectl", "cairn"];
/// Does nothing, and ends when it is asked to.
pub const IDLE: &str = "trap exit TERM; sleep 600 & wait";
const ORDINARY_USER: u32 = 54321;

#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    /// In the lab's network namespace.
    Cri,
    /// With the lab's CNI plugins, in a network namespace of the test's own.
    Oci,
    /// `oci` as an ordinary user, whose "host network" is a namespace of the test's own.
    Rootless,
}

pub struct Node {
    pub sandbox: Sandbox,
    pub runtime: Runtime,
    /// In the environment of every container, to tell its processes from those of other tests.
    mark: String,
    /// Last, since the plane is stopped from inside.
    _network: Visit,
}

/// While it lives, this thread and all that it starts are in another network namespace.
struct Visit {
    home: File,
}

impl Visit {
    fn to(namespace: Option<&str>) -> Self {
        let home = File::open("/proc/thread-self/ns/net").unwrap();
        match namespace {
            Some(path) => enter(&File::open(path).expect("the containerd lab is down; run tests/interop/run")),
            None => {
                #[expect(deprecated, reason = "it is unsound only for the table of open files")]
                rustix::thread::unshare(rustix::thread::UnshareFlags::NEWNET).expect("this test needs root");
                Run::of(std::process::Command::new("ip").args(["link", "set", "lo", "up"])).ok();
            }
        }
        Self { home }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        enter(&self.home);
    }
}

fn enter(namespace: &File) {
    rustix::thread::move_into_link_name_space(namespace.as_fd(), None).unwrap();
}

impl Deref for Node {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Node {
    /// With an ephemeral plane.
    pub fn start(runtime: Runtime) -> Self {
        let mut node = Self::prepare(runtime);
        node.up("--ephemeral");
        node.upload_busybox();
        node
    }

    /// Everything but the plane. The sandbox has the lab's variables, and kubectl, runc and ctr on its `PATH`.
    pub fn prepare(runtime: Runtime) -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.use_containerd_lab();
        let network = Visit::to((runtime == Runtime::Cri).then(|| sandbox.env["LAB_CRI_NETNS"].as_str()));
        let addresses = json!({"type": "host-local", "subnet": "10.89.0.0/24", "dataDir": sandbox.path("leases")});
        let chain = json!({"cniVersion": "1.0.0", "name": "test", "plugins": [
            {"type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "ipam": addresses},
            {"type": "portmap", "capabilities": {"portMappings": true}},
        ]});
        sandbox.write("cni/10-test.conflist", chain.to_string());
        if runtime == Runtime::Rootless {
            // The programs may lie in folders that only root can enter.
            let bring = format!("ln -L {CAIRN} program || cp {CAIRN} program; cp \"$(command -v runc)\" runc");
            sandbox.bash(&format!("{bring}; chown {ORDINARY_USER} .")).ok();
        }
        Self { sandbox, runtime, mark: lab::unique("mark"), _network: network }
    }

    /// Runs `cairn local LINE` as the plane's user.
    pub fn local(&self, line: &str) -> Run {
        let user = format!("--reuid {ORDINARY_USER} --regid {ORDINARY_USER} --clear-groups");
        match self.runtime {
            Runtime::Rootless => {
                // The other commands run as root, and that user could not remove the tokens that they keep.
                self.tool("rm", "-rf cairn/state/tokens").ok();
                self.tool("setpriv", &format!("{user} ./program local {line}"))
            }
            _ => self.cairn(&format!("local {line}")),
        }
    }

    pub fn up(&mut self, flags: &str) {
        let runtime = match self.runtime {
            Runtime::Cri => format!("cri --cri-endpoint {}", self.env["CONTAINER_RUNTIME_ENDPOINT"]),
            Runtime::Oci => format!("oci --cni-conf-dir cni --cni-bin-dir {}", self.env["LAB_CNI_BIN"]),
            Runtime::Rootless => "oci --runc runc".to_owned(),
        };
        self.local(&format!("up --runtime {runtime} {flags}")).ok();
        self.sandbox.use_plane();
    }

    pub fn upload_busybox(&self) {
        let archive = Path::new(&self.env["LAB_IMAGES"]).join("busybox.docker.tar");
        let format = "--container-format docker --disk-format raw";
        self.cairn(&format!("image create --public --file {} {format} busybox:1", archive.display())).ok();
    }

    pub fn api(&self) -> KubeApi {
        KubeApi::admin(self)
    }

    /// A container that runs a shell script. It is called `main`, unless `changes` say otherwise.
    pub fn container(&self, script: &str, changes: Value) -> Value {
        let mut container = json!({"name": "main", "image": IMAGE, "command": ["sh", "-c", script], "env": []});
        json_patch::merge(&mut container, &changes);
        container["env"].as_array_mut().unwrap().push(json!({"name": "MARK", "value": self.mark}));
        container
    }

    /// A pod's spec with that one container.
    pub fn spec(&self, script: &str, changes: Value) -> Value {
        json!({"containers": [self.container(script, changes)], "terminationGracePeriodSeconds": 1})
    }

    /// Creates an object of a core kind, such as `configmaps`, in the pods' namespace.
    pub fn add(&self, resource: &str, name: &str, mut object: Value) {
        object["metadata"] = json!({"name": name, "labels": {"app": name}});
        self.api().ok(&format!("POST {NAMESPACE}/{resource}"), object);
    }

    pub fn create(&self, name: &str, spec: Value) {
        self.add("pods", name, json!({"spec": spec}));
    }

    /// Waits for an event about a pod.
    #[track_caller]
    pub fn event(&self, pod: &str, reason: &str, phrase: &str) {
        let is_it = |event: &Value| {
            event["involvedObject"]["name"] == pod
                && event["reason"] == reason
                && event["message"].as_str().is_some_and(|message| message.contains(phrase))
        };
        self.api().until(&format!("{NAMESPACE}/events"), |events| events.values().any(is_it));
    }

    pub fn shell(&self, client: &str, pod: &str, script: &str) -> Run {
        Run::of(self.command(client).args(["exec", pod, "--", "sh", "-c", script]))
    }

    #[track_caller]
    pub fn until(&self, name: &str, enough: impl Fn(&Value) -> bool) -> Value {
        self.api().until_one(PODS, name, enough)
    }

    /// Creates a pod and returns it once it is ready.
    #[track_caller]
    pub fn run(&self, name: &str, spec: Value) -> Value {
        self.create(name, spec);
        self.until(name, is_ready)
    }

    /// Runs a pod once, and returns how its first container ended and what it wrote.
    #[track_caller]
    pub fn finish(&self, name: &str, mut spec: Value) -> (Value, String) {
        spec["restartPolicy"] = json!("Never");
        self.create(name, spec);
        self.ended(name)
    }

    #[track_caller]
    pub fn ended(&self, name: &str) -> (Value, String) {
        let pod = self.until(name, |pod| status(pod)["state"]["terminated"].is_object());
        (status(&pod)["state"]["terminated"].clone(), self.log(name))
    }

    /// Creates a pod and returns it once its script has got so far as to write a line.
    #[track_caller]
    pub fn run_until_up(&self, name: &str, spec: Value) -> Value {
        self.create(name, spec);
        let pod = self.until(name, |pod| status(pod)["state"]["running"].is_object());
        crate::image::until("the container writes", || self.log(name).ends_with('\n'));
        pod
    }

    fn log(&self, name: &str) -> String {
        self.api().request(&format!("GET {PODS}/{name}/log?container=main")).send().unwrap().text().unwrap()
    }

    /// What the containers that run now have made on the host.
    pub fn traces(&self) -> Traces {
        Traces::of(self, &self.mark)
    }

    /// Stops the plane, and asserts that it leaves nothing.
    #[track_caller]
    pub fn down(&self) {
        let traces = self.traces();
        self.local("down").ok();
        traces.assert_gone();
        assert!(!self.path("cairn/state/run/ephemeral").exists());
    }
}

/// That of the pod's first container.
pub fn status(pod: &Value) -> &Value {
    &pod["status"]["containerStatuses"][0]
}

pub fn is_ready(pod: &Value) -> bool {
    let mut conditions = pod["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|condition| condition["type"] == "Ready" && condition["status"] == "True")
}

pub fn waits(reason: &str) -> impl Fn(&Value) -> bool {
    move |pod| status(pod)["state"]["waiting"]["reason"] == reason
}
