"""From a pod's POST until a watch shows it Running: simulated, and under oci beside a bare `runc run`."""

import base64
import http.client
import json
import os
import re
import ssl
import subprocess
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from harness import LABS, output, seconds

RUNS = 31
PODS = "/api/v1/namespaces/default/pods"
COMMAND = ["sleep", "600"]
# Both sides start on a machine that has finished clearing the last container away.
PAUSE = 0.2


def lab_variable(bench, name):
    return output(["bash", "-c", f'eval "$("$0" env)"; printf %s "${name}"', LABS / "containerd"], bench.env)


def connector(bench, env):
    """Makes connections to the plane with its admin's certificate."""
    config = Path(env["KUBECONFIG"]).read_text()
    authority, *identity = (base64.b64decode(data).decode() for data in re.findall(r"-data: (\S+)", config))
    (bench.folder / "admin.pem").write_text("".join(identity))
    context = ssl.create_default_context(cadata=authority)
    context.load_cert_chain(bench.folder / "admin.pem")
    server = urlsplit(re.search(r"server: (\S+)", config)[1]).netloc
    return lambda: http.client.HTTPSConnection(server, context=context, timeout=60)


def pod_starter(bench, env):
    """Returns a function that starts a pod, removes it again, and says how long the start took."""
    connect = connector(bench, env)
    requests, watch = connect(), connect()
    watch.request("GET", f"{PODS}?watch=1")
    events = map(json.loads, watch.getresponse())
    container = {"name": "main", "image": "glance.local/busybox:1", "command": COMMAND}
    pod = {"metadata": {"generateName": "bench-"}, "spec": {"containers": [container]}}

    def call(method, path, body):
        requests.request(method, path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        return json.load(requests.getresponse())["metadata"]["name"]

    def until(name, is_wanted):
        next(event for event in events if event["object"]["metadata"]["name"] == name and is_wanted(event))

    def start():
        began = time.perf_counter()
        name = call("POST", PODS, pod)
        until(name, lambda event: event["object"]["status"]["phase"] == "Running")
        took = time.perf_counter() - began
        call("DELETE", f"{PODS}/{name}", {"gracePeriodSeconds": 0})
        until(name, lambda event: event["type"] == "DELETED")
        return took

    return start


def runc_starter(bench, runc):
    """The same for `runc run`, with runc's own default configuration on a root that is ready."""
    bundle, name = bench.folder / "bundle", f"cairn-bench-{os.getpid()}"
    bundle.mkdir()
    output(["cp", "-a", lab_variable(bench, "LAB_ROOTFS"), bundle / "rootfs"])
    output([runc, "spec", "--bundle", bundle])
    config = json.loads((bundle / "config.json").read_text())
    config["process"] |= {"terminal": False, "args": COMMAND}
    # Like a pod without CNI, it has the host's network.
    config["linux"]["namespaces"].remove({"type": "network"})
    (bundle / "config.json").write_text(json.dumps(config))
    command = [runc, "--root", bench.folder / "runc"]
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)

    def start():
        took = seconds(lambda: subprocess.run([*command, "run", "--detach", name], cwd=bundle, check=True, **quiet))
        output([*command, "delete", "--force", name])
        return took

    return start


def medians(*starters):
    """In milliseconds, taking turns, after one start each that pulls the image and warms the caches."""

    def timed(start):
        time.sleep(PAUSE)
        return 1000 * start()

    rounds = [[timed(start) for start in starters] for _ in range(RUNS + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def run(bench):
    output([LABS / "containerd", "install"], bench.env)
    runc = Path(lab_variable(bench, "PATH").split(":")[0]) / "runc"
    archive = Path(lab_variable(bench, "LAB_IMAGES")) / "busybox.docker.tar"
    bare = runc_starter(bench, runc)
    for what, flags in [("ephemeral", ["--ephemeral"]), ("durable", [])]:
        bench.note(f"sim, {what} (target: under 20)", "ms", *medians(pod_starter(bench, bench.plane(*flags))))
        bench.stop()

        env = bench.plane("--runtime", "oci", "--runc", runc, *flags)
        formats = ["--container-format", "docker", "--disk-format", "raw"]
        bench.cairn("image", "create", "--public", "--file", archive, *formats, "busybox:1", env=env)
        ours, theirs = medians(pod_starter(bench, env), bare)
        bench.note(f"oci, {what}, beside {theirs:.1f} ms of runc run", "ms", ours)
        bench.note(f"oci, {what} (target: at most 2)", "times runc run", ours / theirs)
        bench.stop()
