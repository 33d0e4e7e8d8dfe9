#!/usr/bin/env python3
"""Write table.rs: the fields of Kubernetes 1.34's built-in types.

Names, types and required fields are read from the k8s-openapi crate; protobuf tags and merge markers from k8s-pb.
Both come through cargo. No description is copied.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

OPENAPI, PROTOBUF = "k8s-openapi@0.29.0", "k8s-pb@0.9.0"

SCALARS = {
    "String": "String",
    "bool": "Boolean",
    "i32": "Int32",
    "i64": "Int64",
    "f64": "Double",
    "ByteString": "Bytes",
    "Time": "Time",
    "MicroTime": "MicroTime",
    "Quantity": "Quantity",
    "IntOrString": "IntOrString",
}
FREE_FORM = {"RawExtension", "FieldsV1", "JSON", "Value", "Patch", "CustomResourceSubresourceStatus"}

# Neither crate says which fields are pointers in Go, yet that decides whether a zero is kept.
# Numbers and booleans keep theirs unless named here; strings lose theirs unless required or named here.
ZERO_OMITTED = set(
    """
    generation observedGeneration hostNetwork hostPID hostIPC stdin stdinOnce tty readOnly hostPort nodePort
    minReadySeconds paused initialDelaySeconds Probe.timeoutSeconds periodSeconds successThreshold failureThreshold
    publishNotReadyAddresses healthCheckNodePort unschedulable fullyLabeledReplicas readyReplicas availableReplicas
    unavailableReplicas updatedReplicas DeploymentStatus.replicas StatefulSetStatus.currentReplicas ScaleSpec.replicas
    updatedNumberScheduled numberAvailable numberUnavailable active succeeded failed Event.count deprecatedCount
    signal globalDefault denied
    """.split()
)
ZERO_KEPT = {"CSIVolumeSource.readOnly"}
EMPTY_KEPT = set(
    """
    PersistentVolumeClaimSpec.storageClassName volumeAttributesClassName HostPathVolumeSource.type GRPCAction.service
    timeZone holderIdentity
    """.split()
)

# Optional structs that are no pointers, and so are written even when empty. The real OpenAPI gives them a default.
ALWAYS_WRITTEN = set(
    """
    metadata spec status loadBalancer updateStrategy strategy state lastState daemonEndpoints kubeletEndpoint nodeInfo
    acceptedNames deprecatedSource regarding userInfo IngressServiceBackend.port NetworkPolicySpec.podSelector
    Container.resources EphemeralContainer.resources PersistentVolumeClaimSpec.resources TokenReviewStatus.user
    Endpoint.conditions AllocationResult.devices ResourceClaimSpec.devices ReplicaSetSpec.template PodTemplate.template
    Event.source
    """.split()
)


def crate(spec):
    subprocess.run(["cargo", "info", "-q", spec], check=True, stdout=subprocess.DEVNULL, cwd="/")
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    return next(home.glob(f"registry/src/*/{spec.replace('@', '-')}/src"))


def folded(name):
    return re.sub(r"r#|[^a-z0-9]", "", name.lower())


def read_types(root):
    """Path of each GA struct -> its OpenAPI name, kind and (JSON name, Rust type) fields."""
    types = {}
    for file in sorted(root.glob("**/*.rs")):
        text, module = file.read_text(), file.parent.relative_to(root).parts
        name = re.match(r"// Generated from definition (io\.k8s\.\S+)", text)
        struct = re.search(r"^pub struct (\w+) \{\n(.*?)^\}", text, re.M | re.S)
        if not name or not struct or re.search("alpha|beta|version", "".join(module)) or struct[1] in FREE_FORM:
            continue
        json_names = {rust: json for json, rust in re.findall(r'"([^"]+)" => Field::Key_(\w+),', text)}
        fields = [(json_names[rust], kind) for rust, kind in re.findall(r"^    pub (\w+): (.*),$", struct[2], re.M)]
        constants = dict(re.findall(r"const (API_VERSION|KIND): &'static str = \"(.*)\"", text))
        if struct[1] == "DeleteOptions":
            constants = {"API_VERSION": "v1", "KIND": "DeleteOptions"}
        types["::".join((*module, struct[1]))] = {"name": name[1], "fields": fields, **constants}
    return types


def read_messages(root):
    """(module, folded name) -> {folded field: (tag, markers, folded type)}, and the atomic messages."""
    messages, atomic = {}, set()
    for file in root.glob("**/mod.rs"):
        module = "::".join(file.parent.relative_to(root).parts)
        structs = r"((?:^(?:///|#\[).*\n)*)pub struct (\w+) \{\n((?s:.*?))^\}"
        for head, name, body in re.findall(structs, file.read_text(), re.M):
            if "+structType=atomic" in head:
                atomic.add((module, folded(name)))
            pattern = r'((?: *///.*\n)*) *#\[prost\([^]]*tag = "(\d+)"\s*\)\]\s*pub (\S+):([^/#]*)'
            messages[module, folded(name)] = {
                folded(field): (int(tag), re.findall(r"/// \+(\w+)=(\S+)", doc), folded(re.findall(r"\w+", kind)[-1]))
                for doc, tag, field, kind in re.findall(pattern, body)
            }
    return messages, atomic


def locate(messages, module, message, field, own_fields):
    """The tags that lead to a field, through any message that JSON inlines, and the field's markers."""
    fields = messages.get((module, message), {})
    if field in fields:
        return [fields[field][0]], fields[field][1]
    for name, (tag, _, inner) in fields.items():
        if name not in own_fields and inner != message and (found := locate(messages, module, inner, field, [])):
            return [tag, *found[0]], found[1]
    return None


