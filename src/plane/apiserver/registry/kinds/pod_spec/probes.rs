//! A container's probes and lifecycle hooks.

use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

pub(super) fn validate(container: Field, spec: Field) {
    for hook in container.find_all(&["lifecycle.postStart", "lifecycle.preStop"]) {
        validate_handler(hook, &["exec", "httpGet", "tcpSocket", "sleep"], spec);
    }
    for probe in container.find_all(&["livenessProbe", "readinessProbe", "startupProbe"]) {
        validate_handler(probe, &["exec", "httpGet", "tcpSocket", "grpc"], spec);
        probe.none_negative(&[
            "initialDelaySeconds",
            "timeoutSeconds",
            "periodSeconds",
            "successThreshold",
            "failureThreshold",
        ]);
        probe.at("terminationGracePeriodSeconds").at_least(1);
    }
    for threshold in container.find_all(&["livenessProbe.successThreshold", "startupProbe.successThreshold"]) {
        threshold.invalid_if(threshold.value != 1, "must be 1");
    }
    let grace = container.at("readinessProbe.terminationGracePeriodSeconds");
    grace.invalid_if(grace.given(), "must not be set for readinessProbes");
}

fn validate_handler(handler: Field, types: &[&str], spec: Field) {
    let Some(name) = common::only_one(handler, types, "handler type") else {
        return handler.required("must specify a handler type");
    };
    let action = handler.at(name);
    match name {
        "exec" => action.need_all(&["command"]),
        "sleep" => {
            action.at("seconds").shown_as(action).between(0, spec.int_at("terminationGracePeriodSeconds").unwrap_or(0))
        }
        _ => action.at("port").port_or_name(),
    }
    action.at("scheme").one_of(&["HTTP", "HTTPS"]);
    for header in action.each("httpHeaders") {
        let name = header.at("name").shown_as(action.at("httpHeaders"));
        let sound = !name.text().is_empty() && name.text().chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        name.invalid_if(!sound, "a valid HTTP header must consist of letters, digits and '-'");
    }
}
