//! What earlier releases stored still opens, whole.

use reqwest::blocking::Client;

use crate::containers::registry_address;
use crate::image::{noise, reply};
use crate::lifecycle::files_under;
use crate::support::Sandbox;

/// Each archive is a home that `tests/formats/make-home` left, with the cairn of its format.
#[test]
fn a_home_of_each_format_opens_whole() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let homes: Vec<_> = paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("home-")).collect();
    assert!(!homes.is_empty());
    for home in homes {
        let mut sandbox = Sandbox::new();
        tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(home).unwrap()))
            .unpack(sandbox.path(""))
            .unwrap();
        sandbox.up("");
        for (line, expected) in [
            ("role assignment list --user alice --names -f value -c Role -c Project", "member shop@Default\n"),
            (
                "project list --os-username alice --os-password hush --os-project-name shop --my-projects -f value -c Name",
                "shop\n",
            ),
            ("image show base -f value -c status -c visibility", "active\npublic\n"),
            ("get secret key -o jsonpath={.data.a}", "Yg=="),
            ("get widget first -o jsonpath={.spec.size}", "3"),
            ("get pvc data -o jsonpath={.status.phase}", "Bound"),
            ("get pod keeper -o jsonpath={.status.phase}/{..restartCount}", "Running/0"),
        ] {
            assert_eq!(sandbox.cairn(line).ok(), expected, "{line}");
        }
        // The first home is older than the registry and its port.
        let registry = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        assert_eq!(reply(registry.get(format!("http://{}/v2/", registry_address(&sandbox)))).0, 401);
        assert_eq!(sandbox.cairn("local clock show -o json").json()["offsetSeconds"], 60);
        sandbox.cairn("image save base --file saved").ok();
        assert_eq!(std::fs::read(sandbox.path("saved")).unwrap(), b"the bytes of base\n");
        sandbox.write("new", noise(100));
        sandbox.cairn("image create --file new --disk-format raw new").ok();
        sandbox.cairn("scale deployment/web --replicas 4").ok();
        sandbox.cairn("wait deployment/web --for=jsonpath={.status.readyReplicas}=4").ok();
        assert!(sandbox.cairn("context list").ok().contains("paired"));
    }
}

#[test]
fn a_newer_token_file_is_refused_by_name_and_left() {
    let mut sandbox = Sandbox::new();
    sandbox.up("--ephemeral");
    sandbox.cairn("image list").ok();
    let files = files_under(&sandbox.path(""));
    let kept = files.iter().find(|path| path.extension().is_some_and(|extension| extension == "token")).unwrap();
    std::fs::write(kept, r#"{"format": 2}"#).unwrap();
    for line in ["image list", "logout"] {
        sandbox.cairn(line).fails(&format!("{} has format 2, which needs a newer cairn", kept.display()));
    }
    assert_eq!(std::fs::read(kept).unwrap(), br#"{"format": 2}"#);
}
