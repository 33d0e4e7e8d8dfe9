"""1,000 Nodes, then 10 ReplicaSets of 1,000 pods, timed to the last binding."""

from cases.idle_memory import working_in
from harness import status_mib
from workload import PODS, fill


def run(bench):
    ours = PODS / fill(bench, bench.plane("--ephemeral"))
    our_memory = status_mib(bench.plane_pid(), "VmRSS")
    bench.stop()
    env = bench.lab("kubernetes")
    labs = PODS / fill(bench, env)
    labs_memory = sum(status_mib(pid, "VmRSS") for pid in working_in(env["LAB_KUBE_DIR"]))
    bench.compare("bindings", "a second", ours, labs, higher_is_better=True)
    bench.compare("memory afterwards", "MiB", our_memory, labs_memory)
