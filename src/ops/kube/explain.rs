//! What a kind's OpenAPI schema says of one field and of those below it.

use serde_json::Value;

use crate::client::Session;
use crate::client::kube::{Call, Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::text::nearest;
use crate::output::kube::explain::{Explanation, Field};

/// Schemas nest far less than this; a loop of references stops here.
const DEEPEST: usize = 64;

/// A kind's OpenAPI v3 schema, from wherever it comes.
pub(crate) struct Schema {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) kind: String,
    pub(crate) root: Value,
    /// What each `$ref` names by its last segment; null if there are none.
    pub(crate) definitions: Value,
}

/// `subject` is `TYPE[.GROUP][.FIELD...]`.
pub(crate) async fn explain(
    session: &Session,
    subject: &str,
    api_version: Option<&str>,
    recursive: bool,
) -> Result<Explanation> {
    let (schema, path) = match crate::ops::cloud::schema_of(session, subject, api_version).await? {
        Some(found) => found,
        None => from_cluster(&*session.kube()?, subject, api_version).await?,
    };
    schema.explain(path, recursive)
}

/// The schema of the kind that `subject` begins with, and the rest of `subject`.
async fn from_cluster<'a>(kube: &Kube, subject: &'a str, api_version: Option<&str>) -> Result<(Schema, &'a str)> {
    let (word, rest) = subject.split_once('.').unwrap_or((subject, ""));
    let first = kube.resource(word).await?;
    let after = |group: &str| rest.strip_prefix(group).filter(|path| path.is_empty() || path.starts_with('.'));
    let namesakes = kube.catalog(&|_| true).await?.preferred().into_iter().filter(|it| it.plural == first.plural);
    let grouped = namesakes.filter(|it| !it.group.is_empty()).filter_map(|it| Some((after(&it.group)?, it)));
    let (path, mut resource) = grouped.min_by_key(|(path, _)| path.len()).unwrap_or((rest, first.clone()));
    if let Some(api_version) = api_version {
        resource = kube.resource_of(api_version, &resource.kind).await?;
    }
    let Resource { group, version, kind, .. } = Resource::clone(&resource);
    let objects = Collection::new(resource, None).path()?;
    let root = objects.rsplit_once('/').unwrap_or_default().0;
    let mut document = kube.object(&Call::get(format!("/openapi/v3{root}"))).await?;
    let definitions = document.pointer_mut("/components/schemas").map(Value::take).unwrap_or_default();
    let names_it = |it: &Value| it["group"] == group && it["version"] == version && it["kind"] == kind;
    let is_it = |schema: &&Value| schema["x-kubernetes-group-version-kind"].list().iter().any(names_it);
    let root = definitions.entries().map(|(_, schema)| schema).find(is_it).cloned();
    let root = root.ok_or_else(|| Error::new(Reason::NotFound, format!("the server has no schema for {kind}")))?;
    Ok((Schema { group, version, kind, root, definitions }, path))
}

impl Schema {
    /// `path` has dots between the fields' names, and is empty for the kind itself.
    pub(crate) fn explain(&self, path: &str, recursive: bool) -> Result<Explanation> {
        let (mut name, mut schema, mut required) = ("", &self.root, false);
        for step in path.split('.').map(|step| step.trim_end_matches("[]")).filter(|step| !step.is_empty()) {
            let holder = self.holder(schema);
            schema = holder["properties"].get(step).ok_or_else(|| {
                let near = nearest(step, holder["properties"].entries().map(|(name, _)| name));
                let hint =
                    near.map_or("leave it out to see the fields".into(), |near| format!("did you mean {near:?}?"));
                Error::new(Reason::NotFound, format!("field {step:?} does not exist")).hint(hint)
            })?;
            (name, required) = (step, requires(holder, step));
        }
        let descriptions = self.layers(schema).filter_map(|layer| layer["description"].as_str());
        let field = Field {
            description: descriptions.collect::<Vec<_>>().join("\n"),
            fields: self.fields(schema, recursive, &mut Vec::new()),
            ..self.field(name, schema, required)
        };
        Ok(Explanation { group: self.group.clone(), version: self.version.clone(), kind: self.kind.clone(), field })
    }

    /// A schema, then each that it stands for or is a collection of.
    fn layers<'a>(&'a self, schema: &'a Value) -> impl Iterator<Item = &'a Value> {
        let inner = |outer: &&'a Value| {
            let referred = reference(outer).and_then(|name| self.definitions.get(name));
            let held = [&outer["items"], &outer["additionalProperties"], &outer["allOf"][0]];
            referred.or(held.into_iter().find(|it| it.is_object())).filter(|_| outer["properties"].is_null())
        };
        std::iter::successors(Some(schema), inner).take(DEEPEST)
    }

    /// The layer that has the fields, if any has.
    fn holder<'a>(&'a self, schema: &'a Value) -> &'a Value {
        self.layers(schema).last().unwrap_or(schema)
    }

    fn field(&self, name: &str, schema: &Value, required: bool) -> Field {
        Field {
            name: name.to_owned(),
            kind: self.type_name(schema),
            required,
            values: schema["enum"].list().iter().map(Loose::shown).collect(),
            description: schema["description"].shown(),
            fields: Vec::new(),
        }
    }

    /// `above` holds the schemas that are being listed, since one may contain itself.
    fn fields<'a>(&'a self, schema: &'a Value, recursive: bool, above: &mut Vec<&'a Value>) -> Vec<Field> {
        let holder = self.holder(schema);
        if above.iter().any(|outer| std::ptr::eq(*outer, holder)) {
            return Vec::new();
        }
        above.push(holder);
        let field = |(name, inner)| Field {
            fields: if recursive { self.fields(inner, true, above) } else { Vec::new() },
            ..self.field(name, inner, requires(holder, name))
        };
        let fields = holder["properties"].entries().map(field).collect();
        above.pop();
        fields
    }

    /// As in `[]Container` or `map[string]string`.
    fn type_name(&self, schema: &Value) -> String {
        let (mut name, mut last) = (String::new(), "");
        for layer in self.layers(schema) {
            last = layer["type"].text();
            match reference(layer) {
                Some(full) if matches!(self.definitions[full]["type"].text(), "" | "object") => {
                    return name + full.rsplit('.').next().unwrap_or_default();
                }
                _ if layer["items"].is_object() => name += "[]",
                _ if layer["additionalProperties"].is_object() => name += "map[string]",
                _ => {}
            }
        }
        name + if matches!(last, "" | "object") { "Object" } else { last }
    }
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn requires(holder: &Value, name: &str) -> bool {
    holder["required"].list().iter().any(|required| required == name)
}
