//! Keystone's collections, and finding one object in them by name or ID.

use reqwest::Method;
use serde_json::Value;

use super::failure::checked;
use super::{Call, Cloud, Token};
use crate::client::paging::Paging;
use crate::error::{Error, Reason, Result};

/// A kind of object that Keystone keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    /// The key of one object in a body.
    pub(crate) one: &'static str,
    /// The key of a list in a body, and the collection's path.
    pub(crate) many: &'static str,
}

impl Kind {
    pub(crate) const ASSIGNMENT: Self = Self { one: "role_assignment", many: "role_assignments" };
    pub(crate) const ENDPOINT: Self = Self { one: "endpoint", many: "endpoints" };
    pub(crate) const GROUP: Self = Self { one: "group", many: "groups" };
    pub(crate) const REGION: Self = Self { one: "region", many: "regions" };
    pub(crate) const ROLE: Self = Self { one: "role", many: "roles" };
    pub(crate) const SERVICE: Self = Self { one: "service", many: "services" };
    pub(crate) const DOMAIN: Self = Self { one: "domain", many: "domains" };
    pub(crate) const PROJECT: Self = Self { one: "project", many: "projects" };
    pub(crate) const USER: Self = Self { one: "user", many: "users" };

    fn not_found(self, name: &str) -> Error {
        let noun = self.one.replace('_', " ");
        Error::http(404, format!("No {noun} with a name or ID of '{name}' exists"))
            .hint(format!("see `cairn {noun} list`"))
    }

    /// The one object of `found`, all of which answer to `name`.
    pub(crate) fn only(self, mut found: Vec<Value>, name: &str) -> Result<Value> {
        if found.len() > 1 {
            let ids: Vec<_> = found.iter().map(id_of).collect();
            let message = format!("More than one {} exists with the name '{name}'", self.one.replace('_', " "));
            return Err(Error::new(Reason::Ambiguous, message).hint(format!("use an ID: {}", ids.join(", "))));
        }
        found.pop().ok_or_else(|| self.not_found(name))
    }

    /// The object with this ID, else the only one with this name.
    pub(crate) fn among(self, mut objects: Vec<Value>, name: &str, domain_id: Option<&str>) -> Result<Value> {
        if let Some(at) = objects.iter().position(|object| object["id"] == name) {
            return Ok(objects.swap_remove(at));
        }
        objects.retain(|object| object["name"] == name && domain_id.is_none_or(|id| object["domain_id"] == id));
        self.only(objects, name)
    }
}

pub(crate) fn id_of(object: &Value) -> &str {
    object["id"].as_str().unwrap_or_default()
}

impl Cloud {
    /// Every object of a list, over all its pages.
    pub(crate) async fn list(&self, kind: Kind, call: &Call) -> Result<Vec<Value>> {
        let (mut objects, mut call, mut paging) = (Vec::new(), call.clone(), Paging::new());
        loop {
            let mut page: Value = self.json(&call).await?;
            let items = items_of(kind, &mut page)?;
            let next = page["links"]["next"].as_str().filter(|next| next.contains('?') && !items.is_empty());
            objects.extend(items);
            match next {
                Some(next) => {
                    paging.follow(next)?;
                    call = call.page(next);
                }
                None => {
                    if page["truncated"] == true {
                        self.auth.user.warn(&format!("Keystone cut the list of {} short; narrow it down", kind.many));
                    }
                    return Ok(objects);
                }
            }
        }
    }

    /// The object that a call answers with.
    pub(crate) async fn object(&self, kind: Kind, call: &Call) -> Result<Value> {
        let mut body: Value = self.json(call).await?;
        body.get_mut(kind.one).map(Value::take).filter(Value::is_object).ok_or_else(|| lacks(kind.one))
    }

