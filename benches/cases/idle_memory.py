"""The resident size of all processes, three seconds after the start."""

import contextlib
import time
from pathlib import Path

from harness import status_mib


def working_in(folder):
    """Each lab's servers, their workers too, run in its state folder."""
    pids = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cwd").samefile(folder):
                pids.append(process.name)
    return pids


def run(bench):
    def settled(pids):
        time.sleep(3)
        total = sum(status_mib(pid, "VmRSS") for pid in pids())
        bench.stop()
        return total

    bench.plane()
    ours, labs = settled(lambda: [bench.plane_pid()]), 0
    for lab, variable in ("kubernetes", "LAB_KUBE_DIR"), ("openstack", "LAB_OPENSTACK_STATE"):
        folder = bench.lab(lab)[variable]
        labs += settled(lambda folder=folder: working_in(folder))
    bench.compare("beside both labs", "MiB", ours, labs)
