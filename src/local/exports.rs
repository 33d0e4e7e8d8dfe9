//! The variables that point stock clients at the plane, as commands for a shell.

use std::collections::BTreeMap;
use std::path::Path;

use super::access;
use crate::client::environment::Environment;
use crate::client::{Selection, Session};
use crate::error::Result;
use crate::home::Home;
use crate::output::shell::Assignment;

const LOOPBACK: [&str; 2] = ["127.0.0.1", "localhost"];
/// In a pod, as CI often is, many clients prefer these to a kubeconfig.
const IN_CLUSTER: [&str; 3] = ["KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "KUBERNETES_MASTER"];

/// Clears whatever could send a request elsewhere, then sets the plane's own variables.
pub(crate) fn enter(home: &Home, env: &Environment) -> Result<Vec<Assignment>> {
    let cloud =
        access::cloud_variables(home)?.iter().map(|(name, value)| Assignment::set(name, value.expose())).collect();
    Ok(enter_with(&home.plane_kubeconfig(), cloud, env))
}

pub(super) fn enter_with(kubeconfig: &Path, cloud: Vec<Assignment>, env: &Environment) -> Vec<Assignment> {
    let mut ours = vec![Assignment::set("KUBECONFIG", kubeconfig.to_string_lossy())];
    ours.extend(cloud);
    // Programs disagree on which spelling wins, so both get the hosts of both.
    let mut hosts = Vec::new();
    let given = ["NO_PROXY", "no_proxy"].into_iter().filter_map(|name| env.get(name)).flat_map(|list| list.split(','));
    for host in given.map(str::trim).chain(LOOPBACK) {
        if !host.is_empty() && !hosts.contains(&host) {
            hosts.push(host);
        }
    }
    // A star means every host only when it stands alone.
    let hosts = if hosts.contains(&"*") { "*".to_owned() } else { hosts.join(",") };
    ours.extend(["NO_PROXY", "no_proxy"].map(|name| Assignment::set(name, &hosts)));

    let mut assignments = leave(env);
    assignments.retain(|stale| ours.iter().all(|own| own.name != stale.name));
    assignments.extend(ours);
    assignments
}

/// Adds what a plane in a temporary home needs: that `cairn local` finds it, and that kubectl's cache goes with it.
pub(crate) fn privately(home: &Home, mut assignments: Vec<Assignment>) -> Vec<Assignment> {
    assignments.extend(home.state.parent().map(|root| Assignment::set("CAIRN_HOME", root.to_string_lossy())));
    assignments.push(Assignment::set("KUBECACHEDIR", home.cache.join("kubectl").to_string_lossy()));
    assignments.extend(IN_CLUSTER.map(Assignment::unset));
    assignments
}

/// Reaches the plane of `home` as its admin, whatever `outer` targets.
pub(super) fn admin_session(home: &Home, outer: &Session) -> Result<Session> {
    let mut variables: BTreeMap<_, _> =
        outer.env.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    // An empty variable counts as unset.
    variables.extend(enter(home, &outer.env)?.into_iter().map(|each| (each.name, each.value.unwrap_or_default())));
    let Selection { request_timeout, yes, .. } = outer.selection;
    let kubeconfig = Some(home.plane_kubeconfig());
    let selection = Selection { kubeconfig, tokens_in_memory: true, request_timeout, yes, ..Selection::default() };
    Ok(Session::new(home.clone(), variables.into_iter().collect(), selection, outer.user.clone()))
}

/// Points every client at nothing, for when the plane that was asked for is not there.
pub(super) fn dead_end(kubeconfig: &Path, cloud: &str, env: &Environment) -> Vec<Assignment> {
    let kubeconfig = Assignment::set("KUBECONFIG", kubeconfig.to_string_lossy());
    leave(env).into_iter().chain([kubeconfig, Assignment::set("OS_CLOUD", cloud)]).collect()
}

/// Unsets every variable that chooses a cloud or a cluster. `NO_PROXY` stays, as loopback belongs there anyway.
pub(crate) fn leave(env: &Environment) -> Vec<Assignment> {
    let chooses = |name: &&str| {
        name.starts_with("OS_") || name.starts_with("HELM_KUBE") || ["KUBECONFIG", "CAIRN_CONTEXT"].contains(name)
    };
    env.names().filter(chooses).map(Assignment::unset).collect()
}
