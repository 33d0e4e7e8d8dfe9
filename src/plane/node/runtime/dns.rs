//! A pod's resolver settings: the host's and its own, since there is no cluster DNS.

use std::fs;

use k8s_openapi::api::core::v1::PodSpec;

pub(super) struct Dns {
    pub(super) servers: Vec<String>,
    pub(super) searches: Vec<String>,
    pub(super) options: Vec<String>,
}

impl Dns {
    pub(super) fn of(pod: &PodSpec, own_network: bool) -> Self {
        // systemd's resolver listens on the host's loopback; this file names the servers behind it.
        let upstream = own_network.then_some("/run/systemd/resolve/resolv.conf");
        let files = upstream.into_iter().chain(["/etc/resolv.conf"]);
        let mut files = files.filter(|_| pod.dns_policy.as_deref() != Some("None"));
        let hosts = files.find_map(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let of_host = |key: &'static str| {
            let lines = hosts.lines().map(str::split_whitespace);
            lines.filter_map(move |mut words| (words.next() == Some(key)).then_some(words)).flatten().map(str::to_owned)
        };
        let own = pod.dns_config.clone().unwrap_or_default();
        let options = own.options.into_iter().flatten();
        let options = options.map(|it| [it.name, it.value].into_iter().flatten().collect::<Vec<_>>().join(":"));
        Self {
            servers: of_host("nameserver").chain(own.nameservers.into_iter().flatten()).collect(),
            searches: of_host("search").chain(own.searches.into_iter().flatten()).collect(),
            options: of_host("options").chain(options).collect(),
        }
    }
}
