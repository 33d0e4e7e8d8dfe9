//! Who is pulling: a runtime with the node's login, or a user with Keystone's.

use aws_lc_rs::hmac;
use http::header::AUTHORIZATION;
use http::{HeaderMap, Method};
use serde_json::{Value, json};

use super::ImageRegistry;
use super::lookup::Viewer;
use crate::model::oci::logins::{self, Login};
use crate::model::secret::Secret;
use crate::plane::DEFAULT_DOMAIN;
use crate::plane::identity::Access;
use crate::plane::image::catalogue::Requester;

pub(super) const NODE_USER: &str = "node";

impl ImageRegistry {
    fn key(&self) -> &hmac::Key {
        self.key.get_or_init(|| hmac::Key::new(hmac::HMAC_SHA256, &rand::random::<[u8; 32]>()))
    }

    /// Its password is a token for that one image.
    pub(super) fn node_login(&self, image_id: &str) -> Login {
        let signature = hex::encode(hmac::sign(self.key(), image_id.as_bytes()));
        (NODE_USER.to_owned(), Secret::new(format!("{image_id}.{signature}")))
    }

    /// The token that a request carries, or that its user name and password earn, and whose it is.
    pub(super) async fn authenticate(&self, headers: &HeaderMap) -> Option<(String, Viewer<'static>)> {
        let (scheme, proof) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        let with_viewer = |token: &str| Some((token.to_owned(), self.viewer(token)?));
        if scheme.eq_ignore_ascii_case("bearer") {
            return with_viewer(proof.trim());
        }
        let (user, password) = logins::basic(proof).filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
        match with_viewer(password.expose()) {
            None => with_viewer(&self.glance.identity.log_in(&self.auth(&user, password.expose())).await?),
            known => known,
        }
    }

    fn viewer(&self, token: &str) -> Option<Viewer<'static>> {
        if let Some((image_id, signature)) = token.rsplit_once('.') {
            hmac::verify(self.key(), image_id.as_bytes(), &hex::decode(signature).ok()?).ok()?;
            return Some(Viewer::Runtime { image_id: image_id.to_owned() });
        }
        // Finding an image by its name is listing.
        let access = Access { service: "image", method: &Method::GET, path: "/v2/images" };
        let caller = self.glance.identity.authenticate(token, &access)?;
        Some(Viewer::User { name: caller.unique_name.clone(), token: token.to_owned(), who: Requester::of(&caller) })
    }

    /// What Keystone is asked for `[[DOMAIN/]PROJECT/]USER`, or for an application credential's id.
    fn auth(&self, name: &str, secret: &str) -> Value {
        if self.glance.identity.is_application_credential(name) {
            let credential = json!({"id": name, "secret": secret});
            return json!({"identity": {"methods": ["application_credential"], "application_credential": credential}});
        }
        let mut parts = name.rsplitn(3, '/');
        let (user, project, domain) =
            (parts.next(), parts.next(), json!({"name": parts.next().unwrap_or(DEFAULT_DOMAIN)}));
        let user = json!({"name": user, "domain": domain, "password": secret});
        let mut auth = json!({"identity": {"methods": ["password"], "password": {"user": user}}});
        if let Some(project) = project {
            auth["scope"] = json!({"project": {"name": project, "domain": domain}});
        }
        auth
    }
}
