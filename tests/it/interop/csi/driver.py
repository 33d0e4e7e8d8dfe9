"""A CSI driver on grpcio, which shares no code with cairn. Its volumes are folders that it bind-mounts, as root.

    driver.py PROTO    serves at ./csi.sock until stdin ends, and appends each call to ./calls.jsonl
"""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory

GIB = 1 << 30
ZONE = {"segments": {"disks.example.com/zone": "north"}}
DISKS = Path("disks").absolute()
mounted = []


def mount(source, target):
    if target not in mounted:
        subprocess.run(["mount", "--bind", source, target], check=True)
        mounted.append(target)


def unmount(target):
    if target in mounted:
        subprocess.run(["umount", target], check=os.path.exists(target))
        mounted.remove(target)


def rounded(request):
    return -(-request.capacity_range.required_bytes // GIB) * GIB


def create(request):
    if request.parameters.get("tier") == "gold":
        raise ValueError("gold is sold out")
    disk, original = DISKS / f"disk-{request.name}", request.volume_content_source.volume.volume_id
    disk.mkdir(parents=True, exist_ok=True)
    if original:
        shutil.copytree(DISKS / original, disk, dirs_exist_ok=True)
    volume = {"volume_id": disk.name, "capacity_bytes": rounded(request), "volume_context": {"pool": "a"}}
    return {"volume": {**volume, "accessible_topology": [ZONE]}}


def publish(request):
    Path(request.target_path).mkdir(exist_ok=True)
    mount(request.staging_target_path, request.target_path)


def able(key, *numbers):
    return lambda _: {"capabilities": [{key: {"type": number}} for number in numbers]}


METHODS = {
    "GetPluginInfo": lambda _: {"name": "disks.example.com"},
    "GetPluginCapabilities": able("service", 1, 2),  # controller, topology
    "ControllerGetCapabilities": able("rpc", 1, 2, 7, 9),  # create, attach, clone, expand
    "NodeGetCapabilities": able("rpc", 1, 3),  # stage, expand
    "NodeGetInfo": lambda _: {"node_id": "machine-7", "max_volumes_per_node": 5, "accessible_topology": ZONE},
    "CreateVolume": create,
    "DeleteVolume": lambda request: shutil.rmtree(DISKS / request.volume_id, ignore_errors=True),
    "ControllerPublishVolume": lambda _: {"publish_context": {"device": "vdb"}},
    "ControllerUnpublishVolume": lambda _: None,
    "ControllerExpandVolume": lambda request: {"capacity_bytes": rounded(request), "node_expansion_required": True},
    "NodeStageVolume": lambda request: mount(DISKS / request.volume_id, request.staging_target_path),
    "NodeUnstageVolume": lambda request: unmount(request.staging_target_path),
    "NodePublishVolume": publish,
    "NodeUnpublishVolume": lambda request: unmount(request.target_path),
    "NodeExpandVolume": lambda _: None,
}


def handler(method, factory):
    request_type, reply_type = (factory.GetPrototype(kind) for kind in (method.input_type, method.output_type))

    def answer(request, context):
        fields = json_format.MessageToDict(request, preserving_proto_field_name=True, use_integers_for_enums=True)
        with open("calls.jsonl", "a") as log:
            print(json.dumps({"method": method.name, **fields}), file=log)
        try:
            return json_format.ParseDict(METHODS[method.name](request) or {}, reply_type())
        except ValueError as cause:
            context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, str(cause))

    return grpc.unary_unary_rpc_method_handler(answer, request_type.FromString, reply_type.SerializeToString)


def main(proto):
    compiler = [sys.executable, "-m", "grpc_tools.protoc", f"-I{proto.parent}", "--include_imports"]
    subprocess.run([*compiler, "--descriptor_set_out=csi.pb", proto], check=True)
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(Path("csi.pb").read_bytes()).file:
        pool.Add(file)
    server, factory = grpc.server(ThreadPoolExecutor(1)), message_factory.MessageFactory(pool)
    for service in pool.FindFileByName(proto.name).services_by_name.values():
        handlers = {method.name: handler(method, factory) for method in service.methods if method.name in METHODS}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
    server.add_insecure_port("unix:csi.sock")
    server.start()
    print("ready", flush=True)
    sys.stdin.read()
    server.stop(None).wait()
    for target in reversed(mounted):
        subprocess.run(["umount", "--quiet", "--lazy", target], check=False)


main(Path(sys.argv[1]))
