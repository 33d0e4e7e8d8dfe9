//! A finished command, and assertions on it that show all its output when they fail.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        Self::with_stdin(command, b"")
    }

    pub fn with_stdin(command: &mut Command, stdin: &[u8]) -> Self {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|cause| panic!("cannot start {line}: {cause}"));
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command need not read it.
            scope.spawn(move || drop(pipe.write_all(stdin)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { command: line, code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts success and returns stdout.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}\nstdout: {}\nstderr: {}", self.command, self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let stdout = self.ok();
        serde_json::from_str(&stdout).unwrap_or_else(|cause| panic!("{cause} in: {stdout}"))
    }

    /// Asserts exit 1 with a last line on stderr that holds `phrase`, and returns that line.
    #[track_caller]
    pub fn fails(self, phrase: &str) -> String {
        let line = self.stderr.lines().last().unwrap_or_default();
        assert!(self.code == Some(1) && line.contains(phrase), "expected exit 1 and {phrase:?}: {self:#?}");
        line.to_owned()
    }

    /// Asserts exit 2 with `phrase` on stderr.
    #[track_caller]
    pub fn misuse(self, phrase: &str) {
        assert!(self.code == Some(2) && self.stderr.contains(phrase), "expected exit 2 and {phrase:?}: {self:#?}");
    }
}
