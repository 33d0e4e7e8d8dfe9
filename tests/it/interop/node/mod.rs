//! Real containers: one suite that runs under each runtime, then what only `oci` has. All of it needs root.

mod harness;
mod leftovers;
mod oci_only;
mod suite;

pub use harness::{Node, Runtime};

/// Makes a test of each named function of `suite`, under each runtime.
macro_rules! under_each_runtime {
    ($($scenario:ident),* $(,)?) => {
        under_each_runtime!(@ cri Cri $($scenario)*);
        under_each_runtime!(@ oci Oci $($scenario)*);
        under_each_runtime!(@ rootless Rootless $($scenario)*);
    };
    (@ $module:ident $runtime:ident $($scenario:ident)*) => {
        mod $module {
            $(
                #[test]
                #[ignore = "needs root and the containerd lab"]
                fn $scenario() {
                    let node = super::Node::start(super::Runtime::$runtime);
                    super::suite::$scenario(&node);
                    node.down();
                }
            )*
        }
    };
}

under_each_runtime!(
    a_jobs_output_is_read_by_logs,
    a_crashing_pod_backs_off,
    exec_runs_commands_with_and_without_a_terminal,
    attach_reaches_a_containers_input,
    cp_and_port_forward_reach_an_httpd,
    a_probe_gates_readiness,
    a_claim_keeps_a_file_between_two_pods,
    two_pods_talk,
    a_pod_gets_its_grace_period,
    down_leaves_no_container_mount_or_namespace,
);
