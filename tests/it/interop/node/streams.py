"""Reaches into the pod `web` with the Python Kubernetes client, and prints what came back."""

from kubernetes import client, config
from kubernetes.stream import portforward, stream

config.load_kube_config()
api = client.CoreV1Api()


def start(script, **streams):
    command = ["sh", "-c", script]
    return stream(api.connect_get_namespaced_pod_exec, "web", "default", command=command, stdout=True, **streams)


print(start("echo whole"), end="")

talk = start("read line; echo got $line; echo oops >&2; exit 3", stdin=True, stderr=True, _preload_content=False)
talk.write_stdin("this\n")
talk.run_forever(60)
print(talk.read_stdout().strip(), talk.read_stderr().strip(), talk.returncode)

forward = portforward(api.connect_get_namespaced_pod_portforward, "web", "default", ports="8080,81")
open_port = forward.socket(8080)
open_port.sendall(b"GET / HTTP/1.0\r\n\r\n")
print(open_port.makefile().read().split()[-1])
forward.socket(81).makefile().read()
print("port 81" in forward.error(81))
