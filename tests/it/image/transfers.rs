//! The image commands against a Glance that misbehaves. The plane only issues the token.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::noise;
use crate::support::Sandbox;
use crate::support::mock::{Answer, Asked, Mock};

const ID: &str = "0b5e3c1a-1111-4222-8333-444455556666";
const PART: &str = "out.0b5e3c1a.part";

fn against(answer: impl FnMut(&Asked) -> Answer + Send + 'static) -> (Sandbox, Mock) {
    let (mut sandbox, glance) = (Sandbox::with_plane(), Mock::start(answer));
    sandbox.set("OS_IMAGE_ENDPOINT_OVERRIDE", format!("{}/image/v2/", glance.url));
    (sandbox, glance)
}

/// An active image of `data`, from a Glance that hashes with SHA-256.
fn image_of(data: &[u8]) -> Value {
    let hash = hex::encode(aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, data));
    json!({"id": ID, "status": "active", "size": data.len(), "os_hash_algo": "sha256", "os_hash_value": hash})
}

#[test]
fn every_page_is_read_from_the_catalogs_host_with_all_filters() {
    let elsewhere = Mock::start(|_| Answer::new(500, ""));
    let next = format!("{}/v2/images?tag=b&marker=1", elsewhere.url);
    let (sandbox, glance) = against(move |asked| match asked.path.contains("marker=1") && asked.path.contains("tag") {
        true => Answer::json(200, json!({"images": [{"id": "2"}]})),
        false => Answer::json(200, json!({"images": [{"id": "1"}], "next": next})),
    });
    assert_eq!(sandbox.cairn("image list --tag a --tag b -f value -c ID").ok(), "1\n2\n");
    assert_eq!(glance.take_lines()[1], "GET /image/v2/images?tag=a&tag=b&limit=1000&marker=1");
    assert!(elsewhere.take().is_empty());
    sandbox.cairn("image list").fails("round in a circle");
}

#[test]
fn a_download_resumes_and_is_named_only_when_right() {
    let data = noise(1000);
    let (image, wrong) = (image_of(&data), vec![0; 1000]);
    let (start, rest) = (|| Answer::new(200, &data[..400]), || Answer::new(206, &data[400..]));
    let whole = || Answer::new(200, &data[..]);
    let mut answers = VecDeque::from([Answer::new(200, wrong), start(), rest(), whole(), rest(), whole()]);
    let (sandbox, glance) = against(move |asked| match asked.path.ends_with("/file") {
        true => answers.pop_front().unwrap(),
        false => Answer::json(200, image.clone()),
    });
    let save = || sandbox.cairn(&format!("image save {ID} --file out"));
    let files = || ["out", PART].map(|name| std::fs::read(sandbox.path(name)).ok());
    let before = Some(b"before".to_vec());
    sandbox.write("out", "before");

    save().fails("does not match the image's hash");
    assert_eq!(files(), [before.clone(), None]);
    save().fails("run the command again to resume");
    assert_eq!(files(), [before, Some(data[..400].to_vec())]);
    save().ok();
    assert_eq!(glance.take().last().unwrap().header("range"), "bytes=400-");
    assert_eq!(files(), [Some(data.clone()), None]);

    // First the server ignores the range; then what was kept turns out to be damaged.
    for kept in [&data[..400], &[0; 400]] {
        sandbox.write("out", "before");
        sandbox.write(PART, kept);
        save().ok();
        assert_eq!(files(), [Some(data.clone()), None]);
    }
}

#[test]
fn an_upload_is_repeated_with_a_new_token_and_deleted_if_its_hash_differs() {
    let mut is_first_upload = true;
    let (sandbox, glance) = against(move |asked| match asked.method.as_str() {
        "PUT" if std::mem::take(&mut is_first_upload) => Answer::new(401, ""),
        "PUT" | "DELETE" => Answer::new(204, ""),
        _ if asked.path.contains('?') => Answer::json(200, json!({"images": []})),
        _ => Answer::json(200, image_of(b"right")),
    });
    sandbox.write("disk", "right");
    sandbox.cairn("image create base --file disk").ok();
    let uploads: Vec<_> = glance.take().into_iter().filter(|asked| asked.method == "PUT").collect();
    assert!(uploads[1].body == b"right" && uploads[0].header("x-auth-token") != uploads[1].header("x-auth-token"));

    sandbox.write("disk", "wrong");
    sandbox.cairn("image create base --file disk").fails("differs from ours");
    assert_eq!(glance.take_lines().last().unwrap(), &format!("DELETE /image/v2/images/{ID}"));
}

#[test]
fn a_server_that_falls_silent_ends_an_upload() {
    let (_release, held) = std::sync::mpsc::channel::<()>();
    let (sandbox, _glance) = against(move |asked| match asked.method.as_str() {
        "PUT" => Answer::new(204, format!("{:?}", held.recv())),
        _ => Answer::json(200, image_of(b"")),
    });
    sandbox.write("disk", "data");
    sandbox.cairn("login").ok();
    sandbox.cairn(&format!("image stage {ID} --file disk --request-timeout 2s")).fails("did not answer the upload");
}
