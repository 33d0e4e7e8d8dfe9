//! The list of all assignments, as they were made or as they take effect.

use serde_json::{Value, json};

use super::schema::Shape::Open;
use super::schema::{Field, ID, optional};
use super::{Answer, Call};
use crate::plane::identity::assignments::{Actor, Grant, Implication, Target, with_implied};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Group, Project, Role, User};
use crate::plane::store::{Reader, Store};

const INHERITED_TO: &str = "OS-INHERIT:inherited_to";
const QUERY: &[Field] = &[
    optional("group.id", ID),
    optional("role.id", ID),
    optional("scope.domain.id", ID),
    optional("scope.project.id", ID),
];

/// A grant, or one of its effects.
struct Row<'a> {
    grant: &'a Grant,
    actor: &'a Actor,
    target: &'a Target,
    role_id: &'a str,
    /// The role that implies this one.
    prior_id: Option<&'a str>,
}

struct Selection<'a> {
    actor: Option<Actor>,
    role_id: Option<&'a str>,
    /// Empty for all.
    targets: Vec<Target>,
    inherited: Option<bool>,
    effective: bool,
}

impl<'a> Selection<'a> {
    fn of(call: &'a Call, store: &Store) -> Outcome<Self> {
        let owned = |name| call.query(name).filter(|id| !id.is_empty()).map(str::to_owned);
        let actors: Vec<_> =
            owned("user.id").map(Actor::User).into_iter().chain(owned("group.id").map(Actor::Group)).collect();
        require(actors.len() < 2, || Fault::invalid("Specify a user or a group, not both."))?;
        let scopes = [
            owned("scope.project.id").map(Target::Project),
            owned("scope.domain.id").map(Target::Domain),
            owned("scope.system").map(|_| Target::System),
        ];
        let mut targets: Vec<_> = scopes.into_iter().flatten().collect();
        require(targets.len() < 2, || Fault::invalid("Specify only one of a project, a domain and the system."))?;

        let inherited = call.query(&format!("scope.{INHERITED_TO}")).map(|value| value == "projects");
        let (effective, subtree) = (call.switch("effective"), call.switch("include_subtree"));
        let never_effective = matches!(actors[..], [Actor::Group(_)])
            || (inherited == Some(true) && matches!(targets[..], [Target::Domain(_)]));
        require(!(effective && never_effective), || {
            Fault::invalid("No effective assignment is to a group, or inherited and on a domain.")
        })?;
        if let ([Actor::User(id)], true) = (&actors[..], effective) {
            User::find(store, id)?;
        }
        if let [Target::Project(id)] = &targets[..] {
            if effective || subtree {
                Project::find(store, id)?;
            }
            let below = if subtree { Project::descendants(store, id) } else { Vec::new() };
            targets.extend(below.iter().map(|project| Target::Project(project.id.clone())));
        } else {
            require(!subtree, || Fault::invalid("include_subtree needs scope.project.id."))?;
        }
        Ok(Self { actor: actors.into_iter().next(), role_id: call.query("role.id"), targets, inherited, effective })
    }

    fn takes_grant(&self, grant: &Grant) -> bool {
        match grant.target {
            // As in Keystone, the filter on inheritance passes these by, and an effective list leaves them out unasked.
            Target::System => !self.effective || self.targets == [Target::System],
            _ => self.inherited.is_none_or(|inherited| inherited == grant.inherited),
        }
    }

    fn takes_actor(&self, actor: &Actor) -> bool {
        self.actor.as_ref().is_none_or(|wanted| wanted == actor)
    }

    fn takes_target(&self, target: &Target) -> bool {
        self.targets.is_empty() || self.targets.contains(target)
    }
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    let selection = Selection::of(call, store)?;
    match call.switch("include_subtree") {
        true => allow(
            "list_role_assignments_for_tree",
            call.token.reads_in(domain_of(store, &selection.targets[0]).as_deref()),
        )?,
        false => allow("list_role_assignments", call.token.reads_in(call.token.domain_id()))?,
    }
    let mut rows = Vec::new();
    for grant in store.records::<Grant>().iter().filter(|grant| selection.takes_grant(grant)) {
        let mut actors = match &grant.actor {
            Actor::Group(id) if selection.effective => {
                Group::member_ids(store, id).into_iter().map(Actor::User).collect()
            }
            actor => vec![actor.clone()],
        };
        actors.retain(|actor| selection.takes_actor(actor));
        if actors.is_empty() {
            continue;
        }
        let mut targets = if selection.effective { grant.reach(store) } else { vec![grant.target.clone()] };
        targets.retain(|target| selection.takes_target(target) && call.token.sees(domain_of(store, target).as_deref()));
        let mut roles =
            if selection.effective { effective_roles(store, grant) } else { vec![(grant.role_id.clone(), None)] };
        roles.retain(|(id, _)| selection.role_id.is_none_or(|wanted| wanted == id));
        for (actor, target) in actors.iter().flat_map(|actor| targets.iter().map(move |target| (actor, target))) {
            for (role_id, prior_id) in &roles {
                rows.push(Row { grant, actor, target, role_id, prior_id: prior_id.as_deref() }.view(call, store));
            }
        }
    }
    call.whole_list("role_assignments", rows)
}

