//! The commands that run the local plane.

mod clock;
mod down;
mod env;
mod fault;
mod keys;
mod logs;
mod node;
mod requests;
mod reset;
mod route;
mod run;
mod serve;
mod settle;
mod sim;
mod snapshot;
mod status;
mod up;

pub(super) use sim::Sim;

use super::Invocation;
use crate::error::Result;
use crate::local::RunDir;

/// Run Keystone, Glance and Kubernetes on this machine
#[derive(clap::Subcommand)]
pub(super) enum Command {
    Up(Box<up::Up>),
    Run(Box<run::Run>),
    Down(down::Down),
    Status(status::Status),
    Env(env::Env),
    Logs(logs::Logs),
    #[command(subcommand)]
    Clock(clock::Clock),
    Settle(settle::Settle),
    #[command(subcommand)]
    Snapshot(snapshot::Snapshot),
    Reset(reset::Reset),
    #[command(subcommand)]
    Fault(Box<fault::Fault>),
    Requests(requests::Requests),
    #[command(subcommand)]
    Keys(keys::Keys),
    #[command(subcommand)]
    Node(Box<node::Node>),
    Route(route::Route),
    #[command(subcommand)]
    Sim(Sim),
    Serve(Box<serve::Serve>),
}

impl Command {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let run = &RunDir::new(&cx.session.home);
        match self {
            Self::Up(command) => command.run(cx, run).await,
            Self::Run(command) => command.run(cx).await,
            Self::Down(command) => command.run(cx, run).await,
            Self::Status(command) => command.run(cx, run).await,
            Self::Logs(command) => command.run(cx, run).await,
            Self::Clock(command) => command.run(cx, run).await,
            Self::Settle(command) => command.run(cx, run).await,
            Self::Snapshot(command) => command.run(cx, run).await,
            Self::Reset(command) => command.run(cx, run).await,
            Self::Fault(command) => command.run(cx, run).await,
            Self::Requests(command) => command.run(cx, run).await,
            Self::Keys(command) => command.run(cx, run).await,
            Self::Node(command) => command.run(cx, run).await,
            Self::Route(command) => command.run(cx, run).await,
            Self::Sim(command) => command.run(cx, run).await,
            Self::Env(command) => command.run(cx, run).await,
            Self::Serve(command) => command.run(cx, run).await,
        }
    }
}
