use std::net::Ipv4Addr;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Service;
use serde_json::{Value, json};

use super::{service_addresses, service_families, service_rules};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Selectable, Strategy, column, or_none, selectable, wide};
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Problems, Subresource, stored};
use crate::plane::store::{Entry, Transaction};

/// The first address of the service range, which is the `kubernetes` Service's.
pub(crate) const API_SERVICE_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 96, 0, 1);

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Type"),
    column("Cluster-IP"),
    column("External-IP"),
    column("Port(s)"),
    column("Age"),
    wide("Selector"),
];
const SELECTABLE: &[Selectable] = &[selectable("spec.clusterIP"), selectable("spec.type")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Service>(Services)
        .made_by_put()
        .short_names(&["svc"])
        .category("all")
        .subresources(&[Subresource::Status])
        .selectable(SELECTABLE)
        .columns(COLUMNS)
        .named_by(names::dns_1035_label)
        .returning_deleted()
}

struct Services;

pub(super) fn has_node_ports(spec: &Value) -> bool {
    matches!(spec.text("type"), "NodePort" | "LoadBalancer")
}

pub(super) fn has_cluster_ip(spec: &Value) -> bool {
    spec["type"] != "ExternalName"
}

pub(super) fn has_health_check(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local"
}

pub(super) fn is_external(spec: &Value) -> bool {
    has_node_ports(spec) || (spec["type"] == "ClusterIP" && spec.get("externalIPs").is_some())
}

fn is_balanced(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer"
}

/// Whether a spec has any use for a field.
type Uses = fn(&Value) -> bool;

const TYPE_DEPENDENT: [(&str, Uses); 9] = [
    ("clusterIP", has_cluster_ip),
    ("clusterIPs", has_cluster_ip),
    ("ipFamilies", has_cluster_ip),
    ("ipFamilyPolicy", has_cluster_ip),
    ("internalTrafficPolicy", has_cluster_ip),
    ("healthCheckNodePort", has_health_check),
    ("allocateLoadBalancerNodePorts", is_balanced),
    ("loadBalancerClass", is_balanced),
    ("externalTrafficPolicy", is_external),
];

impl Strategy for Services {
    fn defaults(&self, service: &mut Value) {
        let spec = &mut service["spec"];
        spec.default_to("type", "ClusterIP");
        spec.default_to("sessionAffinity", "None");
        match spec.text("sessionAffinity") {
            "ClientIP" => spec["sessionAffinityConfig"]["clientIP"].default_to("timeoutSeconds", 10_800),
            _ => spec.set("sessionAffinityConfig", Value::Null),
        }
        for port in spec.items_mut("ports") {
            port.default_to("protocol", "TCP");
            if port.get("targetPort").is_none_or(|target| target == 0 || target == "") {
                port.set("targetPort", port["port"].clone());
            }
        }
        if has_cluster_ip(spec) {
            spec.default_to("internalTrafficPolicy", "Cluster");
        }
        if is_external(spec) {
            spec.default_to("externalTrafficPolicy", "Cluster");
        }
        if is_balanced(spec) {
            spec.default_to("allocateLoadBalancerNodePorts", true);
        }
        service["status"].default_to("loadBalancer", json!({}));
        if is_balanced(&service["spec"]) {
            for point in service["status"]["loadBalancer"]
                .items_mut("ingress")
                .iter_mut()
                .filter(|point| point.get("ip").is_some())
            {
                point.default_to("ipMode", "VIP");
            }
        }
    }

    fn on_create(&self, service: &mut Value) -> ApiResult<()> {
        service.set("status", json!({"loadBalancer": {}}));
        service_families::complete(&mut service["spec"], &Value::Null);
        Ok(())
    }

    /// What was allocated stays without being sent again, and goes with the type that needed it.
    fn on_update(&self, service: &mut Value, old: &Value) {
        if !is_balanced(&service["spec"]) {
            service["status"].set("loadBalancer", json!({}));
        }
        let (new, old) = (&mut service["spec"], &old["spec"]);
        for (field, uses) in TYPE_DEPENDENT {
            if uses(old) && !uses(new) && new.get(field) == old.get(field) {
                new.set(field, Value::Null);
            }
        }
        if has_health_check(new) {
            new.default_to("healthCheckNodePort", old["healthCheckNodePort"].clone());
        }
        service_families::complete(new, old);
        let numbers =
            |spec: &Value| Vec::from_iter(spec.items("ports").iter().filter_map(|port| port["nodePort"].as_i64()));
        let (asked, before, keeps) = (numbers(new), numbers(old), has_node_ports(new));
        for port in new.items_mut("ports") {
            let same = old.items("ports").iter().find(|before| before.get("name") == port.get("name"));
            if keeps {
                port.default_to(
                    "nodePort",
                    same.and_then(|same| same["nodePort"].as_i64()).filter(|number| !asked.contains(number)),
                );
            } else if asked.iter().all(|number| before.contains(number)) {
                port.set("nodePort", Value::Null);
            }
        }
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, old, problems, service_rules::validate);
        Ok(())
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, Some(old), problems, service_rules::validate_status);
        Ok(())
    }

    fn warnings(&self, service: &Value) -> Vec<String> {
        Field::advise(service, service_rules::advise)
    }

    fn allocate(&self, kind: &Kind, service: &mut Value, transaction: &Transaction<'_>) -> ApiResult<()> {
        service_addresses::allocate(kind, service, transaction)
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let service = stored::json(entry)?;
        let spec = &service["spec"];
        let addresses =
            cell::balancers(&service).into_iter().chain(spec.items("externalIPs").iter().filter_map(Value::as_str));
        let addresses = addresses.collect::<Vec<_>>().join(",");
        let external = match spec.text("type") {
            "ExternalName" => spec.text("externalName"),
            "LoadBalancer" if addresses.is_empty() => "<pending>",
            _ => &addresses,
        };
        let ports = spec.items("ports").iter().map(|port| {
            let node_port = port.get("nodePort").map(|number| format!(":{number}")).unwrap_or_default();
            format!("{}{node_port}/{}", port["port"], port.text("protocol"))
        });
        Ok(row![
            cell::name(&service),
            spec["type"],
            or_none(spec["clusterIP"].as_str()),
            or_none(Some(external)),
            or_none(Some(&ports.collect::<Vec<_>>().join(","))),
            cell::age(&service, now),
            cell::labels(&spec["selector"])
        ])
    }
}
