"""A plane for one test, from nothing to nothing, beside the start alone of a real control plane."""

from statistics import median

from harness import seconds


def run(bench):
    ours, _ = bench.time_command([bench.binary, "local", "run", "--", "true"], bench.env)
    starts = []
    for _ in range(3):
        starts.append(1000 * seconds(lambda: bench.start_lab("kubernetes")))
        bench.stop()
    bench.compare("`local run -- true` beside the start of Kubernetes", "ms", ours, median(starts))
