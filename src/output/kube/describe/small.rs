//! Services, namespaces, and the kinds that hold data.

use serde_json::Value;

use super::sheet::{Sheet, joined, words};
use super::{Subject, conditions, head, policy};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;

pub(super) fn service(sheet: &mut Sheet, Subject { object, related, .. }: &Subject) {
    let spec = &object["spec"];
    head(sheet, object);
    sheet.values("Selector", selector::of_pods(object));
    let list = |sheet: &mut Sheet, label: &str, key: &str| {
        spec.get(key).into_iter().for_each(|all| sheet.field(label, joined(words(all), ",")));
    };
    sheet.those_set(spec, &[("Type", "type"), ("IP Family Policy", "ipFamilyPolicy")]);
    list(sheet, "IP Families", "ipFamilies");
    sheet.those_set(spec, &[("IP", "clusterIP")]);
    list(sheet, "IPs", "clusterIPs");
    list(sheet, "External IPs", "externalIPs");
    sheet.those_set(spec, &[("External Name", "externalName")]);
    for ingress in object["status"]["loadBalancer"]["ingress"].list() {
        sheet.field("LoadBalancer Ingress", ingress.get("ip").unwrap_or(&ingress["hostname"]).text());
    }
    for port in spec["ports"].list() {
        let name = port["name"].as_str().unwrap_or("<unset>");
        let number = |key: &str| format!("{}/{}", port[key].shown(), port["protocol"].text());
        sheet.row(&["Port:", name, &number("port")]);
        sheet.field("TargetPort", number("targetPort"));
        if !port["nodePort"].is_null() {
            sheet.row(&["NodePort:", name, &number("nodePort")]);
        }
        if let Some(slices) = related {
            sheet
                .field("Endpoints", joined(slices.iter().flat_map(|slice| endpoints(slice, port["name"].text())), ","));
        }
    }
    let policies = [
        ("Session Affinity", "sessionAffinity"),
        ("External Traffic Policy", "externalTrafficPolicy"),
        ("Internal Traffic Policy", "internalTrafficPolicy"),
    ];
    sheet.those_set(spec, &policies);
}

pub(super) fn endpoints(slice: &Value, port_name: &str) -> Vec<String> {
    let Some(port) = slice["ports"].list().iter().find(|port| port["name"].text() == port_name) else {
        return Vec::new();
    };
    let ready = slice["endpoints"].list().iter().filter(|endpoint| endpoint["conditions"]["ready"] != false);
    let address = |host: &str| if host.contains(':') { format!("[{host}]") } else { host.to_owned() };
    ready.map(|endpoint| format!("{}:{}", address(endpoint["addresses"][0].text()), port["port"])).collect()
}

pub(super) fn namespace(sheet: &mut Sheet, subject @ Subject { object, .. }: &Subject) {
    head(sheet, object);
    sheet.field("Status", object["status"]["phase"].text());
    conditions(sheet, object, &["type", "status", "reason", "message"]);
    if subject.related.is_none() {
        return;
    }
    let [quotas, ranges] =
        ["ResourceQuota", "LimitRange"].map(|kind| super::related(subject, kind).collect::<Vec<_>>());
    sheet.text(if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
    for quota in quotas {
        sheet.indented(|sheet| {
            sheet.field("Name", quota.name());
            policy::usage(sheet, quota);
        });
    }
    sheet.text(if ranges.is_empty() { "\nNo LimitRange resource." } else { "\nResource Limits" });
    if !ranges.is_empty() {
        sheet.indented_by(1, |sheet| policy::limits(sheet, ranges.iter().flat_map(|it| it["spec"]["limits"].list())));
    }
}

pub(super) fn config_map(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    sheet.text("\nData\n====");
    for (key, value) in object["data"].entries() {
        sheet.text(&format!("{key}:\n----\n{}\n", value.text()));
    }
    sheet.text("\nBinaryData\n====");
    object["binaryData"].entries().for_each(|(key, value)| sheet.text(&format!("{key}: {}", size(value))));
    sheet.text("");
}

/// Its values were replaced by their sizes when the subject was made.
pub(super) fn secret(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    sheet.text("");
    sheet.field("Type", object["type"].text());
    sheet.text("\nData\n====");
    object["data"].entries().for_each(|(key, value)| sheet.field(key, value.text()));
}

pub(super) fn size(base64: &Value) -> String {
    format!("{} bytes", base64.text().trim_end_matches('=').len() * 3 / 4)
}
