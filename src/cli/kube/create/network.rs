//! Services and ingresses.

use serde::Serialize;
use serde_json::{Value, json};

use super::{mapping, number_or_text, object};
use crate::error::{Error, Result};
use crate::model::kube::names;
use crate::model::text::key_value;

/// Create a service for the pods whose label `app` is its name
#[derive(clap::Subcommand)]
pub(super) enum Service {
    /// Create a service with an address inside the cluster
    #[command(after_help = "Examples:\n  cairn create service clusterip inner --tcp=80:8080")]
    Clusterip {
        #[command(flatten)]
        basics: Basics,

        /// Its address, or None for a headless service
        #[arg(long, value_name = "ADDRESS")]
        clusterip: Option<String>,
    },
    /// Create a service that is also a port on every node
    #[command(after_help = "Examples:\n  cairn create service nodeport outer --tcp=80:8080")]
    Nodeport {
        #[command(flatten)]
        basics: Basics,

        /// That port [default: a free one]
        #[arg(long, value_name = "PORT")]
        node_port: Option<u16>,
    },
    /// Create a service behind a load balancer
    #[command(after_help = "Examples:\n  cairn create service loadbalancer public --tcp=443:8443")]
    Loadbalancer(Basics),
    /// Create a service that is another name for a host
    #[command(after_help = "Examples:\n  cairn create service externalname db --external-name=db.example.com")]
    Externalname {
        #[command(flatten)]
        basics: Basics,

        /// The host
        #[arg(long, value_name = "HOST")]
        external_name: String,
    },
}

#[derive(clap::Args)]
pub(super) struct Basics {
    /// Its name
    name: String,

    /// A port, and the pods' port if that differs
    #[arg(long, value_name = "PORT[:TARGET]", value_delimiter = ',', value_parser = Port::tcp)]
    tcp: Vec<Port>,
}

/// One of a service's ports.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Port {
    pub(crate) name: Option<String>,
    pub(crate) protocol: String,
    pub(crate) port: u16,
    pub(crate) target_port: Value,
    pub(crate) node_port: Option<u16>,
}

impl Port {
    /// A TCP port that leads to the same one on the pods.
    pub(crate) fn plain(port: u16) -> Self {
        Self { name: None, protocol: "TCP".to_owned(), port, target_port: port.into(), node_port: None }
    }

    fn tcp(text: &str) -> Result<Self, String> {
        let (port, target) = text.split_once(':').unwrap_or((text, text));
        let number = |text: &str| text.parse().ok().filter(|port| *port > 0u16).ok_or("a port is from 1 to 65535");
        if target.bytes().all(|byte| byte.is_ascii_digit()) {
            number(target).map(drop)?
        } else {
            names::port_name(target)?
        }
        Ok(Self {
            name: Some(text.replace(':', "-")),
            target_port: number_or_text(target),
            ..Self::plain(number(port)?)
        })
    }
}

pub(crate) fn service(name: &str, labels: Value, spec: Value) -> Value {
    object("v1", "Service", name, json!({"metadata": {"labels": labels}, "spec": spec, "status": {"loadBalancer": {}}}))
}

impl Service {
    pub(super) fn object(&self) -> Result<Value> {
        let (Basics { name, tcp }, mut spec, node_port) = match self {
            Self::Clusterip { basics, clusterip } => {
                (basics, json!({"type": "ClusterIP", "clusterIP": clusterip}), None)
            }
            Self::Nodeport { basics, node_port } => (basics, json!({"type": "NodePort"}), *node_port),
            Self::Loadbalancer(basics) => (basics, json!({"type": "LoadBalancer"}), None),
            Self::Externalname { basics, external_name } => {
                (basics, json!({"type": "ExternalName", "externalName": external_name}), None)
            }
        };
        if tcp.is_empty() && spec["clusterIP"] != "None" && spec["type"] != "ExternalName" {
            return Err(Error::usage("at least one tcp port specifier must be provided").hint("add --tcp=80:8080"));
        }
        spec["ports"] = tcp.iter().map(|port| json!(Port { node_port, ..port.clone() })).collect();
        spec["selector"] = json!({"app": name});
        Ok(service(name, json!({"app": name}), spec))
    }
}

