//! Real containers: one suite that runs under each runtime, then what only one of them has. All of it needs root.

mod confinement;
mod cri_only;
mod harness;
mod images;
mod kubelet;
mod leftovers;
mod lifecycle;
mod oci_only;
mod oci_orphans;
mod projects;
mod reach;
mod snapshots;
mod storage;
mod streams;
mod suite;
mod volumes;

pub use harness::{Node, Runtime};

/// Makes a module for each runtime, with a test for each scenario. The second list is left out without root.
macro_rules! under_each_runtime {
    ($($file:ident::$scenario:ident,)* ; $($root_file:ident::$root_scenario:ident,)*) => {
        under_each_runtime!(@ cri Cri $($file $scenario)* $($root_file $root_scenario)*);
        under_each_runtime!(@ oci Oci $($file $scenario)* $($root_file $root_scenario)*);
        under_each_runtime!(@ rootless Rootless $($file $scenario)*);
    };
    (@ $module:ident $runtime:ident $($file:ident $scenario:ident)*) => {
        mod $module {
            $(
                #[test]
                #[ignore = "needs root and the containerd lab"]
                fn $scenario() {
                    let node = super::Node::start(super::Runtime::$runtime);
                    super::$file::$scenario(&node);
                    node.down();
                }
            )*
        }
    };
}

under_each_runtime!(
    suite::a_jobs_output_is_read_by_logs,
    suite::a_crashing_pod_backs_off,
    suite::cp_and_port_forward_reach_an_httpd,
    suite::a_probe_gates_readiness,
    suite::a_claim_keeps_a_file_between_two_pods,
    suite::two_pods_talk,
    suite::down_leaves_no_container_mount_or_namespace,
    reach::exec_runs_commands_with_and_without_a_terminal,
    reach::attach_reaches_a_containers_input,
    reach::debug_adds_a_container_to_a_running_pod,
    reach::top_shows_what_a_container_uses,
    snapshots::a_restore_replaces_containers_and_their_data,
    volumes::volumes_of_each_kind_are_mounted,
    volumes::a_sub_path_cannot_leave_its_volume,
    volumes::variables_come_from_every_source,
    lifecycle::init_containers_sidecars_and_hooks_run_in_order,
    lifecycle::a_container_shows_as_running_only_after_its_post_start_hook,
    lifecycle::a_pod_gets_its_grace_period,
    lifecycle::a_failed_liveness_probe_restarts_the_container,
    lifecycle::what_cannot_start_says_why,
    ;
    confinement::the_security_context_is_honoured,
    confinement::a_container_that_outgrows_its_limit_is_killed,
);
