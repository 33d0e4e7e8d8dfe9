//! How an import shows in its image: the three `os_glance_*` properties.

use crate::plane::image::Glance;
use crate::plane::image::catalogue::{Image, Status, Task, TaskStatus};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::store::{Reader, Transaction};

/// Holds the running task's id, and keeps a second import out.
const TASK: &str = "os_glance_import_task";
const WAITING: &str = "os_glance_importing_to_stores";
const FAILED: &str = "os_glance_failed_import";

pub(super) fn start(image: &mut Image, task_id: &str, stores: &[String]) -> Outcome<()> {
    if image.properties.insert(TASK.to_owned(), task_id.to_owned()).is_some() {
        return Err(Fault::conflict("Image has active task"));
    }
    if image.status != Status::Active {
        image.status = Status::Importing;
    }
    show(image, stores, &[]);
    Ok(())
}

pub(super) fn show(image: &mut Image, waiting: &[String], failed: &[String]) {
    image.properties.insert(WAITING.to_owned(), waiting.join(","));
    image.properties.insert(FAILED.to_owned(), failed.join(","));
}

/// Frees the image. One that got no data is queued again.
pub(super) fn end(image: &mut Image, failed: &[String]) {
    image.properties.remove(TASK);
    show(image, &[], failed);
    if image.status == Status::Importing {
        (image.status, image.size) = (Status::Queued, None);
    }
}

/// Fails a task, and with it every store that it had not reached.
pub(in crate::plane::image) async fn abandon(glance: &Glance, task: &Task, fault: &Fault) -> Outcome<()> {
    let now = glance.ground.clock.now();
    let fail = |tx: &mut Transaction<'_>| {
        tx.save(&task.moved_to(TaskStatus::Failure, fault.message.clone(), now));
        let Some(image) = tx.record::<Image>(&task.image_id) else { return Ok(()) };
        let mut image = Image::clone(&image);
        let listed = [FAILED, WAITING].into_iter().filter_map(|name| image.properties.get(name));
        let failed: Vec<_> = listed.filter(|stores| !stores.is_empty()).cloned().collect();
        end(&mut image, &failed);
        image.updated_at = now;
        tx.save(&image);
        Ok(())
    };
    glance.ground.store.transact(fail).await
}
