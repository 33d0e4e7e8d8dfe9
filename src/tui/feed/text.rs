//! Descriptions and YAML, kept current.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::{Outlet, cloud};
use crate::client::Session;
use crate::client::identity::{Cloud, Kind};
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::describe::gather;
use crate::output::kube::describe::mask_secret;
use crate::output::kube::{hide_managed_fields, to_yaml};
use crate::tui::item::Item;
use crate::tui::kinds::Origin;
use crate::tui::state::{Content, Form, News};

pub(super) async fn feed(session: &Session, Content { of, form }: &Content, out: &Outlet) -> Result<()> {
    if of.kind().is_of_cloud() {
        let object = of_cloud(&*session.cloud()?, of, *form).await?;
        out.send(News::Text(if *form == Form::Description { sheet(&object) } else { to_yaml(&object) })).await;
        out.send(News::Loaded).await;
        return Ok(());
    }
    let kube = session.kube()?;
    let show = async |mut object: Value| {
        hide_managed_fields(&mut object);
        News::Text(match form {
            Form::Description => gather(&kube, object, true).await.text(),
            Form::Revealed => to_yaml(&object["data"].entries().map(|(key, value)| (key, decoded(value))).collect()),
            _ => {
                mask_secret(&mut object);
                to_yaml(&object)
            }
        })
    };
    out.follow(&kube, of, show).await
}

fn decoded(value: &Value) -> String {
    let text = STANDARD.decode(value.text()).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.unwrap_or_else(|| format!("not text, in base64: {}", value.text()))
}

async fn of_cloud(cloud: &Cloud, of: &Item, form: Form) -> Result<Value> {
    match of.kind().origin {
        Origin::Projects => cloud.find(Kind::PROJECT, of.id(), None).await,
        Origin::Users => cloud.find(Kind::USER, of.id(), None).await,
        Origin::Assignments => {
            let user = of.id().lines().skip_while(|segment| *segment != Kind::USER.many).nth(1);
            let found = cloud::grants(cloud, user).await?.into_iter().find(|grant| cloud::path_of(grant) == of.id());
            found.ok_or_else(|| Error::http(404, format!("{} was deleted", of.label())))
        }
        _ => {
            let (images, mut image) = (cloud.images(), cloud.images().get(of.id()).await?.0);
            if form == Form::Description {
                // Only a shared image has members, and only its owner sees them all.
                let (members, tasks) = tokio::join!(images.members(of.id()), images.tasks_of(of.id()));
                let lines = |objects: Result<Vec<Value>>, keys: &[&str]| -> Value {
                    let line = |it: &Value| keys.iter().map(|key| it[*key].text()).collect::<Vec<_>>().join("  ");
                    objects.unwrap_or_default().iter().map(line).collect()
                };
                image["members"] = lines(members, &["member_id", "status"]);
                image["tasks"] = lines(tasks, &["created_at", "type", "status", "message"]);
            }
            Ok(image)
        }
    }
}

/// The fields that have a value, lined up, with the name first.
fn sheet(object: &Value) -> String {
    let is_shown = |(key, value): &(&str, &Value)| {
        let is_empty = value.is_null() || *value == "" || ["[]", "{}"].contains(&value.to_string().as_str());
        !is_empty && !["links", "self", "file", "schema"].contains(key)
    };
    let mut fields: Vec<_> = object.entries().filter(is_shown).collect();
    fields.sort_by_key(|(key, _)| ["name", "id", "status"].iter().position(|first| first == key).unwrap_or(usize::MAX));
    let width = fields.iter().map(|(key, _)| key.len() + 3).max().unwrap_or(0).min(24);
    let line = |(key, value): (&str, &Value)| {
        let shown = match value {
            Value::Array(items) => items.iter().map(Loose::shown).collect::<Vec<_>>().join("\n"),
            Value::Object(_) => to_yaml(value).trim_end().to_owned(),
            scalar => scalar.shown(),
        };
        format!("{:width$}{}\n", format!("{key}: "), shown.replace('\n', &format!("\n{:width$}", "")))
    };
    fields.into_iter().map(line).collect()
}
