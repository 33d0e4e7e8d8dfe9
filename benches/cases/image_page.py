"""The default page of a list of 200 images: alone, and on the plane during eight uploads."""

import os
import subprocess
import sys
import time

from harness import Cloud, status_mib

UPLOADS = 8


def filled(bench, env):
    cloud = Cloud(bench, env)
    cloud.fill(200)
    return cloud


def during_uploads(bench, cloud):
    # A hole reads as zeros, which take as long to hash as anything else. No upload gets to its end.
    file = bench.folder / "disk.raw"
    file.touch()
    os.truncate(file, 16 << 30)
    uploads = [subprocess.Popen(cloud.upload_command(cloud.create_image("upload"), file)) for _ in range(UPLOADS)]
    try:
        time.sleep(1)
        _, slowest = bench.load(cloud.images, cloud.headers)
        if any(upload.poll() is not None for upload in uploads):
            sys.exit("an upload ended before the measurement did")
    finally:
        for upload in uploads:
            upload.kill()
            upload.wait()
    bench.note(f"99th percentile during {UPLOADS} uploads", "ms", slowest)
    bench.note("the plane's peak memory", "MiB", status_mib(bench.plane_pid(), "VmHWM"))


def run(bench):
    cloud = filled(bench, bench.plane())
    ours, _ = bench.load(cloud.images, cloud.headers)
    during_uploads(bench, cloud)
    bench.stop()
    cloud = filled(bench, bench.lab("openstack"))
    bench.compare("rate", "a second", ours, bench.load(cloud.images, cloud.headers)[0], higher_is_better=True)
