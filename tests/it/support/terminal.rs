//! A script in a real pseudo-terminal, and the screen that a person would see.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::Sandbox;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Every byte that the parser has been given.
    pub received: Vec<u8>,
}

impl Terminal {
    pub fn start(sandbox: &Sandbox, script: &str) -> Self {
        let size = PtySize { rows: 30, cols: 120, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new("bash");
        command.args(["-c", script]);
        command.cwd(sandbox.path(""));
        command.env_clear();
        sandbox.env.iter().for_each(|(name, value)| command.env(name, value));
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: vt100::Parser::new(size.rows, size.cols, 0),
            received: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, phrase: &str) -> &mut Self {
        self.until(phrase, |screen| screen.contains(phrase))
    }

    #[track_caller]
    pub fn loses(&mut self, phrase: &str) -> &mut Self {
        self.until(&format!("no more {phrase}"), |screen| !screen.contains(phrase))
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.parser.screen().contents()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => {
                    self.parser.process(&bytes);
                    self.received.extend(bytes);
                }
                Err(_) => panic!("expected {what:?} on:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
