//! Another context or project, for this dashboard alone. No file is changed.

use crate::client::config::clouds::keys::SCOPES;
use crate::client::identity::{Kind, id_of};
use crate::client::{Selection, Session};
use crate::error::{Error, Result};
use crate::tui::feed::own_projects;
use crate::tui::state::Destination;

/// Fails if the new place is of no use, so that the old one stays.
pub(super) async fn to(session: &Session, destination: &Destination) -> Result<Session> {
    let with = |selection| Session::new(session.home.clone(), session.env.clone(), selection, session.user.clone());
    let mut selection = session.selection.clone();
    match destination {
        Destination::Again => Ok(with(selection)),
        Destination::Context(name) => {
            // What the flags said of the first target, its password and its certificates, is not meant for another.
            let Selection { tokens_in_memory, kubeconfig, request_timeout, .. } = selection;
            let context = Some(name.clone());
            let next = with(Selection { context, tokens_in_memory, kubeconfig, request_timeout, ..Default::default() });
            if next.contexts().cluster_of(name)?.is_some() {
                next.kube()?;
            }
            if next.contexts().cloud_of(name)?.is_some() {
                next.cloud()?;
            }
            Ok(next)
        }
        Destination::Project(name) => {
            let own = own_projects(&*session.cloud()?).await?;
            let project = Kind::PROJECT.among(own, name, None).map_err(|error| match error.code {
                Some(404) => Error::http(404, "you have no role on such a project"),
                _ => error,
            })?;
            selection.os_settings.retain(|key, _| !SCOPES.contains(&key.as_str()));
            selection.os_settings.insert("project_id".to_owned(), id_of(&project).to_owned());
            let next = with(selection);
            match &next.cloud()?.token().await?.details.project {
                Some(scope) if scope.id == id_of(&project) => Ok(next),
                _ => Err(Error::invalid("these credentials work only in the project that they were made in")),
            }
        }
    }
}
