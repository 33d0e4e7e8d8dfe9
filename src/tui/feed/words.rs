//! The names that complete what is typed. Whatever cannot be had is left out.

use serde_json::Value;

use super::{Outlet, own_projects, rows};
use crate::client::Session;
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::tui::kinds;
use crate::tui::state::{News, Vocabulary};

pub(super) async fn feed(session: &Session, out: &Outlet) -> Result<()> {
    let tell = async |vocabulary, words: Result<Vec<String>>| {
        if let Ok(words) = words {
            out.send(News::Words(vocabulary, words)).await;
        }
    };
    let names = |objects: Vec<Value>, key: &str| objects.iter().map(|object| object[key].shown()).collect();
    tell(Vocabulary::Contexts, session.contexts().names().map(Vec::from_iter)).await;
    let of_cluster = async {
        // The stored kinds come at once, and the cluster's, with any new CRD, a moment later.
        tell(Vocabulary::Kinds, kind_names(session, true).await).await;
        tell(Vocabulary::Namespaces, rows::namespace_names(&*session.kube()?).await).await;
        tell(Vocabulary::Kinds, kind_names(session, false).await).await;
        Result::<()>::Ok(())
    };
    let of_cloud = async {
        let cloud = session.cloud()?;
        tell(Vocabulary::Projects, own_projects(&cloud).await.map(|projects| names(projects, "name"))).await;
        tell(Vocabulary::Stores, cloud.images().stores(false).await.map(|stores| names(stores, "id"))).await;
        Result::<()>::Ok(())
    };
    let _ = tokio::join!(of_cluster, of_cloud);
    Ok(())
}

/// Each kind by its plural, and with its group where another has taken that.
async fn kind_names(session: &Session, stored: bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for resource in session.kube()?.catalog(&move |_| stored).await?.preferred() {
        let (plural, qualified) = (resource.plural.clone(), resource.qualified(&resource.plural));
        let is_taken = names.contains(&plural) || !["", qualified.as_str()].contains(&kinds::named(&plural).name);
        if resource.verbs.is_empty() || resource.verbs.iter().any(|verb| verb == "list") {
            names.push(if is_taken { qualified } else { plural });
        }
    }
    names.sort();
    Ok(names)
}
