//! The files of configMap, secret, downwardAPI and projected volumes. The first three are projections of one source.

use std::hash::{DefaultHasher, Hash, Hasher};

use k8s_openapi::api::core::v1::{
    ConfigMapProjection, DownwardAPIProjection, KeyToPath, ProjectedVolumeSource, SecretProjection,
    ServiceAccountTokenProjection, Volume, VolumeProjection,
};
use serde_json::json;

use super::Mounted;
use super::swap::{self, Files};
use crate::error::plain;
use crate::informer::Watched;
use crate::model::kube::edit::Edit;
use crate::plane::controllers::Typed;
use crate::plane::node::kubelet::config::objects::Holder;
use crate::plane::node::kubelet::turn::{Turn, after};

const USUAL_MODE: i32 = 0o644;
/// An object holds 1 MiB, but a volume may name it any number of times.
const MOST_BYTES: usize = 64 << 20;
const USUAL_TOKEN_SECONDS: i64 = 3600;
/// A token is renewed after this long, or after four fifths of its life.
const OLDEST_TOKEN_SECONDS: i64 = 24 * 3600;

pub(super) fn projection(volume: &Volume) -> Option<ProjectedVolumeSource> {
    let mut source = VolumeProjection::default();
    let default_mode = if let Some(it) = volume.config_map.clone() {
        source.config_map = Some(ConfigMapProjection { name: it.name, items: it.items, optional: it.optional });
        it.default_mode
    } else if let Some(it) = volume.secret.clone() {
        let name = it.secret_name.unwrap_or_default();
        source.secret = Some(SecretProjection { name, items: it.items, optional: it.optional });
        it.default_mode
    } else if let Some(it) = volume.downward_api.clone() {
        source.downward_api = Some(DownwardAPIProjection { items: it.items });
        it.default_mode
    } else {
        return volume.projected.clone();
    };
    Some(ProjectedVolumeSource { default_mode, sources: Some(vec![source]) })
}

impl Turn<'_> {
    /// Writes the volume if it is not as it should be.
    pub(super) async fn project(&mut self, name: &str, projection: &ProjectedVolumeSource) -> Result<(), String> {
        let (mut files, mut tokens) = (Files::new(), Vec::new());
        let mode = |own: Option<i32>| own.or(projection.default_mode).unwrap_or(USUAL_MODE).unsigned_abs() & 0o777;
        let mut size = 0;
        let mut add = |path: &str, bytes: Vec<u8>, own_mode: Option<i32>| {
            size += bytes.len();
            files.insert(path.to_owned(), (bytes, mode(own_mode)));
            if size > MOST_BYTES { Err(format!("its files exceed {} MiB", MOST_BYTES >> 20)) } else { Ok(()) }
        };
        for source in projection.sources.iter().flatten() {
            let map = source.config_map.as_ref().map(|it| (Holder::ConfigMap, &it.name, &it.items, it.optional));
            let secret = source.secret.as_ref().map(|it| (Holder::Secret, &it.name, &it.items, it.optional));
            for (holder, name, items, optional) in [map, secret].into_iter().flatten() {
                let entries = self.entries(holder, name, optional)?;
                let items = items.as_deref().unwrap_or_default();
                for KeyToPath { key, path, mode: own } in items {
                    match entries.get(key) {
                        Some(bytes) => add(path, bytes.clone(), *own)?,
                        None if optional == Some(true) => {}
                        None => return Err(self.missing_key(holder, name, key)),
                    }
                }
                if items.is_empty() {
                    entries.into_iter().try_for_each(|(key, bytes)| add(&key, bytes, None))?;
                }
            }
            if self.is_simulated() {
                continue;
            }
            for item in source.downward_api.iter().flat_map(|it| it.items.iter().flatten()) {
                let text = match (&item.field_ref, &item.resource_field_ref) {
                    (Some(field), _) => self.field(&field.field_path)?,
                    (_, Some(resource)) => self.resource(resource, "")?,
                    _ => continue,
                };
                add(&item.path, text.into_bytes(), item.mode)?;
            }
            if let Some(wanted) = &source.service_account_token {
                let kept = self.memory.volumes.get(name).and_then(|mounted| mounted.tokens.get(&wanted.path));
                let (token, due) = match kept.filter(|(_, due)| *due > self.now) {
                    Some(kept) => kept.clone(),
                    None => self.token(wanted).await?,
                };
                self.wake_at(due);
                add(&wanted.path, token.clone().into_bytes(), None)?;
                tokens.push((wanted.path.clone(), (token, due)));
            }
            if source.cluster_trust_bundle.is_some() || source.pod_certificate.is_some() {
                return Err("this node projects no clusterTrustBundle or podCertificate".to_owned());
            }
        }
        if self.is_simulated() {
            return Ok(());
        }
        self.reads_objects = true;
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        let written = Some(hasher.finish());
        if self.memory.volumes.get(name).is_none_or(|mounted| mounted.written != written) {
            let path = self.own_folder(name)?;
            let version = swap::stage(&path, &files).map_err(|cause| plain(&cause))?;
            self.share(&version, false)?;
            swap::publish(&path, &version).map_err(|cause| plain(&cause))?;
            let mounted = Mounted { path, read_only: true, written, tokens: tokens.into_iter().collect() };
            self.memory.volumes.insert(name.to_owned(), mounted);
        }
        Ok(())
    }

    /// With the time at which to renew it.
    async fn token(&self, wanted: &ServiceAccountTokenProjection) -> Result<(String, jiff::Timestamp), String> {
        let seconds = wanted.expiration_seconds.unwrap_or(USUAL_TOKEN_SECONDS);
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "name": self.pod.name(), "uid": self.pod.uid()});
        let mut request = json!({"metadata": {}, "spec": {"expirationSeconds": seconds, "boundObjectRef": pod}});
        request["spec"].set("audiences", wanted.audience.clone().filter(|it| !it.is_empty()).map(|it| vec![it]));
        let account = self.spec.service_account_name.as_deref().unwrap_or_default();
        let issued = self.kubelet.tokens.issue(self.pod.namespace(), account, &mut request).await;
        issued.map_err(|cause| format!("failed to fetch token: {cause}"))?;
        Ok((request["status"].text("token").to_owned(), after(self.now, OLDEST_TOKEN_SECONDS.min(seconds / 5 * 4))))
    }
}
