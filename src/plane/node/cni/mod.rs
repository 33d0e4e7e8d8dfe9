//! Gives a pod's network namespace its interface and address, by running a chain of CNI plugins.

mod config;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use self::config::{Chain, Plugin};
use super::runtime::Failure;
use crate::error::{Error, Result};
use crate::sys::process;

const INTERFACE: &str = "eth0";
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Network {
    chain: Chain,
    programs: PathBuf,
}

/// One pod's place in a network. It holds all that DEL needs, so that another process can undo it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attachment {
    network: Network,
    id: String,
    arguments: String,
    port_mappings: Vec<Value>,
    result: Option<Value>,
}

impl Network {
    pub(super) fn load(configs: &Path, programs: &Path) -> Result<Self> {
        let (file, chain) = Chain::first_in(configs)?;
        let is_there = |name: &&str| !name.contains('/') && process::is_program(&programs.join(name));
        if let Some(name) = chain.programs().find(|name| !is_there(name)) {
            let (file, programs) = (file.display(), programs.display());
            return Err(Error::config(format!("{file} needs the CNI plugin {name:?}, which is not in {programs}"))
                .hint("install the CNI plugins (Debian's containernetworking-plugins puts them in /usr/lib/cni)"));
        }
        Ok(Self { chain, programs: programs.to_owned() })
    }

    pub(super) fn attachment(&self, pod: &Pod) -> Attachment {
        let [id, namespace, name] =
            [&pod.metadata.uid, &pod.metadata.namespace, &pod.metadata.name].map(|it| it.clone().unwrap_or_default());
        let containers = pod.spec.iter().flat_map(|spec| spec.init_containers.iter().flatten().chain(&spec.containers));
        let port_mappings = containers.flat_map(|container| container.ports.iter().flatten()).filter_map(|port| {
            Some(json!({
                "hostPort": port.host_port.filter(|number| *number > 0)?,
                "containerPort": port.container_port,
                "protocol": port.protocol.as_deref().unwrap_or("TCP").to_lowercase(),
                "hostIP": port.host_ip.as_deref().unwrap_or_default(),
            }))
        });
        Attachment {
            network: self.clone(),
            arguments: format!(
                "IgnoreUnknown=1;K8S_POD_NAMESPACE={namespace};K8S_POD_NAME={name};K8S_POD_UID={id};K8S_POD_INFRA_CONTAINER_ID={id}"
            ),
            id,
            port_mappings: port_mappings.collect(),
            result: None,
        }
    }
}

impl Attachment {
    /// Returns the pod's address. After a failure, `delete` frees what the earlier plugins took.
    pub(super) async fn add(&mut self, namespace: &Path) -> Result<String, Failure> {
        for plugin in &self.network.chain.plugins {
            let answer = self.call("ADD", plugin, namespace).await?;
            self.result = Some(serde_json::from_slice(&answer).map_err(|cause| {
                Failure(format!("the CNI plugin {:?} answered ADD with no result: {cause}", plugin.program))
            })?);
        }
        let address = self.result.as_ref().and_then(|result| {
            // Results before version 0.3 have the second form.
            let text = result["ips"][0]["address"].as_str().or(result["ip4"]["ip"].as_str())?;
            text.parse::<ipnet::IpNet>().ok()
        });
        Ok(address.ok_or_else(|| Failure("the CNI plugins gave the pod no address".into()))?.addr().to_string())
    }

    pub(super) async fn check(&self, namespace: &Path) -> Result<(), Failure> {
        for plugin in self.network.chain.plugins.iter().filter(|_| self.network.chain.can_check()) {
            self.call("CHECK", plugin, namespace).await?;
        }
        Ok(())
    }

    /// Every plugin gets its turn, whatever the others say. The namespace may be gone already.
    pub(super) async fn delete(&self, namespace: Option<&Path>) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for plugin in self.network.chain.plugins.iter().rev() {
            outcome = outcome.and(self.call("DEL", plugin, namespace.unwrap_or(Path::new(""))).await.map(drop));
        }
        outcome
    }

    fn request(&self, plugin: &Plugin) -> Value {
        let mut request = json!(plugin);
        request["cniVersion"] = json!(self.network.chain.cni_version);
        request["name"] = json!(self.network.chain.name);
        if let Some(result) = &self.result {
            request["prevResult"] = result.clone();
        }
        if request["capabilities"]["portMappings"] == true && !self.port_mappings.is_empty() {
            request["runtimeConfig"] = json!({"portMappings": self.port_mappings});
        }
        request
    }

    async fn call(&self, verb: &str, plugin: &Plugin, namespace: &Path) -> Result<Vec<u8>, Failure> {
        let failed = |cause: &str| Failure(format!("the CNI plugin {:?} failed to {verb}: {cause}", plugin.program));
        let mut command = tokio::process::Command::new(self.network.programs.join(&plugin.program));
        command.envs([("CNI_COMMAND", verb), ("CNI_CONTAINERID", &self.id), ("CNI_IFNAME", INTERFACE)]);
        command.env("CNI_ARGS", &self.arguments).env("CNI_NETNS", namespace).env("CNI_PATH", &self.network.programs);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let exchange = async {
            let mut child = command.spawn()?;
            if let Some(mut input) = child.stdin.take() {
                // A plugin that reads nothing says why in its answer.
                let _ = input.write_all(self.request(plugin).to_string().as_bytes()).await;
            }
            child.wait_with_output().await
        };
        let output = tokio::time::timeout(PATIENCE, exchange).await.map_err(|_| failed("no answer within a minute"))?;
        let output = output.map_err(|cause| failed(&cause.to_string()))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let fault: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let said: Vec<_> = ["msg", "details"].iter().filter_map(|field| fault[field].as_str()).collect();
        Err(failed(&match said.is_empty() {
            true => format!("{} {}", output.status, String::from_utf8_lossy(&output.stderr).trim()),
            false => said.join("; "),
        }))
    }
}
