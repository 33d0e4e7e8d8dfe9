//! Which objects of a kind a list, watch or collection delete is about.

use std::sync::Arc;

use super::Call;
use crate::model::kube::selector::{self, FieldTerm, Selector};
use crate::plane::apiserver::registry::{Facets, Kind};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Entry;

enum Field {
    Name,
    Namespace,
    /// An index into the kind's selectable fields.
    Own(usize),
}

pub(super) struct Selection {
    kind: Arc<Kind>,
    labels: Selector,
    fields: Vec<(Field, FieldTerm)>,
}

impl Selection {
    pub(super) fn of(call: &Call<'_>) -> ApiResult<Self> {
        let text = |name| call.query.get(name).unwrap_or_default();
        let resolve = |term: FieldTerm| {
            let field = match term.field.as_str() {
                "metadata.name" => Some(Field::Name),
                "metadata.namespace" => Some(Field::Namespace),
                name => call.kind.selectable.iter().position(|field| field.name == name).map(Field::Own),
            };
            let field = field.ok_or_else(|| format!("field label not supported: {}", term.field))?;
            Ok((field, term))
        };
        let fields =
            selector::parse_fields(text("fieldSelector")).and_then(|terms| terms.into_iter().map(resolve).collect());
        Ok(Self {
            kind: call.kind.clone(),
            labels: text("labelSelector").parse().map_err(ApiError::bad_request)?,
            fields: fields.map_err(ApiError::bad_request)?,
        })
    }

    pub(super) fn is_everything(&self) -> bool {
        self.labels.is_empty() && self.fields.is_empty()
    }

    pub(super) fn matches(&self, entry: &Entry) -> ApiResult<bool> {
        if self.is_everything() {
            return Ok(true);
        }
        let facets = Facets::of(entry, &self.kind)?;
        let holds = |(field, term): &(Field, FieldTerm)| {
            let value = match field {
                Field::Name => Some(facets.name.as_str()),
                Field::Namespace => Some(facets.namespace.as_str()),
                Field::Own(index) => facets.fields().nth(*index),
            };
            (value == Some(term.value.as_str())) == term.equal
        };
        Ok(self.labels.matches(facets.labels.as_deref()) && self.fields.iter().all(holds))
    }
}
