//! Secrets that stay out of the argument list: typed without echo, or piped in a line each.

use std::io::{IsTerminal, Read};
use std::sync::LazyLock;

use parking_lot::Mutex;

use crate::cli::Invocation;
use crate::client::user::User;
use crate::error::{Error, Reason, Result, plain};
use crate::model::secret::Secret;
use crate::model::text;

const LONGEST_INPUT: u64 = 64 * 1024;

/// The next line of stdin.
pub(super) fn read_secret(cx: &Invocation, what: &str) -> Result<Secret> {
    static UNREAD: LazyLock<Result<Mutex<std::vec::IntoIter<Secret>>>> =
        LazyLock::new(|| piped_lines().map(Mutex::new));
    let secret = if std::io::stdin().is_terminal() {
        Some(cx.console.ask_secret(&format!("Enter the {what}: "))?)
    } else {
        UNREAD.as_ref().map_err(Clone::clone)?.lock().next()
    };
    let secret = secret.filter(|secret| !secret.expose().is_empty());
    secret.ok_or_else(|| Error::invalid(format!("stdin holds no {what}")).hint("give it as one line"))
}

/// A person types it twice.
pub(super) fn read_new_password(cx: &Invocation) -> Result<Secret> {
    let password = read_secret(cx, "new password")?;
    if std::io::stdin().is_terminal() && read_secret(cx, "new password again")? != password {
        return Err(Error::invalid("the two passwords differ").hint("try again"));
    }
    Ok(password)
}

fn piped_lines() -> Result<std::vec::IntoIter<Secret>> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LONGEST_INPUT).read_to_end(&mut bytes);
    read.map_err(|cause| Error::new(Reason::Io, format!("cannot read stdin: {}", plain(&cause))))?;
    let text = text::decode(&bytes).map_err(|cause| Error::invalid(format!("cannot use stdin: {cause}")))?;
    Ok(text.lines().map(Secret::new).collect::<Vec<_>>().into_iter())
}
