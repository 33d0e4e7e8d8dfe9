//! The flags that every command takes.

use std::path::PathBuf;
use std::time::Duration;

use super::identity::OsFlags;
use crate::client::Selection;
use crate::client::config::kubeconfig::Overrides;
use crate::model::duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(super) struct GlobalFlags {
    /// The context to use: a pair from `context set`, a kubeconfig context, a cloud, or `local`
    #[arg(long, global = true, value_name = "NAME")]
    context: Option<String>,

    /// The cloud to use, from clouds.yaml
    #[arg(long, global = true, value_name = "NAME")]
    os_cloud: Option<String>,

    /// The kubeconfig file to use
    #[arg(long, global = true, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// The Kubernetes namespace
    #[arg(short, long, global = true, value_name = "NAME")]
    namespace: Option<String>,

    /// Do not verify the cloud's certificates
    #[arg(long, global = true)]
    insecure: bool,

    /// Verify them even if the cloud's configuration says not to
    #[arg(long, global = true, conflicts_with = "insecure", hide_short_help = true)]
    verify: bool,

    /// Do not verify the cluster's certificate
    #[arg(long, global = true, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    insecure_skip_tls_verify: Option<bool>,

    /// How long a server may stay silent; 0 waits for ever [default: 30s]
    #[arg(long, global = true, value_name = "DURATION", value_parser = seconds_or_duration)]
    request_timeout: Option<Duration>,

    /// Print what a jq expression makes of the command's JSON; strings come without quotes
    #[arg(long, global = true, value_name = "EXPR", allow_hyphen_values = true)]
    pub(super) jq: Option<String>,

    /// Confirm writes to a protected context
    #[arg(long, global = true)]
    yes: bool,

    /// Show each request on stderr, without headers or bodies
    #[arg(long, global = true)]
    pub(super) debug: bool,

    #[command(flatten)]
    os: OsFlags,
}

impl GlobalFlags {
    pub(super) fn selection(self, overrides: Overrides) -> Selection {
        Selection {
            context: self.context,
            os_cloud: self.os_cloud,
            os_settings: self.os.settings(),
            tokens_in_memory: false,
            kubeconfig: self.kubeconfig,
            overrides,
            namespace: self.namespace,
            insecure_cloud: self.insecure,
            insecure_cluster: self.insecure_skip_tls_verify.unwrap_or(false),
            verify_cloud: self.verify,
            verify_cluster: self.insecure_skip_tls_verify == Some(false),
            request_timeout: self.request_timeout,
            yes: self.yes,
        }
    }
}

fn seconds_or_duration(text: &str) -> Result<Duration, String> {
    text.parse().map(|seconds: u32| Duration::from_secs(seconds.into())).or_else(|_| duration::parse(text))
}
