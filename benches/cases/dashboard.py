"""The dashboard beside k9s on the lab's 10,000 pods, in tmux at 200 by 50, and how soon cairn draws a key."""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import workload
from harness import output, status_mib

COLUMNS, ROWS = 200, 50
ROW = re.compile(r"set-\d-\w{5}")
PATIENCE = 120
ROUNDS = 10
# Each is pressed in turn, and each changes the screen.
KEYS = {
    "move": ["j", "k", "\x06", "G", "g"],
    "filter": ["/", *"set-3.*[bc]$", "\x15", *"-l app=set-4", "\x15", "\r"],
    "sort": ["N", "N", "A", "S", *">" * 5],
}
# A frame ends by hiding or showing the cursor.
FRAME_END = re.compile(rb"\x1b\[\?25[lh]")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def in_tmux(bench, command, env, sign=ROW):
    """The seconds to the first row, then the MiB and the percent of a core from the 10th to the 20th second."""

    # The last server may still be on its way out.
    socket = bench.folder / f"tmux-{time.monotonic_ns()}"

    def tmux(*words):
        return output(["tmux", "-S", socket, "-f", "/dev/null", "-u", *words], env)

    start = time.perf_counter()
    pid = tmux("new-session", "-d", "-x", COLUMNS, "-y", ROWS, "-P", "-F", "#{pane_pid}", *command).strip()
    try:
        while not sign.search(screen := tmux("capture-pane", "-p")):
            if time.perf_counter() - start > PATIENCE:
                sys.exit(f"{command[0]} showed no row:\n{screen}")
            time.sleep(0.01)
        first_row = time.perf_counter() - start
        time.sleep(max(0, 10 - first_row))
        before = cpu_seconds(pid)
        time.sleep(10)
        return first_row, status_mib(pid, "VmRSS"), (cpu_seconds(pid) - before) * 10
    finally:
        tmux("kill-server")


def key_times(bench, env):
    """The milliseconds from each key to the end of its frame, in a bare terminal: asking tmux takes longer."""
    master, slave = pty.openpty()
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))

    def read_until(pattern):
        seen = b""
        while not pattern.search(seen):
            if not select.select([master], [], [], PATIENCE)[0]:
                sys.exit(f"the dashboard never showed {pattern.pattern}")
            seen += os.read(master, 1 << 16)

    def press(key):
        while select.select([master], [], [], 0.05)[0]:
            os.read(master, 1 << 16)
        start = time.perf_counter()
        os.write(master, key.encode())
        read_until(FRAME_END)
        return 1000 * (time.perf_counter() - start)

    command = [bench.binary, "dashboard", "pods"]
    with subprocess.Popen(command, env=env, stdin=slave, stdout=slave, start_new_session=True) as cairn:
        try:
            read_until(re.compile(str(workload.PODS).encode()))
            times = {name: [[press(key) for key in keys] for _ in range(ROUNDS)] for name, keys in KEYS.items()}
        finally:
            cairn.terminate()
            os.close(master)
            os.close(slave)
    return times


def measure(bench, env):
    home = bench.folder / "k9s"
    home.mkdir()
    # Otherwise k9s asks GitHub for its latest release.
    (home / "config.yaml").write_text("k9s:\n  skipLatestRevCheck: true\n")
    env = env | {"K9S_CONFIG_DIR": str(home), "K9S_LOGS_DIR": str(home)}
    ours = in_tmux(bench, [bench.binary, "dashboard", "pods"], env)
    theirs = in_tmux(bench, ["k9s", "--splashless", "-c", "pods", "-n", workload.NAMESPACE], env)
    bench.compare("first row", "ms", 1000 * ours[0], 1000 * theirs[0])
    bench.compare("memory", "MiB", ours[1], theirs[1])
    # Less than one tick of the kernel's clock cannot be seen.
    bench.compare("idle", "% of a core", max(ours[2], 0.1), theirs[2])
    _, memory, idle = in_tmux(bench, [bench.binary, "dashboard"], env, re.compile("cores"))
    bench.note("the overview's memory", "MiB", memory)
    bench.note("the overview idle", "% of a core", idle)
    for name, rounds in key_times(bench, env).items():
        bench.note(f"{name}, the slowest key's median", "ms", max(map(statistics.median, zip(*rounds, strict=True))))
        bench.note(f"{name}, the slowest press", "ms", max(map(max, rounds)))


def run(bench):
    env = bench.lab("kubernetes")
    workload.fill(bench, env)
    measure(bench, env)
