use crate::cli::Invocation;
use crate::client::config::contexts::{CLOUD_PREFIX, Contexts, Files, KUBE_PREFIX, Pair, Saved};
use crate::error::{AtPath, Error, Result};
use crate::home::LOCAL;

/// Pair the cloud of --os-cloud with the cluster of --kube-context, or change a pair
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context set prod --os-cloud work --kube-context prod-admin\n  \
                        cairn context set prod --keystone-auth")]
pub(crate) struct Set {
    /// The pair's name
    name: String,

    /// A context of the kubeconfig, or `local`
    #[arg(long, value_name = "NAME")]
    kube_context: Option<String>,

    /// Send the cluster the cloud's Keystone token instead of the kubeconfig's credentials
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    keystone_auth: Option<bool>,
}

impl Set {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let name = &self.name;
        if name == LOCAL || name.is_empty() || [CLOUD_PREFIX, KUBE_PREFIX].iter().any(|prefix| name.starts_with(prefix))
        {
            return Err(Error::invalid(format!("the name {name:?} is reserved")).hint("choose another"));
        }
        Saved::change(&cx.session.home, |saved| {
            self.fill(saved.contexts.entry(name.clone()).or_default(), cx.session.contexts())
        })?;
        cx.console.note(format_args!("Context {name:?} is set."));
        Ok(())
    }

    fn fill(&self, pair: &mut Pair, contexts: Contexts<'_>) -> Result<()> {
        let missing = |what: &str, name: &str| {
            Error::config(format!("there is no {what} named {name:?}"))
                .hint("`cairn context list` shows those there are")
        };
        match contexts.selection.os_cloud.as_deref() {
            None => {}
            Some(LOCAL) => pair.cloud = Some(LOCAL.to_owned()),
            Some(name) => pair.cloud = contexts.own_cloud(name)?.ok_or_else(|| missing("cloud", name))?.name(),
        }
        match self.kube_context.as_deref() {
            None => {}
            Some(LOCAL) => (pair.kube_context, pair.kubeconfig) = (Some(LOCAL.to_owned()), Vec::new()),
            Some(name) => {
                pair.kube_context =
                    contexts.own_cluster(name)?.ok_or_else(|| missing("kubeconfig context", name))?.name();
                let files = contexts.kubeconfig(&Files::Kubectl)?;
                let absolute = files.searched().iter().map(|path| std::path::absolute(path).at("resolve", path));
                pair.kubeconfig = absolute.collect::<Result<_>>()?;
            }
        }
        pair.keystone_auth = self.keystone_auth.unwrap_or(pair.keystone_auth);
        match (&pair.cloud, &pair.kube_context) {
            (None, None) => {
                Err(Error::usage("a context needs a cloud or a cluster").hint("give --os-cloud or --kube-context"))
            }
            (None, _) | (_, None) if pair.keystone_auth => {
                Err(Error::usage("--keystone-auth needs both halves").hint("give --os-cloud and --kube-context"))
            }
            _ => Ok(()),
        }
    }
}
