"""1 GiB of random bytes as a raw image, and what moving it costs in memory."""

import os
from statistics import median

from harness import Cloud, output, seconds, status_mib

MIB = 1024


def run(bench):
    file = bench.folder / "disk.raw"
    with file.open("wb") as disk:
        for _ in range(MIB):
            disk.write(os.urandom(1 << 20))
        os.fsync(disk.fileno())

    def rate(env):
        cloud, times = Cloud(bench, env), []
        for _ in range(3):
            image = cloud.create_image("upload")
            times.append(seconds(lambda image=image: output(cloud.upload_command(image, file))))
            cloud.call(image, method="DELETE")
        return MIB / median(times)

    env, peak = bench.plane(), bench.folder / "peak"
    ours = rate(env)
    for verb, path in ("create", file), ("save", bench.folder / "saved.raw"):
        output(["time", "-f", "%M", "-o", peak, bench.binary, "image", verb, "--file", path, "big"], env)
        bench.note(f"image {verb}, peak memory", "MiB", int(peak.read_text()) / 1024)
    bench.note("the plane's peak memory", "MiB", status_mib(bench.plane_pid(), "VmHWM"))
    bench.stop()
    bench.compare("rate", "MiB/s", ours, rate(bench.lab("openstack")), higher_is_better=True)
