//! Commands that are not cairn's: plugins, and those of the stock tools that it lacks.

mod plugin;
mod stock;
mod target;

use std::ffi::OsString;

use clap::Subcommand;

use self::plugin::Plugin;
pub(super) use self::plugin::names as plugin_names;
use super::words::take_flag;
use super::{Command, Invocation};
use crate::client::Session;
use crate::error::{Error, Result};
use crate::model::text::nearest;

/// Where `COMMAND SUBCOMMAND` begins in a command line, if cairn has only the first word and another program both.
pub(super) fn start_of_subcommand(words: &[OsString]) -> Option<usize> {
    let is_elsewhere = |rest: &[OsString]| stock::tool_for(rest).is_some() || Plugin::find(rest, 2).is_some();
    let own = super::grammar(&[]);
    (1..words.len()).find(|at| {
        let unknown =
            |group: &clap::Command| words.get(at + 1).is_some_and(|next| group.find_subcommand(next).is_none());
        own.find_subcommand(&words[*at]).is_some_and(unknown) && is_elsewhere(&words[*at..])
    })
}

pub(super) async fn run(cx: &Invocation, words: Vec<OsString>) -> Result<()> {
    let name = words.first().map(|name| name.to_string_lossy().into_owned()).unwrap_or_default();
    let mut bare = words.clone();
    let session = with_later_flags(&cx.session, &mut bare);
    if let Some(plugin) = Plugin::find(&words, 1) {
        return plugin.run(&session).await;
    }
    if let Some(tool) = stock::tool_for(&words) {
        return Err(stock::advice(&session, tool, &bare));
    }
    let (own, plugins) = (Command::augment_subcommands(clap::Command::new("cairn")), plugin_names());
    let known = own.get_subcommands().map(clap::Command::get_name).chain(plugins.iter().map(String::as_str));
    let hint = nearest(&name, known).map_or("see `cairn --help`".to_owned(), |near| format!("did you mean {near:?}?"));
    Err(Error::usage(format!("unknown command {name:?}, and no cairn-{name} or kubectl-{name} is on PATH")).hint(hint))
}

/// The target may also be named after the command, where clap has stopped reading. Those flags are taken out.
fn with_later_flags(session: &Session, words: &mut Vec<OsString>) -> Session {
    let (mut selection, mut rest) = (session.selection.clone(), words.clone());
    selection.context = take_flag(&mut rest, &["--context"]).or(selection.context);
    selection.os_cloud = take_flag(&mut rest, &["--os-cloud"]).or(selection.os_cloud);
    selection.kubeconfig = take_flag(&mut rest, &["--kubeconfig"]).map(Into::into).or(selection.kubeconfig);
    let later = session.with_selection(selection);
    // To a plugin `--context` may mean something else.
    if later.contexts().choose_cluster().is_err() {
        return session.with_selection(session.selection.clone());
    }
    *words = rest;
    later
}