/// Create an ingress
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create ingress site --rule='example.com/*=web:80,tls=site-certificate'
  cairn create ingress rest --class=nginx --default-backend=web:80")]
pub(super) struct Ingress {
    /// Its name
    name: String,

    /// A route. A path that ends in * is a prefix
    #[arg(long, value_name = "[HOST]/PATH=SERVICE:PORT[,tls[=SECRET]]", value_parser = Rule::parse)]
    #[arg(required_unless_present = "default_backend")]
    rule: Vec<Rule>,

    /// Where requests go that match no rule
    #[arg(long, value_name = "SERVICE:PORT", value_parser = backend)]
    default_backend: Option<Value>,

    /// The ingress class
    #[arg(long, value_name = "NAME")]
    class: Option<String>,

    /// Add an annotation
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    annotation: Vec<(String, String)>,
}

#[derive(Clone)]
struct Rule {
    host: Option<String>,
    path: Value,
    /// The secret's name, which is empty for the controller's own certificate.
    tls: Option<String>,
}

impl Rule {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const FORM: &str = "write it as host/path=service:port, perhaps followed by ,tls or ,tls=secret";
        let (place, rest) = text.split_once('=').ok_or(FORM)?;
        let (host, path) = place.split_at(place.find('/').ok_or(FORM)?);
        let (service, tls) = match rest.split_once(',') {
            None => (rest, None),
            Some((service, "tls")) => (service, Some("")),
            Some((service, tls)) => (service, Some(tls.strip_prefix("tls=").ok_or(FORM)?)),
        };
        let (path, kind) = path.strip_suffix('*').map_or((path, "Exact"), |prefix| (prefix, "Prefix"));
        Ok(Self {
            host: (!host.is_empty()).then(|| host.to_owned()),
            path: json!({"path": path, "pathType": kind, "backend": backend(service)?}),
            tls: tls.map(str::to_owned),
        })
    }
}

fn backend(text: &str) -> Result<Value, &'static str> {
    let parts = text.split_once(':').filter(|(name, port)| !name.is_empty() && !port.is_empty() && !port.contains(':'));
    let (name, port) = parts.map(|(name, port)| (name, number_or_text(port))).ok_or("a backend is service:port")?;
    Ok(json!({"service": {"name": name, "port": {if port.is_number() { "number" } else { "name" }: port}}}))
}

/// Adds to the list of a key, which keeps the place where it first came.
fn group<K: PartialEq, V: PartialEq>(groups: &mut Vec<(K, Vec<V>)>, key: K, values: impl IntoIterator<Item = V>) {
    let at = groups.iter().position(|(known, _)| *known == key).unwrap_or(groups.len());
    groups.extend((at == groups.len()).then(|| (key, Vec::new())));
    for value in values {
        if !groups[at].1.contains(&value) {
            groups[at].1.push(value);
        }
    }
}

impl Ingress {
    pub(super) fn object(&self) -> Value {
        let (mut hosts, mut secrets) = (Vec::new(), Vec::new());
        for Rule { host, path, tls } in &self.rule {
            group(&mut hosts, host, [path]);
            if let Some(secret) = tls.as_ref().filter(|secret| !secret.is_empty() || host.is_some()) {
                group(&mut secrets, Some(secret).filter(|secret| !secret.is_empty()), host);
            }
        }
        let rules = hosts.iter().map(|(host, paths)| json!({"host": host, "http": {"paths": paths}}));
        let spec = json!({
            "ingressClassName": self.class,
            "defaultBackend": self.default_backend,
            "rules": Value::from_iter(rules),
            "tls": Value::from_iter(secrets.iter().map(|(name, hosts)| json!({"hosts": hosts, "secretName": name}))),
        });
        let metadata = json!({"annotations": mapping(&self.annotation)});
        let rest = json!({"metadata": metadata, "spec": spec, "status": {"loadBalancer": {}}});
        object("networking.k8s.io/v1", "Ingress", &self.name, rest)
    }
}
