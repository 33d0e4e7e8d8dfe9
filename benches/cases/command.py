"""One command against the real servers: cairn beside the stock client."""

from harness import Cloud


def run(bench):
    for lab, stock, words in [
        ("kubernetes", "kubectl", ["get", "namespaces"]),
        ("openstack", "openstack", ["image", "list"]),
    ]:
        env = bench.lab(lab)
        if lab == "openstack":
            cloud = Cloud(bench, env)
            cloud.fill(200)
        ours, theirs = (bench.time_command([program, *words], env) for program in (bench.binary, stock))
        bench.compare(" ".join(words), "ms", ours[0], theirs[0])
        bench.compare(" ".join(words) + ", peak memory", "MiB", ours[1], theirs[1])
        if lab == "openstack":
            page = f"{cloud.images}?limit=1000"
            curl = ["curl", "-fsS", "--noproxy", "*", "-H", f"X-Auth-Token: {cloud.token}", page]
            bench.note("image list, beyond curl's one request", "ms", ours[0] - bench.time_command(curl, env)[0])
        bench.stop()
