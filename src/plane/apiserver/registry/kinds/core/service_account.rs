use jiff::Timestamp;
use k8s_openapi::api::core::v1::ServiceAccount;
use serde_json::Value;

use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Column, Kind, Strategy, Subresource, age, column};
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::stored;
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[column("Name"), column("Secrets"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<ServiceAccount>(Accounts)
        .short_names(&["sa"])
        .columns(COLUMNS)
        .subresources(&[Subresource::Token])
        .returning_deleted()
}

struct Accounts;

impl Strategy for Accounts {
    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let account = stored::typed::<ServiceAccount>(entry)?;
        Ok(row![account.metadata.name, account.secrets.iter().flatten().count(), age(&account.metadata, now)])
    }
}
