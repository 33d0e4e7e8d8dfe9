//! The part of CRI v1 that the plane uses. Enumerations are declared as numbers, and an empty message as `()`.

use std::collections::BTreeMap;

use crate::plane::node::grpc::messages;

pub(super) type Map = BTreeMap<String, String>;

pub(super) const SANDBOX_READY: i32 = 0;
pub(super) const CONTAINER_CREATED: i32 = 0;
pub(super) const CONTAINER_RUNNING: i32 = 1;
pub(super) const CONTAINER_EXITED: i32 = 2;

messages! {
    Number { 1 value: i64 [int64] }
    State { 1 value: i32 [int32] }
    Id { 1 id: String [string] }

    Version("/runtime.v1.RuntimeService/Version") -> RuntimeVersion {}
    RuntimeVersion { 2 name: String [string], 3 version: String [string] }
    Status("/runtime.v1.RuntimeService/Status") -> RuntimeStatus { 1 verbose: bool [bool] }
    RuntimeStatus { 2 info: Map [btree_map = "string, string"] }

    RunPodSandbox("/runtime.v1.RuntimeService/RunPodSandbox") -> Id {
        1 config: Option<SandboxConfig> [message, optional],
    }
    SandboxConfig {
        1 metadata: Option<SandboxMetadata> [message, optional],
        2 hostname: String [string],
        3 log_directory: String [string],
        4 dns: DnsConfig [message, required],
        5 port_mappings: Vec<PortMapping> [message, repeated],
        6 labels: Map [btree_map = "string, string"],
        7 annotations: Map [btree_map = "string, string"],
        8 linux: Option<LinuxSandbox> [message, optional],
    }
    SandboxMetadata {
        1 name: String [string],
        2 uid: String [string],
        3 namespace: String [string],
        4 attempt: u32 [uint32],
    }
    DnsConfig {
        1 servers: Vec<String> [string, repeated],
        2 searches: Vec<String> [string, repeated],
        3 options: Vec<String> [string, repeated],
    }
    PortMapping {
        1 protocol: i32 [int32],
        2 container_port: i32 [int32],
        3 host_port: i32 [int32],
        4 host_ip: String [string],
    }
    LinuxSandbox {
        1 cgroup_parent: String [string],
        2 security: Option<SandboxSecurity> [message, optional],
        3 sysctls: Map [btree_map = "string, string"],
    }
    SandboxSecurity { 1 namespaces: Option<Namespaces> [message, optional], 6 privileged: bool [bool] }
    Namespaces { 1 network: i32 [int32], 2 pid: i32 [int32], 3 ipc: i32 [int32], 4 target_id: String [string] }
    StopPodSandbox("/runtime.v1.RuntimeService/StopPodSandbox") -> () { 1 id: String [string] }
    RemovePodSandbox("/runtime.v1.RuntimeService/RemovePodSandbox") -> () { 1 id: String [string] }
    ListPodSandbox("/runtime.v1.RuntimeService/ListPodSandbox") -> SandboxList {
        1 filter: Option<SandboxFilter> [message, optional],
    }
    SandboxFilter { 3 labels: Map [btree_map = "string, string"] }
    SandboxList { 1 items: Vec<PodSandbox> [message, repeated] }
    PodSandbox {
        1 id: String [string],
        2 metadata: SandboxMetadata [message, required],
        3 state: i32 [int32],
    }
    PodSandboxStatus("/runtime.v1.RuntimeService/PodSandboxStatus") -> SandboxReport { 1 id: String [string] }
    SandboxReport { 1 status: SandboxStatus [message, required] }
    SandboxStatus { 5 network: Network [message, required] }
    Network { 1 ip: String [string] }

    CreateContainer("/runtime.v1.RuntimeService/CreateContainer") -> Id {
        1 sandbox_id: String [string],
        2 config: Option<ContainerConfig> [message, optional],
        3 sandbox_config: Option<SandboxConfig> [message, optional],
    }
    ContainerConfig {
        1 metadata: ContainerMetadata [message, required],
        2 image: ImageSpec [message, required],
        3 command: Vec<String> [string, repeated],
        4 args: Vec<String> [string, repeated],
        5 working_dir: String [string],
        6 envs: Vec<Variable> [message, repeated],
        7 mounts: Vec<Mount> [message, repeated],
        9 labels: Map [btree_map = "string, string"],
        10 annotations: Map [btree_map = "string, string"],
        11 log_path: String [string],
        12 stdin: bool [bool],
        13 stdin_once: bool [bool],
        14 tty: bool [bool],
        15 linux: LinuxContainer [message, required],
    }
    ContainerMetadata { 1 name: String [string], 2 attempt: u32 [uint32] }
    Variable { 1 key: String [string], 2 value: String [string] }
    Mount { 1 container_path: String [string], 2 host_path: String [string], 3 readonly: bool [bool] }
    LinuxContainer { 1 resources: Resources [message, required], 2 security: ContainerSecurity [message, required] }
    Resources {
        1 cpu_period: i64 [int64],
        2 cpu_quota: i64 [int64],
        3 cpu_shares: i64 [int64],
        4 memory_limit: i64 [int64],
    }
    ContainerSecurity {
        1 capabilities: Capabilities [message, required],
        2 privileged: bool [bool],
        3 namespaces: Namespaces [message, required],
        5 user: Option<Number> [message, optional],
        6 username: String [string],
        7 readonly_rootfs: bool [bool],
        8 supplemental_groups: Vec<i64> [int64, repeated],
        11 no_new_privs: bool [bool],
        12 group: Option<Number> [message, optional],
        13 masked_paths: Vec<String> [string, repeated],
        14 readonly_paths: Vec<String> [string, repeated],
        15 seccomp: SecurityProfile [message, required],
    }
    Capabilities { 1 add: Vec<String> [string, repeated], 2 drop: Vec<String> [string, repeated] }
    SecurityProfile { 1 kind: i32 [int32] }
    StartContainer("/runtime.v1.RuntimeService/StartContainer") -> () { 1 id: String [string] }
    StopContainer("/runtime.v1.RuntimeService/StopContainer") -> () { 1 id: String [string], 2 seconds: i64 [int64] }
    RemoveContainer("/runtime.v1.RuntimeService/RemoveContainer") -> () { 1 id: String [string] }
    ListContainers("/runtime.v1.RuntimeService/ListContainers") -> ContainerList {
        1 filter: ContainerFilter [message, required],
    }
    ContainerFilter { 2 state: Option<State> [message, optional], 4 labels: Map [btree_map = "string, string"] }
    ContainerList { 1 containers: Vec<Container> [message, repeated] }
    Container {
        1 id: String [string],
        2 sandbox_id: String [string],
        3 metadata: ContainerMetadata [message, required],
        6 state: i32 [int32],
        7 created_at: i64 [int64],
    }
    ContainerStatus("/runtime.v1.RuntimeService/ContainerStatus") -> ContainerReport { 1 id: String [string] }
    ContainerReport { 1 status: ContainerState [message, required] }
    ContainerState {
        3 state: i32 [int32],
        5 started_at: i64 [int64],
        6 finished_at: i64 [int64],
        7 exit_code: i32 [int32],
        10 reason: String [string],
        11 message: String [string],
        13 annotations: Map [btree_map = "string, string"],
    }

    ExecSync("/runtime.v1.RuntimeService/ExecSync") -> Executed {
        1 container_id: String [string],
        2 command: Vec<String> [string, repeated],
    }
    Executed { 1 stdout: Vec<u8> [bytes = "vec"], 2 stderr: Vec<u8> [bytes = "vec"], 3 exit_code: i32 [int32] }
    Exec("/runtime.v1.RuntimeService/Exec") -> StreamAddress {
        1 container_id: String [string],
        2 command: Vec<String> [string, repeated],
        3 tty: bool [bool],
        4 stdin: bool [bool],
        5 stdout: bool [bool],
        6 stderr: bool [bool],
    }
    Attach("/runtime.v1.RuntimeService/Attach") -> StreamAddress {
        1 container_id: String [string],
        2 stdin: bool [bool],
        3 tty: bool [bool],
        4 stdout: bool [bool],
        5 stderr: bool [bool],
    }
    PortForward("/runtime.v1.RuntimeService/PortForward") -> StreamAddress { 1 sandbox_id: String [string] }
    StreamAddress { 1 url: String [string] }

    ListContainerStats("/runtime.v1.RuntimeService/ListContainerStats") -> StatsList {
        1 filter: StatsFilter [message, required],
    }
    StatsFilter { 3 labels: Map [btree_map = "string, string"] }
    StatsList { 1 stats: Vec<Stats> [message, repeated] }
    Stats {
        1 attributes: StatsSubject [message, required],
        2 cpu: Option<Reading> [message, optional],
        3 memory: Option<Reading> [message, optional],
    }
    StatsSubject { 2 metadata: ContainerMetadata [message, required] }
    /// Core nanoseconds of a processor, or the working set of memory.
    Reading { 2 amount: Amount [message, required] }
    Amount { 1 value: u64 [uint64] }

    ImageSpec { 1 image: String [string] }
    ImageStatus("/runtime.v1.ImageService/ImageStatus") -> ImageReport { 1 image: ImageSpec [message, required] }
    ImageReport { 1 image: Option<CachedImage> [message, optional] }
    CachedImage {
        1 id: String [string],
        3 repo_digests: Vec<String> [string, repeated],
        4 size: u64 [uint64],
        5 uid: Option<Number> [message, optional],
        6 username: String [string],
    }
    PullImage("/runtime.v1.ImageService/PullImage") -> Id {
        1 image: ImageSpec [message, required],
        2 auth: Option<Login> [message, optional],
    }
    Login { 1 username: String [string], 2 password: String [string] }
}
