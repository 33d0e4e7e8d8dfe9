//! `/v2/schemas`, which some clients build their models from.

use serde_json::{Value, json};

use super::{Answer, Call, ok, tasks};
use crate::model::disk::{CONTAINER_FORMATS, DISK_FORMATS};
use crate::plane::image::catalogue::edit::LONGEST_NAME;
use crate::plane::image::fault::Fault;

const UUID: &str = "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$";

pub(super) async fn show(call: Call) -> Answer {
    let name = call.ids[0].as_str();
    let one = match name.strip_suffix('s').unwrap_or(name) {
        "image" => image(),
        "member" => member(),
        "task" => task(),
        _ => return Err(Fault::not_found(format!("There is no schema {name}"))),
    };
    if !name.ends_with('s') {
        return ok(&one);
    }
    let text = json!({"type": "string"});
    ok(&json!({
        "name": name,
        "properties": {name: {"type": "array", "items": one}, "first": text, "next": text, "schema": text},
        "links": links(&[("first", "first"), ("next", "next"), ("describedby", "schema")]),
    }))
}

/// Each field as its name, its description, and the rest of its schema.
fn object(name: &str, fields: &[(&str, &str, &Value)]) -> Value {
    let mut schema = json!({"name": name, "properties": {}});
    for (field, description, rest) in fields {
        schema["properties"][field] = (*rest).clone();
        schema["properties"][field]["description"] = (*description).into();
    }
    schema
}

fn links(relations: &[(&str, &str)]) -> Value {
    relations.iter().map(|(relation, field)| json!({"rel": relation, "href": format!("{{{field}}}")})).collect()
}

fn of_type(name: &str) -> Value {
    json!({"type": name})
}

fn nullable(name: &str) -> Value {
    json!({"type": ["null", name]})
}

fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    schema[keyword] = value.into();
    schema
}

fn read_only(schema: Value) -> Value {
    with(schema, "readOnly", true)
}

fn one_of(names: &[&str]) -> Value {
    with(of_type("string"), "enum", names)
}

fn image() -> Value {
    let (id, flag, count) = (with(of_type("string"), "pattern", UUID), of_type("boolean"), of_type("integer"));
    let (given, hash, size) =
        (read_only(of_type("string")), read_only(nullable("string")), read_only(nullable("integer")));
    let name = with(nullable("string"), "maxLength", LONGEST_NAME);
    let tags = with(of_type("array"), "items", with(of_type("string"), "maxLength", LONGEST_NAME));
    let status = read_only(one_of(&["queued", "saving", "uploading", "importing", "active", "deactivated"]));
    let format = |names: &[&str]| {
        with(
            nullable("string"),
            "enum",
            std::iter::once(None).chain(names.iter().copied().map(Some)).collect::<Value>(),
        )
    };
    let fields = [
        ("id", "The image's UUID", &id),
        ("name", "A name, which need not be unique", &name),
        ("owner", "The project that the image belongs to", &name),
        ("status", "Where the image is in its life", &status),
        ("visibility", "Who may use the image", &one_of(&["community", "public", "private", "shared"])),
        ("protected", "Whether deletion is refused", &flag),
        ("os_hidden", "Whether lists leave the image out unless asked", &flag),
        ("disk_format", "The format of the disk", &format(&DISK_FORMATS)),
        ("container_format", "What the disk is wrapped in", &format(&CONTAINER_FORMATS)),
        ("min_disk", "Gigabytes of disk that booting needs", &count),
        ("min_ram", "Megabytes of memory that booting needs", &count),
        ("tags", "Words to find the image by", &tags),
        ("size", "The length of the data in bytes", &size),
        ("virtual_size", "The length in bytes of the disk that the data describes", &size),
        ("checksum", "The MD5 of the data", &hash),
        ("os_hash_algo", "The algorithm of os_hash_value", &hash),
        ("os_hash_value", "The hash of the data", &hash),
        ("stores", "The stores that hold the data, separated by commas", &given),
        ("created_at", "When the image was created", &given),
        ("updated_at", "When the image last changed", &given),
        ("self", "The image's path", &given),
        ("file", "The path of its data", &given),
        ("schema", "The path of this schema", &given),
    ];
    let schema = with(object("image", &fields), "additionalProperties", of_type("string"));
    with(schema, "links", links(&[("self", "self"), ("enclosure", "file"), ("describedby", "schema")]))
}

fn member() -> Value {
    let text = of_type("string");
    let fields = [
        ("member_id", "The project that the image is offered to", &text),
        ("image_id", "The image's UUID", &with(text.clone(), "pattern", UUID)),
        ("status", "The project's answer", &one_of(&["pending", "accepted", "rejected"])),
        ("created_at", "When the image was offered", &text),
        ("updated_at", "When the answer last changed", &text),
        ("schema", "The path of this schema", &read_only(text.clone())),
    ];
    object("member", &fields)
}

fn task() -> Value {
    let (text, given) = (of_type("string"), read_only(of_type("string")));
    let fields = [
        ("id", "The task's UUID", &with(text.clone(), "pattern", UUID)),
        ("type", "What the task does", &one_of(&tasks::TYPES)),
        ("status", "How far it is", &one_of(&["pending", "processing", "success", "failure"])),
        ("input", "What was asked for", &nullable("object")),
        ("result", "What the task made", &nullable("object")),
        ("message", "What went wrong, if anything", &text),
        ("owner", "The project that asked", &text),
        ("user_id", "The user who asked", &text),
        ("request_id", "The request that began the task", &text),
        ("image_id", "The image that it works on", &text),
        ("created_at", "When it was accepted", &text),
        ("updated_at", "When it last changed", &text),
        ("expires_at", "When it will be forgotten", &nullable("string")),
        ("self", "The task's path", &given),
        ("schema", "The path of this schema", &given),
    ];
    object("task", &fields)
}
