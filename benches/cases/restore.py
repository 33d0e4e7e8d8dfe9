"""Restoring a snapshot of 1,000 running pods, from the command until it returns."""

import json
import sys
from statistics import median

from harness import seconds

PODS, NODES, RUNS = 1000, 4, 7


def run(bench):
    for what, flags in [("ephemeral", ["--ephemeral"]), ("durable", [])]:
        env = bench.plane("--nodes", NODES, *flags)

        def cairn(line, env=env):
            return bench.cairn(*line.split(), env=env)

        def restore_after(change, cairn=cairn):
            cairn(change)
            cairn("local settle")
            taken = seconds(lambda: cairn("local snapshot restore full"))
            running = json.loads(cairn("get pods --field-selector status.phase=Running -o json"))["items"]
            if len(running) != PODS:
                sys.exit(f"{len(running)} pods are running after the restore")
            return 1000 * taken

        cairn(f"create deployment web --image app:1 --replicas {PODS}")
        cairn("local settle --timeout 5m")
        cairn("local snapshot save full")
        for onto, change in [("an empty plane", "local reset"), ("a small change", "create configmap changed")]:
            bench.note(f"{what}, onto {onto}", "ms", median(restore_after(change) for _ in range(RUNS)))
        bench.stop()
