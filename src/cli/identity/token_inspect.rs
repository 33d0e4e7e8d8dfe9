use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::secret_input::read_secret;
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::fernet::{DEFAULT_METHODS, Keys, Opened, Unopened, method_names, wire_time};
use crate::model::secret::Secret;
use crate::output::noun::{Cell, ShowOutput};
use crate::sys::files;

/// Open a Fernet token with its Keystone's keys, and no server
///
/// This shows what the token holds. Whether it has been revoked only its Keystone knows.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  printenv OS_TOKEN | cairn token inspect - --keys /etc/keystone/fernet-keys
  cairn token inspect gAAAAAB... --keys fernet-keys --auth-methods password,token -o json")]
pub(crate) struct Inspect {
    /// The token, or - to read it from stdin
    token: String,

    /// Keystone's key folder, whose files are named 0, 1, 2 and so on
    #[arg(long, value_name = "DIR")]
    keys: Option<PathBuf>,

    /// `[auth] methods` from that Keystone's configuration, whose order gives each method its bit
    #[arg(long, value_name = "METHODS", default_value = DEFAULT_METHODS.join(","))]
    auth_methods: String,

    #[command(flatten)]
    output: ShowOutput,
}

impl Inspect {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let token = if self.token == "-" { read_secret(cx, "token")? } else { Secret::new(self.token) };
        // Tokens copied from a URL or an old Keystone's log have their padding escaped.
        let token = token.expose().trim().replace("%3D", "=");
        if let Some(kind) = other_kind(&token) {
            return Err(Error::invalid(format!("this is a {kind} token, not a Fernet token"))
                .hint("ask its Keystone to validate it"));
        }
        let keyless = || Error::usage("a Fernet token opens only with its Keystone's keys").hint("add --keys DIR");
        let folder = self.keys.as_deref().ok_or_else(keyless)?;
        let Opened { key, issued_at, payload } = read_keys(folder)?.open(&token).map_err(|why| explain(why, folder))?;

        let order: Vec<_> = self.auth_methods.split(',').map(str::trim).collect();
        let mut fields = json!(payload.claims);
        fields["user_id"] = payload.user_id.into();
        fields["methods"] = method_names(payload.methods, &order).into();
        fields["issued_at"] = wire_time(issued_at).into();
        fields["expires_at"] = wire_time(payload.expires_at).into();
        fields["audit_ids"] = payload.audit_ids.iter().map(ToString::to_string).collect();
        fields["key"] = key.into();
        let present = fields.as_object().into_iter().flatten().filter(|(_, value)| **value != Value::Null);
        self.output.print(cx.console, present.map(|(name, value)| (name, Cell::from(value.clone()))).collect())
    }
}

fn read_keys(folder: &Path) -> Result<Keys> {
    let hint = "give the folder that keystone.conf names as key_repository";
    let keys = Keys::parse(&files::read_numbered(folder)?).map_err(|number| {
        Error::invalid(format!("{} is not a Fernet key", folder.join(number.to_string()).display())).hint(hint)
    })?;
    if keys.numbers().next().is_none() {
        return Err(Error::invalid(format!("{} holds no Fernet keys", folder.display())).hint(hint));
    }
    Ok(keys)
}

fn explain(why: Unopened, folder: &Path) -> Error {
    match why {
        Unopened::NotFernet => {
            Error::invalid("this is not a Fernet token").hint("check that it is whole and begins with gAAAAA")
        }
        Unopened::NoKeyFits => Error::invalid(format!("no key in {} opens this token", folder.display()))
            .hint("it was altered, comes from another cloud, or its key has been rotated out"),
        Unopened::ForeignPayload(key) => Error::invalid(format!("key {key} opens it, but it holds no Keystone token"))
            .hint("it may be an auth receipt"),
    }
}

/// The formats that other Keystones issue, by their look.
fn other_kind(token: &str) -> Option<&'static str> {
    match token {
        _ if uuid::Uuid::try_parse(token).is_ok() => Some("UUID"),
        _ if token.starts_with("eyJ") && token.split('.').count() == 3 => Some("JWS"),
        _ if token.starts_with("PKIZ_") => Some("PKIZ"),
        _ if token.starts_with("MII") => Some("PKI"),
        _ => None,
    }
}
