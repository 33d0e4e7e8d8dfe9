//! The runtime without a daemon: it pulls images itself, and has runc start each process.
//!
//! The plane is the parent of the containers and holds their output, so they cannot go on without it.
//! `warden` sees to it that they do not.

mod accounting;
mod bundle;
mod console;
mod container;
mod exec;
mod helper;
mod host;
mod launch;
mod mounts;
mod namespaces;
mod options;
mod pod;
mod process;
mod rights;
mod runc;
mod streams;
mod user;
mod warden;

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

pub(crate) use helper::run_helper;
pub(in crate::plane::node) use options::OciOptions;
pub(crate) use warden::remove_leftovers;

use self::container::Container;
use self::host::Host;
use self::pod::Pod;
use super::{Call, ContainerSpec, Failure, Image, ImageSource, Notify, Runtime, Sandbox, SandboxSpec, Usage};
use crate::error::{Result, plain};
use crate::model::kube::stream::{Connection, Stdio};
use crate::plane::node::images::Store;
use crate::sys::files;

struct Oci {
    host: Arc<Host>,
    images: Store,
    pods: Mutex<HashMap<String, Arc<Pod>>>,
    notify: OnceLock<Notify>,
}

/// Fails with what to install.
pub(in crate::plane::node) async fn open(state_dir: &Path, options: &OciOptions) -> Result<Arc<dyn Runtime>> {
    let host = Arc::new(Host::examine(state_dir, options).await?);
    remove_leftovers(state_dir)?;
    warden::start(&host.folder, &host.runc)?;
    let images = Store::open(host.folder.join("images"))?;
    Ok(Arc::new(Oci { host, images, pods: Mutex::default(), notify: OnceLock::new() }))
}

impl Oci {
    fn pod(&self, uid: &str) -> Result<Arc<Pod>, Failure> {
        self.pods.lock().get(uid).cloned().ok_or_else(|| Failure("the pod has no sandbox".into()))
    }

    fn container(&self, uid: &str, id: &str) -> Result<Arc<Container>, Failure> {
        let found = self.pod(uid)?.containers().into_iter().find(|container| container.run.id == id);
        found.ok_or_else(|| Failure(format!("the pod has no container {id}")))
    }
}

fn uid_of(sandbox: &SandboxSpec) -> String {
    sandbox.pod.metadata.uid.clone().unwrap_or_default()
}

impl Runtime for Oci {
    fn name(&self) -> &'static str {
        "oci"
    }

    fn version(&self) -> String {
        format!("oci://{}", self.host.version)
    }

    fn on_change(&self, notify: Notify) {
        self.notify.get_or_init(|| notify);
    }

    fn sandboxes(&self) -> Call<'_, Vec<String>> {
        Box::pin(async { Ok(self.pods.lock().keys().cloned().collect()) })
    }

    fn sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, Option<Sandbox>> {
        Box::pin(async { Ok(self.pod(uid).ok().and_then(|pod| pod.report())) })
    }

    fn run_sandbox<'a>(&'a self, spec: &'a SandboxSpec) -> Call<'a, ()> {
        let new = |uid: &String| Arc::new(Pod::new(&self.host, uid));
        let pod = self.pods.lock().entry(uid_of(spec)).or_insert_with_key(new).clone();
        Box::pin(async move { pod.run(spec).await })
    }

    fn stop_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async {
            if let Ok(pod) = self.pod(uid) {
                pod.stop().await;
            }
            Ok(())
        })
    }

    fn remove_sandbox<'a>(&'a self, uid: &'a str) -> Call<'a, ()> {
        Box::pin(async move {
            if let Ok(pod) = self.pod(uid) {
                pod.stop().await;
                files::remove(&pod.folder).map_err(io::Error::other)?;
                self.pods.lock().remove(uid);
            }
            Ok(())
        })
    }

    fn image<'a>(&'a self, source: &'a ImageSource) -> Call<'a, Option<Image>> {
        Box::pin(async { Ok(self.images.find(source).await.map(|found| found.image)) })
    }

    fn pull<'a>(&'a self, _: &'a SandboxSpec, source: &'a ImageSource) -> Call<'a, Image> {
        Box::pin(async { Ok(self.images.pull(source).await?.image) })
    }

    fn start_container<'a>(&'a self, sandbox: &'a SandboxSpec, spec: &'a ContainerSpec) -> Call<'a, ()> {
        Box::pin(async move {
            let image = self.images.by_id(&spec.image.id);
            let image = image.ok_or_else(|| Failure(format!("the image {} is not on the node", spec.image_name)))?;
            let (uid, notify) = (uid_of(sandbox), self.notify.get().cloned());
            let pod = self.pod(&uid)?;
            Ok(pod.start(sandbox, spec, &image, move || notify.iter().for_each(|notify| notify(&uid))).await?)
        })
    }

    fn stop_container<'a>(&'a self, uid: &'a str, id: &'a str, grace: Duration) -> Call<'a, ()> {
        Box::pin(async move {
            if let Ok(container) = self.container(uid, id) {
                container.stop(grace).await;
            }
            Ok(())
        })
    }

    fn exec<'a>(&'a self, uid: &'a str, id: &'a str, command: &'a [String], io: Stdio) -> Call<'a, i32> {
        Box::pin(async move {
            let (container, entrance) = (self.container(uid, id)?, self.pod(uid)?.entrance()?);
            Ok(container.exec(entrance, command, io).await?)
        })
    }

    fn attach<'a>(&'a self, uid: &'a str, id: &'a str, io: Stdio) -> Call<'a, ()> {
        Box::pin(async move { Ok(self.container(uid, id)?.attach(io).await?) })
    }

    fn connect<'a>(&'a self, uid: &'a str, port: u16) -> Call<'a, Connection> {
        Box::pin(async move {
            let stream = self.pod(uid)?.connect(port).await;
            let stream =
                stream.map_err(|cause| Failure(format!("cannot connect to port {port}: {}", plain(&cause))))?;
            stream.set_nodelay(true)?;
            Ok(Box::new(stream) as Connection)
        })
    }

    fn usage<'a>(&'a self, uid: &'a str) -> Call<'a, Vec<Usage>> {
        Box::pin(async { Ok(self.pod(uid)?.containers().iter().filter_map(|container| container.usage()).collect()) })
    }
}
