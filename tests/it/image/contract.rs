//! Requests and their answers, which the plane and the real Glance must both give.

use serde_json::{Value, json};

use super::{Api, OCTETS, member, noise, plane, qcow2, reply};
use crate::support::lab::unique;

/// Who asks, the request, its body and the status. `$Q` is a queued image and `$A` an active one, both the admin's.
const STATUSES: &str = r#"
admin  | POST images | {"status": "active"} | 403
admin  | POST images | {"os_glance_x": "y"} | 403
admin  | POST images | {"count": 1} | 400
admin  | POST images | {"min_ram": -1} | 400
admin  | POST images | {"disk_format": "floppy"} | 400
admin  | POST images | {"visibility": "all"} | 400
admin  | POST images | {"id": "x"} | 400
admin  | POST images | {"id": "$Q"} | 409
admin  | POST images | { | 400
admin  | PUT images | | 405
admin  | GET nothing | | 404
admin  | GET images/x | | 404
admin  | GET images?marker=x | | 400
admin  | GET images?limit=-1 | | 400
admin  | GET images?sort=colour | | 400
admin  | GET images?sort=name:up | | 400
admin  | GET images?sort=name&sort_key=id | | 400
admin  | GET images?name=like:x | | 400
admin  | GET images?name=in:"a | | 400
admin  | GET images?size_min=x | | 400
admin  | GET images?protected=yes | | 400
admin  | GET images?visibility=x | | 400
admin  | GET images?created_at=gt:soon | | 400
admin  | PATCH images/$Q | [{"op": "add", "path": "/a~1b", "value": "c"}] | 200
admin  | PATCH images/$Q | [{"op": "remove", "path": "/a~1b"}] | 200
admin  | PATCH images/$Q | [{"op": "remove", "path": "/a~1b"}] | 409
admin  | PATCH images/$Q | [{"op": "replace", "path": "/none", "value": "c"}] | 409
admin  | PATCH images/$Q | [{"op": "remove", "path": "/name"}] | 403
admin  | PATCH images/$Q | [{"op": "replace", "path": "/size", "value": 1}] | 403
admin  | PATCH images/$Q | [{"op": "add", "path": "/os_glance_x", "value": "y"}] | 403
admin  | PATCH images/$Q | [{"op": "add", "path": "/locations/-", "value": {"url": "x", "metadata": {}}}] | 403
admin  | PATCH images/$Q | [{"op": "add", "path": "/n", "value": 1}] | 400
admin  | PATCH images/$Q | [{"op": "add", "path": "/a/b", "value": "c"}] | 400
admin  | PATCH images/$Q | [{"op": "move", "path": "/a"}] | 400
admin  | PATCH images/$A | [{"op": "replace", "path": "/disk_format", "value": "iso"}] | 403
admin  | PUT images/$A/file | data | 409
admin  | PUT images/$A/stage | data | 409
admin  | GET images/$Q/file | | 204
admin  | GET images/$A/file?prefer=none | | 400
admin  | POST images/$Q/import | {"method": {"name": "glance-direct"}} | 409
admin  | POST images/$Q/import | {"method": {"name": "carrier"}} | 400
admin  | POST images/$Q/import | {"method": {"name": "copy-image"}} | 409
admin  | POST images/$A/import | {"method": {"name": "copy-image"}} | 400
admin  | POST images/$A/import | {"method": {"name": "copy-image"}, "stores": ["none"]} | 409
admin  | POST images/$A/import | {"method": {"name": "copy-image"}, "stores": [], "all_stores": true} | 400
admin  | POST images/$Q/actions/deactivate | | 403
admin  | DELETE images/$Q/tags/none | | 404
admin  | DELETE stores/none/$A | | 409
admin  | PUT cache/$Q | | 400
member | GET images/$A | | 404
member | DELETE images/$A | | 404
member | POST images | {"visibility": "public"} | 403
member | POST images | {"owner": "other"} | 403
member | GET tasks | | 403
member | GET cache | | 403
member | GET info/stores/detail | | 403
admin  | POST images/$A/members | {"member": "$P"} | 200
admin  | POST images/$A/members | {"member": "$P"} | 409
admin  | POST images/$A/members | {"member": "third"} | 200
member | GET images/$A/file | | 200
member | GET images/$A/members/third | | 404
member | GET images/$A/locations | | 403
member | PUT images/$A/members/$P | {"status": "maybe"} | 400
member | PUT images/$A/members/$P | {"status": "accepted"} | 200
member | DELETE images/$A/members/$P | | 403
member | PUT images/$A/tags/mine | | 403
member | DELETE images/$A | | 403
member | POST images/$A/import | {"method": {"name": "copy-image"}, "all_stores": true} | 403
admin  | POST images/$A/actions/deactivate | | 204
member | GET images/$A/file | | 403
admin  | GET images/$A/file | | 200
admin  | PATCH images/$A | [{"op": "replace", "path": "/visibility", "value": "private"}] | 200
member | GET images/$A | | 404
admin  | GET images/$A/members | | 403
admin  | PATCH images/$A | [{"op": "replace", "path": "/visibility", "value": "community"}] | 200
member | GET images/$A | | 200
admin  | DELETE images/$A | | 204
admin  | DELETE images/$Q | | 204
admin  | POST images | {"id": "$Q"} | 409
"#;

pub fn check_statuses(admin: &Api, member: &Api, member_project: &str) {
    let (queued, active) = (admin.queued("raw"), admin.queued("raw"));
    assert_eq!(admin.put(&active, "file", b"bytes").0, 204);
    let table = STATUSES.replace("$Q", &queued).replace("$A", &active).replace("$P", member_project);
    let wrong = table.trim().lines().filter_map(|row| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let content_type = match cells[1].split(' ').next().unwrap() {
            "PATCH" => "application/openstack-images-v2.1-json-patch",
            _ if cells[2] == "data" => OCTETS,
            _ => "application/json",
        };
        let request = if cells[0] == "admin" { admin } else { member }.request(cells[1]);
        let (status, body) = reply(request.header("Content-Type", content_type).body(cells[2].to_owned()));
        (status.to_string() != cells[3]).then(|| format!("{row}: got {status} {body}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

pub fn check_lists(api: &Api) {
    let run = unique("list");
    let made =
        [("b", 3, json!(["x", "y"])), ("a,1", 1, json!(["x"])), ("c:2", 2, json!([]))].map(|(name, size, tags)| {
            let fields =
                json!({"name": name, "run": run, "tags": tags, "disk_format": "raw", "container_format": "bare"});
            let id = api.post("images", fields).1["id"].as_str().unwrap().to_owned();
            assert_eq!(api.put(&id, "file", &noise(size)).0, 204);
            id
        });
    let names = |page: &Value| {
        page["images"]
            .as_array()
            .unwrap()
            .iter()
            .map(|image| image["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    for (query, expected) in [
        ("sort=name:asc", "a,1 b c:2"),
        ("sort=name", "c:2 b a,1"),
        ("sort_key=status&sort_key=size&sort_dir=asc", "a,1 c:2 b"),
        ("tag=x&tag=y", "b"),
        ("size_min=2&size_max=2", "c:2"),
        ("name=eq:c:2", "c:2"),
        ("name=in:\"a,1\",b&sort=size", "b a,1"),
        ("created_at=gt:2001-01-01T00:00:00Z&status=in:queued,active&size=3", "b"),
        ("updated_at=lt:2001-01-01", ""),
        ("os_hidden=true", ""),
        ("visibility=public", ""),
    ] {
        assert_eq!(names(&api.get(&format!("images?run={run}&{query}"))), expected, "{query}");
    }
    let first = api.get(&format!("images?run={run}&sort=name:asc&limit=2"));
    let second = api.get(first["next"].as_str().unwrap().strip_prefix("/v2/").unwrap());
    assert_eq!([names(&first), names(&second)], ["a,1 b", "c:2"]);
    assert!(second["next"].is_null());
    made.iter().for_each(|id| assert_eq!(reply(api.request(&format!("DELETE images/{id}"))).0, 204));
}

pub fn check_data(api: &Api) {
    let (safe, backed) = (qcow2(1 << 30, false), qcow2(1 << 30, true));
    for (format, data, status, virtual_size) in [
        ("qcow2", &safe, 204, json!(1 << 30)),
        ("raw", &safe, 204, json!(512)),
        ("aki", &noise(900), 204, Value::Null),
        ("qcow2", &noise(900), 415, Value::Null),
        ("ami", &safe, 415, Value::Null),
        ("qcow2", &backed, 415, Value::Null),
        ("raw", &backed, 415, Value::Null),
    ] {
        let id = api.queued(format);
        assert_eq!(api.put(&id, "file", data).0, status, "{format}");
        let image = api.image(&id);
        assert_eq!(image["status"], if status == 204 { "active" } else { "queued" });
        assert_eq!(image["virtual_size"], virtual_size, "{format}");
        reply(api.request(&format!("DELETE images/{id}")));
    }

    let id = api.queued("raw");
    assert_eq!(reply(api.request(&format!("PUT images/{id}/file")).json(&json!({}))).0, 415);
    assert_eq!(api.put(&id, "file", b"abc").0, 204);
    let image = api.image(&id);
    assert_eq!(image["checksum"], "900150983cd24fb0d6963f7d28e17f72");
    assert!(image["os_hash_value"].as_str().unwrap().starts_with("ddaf35a193617abacc417349ae204131"));
    let ranged = |range: &str| api.request(&format!("GET images/{id}/file")).header("Range", range);
    for (range, text) in [("bytes=1-1", "b"), ("bytes=1-", "bc"), ("bytes=-1", "c"), ("bytes=0-99", "abc")] {
        assert_eq!(reply(ranged(range)), (206, json!(text)), "{range}");
    }
    assert_eq!(ranged("bytes=1-").send().unwrap().headers()["content-range"], "bytes 1-2/3");
    let (status, refusal) = reply(ranged("bytes=3-"));
    assert!(status == 416 && refusal["code"].as_str().unwrap().starts_with("416 "), "{refusal}");
    reply(api.request(&format!("DELETE images/{id}")));
}

#[test]
fn the_plane_keeps_the_contract() {
    let (sandbox, admin) = plane("--ephemeral");
    let guest = Api::of(&member(&sandbox, "guest"));
    check_statuses(&admin, &guest, sandbox.cairn("project show guest -f value -c id").ok().trim());
    check_lists(&admin);
    check_data(&admin);
}

#[test]
fn only_discovery_and_health_answer_without_a_live_token() {
    let (sandbox, api) = plane("--ephemeral");
    let anonymous = |path: &str| reply(api.client.get(format!("{}{path}", api.url))).0;
    assert_eq!(["/", "/versions", "/healthcheck"].map(anonymous), [300, 200, 200]);
    assert_eq!(["/v2/images", "/v2/schemas/image", "/v2/info/stores", "/v2/nothing"].map(anonymous), [401; 4]);
    api.get("images");
    sandbox.cairn_with_stdin("token revoke -", &api.token).ok();
    assert_eq!(reply(api.request("GET images")).0, 401);
}

#[test]
fn an_error_page_shows_a_name_as_text() {
    let (_sandbox, api) = plane("--ephemeral");
    let (_, page) = reply(api.client.get(format!("{}/v2/images/%3Cb%3E", api.url)).header("X-Auth-Token", &api.token));
    assert!(page.as_str().unwrap().contains("No image found with ID &lt;b&gt;"), "{page}");
}
