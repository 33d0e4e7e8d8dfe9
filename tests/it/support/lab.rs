//! The real servers and the stock clients, as `tests/interop/run` leaves them.
//!
//! All tests share the labs, so each gives what it makes there a name from [`unique`].

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Run, Sandbox};

pub fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interop/lab").join(name)
}

/// A name that no other test, and no earlier run, has used.
pub fn unique(prefix: &str) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("{prefix}-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Held by a test that writes to the real Glance, whose SQLite database fails writers that overlap.
pub fn glance_turn() -> std::fs::File {
    let lock = std::fs::File::open(script("openstack")).unwrap();
    lock.lock().unwrap();
    lock
}

/// The variables that `LAB env ARGUMENTS` sets, with only its own folder as `PATH`.
pub fn variables(lab: &str, arguments: &[&str]) -> Vec<(String, String)> {
    const PRINT: &str = r#"exports=$("$@"); exec env -i bash --norc -c "PATH=; $exports"$'\n/usr/bin/env -0'"#;
    let mut command = Command::new("bash");
    let printed = Run::of(command.args(["-ec", PRINT, "-"]).arg(script(lab)).arg("env").args(arguments)).ok();
    let pairs = printed.split('\0').filter_map(|pair| pair.split_once('='));
    let own = pairs.filter(|(name, _)| !["PWD", "SHLVL", "_"].contains(name));
    own.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Sandbox {
    /// A new one that points at the real Keystone and Glance, as `admin` or `demo`.
    pub fn on_openstack_lab(user: &str) -> Self {
        let mut sandbox = Self::new();
        sandbox.use_openstack_lab(user);
        sandbox
    }

    /// Puts kubectl, helm, k9s and openstack on `PATH`, and points them at nothing.
    pub fn use_stock_clients(&mut self) {
        for (lab, program) in [("kubernetes", "kubectl"), ("openstack", "openstack")] {
            self.take(lab, &[], |name| name == "PATH");
            let found = self.bash(&format!("command -v {program}")).code == Some(0);
            assert!(found, "the {lab} lab is not installed; run tests/interop/run");
        }
    }

    /// Points cairn and the stock clients at the real Kubernetes, as its admin.
    pub fn use_kubernetes_lab(&mut self) {
        self.take("kubernetes", &[], |_| true);
        require_listener(&self.env["LAB_KUBE_URL"]);
    }

    /// Points cairn and the stock client at the real Keystone and Glance, as `admin` or `demo`.
    pub fn use_openstack_lab(&mut self, user: &str) {
        self.take("openstack", &[user], |_| true);
        require_listener(&self.env["OS_AUTH_URL"]);
    }

    /// Puts kubectl, runc and ctr on `PATH`, and sets the variables that name the lab's socket, plugins and images.
    pub fn use_containerd_lab(&mut self) {
        self.take("kubernetes", &[], |name| name == "PATH");
        self.take("containerd", &[], |_| true);
        assert!(Path::new(&self.env["LAB_IMAGES"]).exists(), "the containerd lab is missing; run tests/interop/run");
    }

    /// Puts tofu and pytest on `PATH`, and names the folder of OpenTofu's providers.
    pub fn use_recipe_tools(&mut self) {
        self.take("recipes", &[], |_| true);
        assert!(Path::new(&self.env["TOFU_PLUGINS"]).exists(), "the recipes' tools are missing; run tests/interop/run");
    }

    fn take(&mut self, lab: &str, arguments: &[&str], wanted: impl Fn(&str) -> bool) {
        for (name, value) in variables(lab, arguments).into_iter().filter(|(name, _)| wanted(name)) {
            let rest = if name == "PATH" { self.env["PATH"].clone() } else { String::new() };
            self.set(&name, value + &rest);
        }
    }
}

fn require_listener(url: &str) {
    let address = url.split('/').nth(2).unwrap();
    assert!(std::net::TcpStream::connect(address).is_ok(), "no lab answers at {url}; run tests/interop/run");
}
