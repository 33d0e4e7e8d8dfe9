//! The commands in kubectl's grammar.

mod api;
mod apply;
mod applying;
mod auth;
mod autoscale;
mod change;
mod config;
mod cp;
mod create;
mod dashboard;
mod debug;
mod delete;
mod describe;
mod diff;
mod discover;
mod edit;
mod events;
mod exec;
mod explain;
mod expose;
mod get;
mod last_applied;
mod logs;
mod mark;
mod node;
mod patch;
mod plan;
mod pod;
mod port_forward;
mod raw;
mod removal;
mod replace;
mod report;
mod rollout;
mod run;
mod scale;
mod select;
mod set;
mod streams;
mod taint;
mod top;
mod wait;
mod watch;
mod why;

use std::ffi::OsStr;

use clap::Args;
pub(super) use taint::parse_taint;

use super::Invocation;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Dashboard(dashboard::Dashboard),
    Get(get::Get),
    Describe(describe::Describe),
    Apply(apply::Apply),
    Diff(diff::Diff),
    Delete(delete::Delete),
    Run(run::Run),
    Logs(logs::Logs),
    Exec(exec::Exec),
    Attach(exec::Attach),
    Cp(cp::Cp),
    PortForward(port_forward::PortForward),
    Debug(debug::Debug),
    Wait(wait::Wait),
    Why(why::Why),
    Plan(plan::Plan),
    Create(create::Create),
    Replace(replace::Replace),
    Edit(edit::Edit),
    Patch(patch::Patch),
    Label(mark::Label),
    Annotate(mark::Annotate),
    Explain(explain::Explain),
    ApiResources(discover::ApiResources),
    ApiVersions(discover::ApiVersions),
    Expose(expose::Expose),
    Scale(scale::Scale),
    Autoscale(autoscale::Autoscale),
    #[command(subcommand)]
    Set(set::Set),
    #[command(subcommand)]
    Rollout(rollout::Rollout),
    Events(events::Events),
    #[command(subcommand)]
    Top(top::Top),
    /// Keep new pods off nodes
    #[command(after_help = "Examples:\n  cairn cordon -l kubernetes.io/os=linux --dry-run=server")]
    Cordon(node::Nodes),
    /// Let new pods onto nodes again
    #[command(after_help = "Examples:\n  cairn uncordon -l kubernetes.io/os=linux")]
    Uncordon(node::Nodes),
    Drain(node::Drain),
    Taint(taint::Taint),
    #[command(subcommand)]
    Auth(auth::Auth),
    ClusterInfo(discover::ClusterInfo),
    #[command(subcommand)]
    Config(config::Config),
    Api(api::Api),
    #[command(subcommand)]
    Pod(pod::Pod),
}

type AddFlags = fn(clap::Command) -> clap::Command;

impl Command {
    /// One of the verbs that scripts call most, made without the others.
    pub(super) fn daily_verb(word: &OsStr) -> Option<clap::Command> {
        let daily: [(&str, AddFlags); 10] = [
            ("get", get::Get::augment_args),
            ("describe", describe::Describe::augment_args),
            ("apply", apply::Apply::augment_args),
            ("delete", delete::Delete::augment_args),
            ("logs", logs::Logs::augment_args),
            ("exec", exec::Exec::augment_args),
            ("wait", wait::Wait::augment_args),
            ("patch", patch::Patch::augment_args),
            ("label", mark::Label::augment_args),
            ("annotate", mark::Annotate::augment_args),
        ];
        daily.into_iter().find(|(name, _)| word == *name).map(|(name, add_flags)| add_flags(clap::Command::new(name)))
    }

    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Dashboard(command) => command.run(cx).await,
            Self::Get(command) => command.run(cx).await,
            Self::Describe(command) => command.flags.run(cx, &command.objects).await,
            Self::Apply(command) => command.run(cx).await,
            Self::Diff(command) => command.run(cx).await,
            Self::Delete(command) => command.run(cx).await,
            Self::Run(command) => command.run(cx).await,
            Self::Logs(command) => command.run(cx).await,
            Self::Exec(command) => command.run(cx).await,
            Self::Attach(command) => command.run(cx).await,
            Self::Cp(command) => command.run(cx).await,
            Self::PortForward(command) => command.run(cx).await,
            Self::Debug(command) => command.run(cx).await,
            Self::Wait(command) => command.run(cx).await,
            Self::Why(command) => command.run(cx).await,
            Self::Plan(command) => command.run(cx).await,
            Self::Create(command) => command.run(cx).await,
            Self::Replace(command) => command.run(cx).await,
            Self::Edit(command) => command.run(cx).await,
            Self::Patch(command) => command.run(cx).await,
            Self::Explain(command) => command.run(cx).await,
            Self::ApiResources(command) => command.run(cx).await,
            Self::ApiVersions(command) => command.run(cx).await,
            Self::Expose(command) => command.run(cx).await,
            Self::Scale(command) => command.run(cx).await,
            Self::Autoscale(command) => command.run(cx).await,
            Self::Set(command) => command.run(cx).await,
            Self::Rollout(command) => command.run(cx).await,
            Self::Events(command) => command.run(cx).await,
            Self::Top(command) => command.run(cx).await,
            Self::Drain(command) => command.run(cx).await,
            Self::Taint(command) => command.run(cx).await,
            Self::Auth(command) => command.run(cx).await,
            Self::ClusterInfo(command) => command.run(cx).await,
            Self::Api(command) => command.run(cx).await,
            Self::Label(command) => command.flags.run(cx, mark::Mark::Label).await,
            Self::Annotate(command) => command.flags.run(cx, mark::Mark::Annotation).await,
            Self::Cordon(nodes) => nodes.run(cx, true).await,
            Self::Uncordon(nodes) => nodes.run(cx, false).await,
            Self::Config(command) => command.run(cx),
            Self::Pod(command) => command.run(cx).await,
        }
    }
}
