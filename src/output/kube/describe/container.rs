//! One container, of a pod or of a template.

use serde_json::Value;

use super::generic;
use super::sheet::{Sheet, joined};
use crate::model::kube::loose::Loose;

/// `status` is null for a container that has none.
pub(super) fn container(sheet: &mut Sheet, spec: &Value, status: &Value) {
    sheet.those_set(status, &[("Container ID", "containerID")]);
    sheet.field("Image", spec["image"].text());
    sheet.those_set(status, &[("Image ID", "imageID")]);
    let ports = spec["ports"].list();
    for (label, key) in [("Port", "containerPort"), ("Host Port", "hostPort")] {
        let shown = |port: &Value| {
            let name = port["name"].as_str().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{}/{}{name}", port[key].number(), port["protocol"].text())
        };
        sheet.field(
            &format!("{label}{}", if ports.len() > 1 { "s" } else { "" }),
            joined(ports.iter().map(shown), ", "),
        );
    }
    for (label, key) in [("Command", "command"), ("Args", "args")] {
        if !spec[key].is_null() {
            sheet.each(label, spec[key].list(), |sheet, word| sheet.text(word.text()));
        }
    }
    if !status.is_null() {
        state(sheet, "State", &status["state"]);
        state(sheet, "Last State", &status["lastState"]);
        sheet.field("Ready", if status["ready"] == true { "True" } else { "False" });
        sheet.field("Restart Count", status["restartCount"].number().to_string());
    }
    sheet.map("Limits", &spec["resources"]["limits"]);
    sheet.map("Requests", &spec["resources"]["requests"]);
    for (label, key) in [("Liveness", "livenessProbe"), ("Readiness", "readinessProbe"), ("Startup", "startupProbe")] {
        if !spec[key].is_null() {
            sheet.field(label, probe(&spec[key]));
        }
    }
    if !spec["envFrom"].is_null() {
        sheet.each("Environment Variables from", spec["envFrom"].list(), variable_source);
    }
    sheet.each("Environment", spec["env"].list(), variable);
    let mut mounts = spec["volumeMounts"].list().to_vec();
    mounts.sort_by_key(|mount| mount["mountPath"].shown());
    sheet.each("Mounts", &mounts, |sheet, mount| {
        let mode = if mount["readOnly"] == true { "ro" } else { "rw" };
        let part = mount["subPath"].as_str().map(|path| format!(",path={path:?}")).unwrap_or_default();
        sheet.text(&format!("{} from {} ({mode}{part})", mount["mountPath"].text(), mount["name"].text()));
    });
}

fn state(sheet: &mut Sheet, label: &str, state: &Value) {
    let Some((name, details)) = state.entries().next() else { return };
    sheet.field(label, generic::label(name));
    sheet.indented(|sheet| {
        let fields = [("Reason", "reason"), ("Message", "message"), ("Exit Code", "exitCode"), ("Signal", "signal")];
        sheet.those_set(details, &fields);
        sheet.time("Started", &details["startedAt"]);
        sheet.time("Finished", &details["finishedAt"]);
    });
}

fn probe(probe: &Value) -> String {
    let address = |action: &Value| format!("{}:{}", action["host"].text(), action["port"].shown());
    let action = if let Some(get) = probe.get("httpGet") {
        format!("http-get {}://{}{}", get["scheme"].text().to_lowercase(), address(get), get["path"].text())
    } else if let Some(socket) = probe.get("tcpSocket") {
        format!("tcp-socket {}", address(socket))
    } else if let Some(grpc) = probe.get("grpc") {
        format!("grpc <pod>{} {}", address(grpc), grpc["service"].text())
    } else {
        format!("exec [{}]", joined(probe["exec"]["command"].list().iter().map(Loose::shown), " "))
    };
    let [delay, timeout, period, success, failure] =
        ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"]
            .map(|key| probe[key].number());
    format!("{action} delay={delay}s timeout={timeout}s period={period}s #success={success} #failure={failure}")
}

fn optional(reference: &Value) -> String {
    format!("Optional: {}", reference["optional"] == true)
}

fn variable_source(sheet: &mut Sheet, source: &Value) {
    let (kind, reference) =
        source.get("secretRef").map_or(("ConfigMap", &source["configMapRef"]), |secret| ("Secret", secret));
    let prefix = source["prefix"].as_str().map(|prefix| format!(" with prefix '{prefix}'")).unwrap_or_default();
    sheet.row(&[reference["name"].text(), &format!("{kind}{prefix}"), &optional(reference)]);
}

fn variable(sheet: &mut Sheet, variable: &Value) {
    let name = variable["name"].text();
    let Some((kind, from)) = variable["valueFrom"].entries().next() else {
        return sheet.field(name, variable["value"].text());
    };
    let within = match kind {
        "secretKeyRef" => "in secret",
        "configMapKeyRef" => "of config map",
        "fieldRef" => {
            return sheet.field(name, format!("({}:{})", from["apiVersion"].text(), from["fieldPath"].text()));
        }
        "resourceFieldRef" => return sheet.field(name, format!("({})", from["resource"].text())),
        _ => return sheet.field(name, from.shown()),
    };
    let source = format!("<set to the key '{}' {within} '{}'>", from["key"].text(), from["name"].text());
    sheet.row(&[&format!("{name}:"), &source, &optional(from)]);
}
