"""From the command until it serves, on fresh state."""

import shutil
from statistics import median

from harness import seconds


def run(bench):
    def plane():
        shutil.rmtree(bench.env["CAIRN_HOME"], ignore_errors=True)
        bench.cairn("local", "up")

    def timed(start, runs):
        times = []
        for _ in range(runs):
            times.append(1000 * seconds(start))
            bench.stop()
        return median(times)

    ours = timed(plane, 11)
    bench.compare("beside Kubernetes", "ms", ours, timed(lambda: bench.start_lab("kubernetes"), 3))
    bench.compare("beside OpenStack", "ms", ours, timed(lambda: bench.start_lab("openstack"), 3))
