//! The kubeconfig and `clouds.yaml` through which every client, ours too, reaches the plane.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::json;

use super::Running;
use crate::error::{AtPath, Error, Reason, Result};
use crate::home::{Home, LOCAL};
use crate::model::secret::Secret;
use crate::output::kube::to_yaml;
use crate::plane::{ADMIN_PROJECT, ADMIN_USER, DEFAULT_DOMAIN, Pki, Plane, REGION};
use crate::sys::files::{self, Keep};

pub(super) fn write(home: &Home, plane: &Plane) -> Result<()> {
    files::write_private(&home.plane_kubeconfig(), kubeconfig(plane).as_bytes(), Keep::Cheaply)?;
    files::write_private(&home.plane_clouds(), clouds(plane).as_bytes(), Keep::Cheaply)
}

fn kubeconfig(plane: &Plane) -> String {
    let server = &plane.endpoints.kubernetes;
    let authority = STANDARD.encode(&plane.pki.authority.certificate);
    let certificate = STANDARD.encode(&plane.pki.admin.certificate);
    let key = STANDARD.encode(plane.pki.admin.key.expose());
    format!(
        "\
apiVersion: v1
kind: Config
current-context: {LOCAL}
contexts:
- name: {LOCAL}
  context:
    cluster: {LOCAL}
    user: {LOCAL}-admin
clusters:
- name: {LOCAL}
  cluster:
    server: {server}
    certificate-authority-data: {authority}
users:
- name: {LOCAL}-admin
  user:
    client-certificate-data: {certificate}
    client-key-data: {key}
"
    )
}

pub(super) fn kubeconfig_with_token(
    plane: &Running,
    user: &str,
    token: &Secret,
    namespace: Option<&str>,
) -> Result<String> {
    let authority = Pki::load(&plane.state_dir)?.ok_or_else(Error::plane_not_running)?.authority.certificate;
    let cluster =
        json!({"server": plane.endpoints.kubernetes, "certificate-authority-data": STANDARD.encode(authority)});
    Ok(to_yaml(&json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": LOCAL,
        "contexts": [{"name": LOCAL, "context": {"cluster": LOCAL, "user": user, "namespace": namespace.unwrap_or("default")}}],
        "clusters": [{"name": LOCAL, "cluster": cluster}],
        "users": [{"name": user, "user": {"token": token}}],
    })))
}

fn clouds(plane: &Plane) -> String {
    let identity = &plane.endpoints.identity;
    // A JSON string is also a YAML one, whatever it holds.
    let password = serde_json::Value::from(plane.admin_password.expose());
    format!(
        "\
clouds:
  {LOCAL}:
    region_name: {REGION}
    auth:
      auth_url: {identity}/v3
      username: {ADMIN_USER}
      password: {password}
      project_name: {ADMIN_PROJECT}
      user_domain_name: {DEFAULT_DOMAIN}
      project_domain_name: {DEFAULT_DOMAIN}
"
    )
}

/// The `OS_*` variables that say what the plane's `clouds.yaml` says.
pub(super) fn cloud_variables(home: &Home) -> Result<Vec<(String, Secret)>> {
    use std::collections::BTreeMap;

    #[derive(Deserialize)]
    struct File {
        clouds: BTreeMap<String, Cloud>,
    }
    #[derive(Deserialize)]
    struct Cloud {
        region_name: Secret,
        auth: BTreeMap<String, Secret>,
    }

    let path = home.plane_clouds();
    let text = std::fs::read_to_string(&path).at("read", &path)?;
    let cloud = serde_saphyr::from_str::<File>(&text).ok().and_then(|mut file| file.clouds.remove(LOCAL));
    let cloud = cloud.ok_or_else(|| {
        Error::new(Reason::Corrupt, format!("{} is damaged", path.display())).hint("restart the plane to write it anew")
    })?;
    let settings = cloud.auth.into_iter().chain([("region_name".to_owned(), cloud.region_name)]);
    Ok(settings.map(|(name, value)| (format!("OS_{}", name.to_uppercase()), value)).collect())
}
