//! Logging in with what Keystone checks itself, alone or combined, and going on from an auth receipt.

use reqwest::header::HeaderName;
use reqwest::{Response, StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Authenticator;
use super::tokens::login_call;
use crate::client::identity::scope::{Domain, Scope};
use crate::client::identity::token::Token;
use crate::error::{Error, Result};
use crate::model::secret::Secret;

pub(super) const RECEIPT: HeaderName = HeaderName::from_static("openstack-auth-receipt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Factor {
    Password,
    Totp,
    ApplicationCredential,
    Token,
}

impl Factor {
    /// Reads both an `auth_type` and Keystone's name for the method.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.trim().trim_start_matches("v3").replace('_', "");
        let all = [Self::Password, Self::Totp, Self::ApplicationCredential, Self::Token];
        all.into_iter().find(|factor| factor.method().replace('_', "") == name)
    }

    fn method(self) -> &'static str {
        match self {
            Self::Password => "password",
            Self::Totp => "totp",
            Self::ApplicationCredential => "application_credential",
            Self::Token => "token",
        }
    }

    pub(super) fn secret_key(self) -> &'static str {
        match self {
            Self::Totp => "passcode",
            Self::ApplicationCredential => "application_credential_secret",
            Self::Password | Self::Token => self.method(),
        }
    }
}

impl Authenticator {
    pub(super) async fn prove(&self, factors: &[Factor], scope: &Scope, password: Option<&Secret>) -> Result<Token> {
        let mut factors = factors.to_vec();
        let mut response = self.send(&login_call(self.proofs(&factors, password)?, scope)).await?;
        let receipt = response.headers().get(RECEIPT).filter(|_| response.status() == StatusCode::UNAUTHORIZED);
        if let Some(receipt) = receipt.cloned() {
            factors = self.still_needed(&factors, response).await?;
            response = self.send(&login_call(self.proofs(&factors, password)?, scope).header(RECEIPT, receipt)).await?;
        }
        self.token_from(response, None).await.map_err(|error| match error.code {
            Some(401) => self.refused(&factors, scope),
            Some(404) if factors.contains(&Factor::ApplicationCredential) => self.refused(&factors, scope),
            Some(300..=399 | 404 | 405) if error.hint.is_none() => {
                error.context(format_args!("cannot log in at {}", self.shown_root())).hint("check auth_url")
            }
            _ => error.context("cannot log in"),
        })
    }

    /// The factors that complete the shortest of the user's rules.
    async fn still_needed(&self, sent: &[Factor], response: Response) -> Result<Vec<Factor>> {
        #[derive(Deserialize)]
        struct Answer {
            receipt: Receipt,
            required_auth_methods: Vec<Vec<String>>,
        }
        #[derive(Deserialize)]
        struct Receipt {
            methods: Vec<String>,
        }

        let answer: Answer = self.transport.json(response).await?;
        let passed = &answer.receipt.methods;
        if let Some(failed) = sent.iter().find(|factor| !passed.iter().any(|method| method == factor.method())) {
            return Err(self.refused(&[*failed], &Scope::Unstated));
        }
        let rest = |rule: &Vec<String>| {
            rule.iter().filter(|method| !passed.contains(method)).map(|method| Factor::named(method)).collect()
        };
        answer.required_auth_methods.iter().filter_map(rest).min_by_key(Vec::len).ok_or_else(|| {
            let rules: Vec<_> = answer.required_auth_methods.iter().map(|rule| rule.join(" with ")).collect();
            Error::http(401, format!("this user must log in by {}, which cairn cannot do", rules.join(", or ")))
                .hint("get a token with another tool and pipe it to `cairn login --token-stdin`")
        })
    }

    fn proofs(&self, factors: &[Factor], password: Option<&Secret>) -> Result<Value> {
        let mut identity = json!({"methods": factors.iter().map(|factor| factor.method()).collect::<Vec<_>>()});
        for factor in factors {
            // Whose secret it is comes first, so that nobody is asked for one in vain.
            let (mut proof, place, given) = match factor {
                Factor::Password => (json!({"user": self.named_user()?}), &["user", "password"][..], password),
                Factor::Totp => (json!({"user": self.named_user()?}), &["user", "passcode"][..], None),
                Factor::ApplicationCredential => (self.named_credential()?, &["secret"][..], password),
                Factor::Token => (json!({}), &["id"][..], None),
            };
            *place.iter().fold(&mut proof, |inner, key| &mut inner[key]) =
                self.secret(factor.secret_key(), given)?.expose().into();
            identity[factor.method()] = proof;
        }
        Ok(identity)
    }

    fn named_user(&self) -> Result<Value> {
        Ok(match self.settings.get("user_id") {
            Some(id) => json!({"id": id}),
            None => json!({"name": self.settings.require("username")?, "domain": Domain::of(&self.settings, "user_")}),
        })
    }

    fn named_credential(&self) -> Result<Value> {
        match (self.settings.get("application_credential_id"), self.settings.get("application_credential_name")) {
            (Some(id), _) => Ok(json!({"id": id})),
            (None, Some(name)) => Ok(json!({"name": name, "user": self.named_user()?})),
            (None, None) => Err(self.settings.missing("application_credential_id")),
        }
    }

    /// Keystone gives the same answer for every cause, so this names all that was sent.
    fn refused(&self, factors: &[Factor], scope: &Scope) -> Error {
        let setting = |key| self.settings.get(key);
        let credential = setting("application_credential_id").or(setting("application_credential_name"));
        let who = match (credential.filter(|_| self.fixes_scope()), setting("user_id")) {
            (Some(credential), _) => format!("application credential {credential:?}"),
            (None, Some(id)) => format!("user {id}"),
            (None, None) => {
                format!("user {:?} of {}", setting("username").unwrap_or_default(), Domain::of(&self.settings, "user_"))
            }
        };
        let secrets: Vec<_> = factors.iter().map(|factor| factor.secret_key().replace('_', " ")).collect();
        let role =
            if *scope == Scope::Unstated { String::new() } else { format!(", and that you have a role on {scope}") };
        Error::http(401, format!("{} refused the login of {who} (HTTP 401)", self.shown_root()))
            .hint(format!("check the {}{role}", secrets.join(" and ")))
    }
}
