//! What a request may write into an image: at its creation, and by JSON patch.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Image, Requester, Status, Visibility};
use crate::model::disk::{CONTAINER_FORMATS, DISK_FORMATS};
use crate::plane::image::fault::{Fault, Outcome};

pub(crate) const LONGEST_NAME: usize = 255;
const LONGEST_VALUE: usize = 65_535;
/// Of an image's tags, of its properties and of its members.
const MOST_ITEMS: usize = 128;
const RESERVED_PREFIX: &str = "os_glance";

const WRITABLE: [&str; 10] = [
    "name",
    "visibility",
    "protected",
    "os_hidden",
    "owner",
    "disk_format",
    "container_format",
    "min_disk",
    "min_ram",
    "tags",
];
const READ_ONLY: [&str; 14] = [
    "id",
    "status",
    "checksum",
    "os_hash_algo",
    "os_hash_value",
    "size",
    "virtual_size",
    "created_at",
    "updated_at",
    "self",
    "file",
    "schema",
    "stores",
    "direct_url",
];
const RESERVED: [&str; 4] = ["location", "locations", "deleted", "deleted_at"];

/// The two spellings of a patch, told apart by their content types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `{"op": "add", "path": "/name", ...}`
    Current,
    /// `{"add": "/name", ...}`
    Draft,
}

pub(crate) fn create(mut fields: Map<String, Value>, who: &Requester, now: Timestamp) -> Outcome<Image> {
    let id = match fields.remove("id") {
        None => uuid::Uuid::new_v4().to_string(),
        Some(Value::String(id)) if id.parse::<uuid::fmt::Hyphenated>().is_ok() => id,
        Some(_) => return Err(invalid("id", "a UUID")),
    };
    let mut image = Image { id, owner: who.project.clone(), created_at: now, updated_at: now, ..Image::default() };
    for (name, value) in fields {
        set(&mut image, &name, value, who)?;
    }
    who.may_create(&image)?;
    check_counts(&image).map(|()| image)
}

pub(crate) fn patch(image: &mut Image, changes: Vec<Value>, dialect: Dialect, who: &Requester) -> Outcome<()> {
    for mut change in changes {
        let (operation, name) = target(&change, dialect)?;
        check_writable(&name)?;
        let is_field = WRITABLE.contains(&name.as_str());
        let exists = is_field || image.properties.contains_key(&name);
        if name == "owner" {
            who.must_be_admin("change an image's owner")?;
        }
        match (operation, change.get_mut("value").map(Value::take)) {
            ("remove", _) if is_field => return Err(Fault::forbidden(format!("Property {name} may not be removed."))),
            ("add" | "replace", None) => return Err(Fault::bad_request(format!("The {operation} has no value"))),
            ("remove" | "replace", _) if !exists => {
                return Err(Fault::conflict(format!("Property {name} does not exist.")));
            }
            ("add", _) if exists && dialect == Dialect::Draft => {
                return Err(Fault::conflict(format!("Property {name} already present.")));
            }
            ("add" | "replace", Some(value)) => set(image, &name, value, who)?,
            _ => drop(image.properties.remove(&name)),
        }
    }
    check_counts(image)
}

/// The operation, and the name of the field or property that it is for.
fn target(change: &Value, dialect: Dialect) -> Outcome<(&'static str, String)> {
    let mut named = ["add", "remove", "replace"].into_iter().filter_map(|operation| match dialect {
        Dialect::Current => (change["op"] == operation).then(|| (operation, &change["path"])),
        Dialect::Draft => change.get(operation).map(|path| (operation, path)),
    });
    let (Some((operation, Value::String(path))), None) = (named.next(), named.next()) else {
        return Err(Fault::bad_request("Each change needs a path and one operation: add, remove or replace"));
    };
    let is_escaped = |name: &str| name.split('~').skip(1).all(|rest| rest.starts_with(['0', '1']));
    match path.strip_prefix('/') {
        Some(name) if name.starts_with("locations/") => Ok((operation, "locations".to_owned())),
        Some(name) if !name.contains('/') && is_escaped(name) => {
            Ok((operation, name.replace("~1", "/").replace("~0", "~").trim().to_owned()))
        }
        _ => Err(Fault::bad_request(format!("Invalid JSON pointer for this resource: '{path}'"))),
    }
}

