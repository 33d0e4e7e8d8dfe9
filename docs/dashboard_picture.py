#!/usr/bin/env python3
"""Remakes dashboard.svg from the real screen: `docs/dashboard_picture.py target/debug/cairn`.

It needs tmux, and takes two minutes, since the sparklines gain a sample every five seconds.
"""

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from html import escape
from pathlib import Path

COLUMNS, ROWS = 118, 28
WIDTH, HEIGHT, MARGIN = 8.4, 18, 12
BACKGROUND, FOREGROUND = "#15181e", "#d8dee9"
LOADS = [2, 2, 3, 4, 6, 8, 9, 9, 7, 5, 4, 4, 5, 7, 8, 10, 10, 9, 8, 7, 7]
# Drawn as paths from the middle of a cell, since fonts leave gaps between these.
LINES = {"─": "lr", "│": "ud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu"}
BARS = "▁▂▃▄▅▆▇█"


def deployment(name, replicas, cpu, memory, **pod):
    requests = {"cpu": cpu, "memory": memory}
    container = {"name": name, "image": f"{name}:1.4", "resources": {"requests": requests}}
    container |= pod.pop("container", {})
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **pod}}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def capture(binary, home):
    env = {"PATH": os.environ["PATH"], "HOME": home, "CAIRN_HOME": home, "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def run(*words, stdin=""):
        return subprocess.run(words, env=env, input=stdin, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def tmux(*words):
        return run("tmux", "-S", f"{home}/tmux", "-f", "/dev/null", "-u", *words)

    run(binary, "local", "up", "--ephemeral")
    try:
        run(binary, "image", "create", "debian-13", stdin="disk")
        room = json.loads(run(binary, "get", "nodes", "-o", "json"))["items"][0]["status"]["allocatable"]
        cpu = f"{int(room['cpu']) * 60}m"
        memory = re.sub(r"\d+", lambda amount: str(int(amount[0]) * 1024 // 30), room["memory"])
        memory = memory.replace("Ki", "").replace("Mi", "Ki").replace("Gi", "Mi")
        objects = [
            deployment("web", LOADS[0], cpu, memory),
            deployment("api", 3, cpu, memory),
            deployment("trainer", 1, cpu, memory, nodeSelector={"gpu": "true"}),
            deployment("billing", 1, cpu, memory, container={"envFrom": [{"secretRef": {"name": "billing-keys"}}]}),
        ]
        run(binary, "apply", "-f", "-", stdin="\n".join(map(json.dumps, objects)))
        Path(home, "config").mkdir(exist_ok=True)
        Path(home, "config/dashboard.yaml").write_text("format: 1\ntheme: dark\n")
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), binary, "dashboard")
        try:
            for replicas in LOADS:
                run(binary, "apply", "-f", "-", stdin=json.dumps(deployment("web", replicas, cpu, memory)))
                time.sleep(5)
            return tmux("capture-pane", "-p", "-e", "-N")
        finally:
            tmux("kill-server")
    finally:
        run(binary, "local", "down")


def colour(index):
    """Of xterm's cube, which is where the themes take their colours from."""
    steps = [(index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6]
    return "#" + "".join(f"{step and 55 + 40 * step:02x}" for step in steps)


def cells(screen):
    """Each character with its row, its column, its colour and which of bold (1), dim (2) and reverse (7) it has."""
    ink, modes = FOREGROUND, frozenset()
    for row, line in enumerate(screen.splitlines()):
        columns = itertools.count()
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                yield row, next(columns), character, ink, modes
                continue
            numbers = (int(number or 0) for number in codes.split(";"))
            for number in numbers:
                if number == 38 and next(numbers) == 5:
                    ink = colour(next(numbers))
                elif number in (0, 39):
                    ink, modes = FOREGROUND, modes if number else frozenset()
                else:
                    modes = (modes | {number}) - {22: {1, 2}, 27: {7}}.get(number, set())


def shapes(screen):
    def sort(cell):
        row, column, character, ink, modes = cell
        drawn = character if character in f"{''.join(LINES)}{BARS}━" else ""
        return row, ink, modes, drawn, column if drawn == "│" else None

    for (row, ink, modes, drawn, _), group in itertools.groupby(cells(screen), sort):
        run = list(group)
        x, y, width = MARGIN + run[0][1] * WIDTH, MARGIN + row * HEIGHT, len(run) * WIDTH
        look = ' opacity=".55"' * (2 in modes) + ' font-weight="bold"' * (1 in modes)
        if 7 in modes:
            yield f'<rect x="{x:g}" y="{y}" width="{width + 0.5:g}" height="{HEIGHT}" fill="{ink}"/>'
            ink = BACKGROUND
        if drawn in LINES:
            across, down = width / 2, HEIGHT / 2
            ends = {"l": f"h{-across:g}", "r": f"h{across:g}", "u": f"v{-down:g}", "d": f"v{down:g}"}
            path = "".join(f"M{x + across:g} {y + down:g}{ends[end]}" for end in LINES[drawn])
            yield f'<path d="{path}" stroke="{ink}"{look}/>'
        elif drawn:
            height = 6 if drawn == "━" else HEIGHT * (BARS.index(drawn) + 1) / 8
            top = y + (6 if drawn == "━" else HEIGHT - height)
            yield f'<rect x="{x:g}" y="{top:g}" width="{width + 0.5:g}" height="{height + 0.5:g}" fill="{ink}"/>'
        else:
            # Each word is placed by itself, so that the columns hold in any font.
            for word in re.finditer(r"\S+", "".join(cell[2] for cell in run)):
                place = f'x="{x + word.start() * WIDTH:g}" y="{y + 13}" textLength="{len(word[0]) * WIDTH:g}"'
                yield f'<text {place} fill="{ink}"{look}>{escape(word[0])}</text>'


def main():
    with tempfile.TemporaryDirectory() as home:
        screen = capture(str(Path(sys.argv[1]).resolve()), home)
    size = f'width="{COLUMNS * WIDTH + 2 * MARGIN:g}" height="{ROWS * HEIGHT + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14"'
    start = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', f'<rect {size} rx="8" fill="{BACKGROUND}"/>']
    Path(__file__).with_name("dashboard.svg").write_text("\n".join([*start, *shapes(screen), "</svg>\n"]), "utf-8")


if __name__ == "__main__":
    main()
