//! The rules for a webhook's `clientConfig` and review versions.

use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::{Path, Problems};

pub(crate) const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];

pub(crate) fn validate_client_config(config: &Value, path: Path<'_>, problems: &mut Problems) {
    match (config["url"].as_str(), config.get("service")) {
        (Some(url), None) => problems.check(path.at("url"), url, https_url),
        (None, Some(service)) => {
            let path = path.at("service");
            for field in ["name", "namespace"] {
                problems.require(path.at(field), service.text(field), |_| Ok(()));
            }
            problems.port(path.at("port"), service["port"].as_i64().and_then(|port| port.try_into().ok()).unwrap_or(0));
            problems.check(path.at("path"), service["path"].as_str(), url_path);
        }
        _ => problems.required(path, "exactly one of url or service is required"),
    }
}

pub(crate) fn validate_review_versions(versions: &[Value], path: Path<'_>, problems: &mut Problems) {
    for (index, version) in versions.iter().enumerate() {
        let index_text = index.to_string();
        if versions[..index].contains(version) {
            problems.invalid(path.key(&index_text), version.clone(), "duplicate version");
        } else {
            problems.check(path.key(&index_text), version.as_str(), names::dns_1035_label);
        }
    }
    if versions.is_empty() {
        problems.required(path, "");
    } else if !REVIEW_VERSIONS.iter().any(|known| versions.contains(&Value::from(*known))) {
        problems.invalid(path, versions, "must include at least one of v1, v1beta1");
    }
}

fn https_url(text: &str) -> Result<(), String> {
    let url = url::Url::parse(text).map_err(|cause| format!("must look like https://host[/path]: {cause}"))?;
    let fault = match url.scheme() {
        "https" if !url.username().is_empty() || url.password().is_some() => "user information is not permitted",
        "https" if url.fragment().is_some_and(|fragment| !fragment.is_empty()) => "fragments are not permitted",
        "https" if url.query().is_some_and(|query| !query.is_empty()) => "query parameters are not permitted",
        "https" => return Ok(()),
        _ => "'https' is the only allowed URL scheme",
    };
    Err(fault.to_owned())
}

fn url_path(path: &str) -> Result<(), String> {
    let segments = path.strip_prefix('/').ok_or("must start with a '/'")?;
    segments.split_terminator('/').try_for_each(names::dns_subdomain)
}