fn set(image: &mut Image, name: &str, value: Value, who: &Requester) -> Outcome<()> {
    let flag = || value.as_bool().ok_or_else(|| invalid(name, "true or false"));
    let count = || value.as_u64().filter(|count| *count < 1 << 31).ok_or_else(|| invalid(name, "from 0 to 2147483647"));
    let optional = || (!value.is_null()).then(|| text(name, &value, LONGEST_NAME)).transpose();
    let status = image.status;
    let format = |known: &[&str]| match optional()? {
        Some(format) if !known.contains(&format.as_str()) => {
            Err(invalid(name, &format!("one of {}", known.join(", "))))
        }
        // The bytes are judged against the formats, so those cannot change once bytes arrive.
        _ if status != Status::Queued => {
            Err(Fault::forbidden(format!("Attribute {name} can be only replaced for a queued image.")))
        }
        format => Ok(format),
    };
    match name {
        "name" => image.name = optional()?,
        "owner" => image.owner = optional()?,
        "protected" => image.protected = flag()?,
        "os_hidden" => image.hidden = flag()?,
        "min_disk" => image.min_disk = count()?,
        "min_ram" => image.min_ram = count()?,
        "disk_format" => image.disk_format = format(&DISK_FORMATS)?,
        "container_format" => image.container_format = format(&CONTAINER_FORMATS)?,
        "visibility" => {
            let visibility = Some(&value).filter(|value| value.is_string()).map(Visibility::deserialize);
            image.visibility =
                visibility.and_then(Result::ok).ok_or_else(|| invalid(name, "public, community, shared or private"))?;
            who.admin_or(image.visibility != Visibility::Public, "make an image public")?;
        }
        "tags" => {
            let tags = value.as_array().ok_or_else(|| invalid(name, "a list"))?;
            image.tags = tags.iter().map(|tag| text("tag", tag, LONGEST_NAME)).collect::<Outcome<_>>()?;
        }
        _ => {
            check_property_name(name)?;
            image.properties.insert(name.to_owned(), text(name, &value, LONGEST_VALUE)?);
        }
    }
    Ok(())
}

pub(crate) fn text(name: &str, value: &Value, longest: usize) -> Outcome<String> {
    let text = value.as_str().filter(|text| text.chars().count() <= longest);
    text.map(str::to_owned).ok_or_else(|| invalid(name, &format!("a string of at most {longest} characters")))
}

pub(crate) fn check_property_name(name: &str) -> Outcome<()> {
    check_writable(name)?;
    if WRITABLE.contains(&name) {
        return Err(Fault::bad_request(format!("{name} is a field of every image, not a property")));
    }
    match name.chars().count() {
        1..=LONGEST_NAME => Ok(()),
        _ => Err(Fault::bad_request(format!("A property's name takes 1 to {LONGEST_NAME} characters"))),
    }
}

fn check_writable(name: &str) -> Outcome<()> {
    if READ_ONLY.contains(&name) {
        Err(Fault::forbidden(format!("Attribute '{name}' is read-only.")))
    } else if RESERVED.contains(&name) || name.starts_with(RESERVED_PREFIX) {
        Err(Fault::forbidden(format!("Attribute '{name}' is reserved.")))
    } else {
        Ok(())
    }
}

pub(crate) fn check_counts(image: &Image) -> Outcome<()> {
    let properties = image.properties.keys().filter(|name| !name.starts_with(RESERVED_PREFIX)).count();
    let counts = [("tags", image.tags.len()), ("properties", properties), ("members", image.members.len())];
    match counts.into_iter().find(|(_, count)| *count > MOST_ITEMS) {
        Some((items, _)) => Err(Fault::too_large(format!("An image may have at most {MOST_ITEMS} {items}"))),
        None => Ok(()),
    }
}

fn invalid(name: &str, expected: &str) -> Fault {
    Fault::bad_request(format!("Invalid value for '{name}': it must be {expected}"))
}
