"""cairn alone, at the usual size and at ten times that: what each object costs in time and memory."""

from harness import Cloud, seconds, status_mib
from workload import REPLICAS, Cluster


def costs(bench, nodes, sets, images):
    """Microseconds and KiB for each object."""
    env, pods, found = bench.plane("--ephemeral"), sets * REPLICAS, {}
    pid, cluster = bench.plane_pid(), Cluster(bench, env)
    idle = status_mib(pid, "VmRSS")
    found["making a node", "µs"] = 1e6 * seconds(lambda: cluster.add_nodes(nodes)) / nodes
    found["binding a pod", "µs"] = 1e6 * cluster.add_pods(sets) / pods
    bench.cairn("local", "settle", "--timeout", "10m")
    found["a pod in the plane", "KiB"] = 1024 * (status_mib(pid, "VmRSS") - idle) / pods
    cloud = Cloud(bench, env)
    found["making an image", "µs"] = 1e6 * seconds(lambda: cloud.fill(images)) / images
    for words, count in [("get pods", pods), ("get pods -o json", pods), ("image list", images)]:
        milliseconds, peak = bench.time_command([bench.binary, *words.split()], env, runs=3)
        found[words, "µs"], found[f"{words}, in the client", "KiB"] = 1000 * milliseconds / count, 1024 * peak / count
    bench.stop()
    return found


def run(bench):
    usual, tenfold = costs(bench, 1000, 10, 1000), costs(bench, 5000, 100, 10_000)
    for (what, unit), cost in usual.items():
        growth = tenfold[what, unit] / cost
        bench.note(f"{what}, {cost:,.1f} {unit} at the usual size", f"{unit}, {growth:.2f} times", tenfold[what, unit])
