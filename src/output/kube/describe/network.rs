//! Ingresses, network policies, and where a service's traffic goes.

use serde_json::Value;

use super::sheet::{NONE, Sheet, joined, pairs, words};
use super::{Subject, annotations, head, identity, marks, related, selection, small};
use crate::model::kube::loose::Loose;

const UNSET: &str = "<unset>";

pub(super) fn ingress(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    let spec = &object["spec"];
    sheet.field("Name", object.name());
    sheet.values("Labels", pairs(&object["metadata"]["labels"]));
    sheet.field("Namespace", object.namespace());
    let addresses = object["status"]["loadBalancer"]["ingress"].list().iter();
    sheet.field(
        "Address",
        addresses.map(|it| it.get("ip").unwrap_or(&it["hostname"]).text()).collect::<Vec<_>>().join(","),
    );
    sheet.field_or("Ingress Class", &spec["ingressClassName"], NONE);
    let fallback = spec.get("defaultBackend").map_or("<default>".to_owned(), |it| backend(subject, it));
    sheet.field("Default backend", &fallback);
    if !spec["tls"].list().is_empty() {
        sheet.each("TLS", spec["tls"].list(), |sheet, tls| {
            let by = tls["secretName"].as_str().map_or("SNI routes".to_owned(), |name| format!("{name} terminates"));
            sheet.text(&format!("{by} {}", words(&tls["hosts"]).collect::<Vec<_>>().join(",")));
        });
    }
    let mut rows = Vec::new();
    for rule in spec["rules"].list().iter().filter(|rule| !rule["http"].is_null()) {
        rows.push(vec![rule["host"].as_str().unwrap_or("*").to_owned(), String::new()]);
        let row =
            |path: &Value| vec![String::new(), format!("{} ", path["path"].text()), backend(subject, &path["backend"])];
        rows.extend(rule["http"]["paths"].list().iter().map(row));
    }
    rows.extend(rows.is_empty().then(|| vec!["*".to_owned(), "*".to_owned(), fallback]));
    sheet.table("Rules", &["Host", "Path", "Backends"], rows);
    annotations(sheet, object);
}

fn backend(subject: &Subject, backend: &Value) -> String {
    let Some(to) = backend.get("service") else {
        let [group, kind, name] =
            ["apiGroup", "kind", "name"].map(|key| backend["resource"][key].as_str().unwrap_or(NONE));
        return format!("APIGroup: {group}, Kind: {kind}, Name: {name}");
    };
    let (name, port) = (to["name"].text(), to["port"].get("number").unwrap_or(&to["port"]["name"]));
    let behind = match related(subject, "Service").find(|service| service.name() == name) {
        _ if subject.related.is_none() => return format!("{name}:{}", port.shown()),
        None => format!("<error: services {name:?} not found>"),
        Some(service) => {
            let served = service["spec"]["ports"].list().iter().find(|it| it["port"] == *port || it["name"] == *port);
            let is_own = |slice: &&Value| slice["metadata"]["labels"]["kubernetes.io/service-name"] == name;
            let slices = related(subject, "EndpointSlice").filter(is_own);
            let port_name = served.map_or("", |port| port["name"].text());
            slices.flat_map(|slice| small::endpoints(slice, port_name)).collect::<Vec<_>>().join(",")
        }
    };
    format!("{name}:{} ({behind})", port.shown())
}

pub(super) fn policy(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let spec = &object["spec"];
    identity(sheet, object);
    let created = object["metadata"]["creationTimestamp"].time().unwrap_or_default();
    sheet.field("Created on", created.strftime("%Y-%m-%d %H:%M:%S +0000 UTC").to_string());
    marks(sheet, object);
    sheet.section("Spec", |sheet| {
        let pods = Some(selection(&spec["podSelector"])).filter(|pods| pods != NONE);
        sheet.text(&format!("PodSelector:     {}", pods.as_deref().unwrap_or("<none> (every pod of the namespace)")));
        for (kind, key, peers) in [("Ingress", "ingress", ("From", "from")), ("Egress", "egress", ("To", "to"))] {
            if !words(&spec["policyTypes"]).any(|given| given == kind) {
                sheet.text(&format!("Not affecting {key} traffic"));
                continue;
            }
            sheet.section(&format!("Allowing {key} traffic"), |sheet| {
                if spec[key].list().is_empty() {
                    sheet.text("<none> (nothing is allowed)");
                }
                for (at, rule) in spec[key].list().iter().enumerate() {
                    if at > 0 {
                        sheet.text("----------");
                    }
                    allowance(sheet, rule, peers);
                }
            });
        }
        sheet.text(&format!("Policy Types: {}", joined(words(&spec["policyTypes"]), ", ")));
    });
}

fn allowance(sheet: &mut Sheet, rule: &Value, (label, key): (&str, &str)) {
    if rule["ports"].list().is_empty() {
        sheet.text("To Port: <any>");
    }
    for port in rule["ports"].list() {
        let (first, protocol) = (port.get("port").map_or("<any>".to_owned(), Loose::shown), port["protocol"].text());
        sheet.text(&match port.get("endPort") {
            Some(last) => format!("To Port Range: {first}-{last}/{protocol}"),
            None => format!("To Port: {first}/{protocol}"),
        });
    }
    if rule[key].list().is_empty() {
        sheet.text(&format!("{label}: <any>"));
    }
    for peer in rule[key].list() {
        sheet.section(label, |sheet| {
            for (label, key) in [("NamespaceSelector", "namespaceSelector"), ("PodSelector", "podSelector")] {
                peer.get(key).into_iter().for_each(|selector| sheet.text(&format!("{label}: {}", selection(selector))));
            }
            if let Some(block) = peer.get("ipBlock") {
                let except = words(&block["except"]).collect::<Vec<_>>().join(", ");
                sheet.section("IPBlock", |sheet| {
                    sheet.text(&format!("CIDR: {}\nExcept: {except}", block["cidr"].text()))
                });
            }
        });
    }
}

fn ports(sheet: &mut Sheet, ports: &Value) {
    let cell = |value: &Value| Some(value.shown()).filter(|text| !text.is_empty()).unwrap_or(UNSET.to_owned());
    let row = |port: &Value| ["name", "port", "protocol"].map(|key| cell(&port[key])).to_vec();
    sheet.table("Ports", &["Name", "Port", "Protocol"], ports.list().iter().map(row));
}

pub(super) fn endpoints(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    sheet.section("Subsets", |sheet| {
        for subset in object["subsets"].list() {
            for (label, key) in [("Addresses", "addresses"), ("NotReadyAddresses", "notReadyAddresses")] {
                sheet.field(label, joined(subset[key].list().iter().map(|address| address["ip"].shown()), ","));
            }
            ports(sheet, &subset["ports"]);
            sheet.text("");
        }
    });
}

pub(super) fn endpoint_slice(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    sheet.field("AddressType", object["addressType"].text());
    ports(sheet, &object["ports"]);
    sheet.each("Endpoints", object["endpoints"].list(), |sheet, endpoint| {
        sheet.field("- Addresses", joined(words(&endpoint["addresses"]), ", "));
        sheet.indented(|sheet| {
            sheet.section("Conditions", |sheet| sheet.field_or("Ready", &endpoint["conditions"]["ready"], UNSET));
            sheet.field_or("Hostname", &endpoint["hostname"], UNSET);
            if let Some(target) = endpoint.get("targetRef") {
                sheet.field("TargetRef", format!("{}/{}", target["kind"].text(), target["name"].text()));
            }
            sheet.all_of(endpoint, &[("NodeName", "nodeName"), ("Zone", "zone")], UNSET);
        });
    });
}
