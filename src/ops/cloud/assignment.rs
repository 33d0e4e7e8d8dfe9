//! Role assignments, which have no name or ID of their own. The path of the grant stands in for the ID.

use reqwest::Method;
use serde_json::{Value, json};

use crate::client::identity::{Call, Cloud, Kind};
use crate::error::Result;
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;

const PARTIES: [Kind; 5] = [Kind::PROJECT, Kind::DOMAIN, Kind::USER, Kind::GROUP, Kind::ROLE];

/// As in `member:alice:demo`, from the parties' names.
pub(super) fn name(parties: &Value) -> String {
    let given = ["role", "user", "group", "project", "domain"].into_iter().filter_map(|key| parties[key].as_str());
    let ends = [(parties["system"] == "all", "system"), (parties["inherited"] == true, "inherited")];
    given.chain(ends.into_iter().filter_map(|(holds, word)| holds.then_some(word))).collect::<Vec<_>>().join(":")
}

/// `parties` holds IDs.
fn path(parties: &Value) -> Vec<&str> {
    let (system, inherited) = (parties["system"] == "all", parties["inherited"] == true);
    let ids = PARTIES.into_iter().filter_map(|kind| Some([kind.many, parties[kind.one].as_str()?])).flatten();
    let start = system.then_some("system").or(inherited.then_some("OS-INHERIT"));
    start.into_iter().chain(ids).chain(inherited.then_some("inherited_to_projects")).collect()
}

pub(super) async fn change(cloud: &Cloud, method: Method, parties: &Value) -> Result<()> {
    cloud.send(&Call::identity(method, &path(parties))).await.map(drop)
}

/// Flattened to the IDs of their parties. With `like`, only that one.
pub(super) async fn list(cloud: &Cloud, like: Option<&Value>) -> Result<Vec<Value>> {
    let mut call = Call::identity(Method::GET, &[Kind::ASSIGNMENT.many]).query("include_names", "true");
    for kind in PARTIES {
        let scope = if matches!(kind, Kind::PROJECT | Kind::DOMAIN) { "scope." } else { "" };
        if let Some(id) = like.and_then(|like| like[kind.one].as_str()) {
            call = call.query(&format!("{scope}{}.id", kind.one), id);
        }
    }
    let all = cloud.list(Kind::ASSIGNMENT, &call).await?;
    Ok(all.iter().map(flattened).filter(|found| like.is_none_or(|like| path(like) == path(found))).collect())
}

fn flattened(assignment: &Value) -> Value {
    let scope = &assignment["scope"];
    let [mut ids, names] = ["id", "name"].map(|key| {
        let mut parties = json!({"inherited": scope["OS-INHERIT:inherited_to"] == "projects"});
        parties.set("system", scope.get("system").map(|_| "all"));
        for kind in PARTIES {
            parties.set(kind.one, assignment.get(kind.one).unwrap_or(&scope[kind.one])[key].clone());
        }
        parties
    });
    ids["id"] = path(&ids).join("/").into();
    ids["name"] = name(&names).into();
    ids["names"] = names;
    ids
}

/// Leaves the parties' names as the status.
pub(super) fn sort_out(object: &mut Value) {
    let names = object["status"]["names"].entries().filter(|(key, _)| PARTIES.iter().any(|kind| kind.one == *key));
    object["status"] = names.map(|(key, name)| (format!("{key}Name"), name.clone())).collect();
}
