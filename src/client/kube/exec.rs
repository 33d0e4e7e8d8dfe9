//! Runs a kubeconfig's exec plugin for a token or a certificate.

use std::io;
use std::process::Stdio;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::client::config::kubeconfig::{ClusterConfig, ExecPlugin, Interactive};
use crate::client::http::ClientCertificate;
use crate::client::user::User;
use crate::error::{Error, Reason, Result, plain};
use crate::model::secret::Secret;

pub(super) struct ExecCredential {
    pub(super) token: Option<Secret>,
    pub(super) certificate: Option<ClientCertificate>,
    pub(super) expires: Option<Timestamp>,
}

pub(super) async fn run(plugin: &ExecPlugin, cluster: &ClusterConfig, user: &dyn User) -> Result<ExecCredential> {
    let failed = |problem: &str| {
        Error::new(Reason::Unauthorized, format!("the credential plugin {} {problem}", plugin.command.display()))
            .hint(format!("check the user's exec section in {}", cluster.context.source.display()))
    };
    let interactive = plugin.interactive != Interactive::Never && user.can_answer();
    if plugin.interactive == Interactive::Always && !interactive {
        return Err(failed("needs a terminal").hint("run the command on one"));
    }
    let mut child = Command::new(&plugin.command)
        .args(&plugin.arguments)
        .envs(plugin.variables.iter().cloned())
        .env("KUBERNETES_EXEC_INFO", request(plugin, cluster, interactive).to_string())
        .stdin(if interactive { Stdio::inherit() } else { Stdio::null() })
        .stderr(if interactive { Stdio::inherit() } else { Stdio::piped() })
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .map_err(|cause| match (cause.kind(), &plugin.install_hint) {
            (io::ErrorKind::NotFound, Some(hint)) => failed("was not found").hint(hint.trim()),
            _ => failed(&format!("cannot be started: {}", plain(&cause))),
        })?;
    // It may be asking for a visit to a URL, so its words cannot wait for its end.
    let stderr = child.stderr.take();
    let relay = async {
        let Some(mut lines) = stderr.map(|stderr| BufReader::new(stderr).split(b'\n')) else { return };
        while let Ok(Some(line)) = lines.next_segment().await {
            user.tell(&String::from_utf8_lossy(&line));
        }
    };
    let (output, ()) = tokio::join!(child.wait_with_output(), relay);
    let output = output.map_err(|cause| failed(&format!("cannot be read: {}", plain(&cause))))?;
    if !output.status.success() {
        return Err(failed(&format!("failed with {}", output.status)));
    }
    credential(&output.stdout).ok_or_else(|| failed("printed no ExecCredential with a token or a certificate and key"))
}

fn request(plugin: &ExecPlugin, cluster: &ClusterConfig, interactive: bool) -> Value {
    let mut spec = json!({"interactive": interactive});
    if let Some(settings) = &plugin.cluster_info {
        let mut info = json!({
            "server": cluster.server.as_str().trim_end_matches('/'),
            "tls-server-name": cluster.tls.server_name,
            "insecure-skip-tls-verify": cluster.tls.insecure.then_some(true),
            "certificate-authority-data": cluster.tls.authorities.as_ref().map(|pem| STANDARD.encode(pem)),
            "proxy-url": cluster.proxy.as_ref().map(url::Url::as_str),
            "config": settings,
        });
        if let Some(fields) = info.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        spec["cluster"] = info;
    }
    json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec})
}

fn credential(printed: &[u8]) -> Option<ExecCredential> {
    let answer = crate::model::kube::manifest::yaml_to_json(&crate::model::text::decode(printed).ok()?).ok()?;
    let text = |field: &str| answer["status"][field].as_str().filter(|text| !text.is_empty());
    let pair = text("clientCertificateData").zip(text("clientKeyData"));
    let found = ExecCredential {
        token: text("token").map(Secret::new),
        certificate: pair.map(|(chain, key)| ClientCertificate { chain: chain.into(), key: key.into() }),
        expires: text("expirationTimestamp").and_then(|time| time.parse().ok()),
    };
    (found.token.is_some() || found.certificate.is_some()).then_some(found)
}
