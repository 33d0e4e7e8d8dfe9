//! What holds for every request: proxies, time-outs and `--debug`.

use std::io::Write;
use std::net::TcpListener;

use serde_json::json;

use crate::kube::{discovery, pointed_at};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

#[test]
fn proxy_variables_carry_everything_but_loopback() {
    let [proxy, near] = [(); 2].map(|()| Mock::start(|_| Answer::json(200, json!({}))));
    let mut sandbox = Sandbox::new();
    sandbox.set("HTTP_PROXY", &proxy.url);
    sandbox.set("https_proxy", &proxy.url);
    sandbox.cairn("get --raw /a -s http://cluster.invalid").ok();
    sandbox
        .cairn("token issue --os-auth-url https://cloud.invalid --os-username u --os-password p")
        .fails("cloud.invalid");
    sandbox.cairn(&format!("get --raw /b -s {}", near.url)).ok();
    assert_eq!(proxy.take_lines(), ["GET http://cluster.invalid/a", "CONNECT cloud.invalid:443"]);
    assert_eq!(near.take_lines(), ["GET /b"]);
}

#[test]
fn a_silent_server_is_given_up_by_every_client() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    for line in ["get pods -s URL", "image list --os-auth-url URL --os-username u --os-password p", "apply -f URL"] {
        let line = format!("{} --request-timeout=50ms -o json", line.replace("URL", &url));
        Sandbox::new().cairn(&line).fails(r#""reason":"Timeout""#);
    }
}

#[test]
fn debug_shows_requests_and_no_secret() {
    let (sandbox, files) = (Sandbox::with_plane(), Mock::start(|_| Answer::new(404, "")));
    let shown = sandbox.cairn("user create u --password hush --debug").stderr
        + &sandbox.cairn(&format!("apply --debug -f {}/a?ref=main&X-Amz-Signature=hush&token=hush", files.url)).stderr;
    let token = sandbox.cairn("token issue -f value -c id").ok();
    assert!(shown.contains("/v3/users 201") && shown.contains("ref=main"), "{shown}");
    assert!(["hush", &sandbox.env["OS_PASSWORD"], &token[..7]].iter().all(|secret| !shown.contains(secret)), "{shown}");
}

#[test]
fn a_list_from_afar_comes_packed() {
    let proxy = Mock::start(|asked| {
        discovery(asked).unwrap_or_else(|| {
            let (name, next) = if asked.path.contains("continue=c") { ("b", "") } else { ("a", "c") };
            let page =
                format!(r#"{{"metadata":{{"continue":"{next}"}},"items":[{{"metadata":{{"name":"{name}"}}}}]}}"#);
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packer.write_all(page.as_bytes()).unwrap();
            Answer::new(200, packer.finish().unwrap()).header("Content-Encoding", "gzip")
        })
    });
    let sandbox = pointed_at(json!({"server": "http://cluster.invalid", "proxy-url": proxy.url}), json!({}));
    assert_eq!(sandbox.cairn("get pods -o name").ok(), "pod/a\npod/b\n");
    assert_eq!(proxy.take().last().unwrap().header("accept-encoding"), "gzip");
}
