"""The share of one core that a settled plane uses, empty and with the scheduling case's 10,000 pods."""

import os
import time
from pathlib import Path

from workload import fill

SETTLE, MEASURED = 5, 30


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run(bench):
    def measure(what):
        pid = bench.plane_pid()
        time.sleep(SETTLE)
        before = cpu_seconds(pid)
        time.sleep(MEASURED)
        bench.note(what, "% of a core", 100 * (cpu_seconds(pid) - before) / MEASURED)

    env = bench.plane()
    measure("empty")
    fill(bench, env)
    measure("with 10,000 pods")
