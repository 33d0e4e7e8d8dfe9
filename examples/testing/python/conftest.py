"""A cloud and a cluster for each test. It needs `cairn` on PATH."""

import json
import os
import subprocess
from pathlib import Path

import kubernetes
import openstack
import pytest

FIXTURES = Path(__file__).with_name("fixtures.yaml")


@pytest.fixture
def plane(monkeypatch):
    """Points this process at a fresh plane, and gives a function that runs `cairn local ...` on it."""
    command = ["cairn", "local", "serve", "--ephemeral", "--handshake", "-f", FIXTURES]
    # Leaving the block closes its stdin, which ends the plane.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for name, value in json.loads(process.stdout.readline())["env"].items():
            if value is None:
                monkeypatch.delenv(name, raising=False)
            else:
                monkeypatch.setenv(name, value)
        yield lambda *words: subprocess.check_output(["cairn", "local", *words], text=True)


@pytest.fixture
def cloud(plane):
    with openstack.connect(load_yaml_config=False) as connection:
        yield connection


@pytest.fixture
def cluster(plane):
    # The client reads KUBECONFIG when it is imported, which was before this plane started.
    with kubernetes.config.new_client_from_config(os.environ["KUBECONFIG"]) as client:
        yield client
