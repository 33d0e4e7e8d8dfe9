//! A cut connection, a full disk and a kill.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use super::{Api, OCTETS, held_files, noise, plane, reply, until};
use crate::support::Sandbox;

const SENT: usize = 1 << 20;

/// A connection that has sent half of an image's data, some of which has reached the disk.
fn half_upload(sandbox: &Sandbox, api: &Api, id: &str, leaf: &str) -> TcpStream {
    let before = held_files(sandbox).len();
    let mut stream = TcpStream::connect(api.url.trim_start_matches("http://")).unwrap();
    let headers =
        format!("Host: x\r\nX-Auth-Token: {}\r\nContent-Type: {OCTETS}\r\nContent-Length: {}", api.token, 2 * SENT);
    write!(stream, "PUT /v2/images/{id}/{leaf} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    stream.write_all(&noise(SENT)).unwrap();
    until("the data arrives", || held_files(sandbox).len() > before);
    stream
}

/// The site's end of a `web-download` that has had its headers and no data yet.
fn begun_download(api: &Api, id: &str) -> TcpStream {
    let site = TcpListener::bind("127.0.0.1:0").unwrap();
    let method = json!({"name": "web-download", "uri": format!("http://{}/disk", site.local_addr().unwrap())});
    assert_eq!(api.post(&format!("images/{id}/import"), json!({"method": method})).0, 202);
    let mut download = site.accept().unwrap().0;
    assert!(download.read(&mut [0; 1024]).unwrap() > 0);
    download.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 9999999\r\n\r\n").unwrap();
    download
}

#[test]
fn a_cut_connection_leaves_the_image_queued() {
    let (sandbox, api) = plane("--ephemeral");
    let id = api.queued("raw");
    for leaf in ["file", "stage"] {
        let stream = half_upload(&sandbox, &api, &id, leaf);
        assert_eq!(api.put(&id, leaf, b"second").0, 409);
        assert_eq!(api.post(&format!("images/{id}/import"), json!({"method": {"name": "glance-direct"}})).0, 409);
        drop(stream);
        until("it is queued", || api.image(&id)["status"] == "queued");
        assert!(held_files(&sandbox).is_empty());
    }
    assert_eq!(api.put(&id, "file", b"whole").0, 204);
}

#[test]
fn deleting_an_image_ends_its_upload() {
    let (sandbox, api) = plane("--ephemeral");
    let id = api.queued("raw");
    let (mut stream, mut answer) = (half_upload(&sandbox, &api, &id, "file"), [0; 12]);
    assert_eq!(reply(api.request(&format!("DELETE images/{id}"))).0, 204);
    stream.write_all(&noise(SENT)).unwrap();
    stream.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"HTTP/1.1 410");
    assert!(held_files(&sandbox).is_empty());
}

#[test]
fn deleting_an_image_ends_an_import_that_only_trickles() {
    let (sandbox, api) = plane("--ephemeral --import-allow-host 127.0.0.1");
    let id = api.queued("raw");
    let mut download = begun_download(&api, &id);
    until("the download begins", || !held_files(&sandbox).is_empty());
    assert_eq!(reply(api.request(&format!("DELETE images/{id}"))).0, 204);
    until("the import ends", || {
        // The plane hangs up when it has noticed.
        download.write_all(b".").ok();
        api.get("tasks")["tasks"][0]["status"] == "failure"
    });
    assert!(held_files(&sandbox).is_empty());
}

#[test]
fn a_disk_that_takes_no_more_leaves_the_image_queued() {
    let mut sandbox = Sandbox::new();
    // A limit on file size fails a write as a full disk does, and needs no root.
    sandbox.bash("trap '' XFSZ; ulimit -f 1024; cairn local up --ephemeral").ok();
    sandbox.up("--ephemeral");
    let api = Api::of(&sandbox);
    let id = api.queued("raw");
    for leaf in ["file", "stage"] {
        let (status, refusal) = api.put(&id, leaf, &noise(3 << 20));
        assert!(status == 413 && refusal.to_string().contains("storage media is full"), "{refusal}");
        assert_eq!(api.image(&id)["status"], "queued");
        assert!(held_files(&sandbox).is_empty());
    }
}

#[test]
fn a_kill_undoes_only_what_was_under_way() {
    let (mut sandbox, api) = plane("--import-allow-host 127.0.0.1");
    let [active, staged, saving, staging, importing] = [(); 5].map(|()| api.queued("raw"));
    assert_eq!([api.put(&active, "file", b"kept").0, api.put(&staged, "stage", b"staged").0], [204; 2]);
    let _streams = [half_upload(&sandbox, &api, &saving, "file"), half_upload(&sandbox, &api, &staging, "stage")];
    let mut download = begun_download(&api, &importing);
    download.write_all(&noise(SENT)).unwrap();
    until("the download arrives", || held_files(&sandbox).len() == 5);

    sandbox.bash(&format!("kill -KILL {}", sandbox.cairn("local status -o json").json()["pid"])).ok();
    until("the plane is gone", || api.request("GET images").send().is_err_and(|failure| failure.is_connect()));
    sandbox.up("");
    let api = Api::of(&sandbox);
    for id in [&saving, &staging, &importing] {
        assert_eq!(api.image(id)["status"], "queued");
    }
    assert_eq!(api.ended_task(&importing)["status"], "failure");
    assert_eq!(api.image(&importing)["os_glance_failed_import"], "main");
    assert_eq!(held_files(&sandbox).len(), 2);
    assert_eq!(api.download(&active).unwrap(), b"kept");
    sandbox.cairn(&format!("image import {staged} --wait")).ok();
    assert_eq!(api.download(&staged).unwrap(), b"staged");
}
