//! exec, attach, cp, port-forward and debug without a container runtime: against a mock cluster, and simulated pods.

mod cluster;
mod copy;
mod debug;
mod exec;
mod forward;
mod server;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::Sandbox;

/// A running `port-forward`, cairn's or kubectl's.
pub struct Forwarding {
    pub port: u16,
    pub child: Child,
    lines: Receiver<String>,
}

impl Forwarding {
    /// `line` is the program and its arguments.
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command("bash");
        let mut child = command.args(["-c", &format!("exec {line} 2>&1")]).stdout(Stdio::piped()).spawn().unwrap();
        let (printed, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || printed.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut forwarding = Self { port: 0, child, lines };
        let first = forwarding.says("Forwarding from 127.0.0.1:");
        forwarding.port = first.split([':', ' ']).nth(3).unwrap().parse().unwrap();
        forwarding
    }

    /// The next line that holds `phrase`.
    #[track_caller]
    pub fn says(&self, phrase: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(60)) {
            if line.contains(phrase) {
                return line;
            }
            passed.push(line);
        }
        panic!("expected {phrase:?} in {passed:#?}");
    }

    pub fn connect(&self) -> std::net::TcpStream {
        let socket = std::net::TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket
    }

    /// All that comes back on one connection.
    pub fn ask(&self, request: &str) -> String {
        let (mut socket, mut answer) = (self.connect(), String::new());
        std::io::Write::write_all(&mut socket, request.as_bytes()).unwrap();
        socket.read_to_string(&mut answer).unwrap();
        answer
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A plane with the simulated pod `proxy`, running.
fn with_proxy(flags: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.up(&format!("--ephemeral {flags}"));
    sandbox.bash("cairn run proxy --image=nginx && cairn wait --for=condition=Ready pod/proxy").ok();
    sandbox
}
