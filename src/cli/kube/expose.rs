use serde_json::{Value, json};

use super::change::WriteFlags;
use super::create::{Port, mapping, number_or_text, service, submit};
use super::run::OverrideFlags;
use super::select::Objects;
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::text::key_value;
use crate::ops::kube::DryRun;
use crate::ops::kube::targets::Scope;

/// Create a service for the pods of a workload, a pod or another service
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn expose deployment web --name=front --port=8080 --target-port=80
  cairn expose deployment/web --name=outside --type=NodePort --dry-run=client -o yaml")]
pub(crate) struct Expose {
    #[command(flatten)]
    objects: Objects,

    /// The service's name [default: the object's]
    #[arg(long)]
    name: Option<String>,

    /// The ports to serve on [default: the object's]
    #[arg(long, value_delimiter = ',')]
    port: Vec<u16>,

    /// The pods' port, by number or name [default: the same]
    #[arg(long, value_name = "PORT", alias = "container-port")]
    target_port: Option<String>,

    /// The ports' protocol [default: the object's, or TCP]
    #[arg(long, value_parser = ["TCP", "UDP", "SCTP"])]
    protocol: Option<String>,

    /// The service's type [default: ClusterIP]
    #[arg(long = "type", value_name = "TYPE", value_parser = ["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"])]
    kind: Option<String>,

    /// The pods to serve [default: the object's]
    #[arg(long, value_name = "KEY=VALUE,...", value_delimiter = ',', value_parser = key_value)]
    selector: Vec<(String, String)>,

    /// The service's labels [default: the object's]
    #[arg(short, long, value_name = "KEY=VALUE,...", value_delimiter = ',', value_parser = key_value)]
    labels: Vec<(String, String)>,

    /// Its address, or None for a headless service
    #[arg(long, value_name = "ADDRESS")]
    cluster_ip: Option<String>,

    /// One more address that it accepts traffic for
    #[arg(long, value_name = "ADDRESS")]
    external_ip: Option<String>,

    /// The address to ask the load balancer for
    #[arg(long, value_name = "ADDRESS")]
    load_balancer_ip: Option<String>,

    /// Whether a client keeps reaching one pod
    #[arg(long, value_name = "HOW", value_parser = ["None", "ClientIP"])]
    session_affinity: Option<String>,

    #[command(flatten)]
    overrides: OverrideFlags,

    /// Record the service as it was made, so that a later apply knows what to remove
    #[arg(long)]
    save_config: bool,

    #[command(flatten)]
    write: WriteFlags,
}

impl Expose {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let mut changes = self.write.begin(cx, "kubectl-expose")?;
        let targets = self.objects.targets(cx, &Scope::default(), &mut changes.failures).await?;
        if targets.iter().any(|target| target.name.is_none()) {
            return Err(Error::usage("resource(s) were provided, but no name was specified").hint("add a name"));
        }
        let kube = changes.kube()?;
        for target in &targets {
            for object in changes.failures.keep(target.objects(&kube).await)?.unwrap_or_default() {
                let exposed = async {
                    let mut service = self.service(&object)?;
                    if changes.write.dry_run != DryRun::Client || object.namespace() != kube.namespace {
                        service["metadata"]["namespace"] = object.namespace().into();
                    }
                    submit(cx, &changes, self.overrides.apply(service)?, self.save_config).await
                };
                changes.tell(exposed.await.map(|service| (service, "exposed")))?;
            }
        }
        changes.finish()
    }

    fn service(&self, object: &Value) -> Result<Value> {
        let spec = json!({
            "selector": self.selector(object)?,
            "ports": self.ports(object)?,
            "type": self.kind,
            "clusterIP": self.cluster_ip,
            "externalIPs": self.external_ip.as_slice(),
            "loadBalancerIP": self.load_balancer_ip,
            "sessionAffinity": self.session_affinity,
        });
        let labels = if self.labels.is_empty() { object["metadata"]["labels"].clone() } else { mapping(&self.labels) };
        let name = self.name.clone().unwrap_or_else(|| object.name().chars().take(63).collect());
        Ok(service(&name, labels, spec))
    }

    fn selector(&self, object: &Value) -> Result<Value> {
        let own = &object["spec"]["selector"];
        let labels = match object["kind"].text() {
            "Pod" => &object["metadata"]["labels"],
            "Service" | "ReplicationController" => own,
            "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => &own["matchLabels"],
            kind => return Err(Error::invalid(format!("cannot expose a {kind}")).hint("name a workload or a pod")),
        };
        match mapping(&self.selector) {
            Value::Null if labels.entries().next().is_none() || !own["matchExpressions"].list().is_empty() => {
                let message = "couldn't retrieve selectors via --selector flag or introspection";
                Err(Error::invalid(message).hint("a service selects by equal labels alone; add --selector"))
            }
            Value::Null => Ok(labels.clone()),
            given => Ok(given),
        }
    }

    fn ports(&self, object: &Value) -> Result<Vec<Port>> {
        let spec = object["spec"]["template"].get("spec").unwrap_or(&object["spec"]);
        let declared = spec["containers"].list().iter().flat_map(|one| one["ports"].list()).chain(spec["ports"].list());
        let mut own: Vec<(u16, &str)> = Vec::new();
        for port in declared {
            let number = u16::try_from(port.get("containerPort").unwrap_or(&port["port"]).number()).unwrap_or_default();
            let pair = (number, self.protocol.as_deref().or(port["protocol"].as_str()).unwrap_or("TCP"));
            own.extend((!own.contains(&pair)).then_some(pair));
        }
        let protocol = |number: u16| own.iter().find(|(own, _)| *own == number).map(|(_, protocol)| *protocol);
        let given = self.port.iter().map(|port| (*port, self.protocol.as_deref().or(protocol(*port)).unwrap_or("TCP")));
        let chosen = if self.port.is_empty() { own.clone() } else { given.collect() };
        if chosen.is_empty() && self.cluster_ip.as_deref() != Some("None") {
            return Err(Error::invalid("couldn't find port via --port flag or introspection").hint("add --port"));
        }
        let port = |((number, protocol), ordinal): (&(u16, &str), usize)| Port {
            name: (chosen.len() > 1).then(|| format!("port-{ordinal}")),
            protocol: (*protocol).to_owned(),
            target_port: self.target_port.as_deref().map_or((*number).into(), number_or_text),
            ..Port::plain(*number)
        };
        Ok(chosen.iter().zip(1..).map(port).collect())
    }
}
