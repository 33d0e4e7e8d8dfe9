//! Other programs that get the terminal for a while, aimed at the dashboard's own target.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use tempfile::NamedTempFile;

use super::Desk;
use crate::client::Session;
use crate::client::config::contexts::Files;
use crate::error::{AtPath, Error, Reason, Result, plain};
use crate::tui::config::OwnCommand;
use crate::tui::item::Item;

const KEYSTONE_USER: &str = "cairn-dashboard";

pub(super) async fn own(desk: &Desk, command: &OwnCommand, subject: &Item) -> Result<Option<String>> {
    let (program, flag) = if cfg!(windows) { ("powershell", "-Command") } else { ("sh", "-c") };
    let kind = subject.shape.resource.as_ref().map_or(subject.kind().name.to_owned(), |it| it.qualified(&it.plural));
    let mut shell = Command::new(program);
    shell.args([flag, &command.run]).envs([
        ("NAME", subject.name()),
        ("NAMESPACE", subject.namespace()),
        ("CONTAINER", subject.container().unwrap_or_default()),
        ("KIND", &kind),
        ("ID", subject.id()),
    ]);
    run(desk, shell, command.wait).await
}

/// A failure's output stays in sight until Enter is pressed, as any does with `waits`.
async fn run(desk: &Desk, mut command: Command, waits: bool) -> Result<Option<String>> {
    let _kubeconfig = aim(&desk.session, &mut command).await?;
    let program = move || {
        let status = command.status()?;
        // A shell that was left after Ctrl-C ends with 130.
        let has_failed = status.code().is_some_and(|code| code != 0 && code != 130);
        if waits || has_failed {
            write!(std::io::stdout(), "\nPress Enter to go back to the dashboard. ")?;
            std::io::stdout().flush()?;
            std::io::stdin().read_line(&mut String::new())?;
        }
        std::io::Result::Ok(Some(status).filter(|_| has_failed))
    };
    match desk.on_terminal(program).await? {
        Ok(None) => Ok(None),
        Ok(Some(status)) => Err(Error::new(Reason::Failed, format!("it ended with {status}"))),
        Err(cause) => Err(Error::new(Reason::Io, format!("cannot run it: {}", plain(&cause)))),
    }
}

/// Sets the variables that lead kubectl and cairn to this session's target. The file must outlive the program.
async fn aim(session: &Session, command: &mut Command) -> Result<Option<NamedTempFile>> {
    let contexts = session.contexts();
    command.envs(session.selection.context.as_ref().map(|name| ("CAIRN_CONTEXT", name)));
    command.envs(session.selection.os_cloud.as_ref().map(|name| ("OS_CLOUD", name)));
    if let Some(project) = session.selection.os_settings.get("project_id") {
        command.env("OS_PROJECT_ID", project).env_remove("OS_PROJECT_NAME");
    }
    let Ok(kube) = session.kube() else { return Ok(None) };
    let (cluster, context) = (contexts.choose_cluster()?.what, &kube.config.context);
    let mut first = json!({"apiVersion": "v1", "kind": "Config", "current-context": context.name});
    if let Some(token) = kube.keystone_token().await? {
        let entry = json!({"cluster": context.cluster, "user": KEYSTONE_USER, "namespace": context.namespace});
        first["contexts"] = json!([{"name": context.name, "context": entry}]);
        first["users"] = json!([{"name": KEYSTONE_USER, "user": {"token": token.expose()}}]);
    }
    let mut file = NamedTempFile::with_prefix("cairn-kubeconfig-").at("make a file in", &std::env::temp_dir())?;
    file.write_all(first.to_string().as_bytes()).at("write", file.path())?;
    let rest: Vec<PathBuf> = match (&session.selection.kubeconfig, cluster.files, session.env.get("KUBECONFIG")) {
        (Some(flag), ..) => vec![flag.clone()],
        (_, Files::These(paths), _) => paths,
        (_, Files::Kubectl, Some(list)) => std::env::split_paths(list).collect(),
        _ => vec![context.source.clone()],
    };
    let list = std::env::join_paths([file.path().to_owned()].into_iter().chain(rest));
    command.env("KUBECONFIG", list.map_err(|cause| Error::config(format!("cannot name the kubeconfig: {cause}")))?);
    command.env("CONTEXT", &context.name);
    Ok(Some(file))
}
