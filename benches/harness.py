"""What the cases share: a private plane, the labs, the measuring tools and the report."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
LABS = REPOSITORY / "tests/interop/lab"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def output(command, env=None):
    done = subprocess.run([str(word) for word in command], env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def status_mib(pid, field):
    """A memory figure of a process: VmRSS now, or VmHWM at its peak."""
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class Bench:
    """One case's run. Whatever it starts is stopped at the end."""

    def __init__(self, case, binary):
        self.case, self.binary, self.labs = case, binary, set()
        # On the repository's disk: a temporary folder may be in memory, where a sync costs nothing.
        (REPOSITORY / "target").mkdir(exist_ok=True)
        self.temporary = tempfile.TemporaryDirectory(dir=REPOSITORY / "target")
        self.folder = Path(self.temporary.name)
        chooses = re.compile("OS_|KUBE|CAIRN_")
        self.env = {name: value for name, value in os.environ.items() if not chooses.match(name)}
        self.env |= {"CAIRN_HOME": str(self.folder / "home"), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.temporary.cleanup()

    def stop(self):
        self.cairn("local", "down")
        while self.labs:
            output([LABS / self.labs.pop(), "down"], self.env)

    def cairn(self, *words, env=None):
        return output([self.binary, *words], env or self.env)

    def plane(self, *flags):
        """Starts the plane and returns the variables of its clients."""
        self.cairn("local", "up", *flags)
        return self.env | json.loads(self.cairn("local", "env", "-o", "json"))

    def plane_pid(self):
        return json.loads(self.cairn("local", "status", "-o", "json"))["pid"]

    def start_lab(self, name):
        self.labs.add(name)
        output([LABS / name, "up"], self.env)

    def lab(self, name):
        """Starts a lab afresh and returns the variables of its clients."""
        self.start_lab(name)
        printed = output(["bash", "-c", 'eval "$("$0" env)"; env -0', LABS / name], self.env)
        return dict(pair.split("=", 1) for pair in printed.split("\0") if pair)

    def time_command(self, command, env, runs=10):
        """The median in milliseconds after one warm-up, and the peak memory in MiB."""
        results, peak = self.folder / "hyperfine.json", self.folder / "peak"
        flags = ["-N", "--warmup", 1, "--min-runs", runs, "--export-json", results]
        output(["hyperfine", *flags, shlex.join(map(str, command))], env)
        output(["time", "-f", "%M", "-o", peak, *command], env)
        return 1000 * json.loads(results.read_text())["results"][0]["median"], int(peak.read_text()) / 1024

    def load(self, url, headers, connections=16, body=None):
        """Requests a second under wrk, and the 99th percentile in milliseconds. Any failed request ends the run."""
        flags = [word for name, value in headers.items() for word in ("-H", f"{name}: {value}")]
        if body:
            script = self.folder / "post.lua"
            script.write_text(f'wrk.method = "POST"\nwrk.body = [==[{body}]==]\n')
            flags += ["-s", script]
        report = output(["wrk", "-t1", f"-c{connections}", "-d5s", "--timeout", "30s", "--latency", *flags, url])
        if "Non-2xx" in report or "Socket errors" in report:
            sys.exit(f"requests to {url} failed:\n{report}")
        amount, unit = re.search(r"99%\s+([\d.]+)(\w+)", report).groups()
        slowest = float(amount) * {"us": 0.001, "ms": 1, "s": 1000}[unit]
        return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1]), slowest

    def compare(self, what, unit, cairn, lab, higher_is_better=False):
        ratio = cairn / lab if higher_is_better else lab / cairn
        print(f"{self.case}: {what}: cairn {cairn:,.1f} {unit}, lab {lab:,.1f} {unit}, ratio {ratio:,.1f}", flush=True)

    def note(self, what, unit, cairn):
        print(f"{self.case}: {what}: cairn {cairn:,.1f} {unit}", flush=True)


class Cloud:
    """Keystone and Glance, the plane's or the lab's, as their admin."""

    def __init__(self, bench, env):
        self.keystone = env["OS_AUTH_URL"]
        self.token = bench.cairn("token", "issue", "-f", "value", "-c", "id", env=env).strip()
        self.headers = {"X-Auth-Token": self.token}
        catalog = self.call(f"{self.keystone}/auth/catalog")["catalog"]
        self.images = next(each for each in catalog if each["type"] == "image")["endpoints"][0]["url"] + "/v2/images"

    def call(self, url, body=None, method=None):
        headers = self.headers | {"Content-Type": "application/json"}
        request = urllib.request.Request(url, body and json.dumps(body).encode(), headers, method=method)
        with DIRECT.open(request) as answer:
            return json.loads(answer.read() or "null")

    def create_image(self, name):
        """Returns the URL of a new image that has no data yet."""
        image = self.call(self.images, {"name": name, "disk_format": "raw", "container_format": "bare"})
        return f"{self.images}/{image['id']}"

    def fill(self, count):
        for number in range(count):
            self.create_image(f"image-{number}")

    def upload_command(self, image, file):
        headers = ["-H", f"X-Auth-Token: {self.token}", "-H", "Content-Type: application/octet-stream"]
        return ["curl", "-fsS", "--noproxy", "*", *headers, "-T", str(file), f"{image}/file"]