fn domain_of(store: &Store, target: &Target) -> Option<String> {
    match target {
        Target::System => None,
        Target::Domain(id) => Some(id.clone()),
        Target::Project(id) => store.record::<Project>(id)?.domain_id.clone(),
    }
}

/// The global roles that a grant brings, each with the role that implies it.
fn effective_roles(store: &Store, grant: &Grant) -> Vec<(String, Option<String>)> {
    let mut roles = vec![(grant.role_id.clone(), None)];
    for prior_id in with_implied(store, vec![grant.role_id.clone()]) {
        let rules = Implication::from_prior(store, &prior_id);
        roles.extend(rules.iter().map(|rule| (rule.implied_id.clone(), Some(prior_id.clone()))));
    }
    roles.retain(|(id, _)| store.record::<Role>(id).is_some_and(|role| role.domain_id.is_none()));
    roles
}

impl Row<'_> {
    fn view(&self, call: &Call, store: &Store) -> Value {
        let names = call.switch("include_names").then_some(store);
        let project = |id| names.and_then(|store| store.record::<Project>(id));
        let mut scope = match self.target {
            Target::System => json!({"system": {"all": true}}),
            Target::Domain(id) => {
                json!({"domain": reference(store, id, project(id).map(|found| (found.name.clone(), None)))})
            }
            Target::Project(id) => {
                let known = project(id).map(|found| (found.name.clone(), found.domain_id.clone()));
                json!({"project": reference(store, id, known)})
            }
        };
        if self.grant.inherited {
            scope[INHERITED_TO] = "projects".into();
        }
        let role = names.and_then(|store| store.record::<Role>(self.role_id));
        let role = reference(store, self.role_id, role.map(|role| (role.name.clone(), role.domain_id.clone())));
        let (kind, known) = match self.actor {
            Actor::User(id) => (
                "user",
                names
                    .and_then(|store| store.record::<User>(id))
                    .map(|user| (user.name.clone(), Some(user.domain_id.clone()))),
            ),
            Actor::Group(id) => (
                "group",
                names
                    .and_then(|store| store.record::<Group>(id))
                    .map(|group| (group.name.clone(), Some(group.domain_id.clone()))),
            ),
        };
        json!({kind: reference(store, self.actor.id(), known), "role": role, "scope": scope, "links": self.links(call)})
    }

    fn links(&self, call: &Call) -> Value {
        let Grant { actor, target, inherited, .. } = self.grant;
        let actors = if matches!(actor, Actor::User(_)) { "users" } else { "groups" };
        let path = format!("{}/{actors}/{}/roles/{}", target.path(), actor.id(), self.prior_id.unwrap_or(self.role_id));
        let path = if *inherited { format!("OS-INHERIT/{path}/inherited_to_projects") } else { path };
        let mut links = json!({"assignment": call.url(&path)});
        if actor != self.actor {
            links["membership"] = call.url(&format!("groups/{}/users/{}", actor.id(), self.actor.id())).into();
        }
        if let Some(prior_id) = self.prior_id {
            // Keystone puts the two in this order.
            links["prior_role"] = call.url(&format!("prior_role/{}/implies/{prior_id}", self.role_id)).into();
        }
        links
    }
}

/// `{"id": …}`, with the name and the domain where they are `known`.
fn reference(store: &Store, id: &str, known: Option<(String, Option<String>)>) -> Value {
    let mut reference = json!({"id": id});
    if let Some((name, domain_id)) = known {
        reference["name"] = name.into();
        if let Some(domain) = domain_id.and_then(|id| store.record::<Project>(&id)) {
            reference["domain"] = json!({"id": domain.id, "name": domain.name});
        }
    }
    reference
}
