"""Half an hour of making and deleting in all three services, on disk: memory and disk should stay flat.

CHURN_MINUTES changes the length. The clock moves a minute each round, so that events and revocations expire.
"""

import json
import os
import time
from pathlib import Path

from harness import status_mib

DEPLOYMENT = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: NAME}
spec:
  replicas: 10
  selector: {matchLabels: {app: NAME}}
  template: {metadata: {labels: {app: NAME}}, spec: {containers: [{name: app, image: app}]}}
"""
READINGS = 6


def one_round(bench, env, name):
    manifest, disk = bench.folder / "deployment.yaml", bench.folder / "disk"
    manifest.write_text(DEPLOYMENT.replace("NAME", name))
    disk.write_bytes(name.encode() * 20_000)
    for line in [
        f"project create {name}",
        f"image create --file {disk} --disk-format raw {name}",
        f"apply -f {manifest}",
        f"rollout status deployment/{name}",
        f"delete -f {manifest}",
        f"image delete {name}",
        f"project delete {name}",
        "logout",
        "local clock advance 1m",
    ]:
        bench.cairn(*line.split(), env=env)


def run(bench):
    env, minutes, rounds = bench.plane(), float(os.environ.get("CHURN_MINUTES", 30)), 0
    status = json.loads(bench.cairn("local", "status", "-o", "json"))
    for reading in range(1, READINGS + 1):
        until = time.monotonic() + 60 * minutes / READINGS
        while time.monotonic() < until:
            one_round(bench, env, f"round-{rounds}")
            rounds += 1
        disk = sum(path.stat().st_blocks for path in Path(status["stateDir"]).rglob("*")) / 2048
        when = f"after {minutes * reading / READINGS:.0f} minutes and {rounds} rounds"
        bench.note(f"{when}, memory", "MiB", status_mib(status["pid"], "VmRSS"))
        bench.note(f"{when}, disk", "MiB", disk)
