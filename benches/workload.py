"""The big cluster that several cases measure on: 1,000 Nodes made through the API, and 10,000 pods bound to them."""

import http.client
import json
import ssl
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

NODES, SETS, REPLICAS = 1000, 10, 1000
PODS = SETS * REPLICAS
NAMESPACE = "default"
PATIENCE = 900


class Cluster:
    """One kept connection to Kubernetes, the plane's or the lab's, as its admin."""

    def __init__(self, bench, env):
        if "LAB_KUBE_URL" in env:
            self.url, self.token = env["LAB_KUBE_URL"], env["LAB_KUBE_TOKEN"]
            self.authority = Path(env["LAB_KUBE_CA"])
        else:
            status = json.loads(bench.cairn("local", "status", "-o", "json"))
            self.url = status["endpoints"]["kubernetes"]
            self.token = bench.cairn("token", "issue", "-f", "value", "-c", "id", env=env).strip()
            self.authority = bench.folder / "authority.pem"
            pki = json.loads((Path(status["stateDir"]) / "pki.json").read_text())
            self.authority.write_text(pki["authority"]["certificate"])
        trust = ssl.create_default_context(cafile=self.authority)
        self.connection = http.client.HTTPSConnection(urlsplit(self.url).netloc, context=trust, timeout=PATIENCE)

    def call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        self.connection.request(method, path, body and json.dumps(body), headers)
        answer = self.connection.getresponse()
        text = answer.read()
        if answer.status >= 300:
            sys.exit(f"{method} {path} failed: {text.decode()}")
        return json.loads(text)

    def add_nodes(self, count=NODES):
        room = {"cpu": "32", "memory": "128Gi", "pods": "110"}
        for number in range(count):
            name = f"node-{number:04}"
            labels = {"kubernetes.io/hostname": name, "topology.kubernetes.io/zone": f"zone-{number % 3}", "bench": ""}
            status = {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
            self.call("POST", "/api/v1/nodes", {"metadata": {"name": name, "labels": labels}, "status": status})

    def add_pods(self, sets=SETS):
        """Makes the ReplicaSets, and returns the seconds from the first of them to the last binding."""
        start = time.perf_counter()
        for number in range(sets):
            self.call("POST", f"/apis/apps/v1/namespaces/{NAMESPACE}/replicasets", replica_set(f"set-{number}"))
        # A busy server may drop a watch. Each begins with the pods that are bound already, so it counts afresh.
        while (bound := self.count_bindings(sets * REPLICAS)) < sets * REPLICAS:
            if time.perf_counter() - start > PATIENCE:
                sys.exit(f"only {bound} pods were bound")
            print(f"the watch was dropped after {bound} bindings", file=sys.stderr)
        return time.perf_counter() - start

    def count_bindings(self, pods):
        """Watches until all are bound or the watch ends. It counts outside Python, which would take a core."""
        query = f"watch=1&timeoutSeconds={PATIENCE}&fieldSelector=spec.nodeName!%3D"
        accept = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
        headers = ["-H", f"Authorization: Bearer {self.token}", "-H", f"Accept: {accept}"]
        curl = ["curl", "-fsSN", "--noproxy", "*", "--cacert", self.authority, *headers]
        url = f"{self.url}/api/v1/namespaces/{NAMESPACE}/pods?{query}"
        with subprocess.Popen([*curl, url], stdout=subprocess.PIPE) as watch:
            count = ["grep", "-c", "-m", str(pods), '^{"type":"ADDED"']
            bound = int(subprocess.run(count, stdin=watch.stdout, stdout=subprocess.PIPE).stdout)
            if bound == 0 and watch.wait():
                sys.exit(f"cannot watch {url}")
            watch.kill()
        return bound


def replica_set(name):
    container = {"name": "app", "image": "app:1", "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}}}
    # The selector keeps the pods off the plane's own node, which would run them.
    spec = {"containers": [container], "nodeSelector": {"bench": ""}}
    template = {"metadata": {"labels": {"app": name}}, "spec": spec}
    return {
        "metadata": {"name": name},
        "spec": {"replicas": REPLICAS, "selector": {"matchLabels": {"app": name}}, "template": template},
    }


def fill(bench, env):
    """Builds the whole cluster on the server that `env` names, and returns the seconds that its pods took."""
    cluster = Cluster(bench, env)
    cluster.add_nodes()
    return cluster.add_pods()
