//! The three services behind their ports. They are started anew when the state is replaced, so no cache or controller
//! can carry anything over.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use http::{StatusCode, header};
use tokio::sync::{RwLock, RwLockWriteGuard};
use tokio::task::JoinSet;
use tower::ServiceExt;

use super::clock::Clock;
use super::control::{self, Parts};
use super::era::Era;
use super::identity::Identity;
use super::node::Kubelet;
use super::reception::Service;
use super::store::Store;
use super::{ClusterOptions, Ground, ImageOptions, Pki, image, journal, kubernetes, snapshot};
use crate::error::Result;
use crate::model::secret::Secret;

/// How long requests that are under way may take to finish before a restore cuts them off.
const GRACE: Duration = Duration::from_millis(500);

/// What the services are started with each time.
pub(super) struct Setup {
    pub(super) pki: Arc<Pki>,
    pub(super) admin_password: Secret,
    pub(super) cluster: ClusterOptions,
    pub(super) image: ImageOptions,
}

pub(super) struct Services {
    setup: Setup,
    /// Each request holds it for reading until its answer begins.
    running: RwLock<Result<Running>>,
}

struct Running {
    parts: Arc<Parts>,
    identity: Router,
    image: Router,
    registry: Router,
    kubernetes: Router,
    kubelet: Arc<Kubelet>,
    tasks: JoinSet<()>,
}

/// Nothing is served or written until [`Self::resume`]; requests wait.
pub(super) struct Paused<'a> {
    setup: &'a Setup,
    running: RwLockWriteGuard<'a, Result<Running>>,
    /// Those that have stopped.
    pub(super) parts: Arc<Parts>,
    /// The only handle that can still write.
    pub(super) store: Store,
}

impl Running {
    async fn start(ground: Ground, setup: &Setup) -> Result<Self> {
        snapshot::finish_restore(&ground)?;
        let identity = Identity::open(ground.clone(), &setup.admin_password).await?;
        let images = image::open(ground.clone(), identity.clone(), setup.image.clone()).await?;
        let mut tasks = JoinSet::new();
        let registry = images.registry();
        let (api, cluster, kubelet) =
            kubernetes::start(&ground, identity.clone(), registry.clone(), &setup.pki, &setup.cluster, &mut tasks)
                .await?;
        let parts = Arc::new(Parts { ground, identity, images, cluster });
        let (identity, image) = (parts.identity.router(), parts.images.router());
        Ok(Self {
            identity,
            image,
            registry: registry.router(),
            kubernetes: api.merge(control::router(&parts)),
            kubelet,
            parts,
            tasks,
        })
    }
}

impl Services {
    pub(super) async fn start(ground: Ground, setup: Setup) -> Result<Arc<Self>> {
        let running = Running::start(ground, &setup).await?;
        Ok(Arc::new(Self { setup, running: RwLock::new(Ok(running)) }))
    }

    pub(super) fn router(self: &Arc<Self>, service: Service) -> Router {
        self.serving(match service {
            Service::Identity => |running| &running.identity,
            Service::Image => |running| &running.image,
            Service::Kubernetes => |running| &running.kubernetes,
        })
    }

    pub(super) fn registry_router(self: &Arc<Self>) -> Router {
        self.serving(|running| &running.registry)
    }

    fn serving(self: &Arc<Self>, router: fn(&Running) -> &Router) -> Router {
        let services = self.clone();
        Router::new().fallback(move |request| services.answer(router, request))
    }

    async fn answer(self: Arc<Self>, router: fn(&Running) -> &Router, request: Request) -> Response {
        let running = self.running.read().await;
        let running = match &*running {
            Ok(running) => running,
            Err(failure) => return (StatusCode::SERVICE_UNAVAILABLE, failure.to_string()).into_response(),
        };
        match running.parts.ground.era.within(router(running).clone().oneshot(request)).await {
            Some(Ok(response)) => response,
            None => {
                let text = "the plane's state was replaced during this request";
                (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "1")], text).into_response()
            }
        }
    }

    pub(super) async fn parts(&self) -> Result<Arc<Parts>> {
        self.running.read().await.as_ref().map(|running| running.parts.clone()).map_err(Clone::clone)
    }

    pub(super) async fn pause(&self) -> Result<Paused<'_>> {
        self.halt(GRACE).await
    }

    pub(super) async fn stop(&self, is_ephemeral: bool) {
        // Services that failed to start have nothing to stop.
        let Ok(paused) = self.halt(Duration::ZERO).await else { return };
        if is_ephemeral {
            paused.parts.images.remove_outside_bytes().await;
        }
    }

    async fn halt(&self, grace: Duration) -> Result<Paused<'_>> {
        let era = self.parts().await?.ground.era.clone();
        let mut alone = std::pin::pin!(self.running.write());
        let mut guard = match tokio::time::timeout(grace, &mut alone).await {
            Ok(guard) => guard,
            Err(_) => tokio::join!(alone, era.end()).0,
        };
        let running = guard.as_mut().map_err(|failure| failure.clone())?;
        let parts = running.parts.clone();
        parts.ground.era.end().await;
        running.tasks.shutdown().await;
        Box::pin(running.kubelet.vacate()).await;
        Ok(Paused { setup: &self.setup, store: parts.ground.store.take_over(), parts, running: guard })
    }
}

impl Paused<'_> {
    /// Starts the services on whatever the store now holds.
    pub(super) async fn resume(mut self) -> Result<()> {
        let (clock, era) = (Clock::new(&self.store), Era::default());
        let ground = Ground { store: self.store, clock, era, ..self.parts.ground.clone() };
        *self.running = Running::start(ground, self.setup).await.map_err(|cause| {
            journal::error(format_args!("the services cannot start again: {cause}"));
            cause.context("the plane's services cannot start again").hint("put that right and restart the plane")
        });
        self.running.as_ref().map(drop).map_err(Clone::clone)
    }
}