def describe(path, json_name, rust, found, index):
    required = not rust.startswith("Option<") and json_name != "metadata"
    layers = re.findall(r"Vec|BTreeMap", rust)
    shape = {"": "One", "Vec": "List", "BTreeMap": "Map", "BTreeMapVec": "MapOfLists"}["".join(layers)]
    leaf = re.findall(r"[\w:]+", rust)[-1].removeprefix("crate::")
    kind = f"Object({index[leaf]})" if leaf in index else SCALARS.get(leaf.rpartition("::")[2], "Any")
    tags, markers = found or ([], [])
    line = f'f("{json_name}", &{tags}, {shape}, {kind})'

    names = {json_name, f"{path.rpartition('::')[2]}.{json_name}"}
    if required:
        line += ".required()"
    elif shape == "One" and (
        (kind == "String" and not names & EMPTY_KEPT)
        or (kind in ("Boolean", "Int32", "Int64") and names & ZERO_OMITTED and not names & ZERO_KEPT)
    ):
        line += ".omit_zero()"
    strategy = dict(markers).get("patchStrategy", "")
    if "merge" in strategy:
        line += f'.merged_by("{dict(markers).get("patchMergeKey", "")}")'
    if "retainKeys" in strategy:
        line += ".retain_keys()"
    if shape == "One" and leaf in index and names & ALWAYS_WRITTEN:
        line += ".always_written()"
    keys = [value for marker, value in markers if marker == "listMapKey"] or [dict(markers).get("patchMergeKey")]
    list_type = dict(markers).get("listType") or ("merge" in strategy and ("map" if keys[0] else "set"))
    if shape == "List" and list_type in ("map", "set"):
        line += f".keyed(&{json.dumps(sorted(keys) if list_type == 'map' else [])})"
    if division := dict(markers).get("mapType") or dict(markers).get("structType"):
        line += f".atomic({json.dumps(division == 'atomic')})"
    return line


def main():
    types, (messages, atomic) = read_types(crate(OPENAPI) / "v1_34"), read_messages(crate(PROTOBUF))
    index = {path: number for number, path in enumerate(types)}
    lines = [
        "// Written by generate.py; do not edit.",
        "use super::Leaf::*;",
        "use super::Shape::*;",
        "use super::{Type, field as f};",
        f"pub(super) static TYPES: [Type; {len(types)}] = [",
    ]
    for path, entry in types.items():
        module, _, name = path.rpartition("::")
        own = [folded(json_name) for json_name, _ in entry["fields"]]
        version, kind = entry.get("API_VERSION", ""), entry.get("KIND", "")
        head = f'name: "{entry["name"]}", api_version: "{version}", kind: "{kind}"'
        lines.append(f"Type {{ {head}, atomic: {json.dumps((module, folded(name)) in atomic)}, fields: &[")
        for json_name, rust in sorted(entry["fields"]):
            found = locate(messages, module, folded(name), folded(json_name), own)
            if not found and json_name not in ("apiVersion", "kind"):
                print(f"no protobuf tag for {name}.{json_name}", file=sys.stderr)
            lines.append(f"    {describe(path, json_name, rust, found, index)},")
        lines.append("] },")
    Path(__file__).with_name("table.rs").write_text("\n".join([*lines, "];", ""]))


if __name__ == "__main__":
    main()
