"""Creating ConfigMaps of 1 kB with generated names, with a bearer token."""

import json

BODY = json.dumps({"metadata": {"generateName": "bench-"}, "data": {"text": "x" * 1000}})


def run(bench):
    def rate(server, token):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        per_second, _ = bench.load(f"{server}/api/v1/namespaces/default/configmaps", headers, body=BODY)
        bench.stop()
        return per_second

    env = bench.lab("kubernetes")
    lab = rate(env["LAB_KUBE_URL"], env["LAB_KUBE_TOKEN"])
    for what, flags in [("ephemeral", ["--ephemeral"]), ("durable", [])]:
        env = bench.plane(*flags)
        token = bench.cairn("token", "issue", "-f", "value", "-c", "id", env=env).strip()
        server = json.loads(bench.cairn("local", "status", "-o", "json"))["endpoints"]["kubernetes"]
        bench.compare(what, "a second", rate(server, token), lab, higher_is_better=True)
