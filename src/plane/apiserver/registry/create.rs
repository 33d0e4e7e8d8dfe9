//! Making an object.

use serde_json::Value;

use super::update::check_name;
use super::{Kind, Part, Registry, Target, Write, Written, accept, generate_name, metadata, ownership, put, validate};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::ownership::Owners;
use crate::plane::apiserver::admission::{Operation, Request};
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult, admission, quota};
use crate::plane::store::{Reader, Transaction};

/// Generated names rarely collide, and never this often.
const NAME_ATTEMPTS: usize = 8;

impl Registry {
    pub(crate) async fn create(
        &self,
        kind: &Kind,
        namespace: &str,
        mut object: Value,
        write: &mut Write,
    ) -> ApiResult<Written> {
        let owners = self.accept_new(kind, namespace, &mut object, write)?;
        self.insert(kind, namespace, object, &owners, write).await
    }

    pub(crate) async fn put_new(&self, target: Target<'_>, mut object: Value, write: &mut Write) -> ApiResult<Written> {
        let owners = self.accept_new(target.kind, target.namespace, &mut object, write)?;
        self.create_in_place(target, object, &owners, write).await
    }

    fn accept_new(&self, kind: &Kind, namespace: &str, object: &mut Value, write: &mut Write) -> ApiResult<Owners> {
        let mut owners = ownership::take_sent(object).unwrap_or_default();
        accept(kind, namespace, object, write)?;
        owners.record_update(self.author(kind, Part::Main, write), None, object);
        Ok(owners)
    }

    /// For an apply or a PUT that found nothing at its URL.
    pub(super) async fn create_in_place(
        &self,
        target: Target<'_>,
        mut object: Value,
        owners: &Owners,
        write: &mut Write,
    ) -> ApiResult<Written> {
        if let Some(uid) = object["metadata"]["uid"].as_str() {
            let cause =
                format!("uid mismatch: the provided object specified UID {uid}, and no existing object was found");
            return Err(ApiError::conflict(target.kind, target.name, cause));
        }
        check_name(target, &object)?;
        object["metadata"].set("resourceVersion", Value::Null);
        self.insert(target.kind, target.namespace, object, owners, write).await
    }

    async fn insert(
        &self,
        kind: &Kind,
        namespace: &str,
        mut object: Value,
        owners: &Owners,
        write: &mut Write,
    ) -> ApiResult<Written> {
        let owners = ownership::encode(owners)?;
        let given_name = object["metadata"].text("name").to_owned();
        let target = Target { kind, namespace, name: &given_name };
        let mut request =
            Request { registry: self, target, operation: Operation::Create, subresource: "", old: None, write };
        admission::mutate(&mut request, &mut object).await?;

        let metadata = &mut object["metadata"];
        if metadata.get("resourceVersion").is_some() {
            return Err(ApiError::new(
                Why::InternalError,
                "resourceVersion should not be set on objects to be created",
            ));
        }
        metadata::OWNED.iter().for_each(|field| metadata.set(field, Value::Null));
        metadata.set("uid", uuid::Uuid::new_v4().to_string());
        metadata.set("creationTimestamp", edit::time(self.clock.now()));
        metadata.set("generation", kind.counts_generations.then_some(1));
        let prefix = metadata
            .get("generateName")
            .filter(|_| metadata.get("name").is_none())
            .and_then(Value::as_str)
            .map(str::to_owned);
        metadata.default_to("name", prefix.as_deref().map(generate_name));
        if prefix.is_some() {
            // Some defaults repeat the name.
            kind.strategy.defaults(&mut object);
        }

        kind.strategy.on_create(&mut object)?;
        validate(kind, &object, None, Part::Main)?;
        request.target.name = object["metadata"].text("name");
        admission::validate(&mut request, &object).await?;
        write.warnings.extend(kind.strategy.warnings(&object));

        self.prepare(kind, &mut object).await?;
        let work = |transaction: &mut Transaction<'_>| {
            let kind = kind.stored();
            // Again, and now for certain: nothing may slip into a namespace that is being emptied.
            admission::namespace::require_active(self, transaction, kind, &object)?;
            for _ in 0..NAME_ATTEMPTS {
                let key = kind.key(namespace, object["metadata"].text("name"));
                match (transaction.get(&key), &prefix) {
                    (None, _) => {
                        quota::charge(self, transaction, (kind, &key), &object, write.dry_run)?;
                        return put(transaction, kind, &key, (&mut object, &owners), write.dry_run);
                    }
                    (Some(_), None) => break,
                    (Some(_), Some(prefix)) => {
                        object["metadata"].set("name", generate_name(prefix));
                        kind.strategy.defaults(&mut object);
                    }
                }
            }
            Err(ApiError::already_exists(kind, object["metadata"].text("name")))
        };
        self.show_written(kind, self.store.transact(work).await?).await
    }
}
