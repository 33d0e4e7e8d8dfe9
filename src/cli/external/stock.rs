//! The stock tools' commands that cairn lacks, and how to run them on the same target.

use std::ffi::OsString;

use super::target;
use crate::client::Session;
use crate::client::config::clouds::keys;
use crate::client::config::contexts::Files;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Kubectl,
    Openstack,
}

/// A first word, or none, and the words that may follow it. One that cairn has never gets here.
const LACKING: &[(Tool, &str, &str)] = &[
    (Tool::Kubectl, "", "alpha certificate kustomize plugin proxy"),
    (Tool::Kubectl, "apply", "edit-last-applied set-last-applied"),
    (Tool::Kubectl, "auth", "reconcile"),
    (Tool::Kubectl, "cluster-info", "dump"),
    (Tool::Kubectl, "set", "selector serviceaccount subject"),
    (
        Tool::Openstack,
        "",
        "accelerator access acl address aggregate availability baremetal bgp bgpvpn block ca cached cloud coe command \
         compute configuration consistency console consumer container credential default ec2 extension federation \
         firewall flavor floating host hypervisor identity implied ip keypair limit limits loadbalancer mapping module \
         network object policy port quota recordset registered request router secret security server share stack \
         subnet tap trust usage versions volume vpn zone",
    ),
    (Tool::Openstack, "image", "metadef"),
    (Tool::Openstack, "local", "ip"),
    (Tool::Openstack, "project", "cleanup"),
    (Tool::Openstack, "endpoint", "group"),
    (Tool::Openstack, "service", "provider"),
];

pub(super) fn tool_for(words: &[OsString]) -> Option<Tool> {
    let found = LACKING.iter().find(|(_, first, following)| {
        let word = if first.is_empty() { words.first() } else { words.get(1).filter(|_| words[0] == *first) };
        word.is_some_and(|word| following.split(' ').any(|known| word == known))
    });
    found.map(|(tool, ..)| *tool)
}

pub(super) fn advice(session: &Session, tool: Tool, words: &[OsString]) -> Error {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let is_nested = LACKING.iter().any(|(_, first, _)| *first == words[0]);
    let name = words[..words.len().min(1 + usize::from(is_nested))].join(" ");
    match if tool == Tool::Kubectl { kubectl(session) } else { openstack(session) } {
        Ok(start) => Error::usage(format!("cairn has no `{name}`"))
            .hint(format!("for the same target run: {start} {}", shell_words::join(masked(words)))),
        Err(error) => error,
    }
}

fn kubectl(session: &Session) -> Result<String> {
    let (cluster, selection) = (session.contexts().choose_cluster()?.what, &session.selection);
    let mut line = String::new();
    if cluster.files != Files::Kubectl || selection.kubeconfig.is_some() {
        let paths = std::env::join_paths(session.contexts().kubeconfig(&cluster.files)?.searched()).unwrap_or_default();
        line = assignment("KUBECONFIG", &paths);
    }
    let mut words = vec!["kubectl".to_owned()];
    for (flag, value) in [("--context", &cluster.context), ("-n", &selection.namespace)] {
        words.extend(value.iter().flat_map(|value| [flag.to_owned(), value.clone()]));
    }
    words.extend(selection.insecure_cluster.then(|| "--insecure-skip-tls-verify".to_owned()));
    Ok(line + &shell_words::join(words))
}

fn openstack(session: &Session) -> Result<String> {
    let variables = target::cloud_variables(session)?.unwrap_or_default();
    let flags =
        session.selection.os_settings.iter().flat_map(|(key, value)| [format!("--{}", keys::flag(key)), value.clone()]);
    let words = ["openstack".to_owned()].into_iter().chain(flags);
    let words = words.chain(session.selection.insecure_cloud.then(|| "--insecure".to_owned()));
    let words = words.chain(session.selection.verify_cloud.then(|| "--verify".to_owned()));
    let variables: String = variables.iter().map(|(name, value)| assignment(name, value)).collect();
    Ok(variables + &shell_words::join(masked(words.collect())))
}

fn assignment(name: &str, value: &OsString) -> String {
    format!("{name}={} ", shell_words::quote(&value.to_string_lossy()))
}

/// The line may end up in a log.
fn masked(mut words: Vec<String>) -> Vec<String> {
    let mut follows_flag = false;
    for word in &mut words {
        let flag = word.split('=').next().unwrap_or_default().to_owned();
        let is_secret =
            flag.starts_with("--") && ["password", "passcode", "token", "secret"].iter().any(|end| flag.ends_with(end));
        if std::mem::replace(&mut follows_flag, is_secret && flag == *word) {
            "SECRET".clone_into(word);
        } else if is_secret && flag != *word {
            *word = format!("{flag}=SECRET");
        }
    }
    words
}
