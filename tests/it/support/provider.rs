//! A stand-in for a company's identity provider, and for the web server module that guards Keystone's federated routes.
//!
//! It checks each grant itself, and answers a good one with a real unscoped token of the sandbox's user. Every other
//! request goes on to that user's Keystone.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use reqwest::blocking::{Client, RequestBuilder};
use serde_json::{Value, json};

use super::Sandbox;
use super::mock::{Answer, Asked, Mock};

pub const AUTH_TYPES: [&str; 5] =
    ["v3oidcaccesstoken", "v3oidcclientcredentials", "v3oidcpassword", "v3oidcdeviceauthz", "v3websso"];
const ACCESS_TOKEN: &str = "access-4711";

struct Provider {
    keystone: String,
    login: Value,
    challenge: String,
    confirmed: bool,
}

/// Starts one, and replaces the sandbox's variables with a `clouds.yaml` that has a cloud for each of [`AUTH_TYPES`].
pub fn federate(sandbox: &mut Sandbox) -> Mock {
    let variable = |name: &str| sandbox.env[name].clone();
    let user =
        json!({"name": variable("OS_USERNAME"), "domain": {"id": "default"}, "password": variable("OS_PASSWORD")});
    let mut provider = Provider {
        keystone: variable("OS_AUTH_URL").trim_end_matches("/v3").to_owned(),
        login: json!({"auth": {"identity": {"methods": ["password"], "password": {"user": user}}, "scope": "unscoped"}}),
        challenge: String::new(),
        confirmed: false,
    };
    let mock = Mock::start(move |asked| provider.answer(asked));
    let discovery = format!("{}/idp/discovery", mock.url);
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let own = [
        json!({"access_token": ACCESS_TOKEN}),
        json!({"discovery_endpoint": discovery, "client_id": "cli", "client_secret": "hush"}),
        json!({"access_token_endpoint": format!("{}/idp/token", mock.url), "client_id": "cli", "client_secret": "hush", "username": "tester", "password": "a&b=c"}),
        json!({"discovery_endpoint": discovery, "client_id": "cli", "code_challenge_method": "S256"}),
        json!({"redirect_host": "127.0.0.1", "redirect_port": port}),
    ];
    let mut clouds = json!({});
    for (auth_type, mut auth) in AUTH_TYPES.into_iter().zip(own) {
        let common = json!({
            "auth_url": format!("{}/v3", mock.url), "identity_provider": "corp", "protocol": "openid",
            "project_name": variable("OS_PROJECT_NAME"), "project_domain_id": "default",
        });
        json_patch::merge(&mut auth, &common);
        clouds[auth_type] = json!({"auth_type": auth_type, "auth": auth});
    }
    sandbox.env.retain(|name, _| !name.starts_with("OS_"));
    sandbox.set("BROWSER", "true");
    sandbox.write("clouds.yaml", json!({"clouds": clouds}).to_string());
    mock
}

/// Runs a client, plays the browser if it names a page on stderr, and returns its JSON.
pub fn run_with_browser(command: &mut Command) -> Value {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = String::new();
    for line in BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok) {
        if let Some(page) = line.split(' ').find(|word| word.contains("/websso?") || word.contains("/idp/confirm")) {
            visit(page);
        }
        said += &line;
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{said}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn visit(page: &str) {
    let token = client().get(page).send().unwrap().error_for_status().unwrap().text().unwrap();
    let page: url::Url = page.parse().unwrap();
    let Some((_, callback)) = page.query_pairs().find(|(name, _)| name == "origin") else { return };
    let post = |origin: &str, token: &str| {
        let request = client().post(&*callback).header("Origin", origin).form(&[("token", token)]);
        request.header("Sec-Fetch-Mode", "navigate").header("Sec-Fetch-Dest", "document").send().unwrap().status()
    };
    assert_eq!(post("https://elsewhere.invalid", "planted"), 400, "a form from another site must be refused");
    assert_eq!(post(&page.origin().ascii_serialization(), &token), 200);
}

fn client() -> Client {
    Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

impl Provider {
    fn answer(&mut self, asked: &Asked) -> Answer {
        let form: BTreeMap<_, _> = form_urlencoded::parse(&asked.body).into_owned().collect();
        let at = |path: &str| format!("http://{}/idp/{path}", asked.header("host"));
        match asked.path.split('?').next().unwrap() {
            "/idp/discovery" => {
                Answer::json(200, json!({"token_endpoint": at("token"), "device_authorization_endpoint": at("device")}))
            }
            "/idp/device" => {
                (self.challenge, self.confirmed) = (form["code_challenge"].clone(), false);
                let codes = json!({"device_code": "d1", "user_code": "WXYZ", "verification_uri": at("confirm"), "expires_in": 60, "interval": 1});
                Answer::json(200, codes)
            }
            "/idp/confirm" => {
                self.confirmed = true;
                Answer::new(200, "")
            }
            "/idp/token" => match self.objection(asked, &form) {
                Some(error) => Answer::json(400, json!({"error": error})),
                None => Answer::json(200, json!({"access_token": ACCESS_TOKEN, "token_type": "Bearer"})),
            },
            "/v3/OS-FEDERATION/identity_providers/corp/protocols/openid/auth" => {
                let good = asked.header("authorization") == format!("Bearer {ACCESS_TOKEN}");
                if good { relay(self.unscoped_login()) } else { Answer::new(401, "<h1>Unauthorized</h1>") }
            }
            "/v3/auth/OS-FEDERATION/identity_providers/corp/protocols/openid/websso" => {
                Answer::new(200, self.unscoped_login().send().unwrap().headers()["x-subject-token"].as_bytes())
            }
            _ => {
                let request =
                    client().request(asked.method.parse().unwrap(), format!("{}{}", self.keystone, asked.path));
                let passed = asked.headers.iter().filter(|(name, _)| name.starts_with("x-") || *name == "content-type");
                relay(
                    passed.fold(request, |request, (name, value)| request.header(name, value)).body(asked.body.clone()),
                )
            }
        }
    }

    fn objection(&self, asked: &Asked, form: &BTreeMap<String, String>) -> Option<&'static str> {
        let field = |name: &str| form.get(name).map_or("", String::as_str);
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, field("code_verifier").as_bytes());
        let is_client = asked.header("authorization") == format!("Basic {}", STANDARD.encode("cli:hush"));
        let good = match field("grant_type") {
            "client_credentials" => is_client,
            "password" => is_client && [field("username"), field("password")] == ["tester", "a&b=c"],
            "urn:ietf:params:oauth:grant-type:device_code" if !self.confirmed => return Some("authorization_pending"),
            "urn:ietf:params:oauth:grant-type:device_code" => {
                [field("client_id"), field("device_code")] == ["cli", "d1"]
                    && URL_SAFE_NO_PAD.encode(digest) == self.challenge
            }
            _ => false,
        };
        (!good).then_some("invalid_grant")
    }

    fn unscoped_login(&self) -> RequestBuilder {
        client().post(format!("{}/v3/auth/tokens", self.keystone)).json(&self.login)
    }
}

fn relay(request: RequestBuilder) -> Answer {
    let response = request.send().unwrap();
    let token = response.headers().get("x-subject-token").map(|token| token.to_str().unwrap().to_owned());
    let answer =
        Answer::new(response.status().as_u16(), response.bytes().unwrap()).header("Content-Type", "application/json");
    token.into_iter().fold(answer, |answer, token| answer.header("X-Subject-Token", &token))
}
