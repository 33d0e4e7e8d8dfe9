//! What sets each of Keystone's nouns apart: its flags, and the columns and keys that it prints.

use super::field::{Field, Shape, Verbs};
use crate::client::identity::Kind;

/// A heading or JSON key, and the field of Keystone's object that it shows.
pub(super) type Column = (&'static str, &'static str);

pub(super) struct Noun {
    pub(super) kind: Kind,
    pub(super) about: &'static str,
    /// The flags of `create` and `set`.
    pub(super) fields: &'static [Field],
    /// The flags of `list`.
    pub(super) filters: &'static [Field],
    /// The keys of `show` and `create`; with none, every key of the object.
    pub(super) shown: &'static [Column],
    pub(super) listed: &'static [Column],
    /// What `--long` adds.
    pub(super) long: &'static [Column],
}

impl Noun {
    /// Names are unique, so that `create --or-show` can find the one in the way.
    pub(super) fn has_unique_name(&self) -> bool {
        self.fields.iter().any(|field| field.key == "name" && field.verbs == Verbs::Argument)
    }

    /// Names are unique only within a domain, which `--domain` gives.
    pub(super) fn lives_in_domain(&self) -> bool {
        self.fields.iter().any(|field| field.key == "domain_id")
    }
}

const fn same(key: &'static str) -> Column {
    (key, key)
}

const fn text(flag: &'static str, help: &'static str) -> Field {
    Field::new(flag, flag, Shape::Text, help)
}

const fn switch(on: &'static str, off: &'static str, key: &'static str, help: &'static str) -> Field {
    Field::new(on, key, Shape::Switch { off }, help)
}

const fn reference(flag: &'static str, key: &'static str, kind: Kind, help: &'static str) -> Field {
    Field::new(flag, key, Shape::Reference(kind), help)
}

const ID_AND_NAME: &[Column] = &[("ID", "id"), ("Name", "name")];
const DESCRIBED: Column = ("Description", "description");
const INTERFACE: Field =
    Field::new("interface", "interface", Shape::Choice(&["admin", "public", "internal"]), "Interface");

const NAME: Field = text("name", "Name").on(Verbs::Argument);
const DESCRIPTION: Field = text("description", "Description");
const ENABLED: Field =
    switch("enable", "disable", "enabled", "Enable it; a new one is enabled unless --disable is given");
const IMMUTABLE: Field = switch("immutable", "no-immutable", "options/immutable", "Refuse changes and deletion");
const OWNER: Field = reference("domain", "domain_id", Kind::DOMAIN, "The domain to make it in").on(Verbs::Create);

const IN_DOMAIN: Field = reference("domain", "domain_id", Kind::DOMAIN, "Only those of this domain");
const IS_ENABLED: Field = switch("enabled", "disabled", "enabled", "Only those that are enabled");
const LIMIT: Field = Field::new("limit", "limit", Shape::Count, "Fetch this many in each request");
const MARKER: Field = text("marker", "Begin after the one with this ID");
const MAX_ITEMS: Field = Field::new("max-items", "", Shape::Count, "Print no more than this many");

pub(super) const NOUNS: &[Noun] = &[DOMAIN, PROJECT, USER, GROUP, ROLE, SERVICE, ENDPOINT, REGION];

const DOMAIN: Noun = Noun {
    kind: Kind::DOMAIN,
    about: "Manage domains, which hold projects, users and groups",
    fields: &[NAME, DESCRIPTION, ENABLED, IMMUTABLE],
    filters: &[text("name", "Only the one with this name"), IS_ENABLED],
    shown: &[same("id"), same("name"), same("enabled"), same("description"), same("options")],
    listed: &[("ID", "id"), ("Name", "name"), ("Enabled", "enabled"), DESCRIBED],
    long: &[],
};

pub(super) const PROJECT: Noun = Noun {
    kind: Kind::PROJECT,
    about: "Manage projects",
    fields: &[
        Field::new("property", "", Shape::Properties, "Store KEY=VALUE with it; repeat for more"),
        NAME,
        OWNER,
        reference("parent", "parent_id", Kind::PROJECT, "The project to nest it in")
            .in_domain("domain")
            .on(Verbs::Create),
        DESCRIPTION,
        ENABLED,
        IMMUTABLE,
        Field::new("tag", "tags", Shape::Tags, "Add this tag; repeat for more"),
    ],
    filters: &[
        IN_DOMAIN,
        reference("parent", "parent_id", Kind::PROJECT, "Only the children of this project").in_domain("domain"),
        reference("user", "", Kind::USER, "Only those that this user has a role on").in_domain("domain"),
        Field::new("my-projects", "", Shape::Flag, "Only those that you have a role on").rival("user"),
        IS_ENABLED,
        text("tags", "Only those with all these tags, separated by commas"),
        text("tags-any", "Only those with any of these tags"),
        text("not-tags", "Leave out those with all these tags"),
        text("not-tags-any", "Leave out those with any of these tags"),
        Field::new("sort", "", Shape::Text, "Sort by KEY[:asc|desc], with commas between keys"),
        LIMIT,
        MARKER,
        MAX_ITEMS,
    ],
    shown: &[],
    listed: ID_AND_NAME,
    long: &[("Domain ID", "domain_id"), DESCRIBED, ("Enabled", "enabled")],
};

