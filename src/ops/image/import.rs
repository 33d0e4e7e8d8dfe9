//! Starts an import, and follows it store by store.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::image::{Image, Images};
use crate::error::{Error, Reason, Result};
use crate::output::progress::Progress;

/// Set while an import runs.
const LOCK: &str = "os_glance_import_task";
const WAITING: &str = "os_glance_importing_to_stores";
const FAILED: &str = "os_glance_failed_import";

pub(crate) struct Import {
    /// The method's `name` and its parameters.
    pub(crate) method: Value,
    pub(crate) stores: Vec<String>,
    pub(crate) all_stores: bool,
    pub(crate) allow_failure: bool,
    pub(crate) wait: bool,
}

/// Glance has no watch, so it is asked often at first and then once a second.
#[derive(Default)]
pub(super) struct Pace(Duration);

impl Pace {
    pub(super) async fn wait(&mut self) {
        self.0 = (self.0 * 3 / 2).clamp(Duration::from_millis(10), Duration::from_secs(1));
        tokio::time::sleep(self.0).await;
    }
}

/// With `wait`, returns the image once the import has ended, and fails if any store did.
pub(crate) async fn import(images: Images<'_>, id: &str, asked: Import, progress: Progress) -> Result<Option<Image>> {
    let mut request = json!({"method": asked.method});
    // A Glance without named stores refuses these keys.
    if asked.all_stores || !asked.stores.is_empty() {
        request["all_stores_must_succeed"] = (!asked.allow_failure).into();
        match asked.all_stores {
            true => request["all_stores"] = true.into(),
            false => request["stores"] = asked.stores.into(),
        }
    }
    if !asked.wait {
        return images.import(id, &request).await.map(|()| None);
    }
    let earlier = images.tasks_of(id).await?;
    images.import(id, &request).await?;

    let (mut pace, mut reported) = (Pace::default(), BTreeMap::new());
    loop {
        // In this order the image is never older than the task.
        let mut tasks = images.tasks_of(id).await?.into_iter();
        let task = tasks.find(|task| earlier.iter().all(|old| old["id"] != task["id"])).unwrap_or_default();
        let image = images.get(id).await?;
        let has_ended = match task["status"].as_str() {
            Some(status) => matches!(status, "success" | "failure"),
            None => image.status() != "importing" && image.text(WAITING).is_empty() && image.text(LOCK).is_empty(),
        };
        let mut failed = Vec::new();
        for store in targets(&task, &image) {
            let state = match image.listed("stores").any(|held| held == store) {
                true if task["status"] != "failure" => "done",
                _ if has_ended => "failed",
                _ if image.listed(WAITING).next() == Some(store) => "importing",
                _ => continue,
            };
            if reported.insert(store.to_owned(), state) != Some(state) {
                progress.note(format_args!("Store {store}: {state}"));
            }
            failed.extend((state == "failed").then_some(store));
        }
        if has_ended {
            return verdict(&task, &image, &failed).map(|()| Some(image.clone()));
        }
        pace.wait().await;
    }
}

/// The stores that the import is for, as far as the server tells.
fn targets<'a>(task: &'a Value, image: &'a Image) -> Vec<&'a str> {
    match task["input"]["backend"].as_array() {
        Some(stores) => stores.iter().filter_map(Value::as_str).collect(),
        None => [WAITING, FAILED].into_iter().flat_map(|name| image.listed(name)).collect(),
    }
}

fn verdict(task: &Value, image: &Image, failed: &[&str]) -> Result<()> {
    if task["status"] != "failure" && failed.is_empty() && image.status() == "active" {
        return Ok(());
    }
    let reason = task["message"].as_str().filter(|message| !message.is_empty()).unwrap_or("Glance gives no reason");
    let place = if failed.is_empty() { String::new() } else { format!(" to {}", failed.join(", ")) };
    let error = Error::new(Reason::Failed, format!("the import{place} failed: {}", reason.trim_end_matches('.')));
    Err(match image.status() {
        "active" => error.hint(format!("the image is active in {}", image.text("stores"))),
        _ => error.hint("mend the cause and try again"),
    })
}
