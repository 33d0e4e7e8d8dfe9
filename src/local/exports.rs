//! The variables that point stock clients at the plane, as commands for a shell.

use super::access;
use crate::client::environment::Environment;
use crate::error::Result;
use crate::home::Home;
use crate::output::shell::Assignment;

const LOOPBACK: [&str; 2] = ["127.0.0.1", "localhost"];

/// Clears whatever could send a request elsewhere, then sets the plane's own variables.
pub(crate) fn enter(home: &Home, env: &Environment) -> Result<Vec<Assignment>> {
    let mut ours = vec![Assignment::set("KUBECONFIG", home.plane_kubeconfig().to_string_lossy())];
    ours.extend(access::cloud_variables(home)?.iter().map(|(name, value)| Assignment::set(name, value.expose())));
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
    Ok(assignments)
}

/// Points every client at nothing, for when the plane that was asked for is not there.
pub(crate) fn dead_end(home: &Home, env: &Environment) -> Vec<Assignment> {
    let kubeconfig = Assignment::set("KUBECONFIG", home.plane_kubeconfig().to_string_lossy());
    leave(env).into_iter().chain([kubeconfig, Assignment::set("OS_CLOUD", "the-local-plane-was-down")]).collect()
}

/// Unsets every variable that chooses a cloud or a cluster. `NO_PROXY` stays, as loopback belongs there anyway.
pub(crate) fn leave(env: &Environment) -> Vec<Assignment> {
    let chooses = |name: &&str| {
        name.starts_with("OS_") || name.starts_with("HELM_KUBE") || ["KUBECONFIG", "CAIRN_CONTEXT"].contains(name)
    };
    env.names().filter(chooses).map(Assignment::unset).collect()
}
