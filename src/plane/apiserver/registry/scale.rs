//! A workload as its `scale` subresource shows it.

use serde_json::{Value, json};

use super::{Kind, stored};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector;

/// Where an object keeps what its Scale shows.
struct Paths<'a> {
    wanted: &'a str,
    present: &'a str,
    /// Of a custom kind, whose selector is already text.
    selector: Option<&'a str>,
}

impl<'a> Paths<'a> {
    fn of(kind: &'a Kind) -> Self {
        let Some(custom) = &kind.custom else {
            return Self { wanted: "spec.replicas", present: "status.replicas", selector: None };
        };
        let path = |field| custom.scale().text(field).trim_start_matches('.');
        Self {
            wanted: path("specReplicasPath"),
            present: path("statusReplicasPath"),
            selector: Some(path("labelSelectorPath")),
        }
    }
}

impl Kind {
    pub(crate) fn replicas_path(&self) -> &str {
        Paths::of(self).wanted
    }

    /// An object that holds nothing else.
    pub(crate) fn only_replicas(&self, replicas: Value) -> Value {
        self.replicas_path().rsplit('.').fold(replicas, |inner, name| json!({name: inner}))
    }

    pub(crate) fn scale_of(&self, object: &Value) -> Value {
        let (paths, count) = (Paths::of(self), |path| stored::at(object, path).as_i64().unwrap_or(0));
        let selector = match paths.selector {
            Some(path) => stored::at(object, path).as_str().map(str::to_owned),
            None => selector::of_pods(object),
        };
        let mut scale = json!({"kind": "Scale", "apiVersion": "autoscaling/v1", "spec": {}, "status": {"replicas": count(paths.present)}});
        for field in ["name", "namespace", "uid", "resourceVersion", "creationTimestamp"] {
            scale["metadata"].set(field, object["metadata"][field].clone());
        }
        scale["spec"].set("replicas", Some(count(paths.wanted)).filter(|replicas| *replicas != 0));
        scale["status"].set("selector", selector.filter(|selector| !selector.is_empty()));
        scale
    }
}
