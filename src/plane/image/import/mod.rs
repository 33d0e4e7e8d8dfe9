//! Imports: fetched, passed through the plugins, judged and stored in the background.

mod job;
mod plugins;
mod progress;
mod request;

use std::sync::Arc;

use serde_json::json;
use tokio::sync::Semaphore;

pub(super) use plugins::CONVERTIBLE;
pub(super) use progress::abandon;
pub(super) use request::{METHODS, Request};

use super::catalogue::{Requester, Status, Task, TaskStatus};
use super::fault::{Fault, Outcome};
use super::{Glance, ImageOptions};
use crate::error::Result;
use crate::informer::Activity;
use crate::plane::store::Reader;
use job::Job;
use plugins::Plugin;
use request::Method;

/// How many imports run at once; the others are pending.
const WORKERS: usize = 4;

pub(super) struct Importer {
    plugins: Vec<Box<dyn Plugin>>,
    workers: Semaphore,
    pub(super) activity: Activity,
}

impl Importer {
    pub(super) async fn new(options: &ImageOptions) -> Result<Self> {
        Ok(Self {
            plugins: plugins::chosen(options).await?,
            workers: Semaphore::new(WORKERS),
            activity: Activity::default(),
        })
    }
}

/// Claims the image for the import and returns; the rest shows in the image and its task.
pub(super) async fn begin(
    glance: &Arc<Glance>,
    who: &Requester,
    image_id: &str,
    request_id: &str,
    mut request: Request,
) -> Outcome<()> {
    let image = glance.image(who, image_id)?;
    who.may_change(&image)?;
    match &request.method {
        Method::Copy => who.must_be_admin("copy an image to another store")?,
        Method::Web(url) | Method::Location { url, .. } => glance.web.check(url).await?,
        Method::Staged => {}
    }
    let now = glance.ground.clock.now();
    let mut task = Task {
        id: uuid::Uuid::new_v4().to_string(),
        kind: request.task_kind().to_owned(),
        status: TaskStatus::Pending,
        image_id: image.id.clone(),
        owner: who.project.clone(),
        user_id: who.user.clone(),
        request_id: request_id.to_owned(),
        input: json!({}),
        message: String::new(),
        created_at: now,
        updated_at: now,
        expires_at: None,
    };
    let claimed = glance.change(image_id, |image, tx| {
        let needed = request.method.needs();
        if image.status != needed || (needed == Status::Uploading && image.size.is_none()) {
            let needed = if needed == Status::Uploading { "staged" } else { needed.name() };
            return Err(Fault::conflict(format!(
                "Image needs to be {needed} for this, and is {}",
                image.status.name()
            )));
        }
        image.formats().map_err(|fault| Fault::conflict(fault.message))?;
        match request.stores.iter().find(|store| image.is_in(store)) {
            Some(_) if request.all_stores => request.stores.retain(|store| !image.is_in(store)),
            Some(store) => return Err(Fault::bad_request(format!("Image is already present at store '{store}'"))),
            None => {}
        }
        if !request.stores.is_empty() {
            progress::start(image, &task.id, &request.stores)?;
            task.input = request.task_input(image_id);
            tx.save(&task);
        }
        for expired in tx.records::<Task>().iter().filter(|task| task.has_expired(now)) {
            tx.remove::<Task>(&expired.id);
        }
        Ok(())
    });
    let image = claimed.await?;
    if !request.stores.is_empty() {
        let name = format!("the import of the image {image_id}");
        let worker = glance.importer.activity.worker(move || name.clone());
        let job = Job { glance: glance.clone(), image, task, request, by_admin: who.is_admin };
        glance.ground.era.spawn(async move {
            job.run().await;
            drop(worker);
        });
    }
    Ok(())
}
