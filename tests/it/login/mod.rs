//! The client's side of Keystone: configuration, logging in, the token cache and the identity commands.

mod catalog;
mod clouds;
mod federation;
mod nouns;
mod tokens;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::mock::{Answer, Asked, Mock};

/// A Keystone's answer to a login, with a token that is no Fernet token and a clock that is years behind ours.
fn token_answer(token: &str, catalog: Value) -> Answer {
    let times = ["2020-01-01T00:00:00.000000Z", "2020-01-01T01:00:00.000000Z"];
    let details =
        json!({"user": {"id": "u1", "name": "u"}, "issued_at": times[0], "expires_at": times[1], "catalog": catalog});
    Answer::json(201, json!({"token": details})).header("X-Subject-Token", token)
}

fn is_login(asked: &Asked) -> bool {
    asked.method == "POST" && asked.path.ends_with("/v3/auth/tokens")
}

/// Lets anybody log in, and has no regions.
fn lenient(asked: &Asked) -> Answer {
    if is_login(asked) { token_answer("t1", json!([])) } else { Answer::json(200, json!({"regions": []})) }
}

fn sandbox_for(keystone: &Mock) -> Sandbox {
    let mut sandbox = Sandbox::new();
    for (name, value) in [("OS_AUTH_URL", &*keystone.url), ("OS_USERNAME", "u"), ("OS_PASSWORD", "p")] {
        sandbox.set(name, value);
    }
    sandbox
}
