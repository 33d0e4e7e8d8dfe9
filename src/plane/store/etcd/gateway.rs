//! The two calls of etcd's JSON gateway that the log needs.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::{Client, Url};
use serde_json::{Value, json};
use tokio::runtime::Handle;

use crate::model::kube::edit::Edit;
use crate::plane::calls;
use crate::sys::tls::TlsSettings;

const PATIENCE: Duration = Duration::from_secs(20);
const PAGE: usize = 500;

pub(super) enum Operation {
    Put(String, Vec<u8>),
    Delete(String),
    DeleteUnder(String),
}

/// What must hold of a key's value for a transaction to take effect.
pub(super) enum Guard<'a> {
    Is(&'a str, &'a str),
    SortsBefore(&'a str, &'a str),
}

/// Its calls block, so they are for threads outside the runtime.
pub(super) struct Gateway {
    pub(super) url: Url,
    client: Client,
    runtime: Handle,
}

impl Gateway {
    pub(super) fn new(url: &Url) -> Result<Self, String> {
        Ok(Self { url: url.clone(), client: calls::client(TlsSettings::default())?, runtime: Handle::current() })
    }

    fn call(&self, method: &str, body: &Value) -> Result<Value, String> {
        let url = format!("{}/v3/kv/{method}", self.url.as_str().trim_end_matches('/'));
        let (status, bytes) = self
            .runtime
            .block_on(async {
                let response = self.client.post(url).json(body).timeout(PATIENCE).send().await?;
                Ok((response.status(), response.bytes().await?))
            })
            .map_err(calls::cause)?;
        match serde_json::from_slice::<Value>(&bytes) {
            Ok(answer) if status.is_success() && answer.get("header").is_some() => Ok(answer),
            Ok(answer) if !answer.text("message").is_empty() => Err(answer.text("message").to_owned()),
            _ => Err(format!("it answered {status}, and not as etcd 3.4 or later does")),
        }
    }

    /// Each key without `prefix`, and its value.
    pub(super) fn read_under(&self, prefix: &str) -> Result<Vec<(String, Vec<u8>)>, String> {
        let (mut found, mut from) = (Vec::new(), prefix.to_owned());
        loop {
            let range = json!({"key": STANDARD.encode(&from), "range_end": end_of(prefix), "limit": PAGE});
            let page = self.call("range", &range)?;
            for pair in page.items("kvs") {
                let [key, value] = ["key", "value"].map(|part| STANDARD.decode(pair.text(part)).ok());
                let key = key.and_then(|key| String::from_utf8(key).ok());
                let (key, value) = key.zip(value).ok_or("it holds a key that is not the plane's")?;
                found.push((key.strip_prefix(prefix).unwrap_or(&key).to_owned(), value));
                from = key + "\0";
            }
            if page["more"] != true {
                return Ok(found);
            }
        }
    }

    /// Whether the guards held, and so the operations were made.
    pub(super) fn transact(&self, guards: &[Guard<'_>], operations: &[&Operation]) -> Result<bool, String> {
        let compare = guards.iter().map(|guard| {
            let (result, key, value) = match guard {
                Guard::Is(key, value) => ("EQUAL", key, value),
                Guard::SortsBefore(key, value) => ("LESS", key, value),
            };
            json!({"target": "VALUE", "result": result, "key": STANDARD.encode(key), "value": STANDARD.encode(value)})
        });
        let success = operations.iter().map(|operation| match operation {
            Operation::Put(key, value) => {
                json!({"requestPut": {"key": STANDARD.encode(key), "value": STANDARD.encode(value)}})
            }
            Operation::Delete(key) => json!({"requestDeleteRange": {"key": STANDARD.encode(key)}}),
            Operation::DeleteUnder(prefix) => {
                json!({"requestDeleteRange": {"key": STANDARD.encode(prefix), "range_end": end_of(prefix)}})
            }
        });
        let body = json!({"compare": compare.collect::<Value>(), "success": success.collect::<Value>()});
        Ok(self.call("txn", &body)?["succeeded"] == true)
    }
}

impl Operation {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Put(key, value) => key.len() + value.len(),
            Self::Delete(key) | Self::DeleteUnder(key) => key.len(),
        }
    }
}

/// No UTF-8 text holds this byte.
fn end_of(prefix: &str) -> String {
    STANDARD.encode([prefix.as_bytes(), &[0xff]].concat())
}