const USER: Noun = Noun {
    kind: Kind::USER,
    about: "Manage users",
    fields: &[
        NAME,
        OWNER,
        reference("project", "default_project_id", Kind::PROJECT, "Default project").in_domain("project-domain"),
        Field::new("password", "password", Shape::Password, "Password, which others can see in the list of processes"),
        text("email", "Email address"),
        DESCRIPTION,
        ENABLED,
        switch(
            "ignore-lockout-failure-attempts",
            "no-ignore-lockout-failure-attempts",
            "options/ignore_lockout_failure_attempts",
            "Never lock the account after wrong passwords",
        ),
        switch(
            "ignore-password-expiry",
            "no-ignore-password-expiry",
            "options/ignore_password_expiry",
            "Never let the password expire",
        ),
        switch(
            "ignore-change-password-upon-first-use",
            "no-ignore-change-password-upon-first-use",
            "options/ignore_change_password_upon_first_use",
            "Do not demand a new password at the first login",
        ),
        switch(
            "enable-lock-password",
            "disable-lock-password",
            "options/lock_password",
            "Forbid changing the password",
        ),
        switch(
            "enable-multi-factor-auth",
            "disable-multi-factor-auth",
            "options/multi_factor_auth_enabled",
            "Enforce the user's multi-factor rules",
        ),
        Field::new(
            "multi-factor-auth-rule",
            "options/multi_factor_auth_rules",
            Shape::Lists,
            "Methods that log in together, such as password,totp; repeat for alternatives",
        ),
    ],
    filters: &[
        IN_DOMAIN,
        reference("group", "", Kind::GROUP, "Only the members of this group").in_domain("domain").rival("project"),
        reference("project", "", Kind::PROJECT, "Only those with a role on this project").in_domain("domain"),
        IS_ENABLED,
        LIMIT.rival("project"),
        MARKER.rival("project"),
        MAX_ITEMS,
    ],
    shown: &[
        same("default_project_id"),
        same("domain_id"),
        same("email"),
        same("enabled"),
        same("id"),
        same("name"),
        same("description"),
        same("password_expires_at"),
        same("options"),
    ],
    listed: ID_AND_NAME,
    long: &[
        ("Project", "default_project_id"),
        ("Domain", "domain_id"),
        DESCRIBED,
        ("Email", "email"),
        ("Enabled", "enabled"),
    ],
};

const GROUP: Noun = Noun {
    kind: Kind::GROUP,
    about: "Manage groups of users",
    fields: &[NAME, OWNER, DESCRIPTION],
    filters: &[IN_DOMAIN, reference("user", "", Kind::USER, "Only the groups of this user").in_domain("user-domain")],
    shown: &[same("description"), same("domain_id"), same("id"), same("name")],
    listed: ID_AND_NAME,
    long: &[("Domain ID", "domain_id"), DESCRIBED],
};

const ROLE: Noun = Noun {
    kind: Kind::ROLE,
    about: "Manage Keystone's roles and who has them",
    fields: &[NAME, OWNER, DESCRIPTION, IMMUTABLE],
    filters: &[reference("domain", "domain_id", Kind::DOMAIN, "The roles of this domain, instead of the global ones")],
    shown: &[same("id"), same("name"), same("domain_id"), same("description")],
    listed: ID_AND_NAME,
    long: &[],
};

const SERVICE: Noun = Noun {
    kind: Kind::SERVICE,
    about: "Manage the services of Keystone's catalog",
    fields: &[text("type", "Type, such as image").on(Verbs::Argument), text("name", "Name"), DESCRIPTION, ENABLED],
    filters: &[],
    shown: &[same("id"), same("name"), same("type"), same("enabled"), same("description")],
    listed: &[("ID", "id"), ("Name", "name"), ("Type", "type")],
    long: &[DESCRIBED, ("Enabled", "enabled")],
};

const ENDPOINT: Noun = Noun {
    kind: Kind::ENDPOINT,
    about: "Manage the endpoints of Keystone's catalog",
    fields: &[
        reference("service", "service_id", Kind::SERVICE, "Service, by name, type or ID").on(Verbs::Argument),
        INTERFACE.on(Verbs::Argument),
        text("url", "Address").on(Verbs::Argument),
        reference("region", "region_id", Kind::REGION, "Region"),
        ENABLED,
    ],
    filters: &[
        reference("service", "service_id", Kind::SERVICE, "Only those of this service"),
        INTERFACE,
        reference("region", "region_id", Kind::REGION, "Only those in this region"),
        reference("project", "", Kind::PROJECT, "Only those tied to this project").in_domain("project-domain"),
        reference("endpoint", "", Kind::ENDPOINT, "List the projects tied to this endpoint instead").rival("project"),
    ],
    shown: &[
        same("enabled"),
        same("id"),
        same("interface"),
        ("region", "region_id"),
        same("region_id"),
        same("service_id"),
        same("url"),
        same("service_name"),
        same("service_type"),
    ],
    listed: &[
        ("ID", "id"),
        ("Region", "region_id"),
        ("Service Name", "service_name"),
        ("Service Type", "service_type"),
        ("Enabled", "enabled"),
        ("Interface", "interface"),
        ("URL", "url"),
    ],
    long: &[],
};

const REGION: Noun = Noun {
    kind: Kind::REGION,
    about: "Manage regions",
    fields: &[
        Field::new("region", "id", Shape::Text, "ID").on(Verbs::ArgumentOnly),
        reference("parent-region", "parent_region_id", Kind::REGION, "The region to nest it in"),
        DESCRIPTION,
    ],
    filters: &[Field::new("parent-region", "parent_region_id", Shape::Text, "Only the children of this region")],
    shown: &[("region", "id"), same("description"), ("parent_region", "parent_region_id")],
    listed: &[("Region", "id"), ("Parent Region", "parent_region_id"), DESCRIBED],
    long: &[],
};
