"""The 10,000 pods of the scheduling case, listed from the real server by cairn, kubectl and curl."""

import os
import signal
import sys
from pathlib import Path

from workload import NAMESPACE, PODS, fill

TABLE = "Accept: application/json;as=Table;v=v1;g=meta.k8s.io"


def run(bench):
    env = bench.lab("kubernetes")
    fill(bench, env)
    # No kubelet answers for the Nodes, so the controllers would soon rewrite and evict every pod.
    os.kill(int(Path(env["LAB_KUBE_DIR"], "kube-controller-manager.pid").read_text()), signal.SIGTERM)
    if (listed := bench.cairn("get", "pods", "--no-headers", env=env).count("\n")) != PODS:
        sys.exit(f"cairn listed {listed} pods")

    for words in (["get", "pods", "-o", "json"], ["get", "pods"]):
        ours, theirs = (bench.time_command([program, *words], env) for program in (bench.binary, "kubectl"))
        bench.compare(" ".join(words), "ms", ours[0], theirs[0])
        bench.compare(" ".join(words) + ", peak memory", "MiB", ours[1], theirs[1])

    headers = ["-H", f"Authorization: Bearer {env['LAB_KUBE_TOKEN']}", "-H", TABLE]
    curl = ["curl", "-fsS", "--noproxy", "*", "--cacert", env["LAB_KUBE_CA"], *headers]
    pods = f"{env['LAB_KUBE_URL']}/api/v1/namespaces/{NAMESPACE}/pods"
    for what, url in [("as kubectl asks for it", pods), ("with no metadata", f"{pods}?includeObject=None")]:
        fetch, _ = bench.time_command([*curl, url], env)
        bench.note(f"the table, in curl's fetches of it {what}", "times", ours[0] / fetch)
