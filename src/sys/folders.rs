//! Where other programs keep their configuration on each system.

use std::path::{Path, PathBuf};

/// The OpenStack SDK's folder for this user, and those for all users.
pub(crate) fn openstack_config<'a>(
    variable: impl Fn(&str) -> Option<&'a str>,
    home: Option<&Path>,
) -> (Option<PathBuf>, Vec<PathBuf>) {
    if cfg!(windows) {
        let under = |name| variable(name).map(|root| Path::new(root).join("OpenStack").join("openstack"));
        (under("LOCALAPPDATA"), under("ALLUSERSPROFILE").into_iter().collect())
    } else if cfg!(target_os = "macos") {
        let support = "Library/Application Support/openstack";
        (home.map(|home| home.join(support)), vec![Path::new("/").join(support)])
    } else {
        let under = |root: &str| Path::new(root).join("openstack");
        let shared = variable("XDG_CONFIG_DIRS").unwrap_or("/etc/xdg");
        (variable("XDG_CONFIG_HOME").map(under), shared.split(':').map(under).collect())
    }
}
