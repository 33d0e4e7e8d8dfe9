//! The verbs that act on one object at a time.

use clap::ArgMatches;
use reqwest::Method;
use serde_json::{Value, json};

use super::field::{Field, is_set, many, optional};
use super::table::Noun;
use super::{TARGET, parsed};
use crate::cli::Invocation;
use crate::cli::identity::each;
use crate::client::identity::{Call, Cloud, Kind, id_of};
use crate::client::user::User;
use crate::error::{Error, Reason, Result};
use crate::output::noun::{Cell, ShowOutput};

const PROJECT_KEYS: &[&str] =
    &["description", "domain_id", "enabled", "id", "is_domain", "options", "parent_id", "tags"];

pub(super) async fn create(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<()> {
    let (cloud, kind, output) = (cx.session.cloud()?, noun.kind, parsed::<ShowOutput>(given)?);
    let mut wanted = body(cx, noun.fields.iter(), given, &Value::Null).await?;
    if kind == Kind::DOMAIN && optional(given, "description").is_none() {
        // The stock client sends this, and without it Keystone stores an empty description instead of none.
        wanted["description"] = Value::Null;
    }
    // A mistake in -c must show before anything is made.
    let always = if kind == Kind::PROJECT { PROJECT_KEYS } else { &[] };
    output.check(&fields(noun, &wanted).iter().map(|(name, _)| name).chain(always).copied().collect::<Vec<_>>())?;
    cx.session.announce_cloud_write()?;
    let call = Call::identity(Method::POST, &[kind.many]).json(&json!({kind.one: wanted}));
    let object = match cloud.object(kind, &call).await {
        Err(error) if error.code == Some(409) && is_set(given, "or-show") => existing(&cloud, noun, &wanted).await?,
        Err(error) if error.code == Some(409) && noun.has_unique_name() => {
            return Err(error.hint("choose another name, or add --or-show"));
        }
        Ok(user) if kind == Kind::USER && wanted["password"].is_null() => {
            cx.console.warn("the user has no password, and cannot log in with one until it is set");
            user
        }
        outcome => outcome?,
    };
    print(cx, noun, &output, object).await
}

/// The object whose name `wanted` collided with. With no `--domain`, Keystone uses the token's domain or the default.
async fn existing(cloud: &Cloud, noun: &Noun, wanted: &Value) -> Result<Value> {
    let (name, token) = (wanted["name"].as_str().unwrap_or_default(), cloud.token().await?);
    match cloud.find(noun.kind, name, wanted["domain_id"].as_str()).await {
        Err(error) if error.reason == Reason::Ambiguous && wanted["parent_id"].is_null() => {
            cloud
                .find(noun.kind, name, Some(token.details.domain.as_ref().map_or("default", |domain| &domain.id)))
                .await
        }
        outcome => outcome,
    }
}

pub(super) async fn delete(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<()> {
    let (cloud, kind) = (cx.session.cloud()?, noun.kind);
    cx.session.announce_cloud_write()?;
    each(cx, &many(given, TARGET), async |name| {
        let id = cloud.find_id(kind, name, optional(given, "domain")).await?;
        let deleted = cloud.send(&Call::identity(Method::DELETE, &[kind.many, &id])).await;
        deleted.map(drop).map_err(|error| match error.code {
            Some(403) if kind == Kind::DOMAIN && error.message.contains("enabled") => {
                error.hint("run `cairn domain set --disable` on it first")
            }
            _ => error,
        })
    })
    .await
}

pub(super) async fn set(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<()> {
    let (present, kind) = (target(cx, noun, given).await?, noun.kind);
    let changes = body(cx, noun.fields.iter().filter(|field| field.is_settable()), given, &present).await?;
    if changes == json!({}) {
        return Ok(());
    }
    cx.session.announce_cloud_write()?;
    let call = Call::identity(Method::PATCH, &[kind.many, id_of(&present)]).json(&json!({kind.one: changes}));
    cx.session.cloud()?.send(&call).await.map(drop)
}

pub(super) async fn show(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<()> {
    let mut object = target(cx, noun, given).await?;
    for (flag, query, key) in [("parents", "parents_as_ids", "parents"), ("children", "subtree_as_ids", "subtree")] {
        if is_set(given, flag) {
            let call = Call::identity(Method::GET, &[noun.kind.many, id_of(&object)]).query(query, "true");
            object[key] = cx.session.cloud()?.object(noun.kind, &call).await?[key].take();
        }
    }
    print(cx, noun, &parsed(given)?, object).await
}

async fn target(cx: &Invocation, noun: &Noun, given: &ArgMatches) -> Result<Value> {
    let cloud = cx.session.cloud()?;
    let domain_id = cloud.domain_id(optional(given, "domain")).await?;
    cloud.find(noun.kind, optional(given, TARGET).unwrap_or_default(), domain_id.as_deref()).await
}

async fn body(
    cx: &Invocation,
    fields: impl Iterator<Item = &Field>,
    given: &ArgMatches,
    present: &Value,
) -> Result<Value> {
    let mut body = json!({});
    for field in fields {
        let Some(value) = field.value(cx, given, present).await? else { continue };
        if field.key == "password" && value == "" {
            return Err(Error::invalid("the password is empty").hint("give one, or use --password-prompt"));
        }
        let steps = field.key.rsplit('/').filter(|step| !step.is_empty());
        json_patch::merge(&mut body, &steps.fold(value, |inner, step| json!({step: inner})));
    }
    Ok(body)
}

async fn print(cx: &Invocation, noun: &Noun, output: &ShowOutput, mut object: Value) -> Result<()> {
    if noun.kind == Kind::ENDPOINT {
        name_services(&*cx.session.cloud()?, std::slice::from_mut(&mut object)).await?;
    }
    output.print(cx.console, fields(noun, &object))
}

fn fields<'a>(noun: &Noun, object: &'a Value) -> Vec<(&'a str, Cell)> {
    if noun.shown.is_empty() {
        let all = object.as_object().into_iter().flatten().filter(|(key, _)| *key != "links");
        return all.map(|(key, value)| (key.as_str(), value.clone().into())).collect();
    }
    noun.shown.iter().map(|(name, key)| (*name, object[key].clone().into())).collect()
}

/// Gives each endpoint the `service_name` and `service_type` that are printed with it.
pub(super) async fn name_services(cloud: &Cloud, endpoints: &mut [Value]) -> Result<()> {
    let services = cloud.list(Kind::SERVICE, &Call::identity(Method::GET, &[Kind::SERVICE.many])).await?;
    for endpoint in endpoints {
        if let Some(service) = services.iter().find(|service| service["id"] == endpoint["service_id"]) {
            endpoint["service_name"] = service["name"].clone();
            endpoint["service_type"] = service["type"].clone();
        }
    }
    Ok(())
}
