//! The part of CSI v1 that the plane uses. A `oneof` is declared as its fields, and an empty message as `()`.

use std::collections::BTreeMap;

use crate::plane::node::grpc::messages;

pub(super) type Map = BTreeMap<String, String>;

/// What a plugin, its controller service and its node service can each say that they do.
pub(super) mod can {
    pub(in crate::plane::node::csi) const CONTROL: i32 = 1;

    pub(in crate::plane::node::csi) const CREATE: i32 = 1;
    pub(in crate::plane::node::csi) const ATTACH: i32 = 2;
    pub(in crate::plane::node::csi) const CLONE: i32 = 7;
    pub(in crate::plane::node::csi) const ATTACH_READ_ONLY: i32 = 8;
    pub(in crate::plane::node::csi) const EXPAND: i32 = 9;

    pub(in crate::plane::node::csi) const STAGE: i32 = 1;
    pub(in crate::plane::node::csi) const EXPAND_ON_NODE: i32 = 3;
}

messages! {
    Enumerated { 1 value: i32 [int32] }
    Capability { 1 kind: Option<Enumerated> [message, optional] }
    Capabilities { 1 all: Vec<Capability> [message, repeated] }
    Topology { 1 segments: Map [btree_map = "string, string"] }
    CapacityRange { 1 required_bytes: i64 [int64] }
    MountVolume { 1 fs_type: String [string], 2 mount_flags: Vec<String> [string, repeated] }
    VolumeCapability {
        1 block: Option<()> [message, optional],
        2 mount: Option<MountVolume> [message, optional],
        3 access_mode: Option<Enumerated> [message, optional],
    }

    GetPluginInfo("/csi.v1.Identity/GetPluginInfo") -> PluginInfo {}
    PluginInfo { 1 name: String [string], 2 vendor_version: String [string] }
    GetPluginCapabilities("/csi.v1.Identity/GetPluginCapabilities") -> Capabilities {}

    ControllerGetCapabilities("/csi.v1.Controller/ControllerGetCapabilities") -> Capabilities {}
    CreateVolume("/csi.v1.Controller/CreateVolume") -> Created {
        1 name: String [string],
        2 capacity_range: Option<CapacityRange> [message, optional],
        3 volume_capabilities: Vec<VolumeCapability> [message, repeated],
        4 parameters: Map [btree_map = "string, string"],
        5 secrets: Map [btree_map = "string, string"],
        6 content_source: Option<ContentSource> [message, optional],
        7 accessibility: Option<TopologyRequirement> [message, optional],
    }
    ContentSource { 2 volume: Option<VolumeSource> [message, optional] }
    VolumeSource { 1 volume_id: String [string] }
    TopologyRequirement {
        1 requisite: Vec<Topology> [message, repeated],
        2 preferred: Vec<Topology> [message, repeated],
    }
    Created { 1 volume: Option<Volume> [message, optional] }
    Volume {
        1 capacity_bytes: i64 [int64],
        2 volume_id: String [string],
        3 volume_context: Map [btree_map = "string, string"],
        5 accessible_topology: Vec<Topology> [message, repeated],
    }
    DeleteVolume("/csi.v1.Controller/DeleteVolume") -> () {
        1 volume_id: String [string],
        2 secrets: Map [btree_map = "string, string"],
    }
    ControllerPublishVolume("/csi.v1.Controller/ControllerPublishVolume") -> Attached {
        1 volume_id: String [string],
        2 node_id: String [string],
        3 volume_capability: Option<VolumeCapability> [message, optional],
        4 readonly: bool [bool],
        5 secrets: Map [btree_map = "string, string"],
        6 volume_context: Map [btree_map = "string, string"],
    }
    Attached { 1 publish_context: Map [btree_map = "string, string"] }
    ControllerUnpublishVolume("/csi.v1.Controller/ControllerUnpublishVolume") -> () {
        1 volume_id: String [string],
        2 node_id: String [string],
        3 secrets: Map [btree_map = "string, string"],
    }
    ControllerExpandVolume("/csi.v1.Controller/ControllerExpandVolume") -> Expanded {
        1 volume_id: String [string],
        2 capacity_range: Option<CapacityRange> [message, optional],
        3 secrets: Map [btree_map = "string, string"],
        4 volume_capability: Option<VolumeCapability> [message, optional],
    }
    Expanded { 1 capacity_bytes: i64 [int64], 2 node_expansion_required: bool [bool] }

    NodeGetCapabilities("/csi.v1.Node/NodeGetCapabilities") -> Capabilities {}
    NodeGetInfo("/csi.v1.Node/NodeGetInfo") -> NodeInfo {}
    NodeInfo {
        1 node_id: String [string],
        2 max_volumes: i64 [int64],
        3 topology: Option<Topology> [message, optional],
    }
    NodeStageVolume("/csi.v1.Node/NodeStageVolume") -> () {
        1 volume_id: String [string],
        2 publish_context: Map [btree_map = "string, string"],
        3 staging_path: String [string],
        4 volume_capability: Option<VolumeCapability> [message, optional],
        5 secrets: Map [btree_map = "string, string"],
        6 volume_context: Map [btree_map = "string, string"],
    }
    NodeUnstageVolume("/csi.v1.Node/NodeUnstageVolume") -> () {
        1 volume_id: String [string],
        2 staging_path: String [string],
    }
    NodePublishVolume("/csi.v1.Node/NodePublishVolume") -> () {
        1 volume_id: String [string],
        2 publish_context: Map [btree_map = "string, string"],
        3 staging_path: String [string],
        4 target_path: String [string],
        5 volume_capability: Option<VolumeCapability> [message, optional],
        6 readonly: bool [bool],
        7 secrets: Map [btree_map = "string, string"],
        8 volume_context: Map [btree_map = "string, string"],
    }
    NodeUnpublishVolume("/csi.v1.Node/NodeUnpublishVolume") -> () {
        1 volume_id: String [string],
        2 target_path: String [string],
    }
    NodeExpandVolume("/csi.v1.Node/NodeExpandVolume") -> () {
        1 volume_id: String [string],
        2 volume_path: String [string],
        3 capacity_range: Option<CapacityRange> [message, optional],
        4 staging_path: String [string],
        5 volume_capability: Option<VolumeCapability> [message, optional],
        6 secrets: Map [btree_map = "string, string"],
    }
}

impl Capabilities {
    pub(super) fn of(kinds: &[i32]) -> Self {
        Self { all: kinds.iter().map(|&value| Capability { kind: Some(Enumerated { value }) }).collect() }
    }

    pub(super) fn has(&self, wanted: i32) -> bool {
        self.all.iter().flat_map(|capability| &capability.kind).any(|kind| kind.value == wanted)
    }
}
