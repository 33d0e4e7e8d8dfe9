//! The storage that a pod's volume or a PersistentVolume can stand for.

use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

/// Each source with the fields that it requires, in the order in which upstream looks for them.
const SOURCES: &[(&str, &[&str])] = &[
    ("emptyDir", &[]),
    ("hostPath", &["path"]),
    ("gitRepo", &["repository"]),
    ("gcePersistentDisk", &["pdName"]),
    ("awsElasticBlockStore", &["volumeID"]),
    ("secret", &["secretName"]),
    ("nfs", &["server", "path"]),
    ("iscsi", &["targetPortal", "iqn"]),
    ("glusterfs", &["endpoints", "path"]),
    ("flocker", &[]),
    ("persistentVolumeClaim", &["claimName"]),
    ("rbd", &["monitors", "image"]),
    ("cinder", &["volumeID"]),
    ("cephfs", &["monitors"]),
    ("quobyte", &["registry", "volume"]),
    ("downwardAPI", &[]),
    ("fc", &[]),
    ("flexVolume", &["driver"]),
    ("configMap", &["name"]),
    ("azureFile", &["secretName", "shareName"]),
    ("vsphereVolume", &["volumePath"]),
    ("photonPersistentDisk", &["pdID"]),
    ("portworxVolume", &["volumeID"]),
    ("azureDisk", &["diskName", "diskURI"]),
    ("storageos", &["volumeName"]),
    ("projected", &[]),
    ("scaleIO", &["gateway", "system", "volumeName"]),
    ("local", &["path"]),
    ("csi", &[]),
    ("ephemeral", &["volumeClaimTemplate"]),
];
const HOST_PATH_TYPES: &[&str] =
    &["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().map(|(name, _)| *name)
}

/// `holder` must have exactly one source. Returns its name.
pub(crate) fn validate(holder: Field) -> Option<&'static str> {
    let Some(name) = common::only_one(holder, &names().collect::<Vec<_>>(), "volume type") else {
        holder.required("must specify a volume type");
        return None;
    };
    let source = holder.at(name);
    SOURCES.iter().filter(|(known, _)| *known == name).for_each(|(_, required)| source.need_all(required));
    let path = source.at("path");
    match name {
        "hostPath" | "local" if !path.text().is_empty() => {
            path.check(common::no_backsteps);
            source.at("type").one_of(HOST_PATH_TYPES);
        }
        "nfs" => path.invalid_if(!path.text().starts_with('/'), "must be an absolute path"),
        "csi" => common::driver_name(source.at("driver")),
        "emptyDir" => source
            .at("sizeLimit")
            .forbidden_if(source.at("sizeLimit").amount() < 0, "must be a valid resource quantity"),
        "gitRepo" => source.at("directory").check(common::descending_path),
        "fc" => source
            .at("targetWWNs")
            .required_if(!source.has("targetWWNs") && !source.has("wwids"), "must specify either targetWWNs or wwids"),
        _ => {}
    }
    source.find_all(&["lun", "partition"]).for_each(|number| number.between(0, 255));
    Some(name)
}
