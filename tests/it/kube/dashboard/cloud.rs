//! A day's tasks in a cloud.

use super::{CTRL_D, ESC, dashboard};
use crate::support::Sandbox;

#[test]
fn an_image_is_uploaded_copied_shared_downloaded_and_deleted() {
    let sandbox = Sandbox::with_plane();
    sandbox.write("base.raw", vec![7; 1 << 20]);
    sandbox.cairn("project create shop").ok();
    let mut terminal = dashboard(&sandbox, "dashboard images");
    terminal.shows("No images.").press("uabsent\r\r").shows("cannot read absent");
    terminal.press("ubase.raw\r").shows("Under which name?").press("\r").shows("Upload image/base: done");
    terminal.shows("active").shows("1 MiB").press("c").shows("spare").press("sp\t\r").shows("to spare: done");
    terminal.shows("main,spare").press("sshop\r").shows("Offered to shop");
    terminal.press("d").shows("disk_format:").shows("pending").press(ESC).shows("VISIBILITY");
    terminal.press("D").shows("> base.raw").press("\r").shows("base.raw exists");
    terminal.press("Dcopy.raw\r").shows("to copy.raw: done");
    sandbox.bash("cmp base.raw copy.raw").ok();

    sandbox.cairn("run user --image=registry.example.com:5000/team/base:2").ok();
    sandbox.cairn("run stranger --image=database").ok();
    terminal.press("\r").shows("pods · image/base").shows(" user ").shows(" 1/1 ");
    assert!(!terminal.parser.screen().contents().contains("stranger"));
    terminal
        .press(ESC)
        .shows("VISIBILITY")
        .press(CTRL_D)
        .shows("Scope      project admin")
        .press("y")
        .shows("No images.");
    assert_eq!(sandbox.cairn("image list -f value").ok(), "");
}

#[test]
fn an_upload_shows_its_progress_and_leaves_nothing_once_it_is_stopped() {
    let sandbox = Sandbox::with_plane();
    sandbox.bash("truncate -s 64G huge.raw").ok();
    let mut terminal = dashboard(&sandbox, "dashboard images");
    terminal.shows("No images.").press("uhuge.raw\r\r").shows("% of 64 GiB");
    terminal
        .press("q")
        .shows("stop what is under way")
        .press("n\x18")
        .shows("interrupted before the image was complete");
    assert_eq!(sandbox.cairn("image list -f value").ok(), "");
}

#[test]
fn projects_users_and_assignments_are_kinds_and_a_switch_stays_in_this_terminal() {
    let sandbox = Sandbox::with_plane();
    for line in ["project create shop", "user create --password pw ann", "role add --user ann --project shop reader"] {
        sandbox.cairn(line).ok();
    }
    sandbox.cairn("role add --user admin --project shop admin").ok();
    let mut terminal = dashboard(&sandbox, "dashboard users");
    terminal.shows("ann").press("/ann\r\r").shows("assignments · user/ann").shows("project shop@Default");
    terminal.press("y").shows("name: reader").press(ESC).shows("SCOPE");
    terminal.press(CTRL_D).shows("Delete assignment/ann@Default as reader").press("y").shows("No assignments.");
    assert_eq!(sandbox.cairn("role assignment list --user ann -f value").ok(), "");

    terminal.press(":project nowhere\r").shows("you have no role on such a project");
    terminal.press(":projects /shop\r").shows("1 of").press("\r").shows("Switch to project shop: done");
    sandbox.write("a.raw", "bytes");
    terminal.press(":images\rua.raw\r\r").shows("Upload image/a: done");
    let shop = sandbox.cairn("project show -f value -c id shop").ok();
    assert_eq!(sandbox.cairn("image show -f value -c owner a").ok(), shop);
    assert_ne!(sandbox.cairn("token issue -f value -c project_id").ok(), shop);
}

#[test]
fn a_context_switches_in_place() {
    let sandbox = Sandbox::with_plane();
    let other = Sandbox::with_plane();
    sandbox.cairn("run here --image=nginx").ok();
    other.cairn("run yonder --image=nginx").ok();
    let theirs = std::fs::read_to_string(&other.env["KUBECONFIG"]).unwrap();
    let config = theirs.replace(": local\n", ": far\n").replace("\"local\"", "\"far\"");
    let (mut sandbox, file) = (sandbox, other.write("far.yaml", &config));
    sandbox.set("KUBECONFIG", file.display());
    let mut terminal = dashboard(&sandbox, "dashboard pods --context local");
    terminal.shows("here").press(":ctx nowhere\r").shows("does not exist").shows("here");
    terminal.press(":ctx far\r").shows("cluster far").shows("yonder").loses(" here ");
    terminal.press(":ctx /^local\r").shows("CURRENT").press("\r").shows("cluster local").press("\t").shows("here");
    assert_eq!(std::fs::read_to_string(file).unwrap(), config);
    assert!(!sandbox.path("cairn/config/contexts.yaml").exists());
}