    /// The object with this ID, else the only one with this name, in the given domain if there is one.
    pub(crate) async fn find(&self, kind: Kind, name: &str, domain_id: Option<&str>) -> Result<Value> {
        let passable = |error: &Error| matches!(error.code, Some(400 | 403 | 404));
        let get = async |id: &str| self.object(kind, &Call::identity(Method::GET, &[kind.many, id])).await;
        let mut stand_in = None;
        match get(name).await {
            Err(error) if passable(&error) => {}
            // Keystone also answers for a domain's ID as a project's, and `default` is a likely name for a project.
            Ok(domain) if domain["is_domain"] == true => stand_in = Some(domain),
            Ok(object) if domain_id.is_some_and(|id| object["domain_id"] != id) => {}
            outcome => return outcome,
        }
        if name.is_empty() {
            return Err(kind.not_found(name));
        }
        let by_name = Call::identity(Method::GET, &[kind.many]).query("name", name);
        let by_name = domain_id.into_iter().fold(by_name, |call, id| call.query("domain_id", id));
        match self.list(kind, &by_name).await {
            Ok(mut found) => {
                // Whether case matters is up to Keystone's database, and some lists ignore the filter.
                let same = |own: &str| own.to_lowercase() == name.to_lowercase();
                found.retain(|object| object["name"].as_str().is_some_and(same));
                if found.is_empty() && kind == Kind::SERVICE {
                    found = self.list(kind, &Call::identity(Method::GET, &[kind.many]).query("type", name)).await?;
                }
                kind.only(if found.is_empty() { Vec::from_iter(stand_in) } else { found }, name)
            }
            Err(error) if error.code == Some(403) => match self.find_own(kind, name, domain_id).await? {
                Some(id) => {
                    get(&id).await.map_err(|error| error.context(format_args!("cannot read {} {name:?}", kind.one)))
                }
                None => Err(error.context(format_args!("cannot look up the {} {name:?}", kind.one))),
            },
            Err(error) => Err(error),
        }
    }

    /// The ID of a project, user, domain or other object. `domain` is itself a name or an ID. Whoever may not look
    /// the object up can still use the names of their own projects, user and domains, and any ID.
    pub(crate) async fn find_id(&self, kind: Kind, name: &str, domain: Option<&str>) -> Result<String> {
        self.id_within(kind, name, self.domain_id(domain).await?.as_deref()).await
    }

    pub(crate) async fn domain_id(&self, domain: Option<&str>) -> Result<Option<String>> {
        let Some(domain) = domain else { return Ok(None) };
        self.id_within(Kind::DOMAIN, domain, None).await.map(Some)
    }

    async fn id_within(&self, kind: Kind, name: &str, domain_id: Option<&str>) -> Result<String> {
        match self.find(kind, name, domain_id).await {
            Ok(object) => Ok(id_of(&object).to_owned()),
            Err(error) if error.code == Some(403) => {
                Ok(self.find_own(kind, name, domain_id).await?.unwrap_or_else(|| name.to_owned()))
            }
            Err(error) => Err(error),
        }
    }

    /// What a member can resolve without the right to list.
    async fn find_own(&self, kind: Kind, name: &str, domain_id: Option<&str>) -> Result<Option<String>> {
        let token = self.token().await?;
        let details = &token.details;
        let own = match kind {
            Kind::PROJECT => {
                return match kind.among(self.own_projects(&token).await?, name, domain_id) {
                    Err(error) if error.reason == Reason::NotFound => Ok(None),
                    found => found.map(|project| Some(id_of(&project).to_owned())),
                };
            }
            Kind::USER => vec![&details.user],
            Kind::DOMAIN => details.domains().collect(),
            _ => Vec::new(),
        };
        let in_domain = |own: Option<&str>| domain_id.is_none() || own == domain_id;
        let found = own.into_iter().find(|own| own.name == name && in_domain(own.domain.as_ref().map(|own| &*own.id)));
        Ok(found.map(|own| own.id.clone()))
    }

    async fn own_projects(&self, token: &Token) -> Result<Vec<Value>> {
        let call = Call::identity(Method::GET, &["auth", "projects"]);
        let response = checked(self.transport(), self.attempt(&call, self.auth_url(), token, &mut None).await?).await?;
        items_of(Kind::PROJECT, &mut self.transport().json(response).await?)
    }

    /// The ID of one of the projects that this token's user has a role on.
    pub(super) async fn own_project(&self, token: &Token, name: &str) -> Result<String> {
        let projects = self.own_projects(token).await?;
        let names: Vec<_> = projects.iter().filter_map(|project| project["name"].as_str()).take(20).collect();
        let hint = match names.as_slice() {
            [] => "ask an administrator for a role on one".to_owned(),
            _ => format!("yours are {}", names.join(", ")),
        };
        match Kind::PROJECT.among(projects, name, None) {
            Ok(project) => Ok(id_of(&project).to_owned()),
            Err(error) if error.reason == Reason::NotFound => {
                Err(Error::http(404, format!("you have no project with a name or ID of '{name}'")).hint(hint))
            }
            Err(error) => Err(error),
        }
    }
}

fn items_of(kind: Kind, page: &mut Value) -> Result<Vec<Value>> {
    match page.get_mut(kind.many).map(Value::take) {
        Some(Value::Array(items)) if items.iter().all(Value::is_object) => Ok(items),
        _ => Err(lacks(kind.many)),
    }
}

fn lacks(key: &str) -> Error {
    Error::new(Reason::Server, format!("Keystone's answer has no {key}")).hint("check the catalog's identity endpoint")
}
