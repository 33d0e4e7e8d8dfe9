use std::time::Duration;

use reqwest::Method;
use serde_json::json;

use crate::cli::Invocation;
use crate::cli::kube::change::{WriteFlags, print_object};
use crate::client::kube::{Call, Collection, JSON, Resource};
use crate::error::{Error, Result};
use crate::model::duration;
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;

/// Print a new token for a service account
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn create token default --duration=10m")]
pub(super) struct Token {
    /// The service account
    name: String,

    /// Whom the token is for [default: the API server]
    #[arg(long)]
    audience: Vec<String>,

    /// How long it should last; the server has the last word
    #[arg(long, value_parser = duration::parse)]
    duration: Option<Duration>,

    /// The kind of an object with which the token ends
    #[arg(long, value_name = "KIND", value_parser = ["Node", "Pod", "Secret"], requires = "bound_object_name")]
    bound_object_kind: Option<String>,

    /// That object's name
    #[arg(long, value_name = "NAME", requires = "bound_object_kind")]
    bound_object_name: Option<String>,

    /// That object's uid [default: its present one]
    #[arg(long, value_name = "UID", requires = "bound_object_kind")]
    bound_object_uid: Option<String>,
}

impl Token {
    pub(super) async fn run(&self, cx: &Invocation, flags: &WriteFlags) -> Result<()> {
        if flags.dry_run() != DryRun::None {
            return Err(Error::usage("a token has no dry run").hint("leave out --dry-run"));
        }
        let kube = flags.begin(cx, "kubectl")?.kube()?;
        let bound = self.bound_object_kind.as_ref().map(|kind| {
            json!({"apiVersion": "v1", "kind": kind, "name": self.bound_object_name, "uid": self.bound_object_uid})
        });
        let seconds = self.duration.map(|duration| duration.as_secs()).filter(|seconds| *seconds > 0);
        let spec = json!({"audiences": self.audience, "expirationSeconds": seconds, "boundObjectRef": bound});
        let request = super::object("authentication.k8s.io/v1", "TokenRequest", &self.name, json!({"spec": spec}));
        let accounts = Collection::new(Resource::builtin("v1", "ServiceAccount", true), Some(&kube.namespace));
        let call = Call::new(Method::POST, format!("{}/token", accounts.path_of(&self.name)?));
        let answer = kube.object(&call.body(JSON, &request)).await?;
        match answer["status"]["token"].text() {
            _ if print_object(cx, &flags.output, &answer)? => Ok(()),
            token if std::io::IsTerminal::is_terminal(&std::io::stdout()) => cx.console.line(token),
            // A file of it must hold no line end.
            token => cx.console.write(token),
        }
    }
}
