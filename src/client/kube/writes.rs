//! Which requests can change a cluster.

use percent_encoding::percent_decode_str;
use reqwest::Method;
use serde_json::Value;
use url::Url;

use super::Call;

impl Call {
    /// `url` is where the call goes. Whatever is not known to be harmless counts as a write.
    pub(super) fn writes(&self, url: &Url, server: &Url) -> bool {
        let path = url.path().strip_prefix(server.path().trim_end_matches('/')).unwrap_or(url.path());
        let path = percent_decode_str(path).decode_utf8_lossy();
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let (group, rest) = match &segments[..] {
            ["api", _, rest @ ..] => ("", rest),
            ["apis", group, _, rest @ ..] => (*group, rest),
            _ => return !self.method.is_safe(),
        };
        let within = match rest {
            ["namespaces", _, within @ ..] if !within.is_empty() => within,
            _ => rest,
        };
        match (group, within) {
            // These begin with a GET when they run over a WebSocket.
            ("", ["pods", _, "exec" | "attach" | "portforward", ..]) => true,
            _ if self.method.is_safe() => false,
            // What is behind a proxy knows nothing of dry runs.
            (_, [_, _, "proxy", ..]) => true,
            ("authentication.k8s.io" | "authorization.k8s.io", [kind]) if kind.ends_with("reviews") => false,
            _ => !self.is_dry_run(url),
        }
    }

    fn is_dry_run(&self, url: &Url) -> bool {
        match &self.body {
            // The server reads a deletion's options from the query only when there is no body.
            Some((_, body)) if self.method == Method::DELETE && !body.is_empty() => {
                serde_json::from_slice(body).is_ok_and(|options: Value| options["dryRun"][0] == "All")
            }
            _ => url.query_pairs().any(|(name, value)| name == "dryRun" && value == "All"),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::client::kube::JSON;

    #[test]
    fn only_reads_reviews_and_dry_runs_are_harmless() {
        let server: Url = "https://h/k8s/c1/".parse().unwrap();
        for (method, path, body, writes) in [
            (Method::GET, "api/v1/namespaces/a/pods/exec", None, false),
            (Method::GET, "api/v1/namespaces/a/pods/b/%65xec", None, true),
            (Method::POST, "api/v1/namespaces", None, true),
            (Method::POST, "api/v1/namespaces?dryRun=All", None, false),
            (Method::POST, "api/v1/nodes/n/proxy/run?dryRun=All", None, true),
            (Method::POST, "cairn/clock?dryRun=All", None, true),
            (Method::POST, "apis/authorization.k8s.io/v1/namespaces/a/localsubjectaccessreviews", None, false),
            (Method::POST, "apis/example.com/v1/bookreviews", None, true),
            (Method::DELETE, "api/v1/namespaces/a?dryRun=All", Some(json!({})), true),
            (Method::DELETE, "api/v1/namespaces/a", Some(json!({"dryRun": ["All"]})), false),
        ] {
            let call = body.iter().fold(Call::new(method, path), |call, body| call.body(JSON, body));
            assert_eq!(call.writes(&server.join(path).unwrap(), &server), writes, "{path}");
        }
    }
}
