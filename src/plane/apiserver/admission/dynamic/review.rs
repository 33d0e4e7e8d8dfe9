//! A write as a webhook or a policy is shown it.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::access::User;
use crate::plane::apiserver::admission::{Operation, Request};
use crate::plane::apiserver::registry::{Kind, Target, UnknownFields, Write, accept};

const OWN_USER: &str = "system:kube-controller-manager";
/// The subresources that are written as another kind than their object's.
const STAND_INS: [(&str, &str, &str, &str); 6] = [
    ("attach", "", "v1", "PodAttachOptions"),
    ("exec", "", "v1", "PodExecOptions"),
    ("portforward", "", "v1", "PodPortForwardOptions"),
    ("binding", "", "v1", "Binding"),
    ("eviction", "policy", "v1", "Eviction"),
    ("scale", "autoscaling", "v1", "Scale"),
];

/// An `AdmissionRequest`, whose objects are kept apart.
pub(super) struct Review {
    pub(super) request: Value,
    pub(super) object: Value,
    pub(super) old: Value,
    pub(super) user: Arc<User>,
}

impl Review {
    /// `shown` is the version of the kind that the reader expects.
    pub(super) async fn of(request: &Request<'_>, shown: &Kind, object: &Value) -> ApiResult<Self> {
        let Target { kind: asked, namespace, name } = request.target;
        let user = request.write.user.clone().unwrap_or_else(|| Arc::new(User::new(OWN_USER.to_owned(), Vec::new())));
        let [object, old] = [object, request.old.filter(|_| request.subresource != "binding").unwrap_or(&Value::Null)];
        let (object, old) = (present(request, shown, object).await?, present(request, shown, old).await?);

        let kind_of = |kind: &Kind| match STAND_INS.iter().find(|(subresource, ..)| *subresource == request.subresource)
        {
            Some((_, group, version, name)) => json!({"group": group, "version": version, "kind": name}),
            None => json!({"group": kind.group, "version": kind.version, "kind": kind.name}),
        };
        let resource_of = |kind: &Kind| json!({"group": kind.group, "version": kind.version, "resource": kind.plural});
        let mut options = json!({"kind": format!("{}Options", operation(request)), "apiVersion": "meta.k8s.io/v1"});
        options.set("dryRun", request.write.dry_run.then(|| json!(["All"])));
        let mut described = json!({
            "uid": uuid::Uuid::new_v4().to_string(),
            "kind": kind_of(shown),
            "resource": resource_of(shown),
            "requestKind": kind_of(asked),
            "requestResource": resource_of(asked),
            "operation": operation(request).to_uppercase(),
            "userInfo": user.user_info(),
            "dryRun": request.write.dry_run,
            "options": (request.operation != Operation::Connect).then_some(options),
        });
        let namespace = if asked.is("namespaces") { name } else { namespace };
        let subresource = request.subresource;
        for (member, text) in [
            ("name", name),
            ("namespace", namespace),
            ("subResource", subresource),
            ("requestSubResource", subresource),
        ] {
            described.set(member, Some(text).filter(|text| !text.is_empty()));
        }
        Ok(Self { request: described, object, old, user })
    }
}

/// To its sender, a pod's binding is a create.
pub(super) fn operation(request: &Request<'_>) -> String {
    format!("{:?}", if request.subresource == "binding" { Operation::Create } else { request.operation })
}

async fn present(request: &Request<'_>, shown: &Kind, object: &Value) -> ApiResult<Value> {
    let Target { kind, namespace, name } = request.target;
    Ok(match request.subresource {
        _ if object.is_null() => Value::Null,
        "scale" => kind.scale_of(object),
        "binding" => json!({"kind": "Binding", "apiVersion": "v1", "metadata": {"name": name, "namespace": namespace},
            "target": {"kind": "Node", "name": object["spec"]["nodeName"]}}),
        _ => convert(request, object.clone(), (kind, shown)).await?,
    })
}

/// What `object` becomes once a webhook has made `patched` of what it was shown.
pub(super) async fn take_back(request: &Request<'_>, shown: &Kind, patched: Value, object: &Value) -> ApiResult<Value> {
    let (Target { kind, namespace, .. }, mut object) = (request.target, object.clone());
    match request.subresource {
        "eviction" | "exec" | "attach" | "portforward" => return Ok(patched),
        "scale" => json_patch::merge(
            &mut object,
            &kind.only_replicas(patched["spec"]["replicas"].as_i64().unwrap_or(0).into()),
        ),
        "binding" => object["spec"].set("nodeName", patched["target"]["name"].clone()),
        _ => object = convert(request, patched, (shown, kind)).await?,
    }
    accept(kind, namespace, &mut object, &mut Write { unknown_fields: UnknownFields::Ignore, ..Write::default() })?;
    Ok(object)
}

async fn convert(request: &Request<'_>, mut object: Value, (from, to): (&Kind, &Kind)) -> ApiResult<Value> {
    if from.api_version != to.api_version && object.is_object() {
        request.registry.convert(std::slice::from_mut(&mut object), to).await?;
    }
    Ok(object)
}
