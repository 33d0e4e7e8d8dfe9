//! The kind that one version of a definition makes.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::Value;

use super::columns::Printer;
use super::definition::Summary;
use super::versions::{Custom, Definition};
use super::{envelope, whole_numbers};
use crate::model::kube::edit::Edit;
use crate::model::kube::ownership::Topology;
use crate::model::kube::schema::Finding;
use crate::plane::apiserver::registry::kind::{Kind, Selectable, Strategy, Subresource};
use crate::plane::apiserver::registry::{KEY_ROOT, Path, Problems, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::{Entry, Reader, Transaction};

pub(super) fn kind(definition: &Arc<Definition>, index: usize, stored_as: Option<Arc<Kind>>) -> Kind {
    let custom = Custom { definition: definition.clone(), index };
    let (version, names) = (&definition.versions[index], &definition.summary.status.accepted_names);
    let printer = Printer::of(&version.spec);
    let offered = [("status", Subresource::Status), ("scale", Subresource::Scale)].into_iter();
    let selectable = version.spec.items("selectableFields").iter().map(|field| {
        let path = field.text("jsonPath").trim_start_matches('.').to_owned();
        Selectable { name: path.clone().into(), path: path.into(), when_absent: "" }
    });
    // Not the accepted plural, which a client may write: it says where the objects are kept.
    let identity = (version.api_version.as_str(), names.kind.as_str(), definition.summary.spec.names.plural.as_str());
    Kind {
        singular: names.singular.clone(),
        list_name: names.list_kind.clone(),
        namespaced: definition.namespaced,
        short_names: names.short_names.clone(),
        categories: names.categories.clone(),
        subresources: offered
            .filter_map(|(name, offer)| version.spec["subresources"].get(name).map(|_| offer))
            .collect(),
        selectable: selectable.collect(),
        columns: printer.columns(),
        counts_generations: true,
        needs_versions: true,
        topology: Topology::Custom(version.open_api.clone()),
        custom: Some(custom.clone()),
        stored_as,
        ..Kind::new(identity, envelope(), Box::new(Objects { custom, printer }))
    }
}

/// Stands in for the kind of an object whose definition is gone, so that a reader of the whole store can go on.
pub(crate) fn stray_kind(entry: &Entry) -> ApiResult<Kind> {
    struct Nothing;
    impl Strategy for Nothing {}

    let (object, resource) = (stored::json(entry)?, entry.key.trim_start_matches(KEY_ROOT));
    let identity =
        (object.text("apiVersion"), object.text("kind"), resource.split(['.', '/']).next().unwrap_or_default());
    let namespaced = object["metadata"].get("namespace").is_some();
    Ok(Kind { namespaced, ..Kind::new(identity, envelope(), Box::new(Nothing)) })
}

/// Unlike a built-in object, a custom one must say what it is.
pub(crate) fn check_markers(kind: &Kind, object: &Value) -> ApiResult<()> {
    match (object.text("kind"), object.text("apiVersion")) {
        ("", _) => Err(ApiError::bad_request("Object 'Kind' is missing in the body of the request")),
        (_, sent) if sent != kind.api_version => Err(ApiError::bad_request(format_args!(
            "the API version in the data ({sent}) does not match the expected API version ({})",
            kind.api_version
        ))),
        (sent, _) if sent != kind.name => {
            let mut problems = Problems::default();
            problems.invalid(Path::Root("kind"), sent, &format!("must be {}", kind.name));
            Err(ApiError::invalid(&kind.group, sent, object["metadata"].text("name"), &problems))
        }
        _ => Ok(()),
    }
}

struct Objects {
    custom: Custom,
    printer: Printer,
}

impl Objects {
    fn has_status(&self) -> bool {
        self.custom.version().spec["subresources"].get("status").is_some()
    }

    fn validate_scale(&self, object: &Value, fields: &[&str], problems: &mut Problems) {
        for (field, path) in fields.iter().map(|field| (*field, self.custom.scale().text(field))) {
            let value = stored::at(object, path.trim_start_matches('.'));
            let fault = match (field, value.as_i64()) {
                _ if path.is_empty() || value.is_null() => continue,
                ("labelSelectorPath", _) if value.is_string() => continue,
                ("labelSelectorPath", _) => "should be a string",
                (_, None | Some(..0)) => "should be a non-negative integer",
                (_, Some(count)) if i32::try_from(count).is_err() => "should be less than or equal to 2147483647",
                _ => continue,
            };
            problems.invalid(Path::Root(path), value.clone(), fault);
        }
    }
}

impl Strategy for Objects {
    fn conform(&self, _: &Kind, object: &mut Value) -> Vec<Finding> {
        whole_numbers(object);
        self.custom.version().schema().prune(object)
    }

    fn defaults(&self, object: &mut Value) {
        self.custom.version().schema().fill_defaults(object);
    }

    fn on_create(&self, object: &mut Value) -> ApiResult<()> {
        if self.has_status() {
            object.set("status", Value::Null);
        }
        Ok(())
    }

    fn asks_the_same(&self, new: &Value, old: &Value) -> bool {
        let is_apart = |name: &str| name == "metadata" || (name == "status" && self.has_status());
        let within = |one: &Value, other: &Value| {
            let mut members = one.as_object().into_iter().flatten();
            members.all(|(name, member)| is_apart(name) || other.get(name) == Some(member))
        };
        within(new, old) && within(old, new)
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        self.custom.version().schema().validate("", new, old, problems);
        self.validate_scale(new, &["specReplicasPath", "statusReplicasPath", "labelSelectorPath"], problems);
        Ok(())
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        self.custom.version().schema().validate_status(new, old, problems);
        self.validate_scale(new, &["statusReplicasPath", "labelSelectorPath"], problems);
        Ok(())
    }

    /// Inside the transaction, so that nothing slips in behind the cleanup of a definition that is going.
    fn allocate(&self, kind: &Kind, object: &mut Value, transaction: &Transaction<'_>) -> ApiResult<()> {
        let metadata = &object["metadata"];
        let definition = transaction.get(&self.custom.definition.key).ok_or_else(ApiError::no_such_route)?;
        if metadata.get("resourceVersion").is_none() && Summary::of(&definition)?.metadata.deletion_timestamp.is_some()
        {
            let cause = "create not allowed while custom resource definition is terminating";
            return Err(ApiError::forbidden(kind, metadata.text("name"), cause));
        }
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        Ok(self.printer.cells(&stored::json(entry)?, now))
    }
}
