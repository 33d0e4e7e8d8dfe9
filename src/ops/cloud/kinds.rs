//! OpenStack's objects as kinds. Manifests, `get` and `explain` all read this one table.

use crate::client::identity::Kind as Keystone;
use crate::model::disk::{CONTAINER_FORMATS, DISK_FORMATS};

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(super) api: Api,
    /// Of its `spec`. A kind with none cannot be in a manifest.
    pub(crate) fields: &'static [Field],
    /// After the name: a heading and a JSON pointer.
    pub(super) columns: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Api {
    Keystone(Keystone),
    Assignment,
    Image,
}

pub(crate) struct Field {
    pub(crate) name: &'static str,
    /// Its name in the service's own JSON; empty if it has none.
    pub(super) wire: &'static str,
    pub(crate) shape: Shape,
    /// It cannot change once the object exists.
    pub(crate) fixed: bool,
    pub(crate) about: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Text,
    OneOf(&'static [&'static str]),
    Flag,
    Count,
    Texts,
    Properties,
    /// The name or ID of another object, and the field that says which domain to look in.
    Link(Keystone, &'static str),
    Password,
}

const fn field(name: &'static str, wire: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { name, wire, shape, fixed: false, about }
}

const fn fixed(field: Field) -> Field {
    Field { fixed: true, ..field }
}

const A_DOMAIN: Shape = Shape::Link(Keystone::DOMAIN, "");
const DESCRIPTION: Field = field("description", "description", Shape::Text, "What it is for.");
const ENABLED: Field = field("enabled", "enabled", Shape::Flag, "Whether it can be used. A new one can.");
const DOMAIN: Field = fixed(field(
    "domain",
    "domain_id",
    A_DOMAIN,
    "The domain's name or ID. Without it, the domain of your own project.",
));
const TAGS: Field = field("tags", "tags", Shape::Texts, "All of its tags.");
const PROJECT_DOMAIN: Field =
    field("projectDomain", "", Shape::Text, "The project's domain, if its name is not unique.");

const ID: (&str, &str) = ("ID", "/metadata/uid");
const IN_A_DOMAIN: &[(&str, &str)] = &[ID, ("Domain", "/spec/domain"), ("Enabled", "/spec/enabled")];

/// Each may depend only on those before it.
pub(super) static KINDS: [Kind; 10] = [
    Kind {
        name: "Domain",
        about: "A Keystone domain: the space in which projects, users and groups have their names.",
        api: Api::Keystone(Keystone::DOMAIN),
        fields: &[DESCRIPTION, ENABLED],
        columns: &[ID, ("Enabled", "/spec/enabled")],
    },
    Kind {
        name: "Role",
        about: "A Keystone role, for all domains.",
        api: Api::Keystone(Keystone::ROLE),
        fields: &[DESCRIPTION],
        columns: &[ID],
    },
    Kind {
        name: "Project",
        about: "A Keystone project. It is matched by name in its domain.",
        api: Api::Keystone(Keystone::PROJECT),
        fields: &[
            DESCRIPTION,
            DOMAIN,
            ENABLED,
            fixed(field("parent", "parent_id", Shape::Link(Keystone::PROJECT, "domain"), "The project above it.")),
            TAGS,
        ],
        columns: IN_A_DOMAIN,
    },
    Kind {
        name: "Group",
        about: "A Keystone group. It is matched by name in its domain.",
        api: Api::Keystone(Keystone::GROUP),
        fields: &[DESCRIPTION, DOMAIN],
        columns: &[ID, ("Domain", "/spec/domain")],
    },
    Kind {
        name: "User",
        about: "A Keystone user. It is matched by name in its domain.",
        api: Api::Keystone(Keystone::USER),
        fields: &[
            field(
                "defaultProject",
                "default_project_id",
                Shape::Link(Keystone::PROJECT, ""),
                "The project that a login without a scope gets.",
            ),
            DESCRIPTION,
            DOMAIN,
            field("email", "email", Shape::Text, "The user's address."),
            ENABLED,
            field(
                "password",
                "",
                Shape::Password,
                "Where the password is: {file: PATH}, starting at the manifest's folder, or {env: VARIABLE}.",
            ),
        ],
        columns: IN_A_DOMAIN,
    },
    Kind {
        name: "RoleAssignment",
        about: "A role that a user or a group has on a project, a domain or the system. It needs no metadata.name.",
        api: Api::Assignment,
        fields: &[
            field("domain", "domain", A_DOMAIN, "The domain that the role is on."),
            field("group", "group", Shape::Link(Keystone::GROUP, "groupDomain"), "The group that has the role."),
            field("groupDomain", "", Shape::Text, "The group's domain, if its name is not unique."),
            field("inherited", "inherited", Shape::Flag, "The role holds in the projects below instead."),
            field("project", "project", Shape::Link(Keystone::PROJECT, "projectDomain"), "The project that it is on."),
            PROJECT_DOMAIN,
            field("role", "role", Shape::Link(Keystone::ROLE, ""), "The role's name or ID. Required."),
            field("system", "system", Shape::OneOf(&["all"]), "The role is on the whole system."),
            field("user", "user", Shape::Link(Keystone::USER, "userDomain"), "The user who has the role."),
            field("userDomain", "", Shape::Text, "The user's domain, if the name is not unique."),
        ],
        columns: &[("Inherited", "/spec/inherited")],
    },
    Kind {
        name: "Image",
        about: "A Glance image. It is matched by name among the images that its project owns.",
        api: Api::Image,
        fields: &[
            fixed(field("containerFormat", "container_format", Shape::OneOf(&CONTAINER_FORMATS), "Without it, bare.")),
            fixed(field("diskFormat", "disk_format", Shape::OneOf(&DISK_FORMATS), "Without it, what the file is.")),
            field("file", "", Shape::Text, "Its data, starting at the manifest's folder. Other bytes are an error."),
            field("hidden", "os_hidden", Shape::Flag, "Whether lists leave it out."),
            field("minDisk", "min_disk", Shape::Count, "The disk that it needs, in GiB."),
            field("minRam", "min_ram", Shape::Count, "The memory that it needs, in MiB."),
            fixed(field(
                "project",
                "owner",
                Shape::Link(Keystone::PROJECT, "projectDomain"),
                "The project that owns it. Without it, your own.",
            )),
            PROJECT_DOMAIN,
            field("properties", "", Shape::Properties, "Properties to set. Its others stay."),
            field("protected", "protected", Shape::Flag, "Whether Glance refuses to delete it."),
            TAGS,
            field(
                "visibility",
                "visibility",
                Shape::OneOf(&["private", "shared", "community", "public"]),
                "Who may use it. A new one is shared.",
            ),
        ],
        columns: &[
            ID,
            ("Status", "/status/phase"),
            ("Format", "/spec/diskFormat"),
            ("Size", "/status/size"),
            ("Visibility", "/spec/visibility"),
        ],
    },
    Kind {
        name: "Region",
        about: "A region of the catalog.",
        api: Api::Keystone(Keystone::REGION),
        fields: &[],
        columns: &[("Parent", "/status/parent_region_id")],
    },
    Kind {
        name: "Service",
        about: "A service of the catalog.",
        api: Api::Keystone(Keystone::SERVICE),
        fields: &[],
        columns: &[ID, ("Type", "/status/type")],
    },
    Kind {
        name: "Endpoint",
        about: "An address of a service in the catalog.",
        api: Api::Keystone(Keystone::ENDPOINT),
        fields: &[],
        columns: &[("Region", "/status/region_id"), ("Interface", "/status/interface"), ("URL", "/status/url")],
    },
];
