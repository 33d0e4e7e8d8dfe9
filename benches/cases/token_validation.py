"""Validating a project-scoped token, with its catalog."""

from harness import Cloud


def run(bench):
    def rate(env):
        cloud = Cloud(bench, env)
        per_second, _ = bench.load(f"{cloud.keystone}/auth/tokens", cloud.headers | {"X-Subject-Token": cloud.token})
        bench.stop()
        return per_second

    bench.compare("rate", "a second", rate(bench.plane()), rate(bench.lab("openstack")), higher_is_better=True)
